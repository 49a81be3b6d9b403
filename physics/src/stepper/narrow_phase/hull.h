/* A hull is a polygon or a segment as the narrow phase sees both: a convex core, thickened by a
 * radius. */
#ifndef AMC_STEPPER_NARROW_PHASE_HULL_H
#define AMC_STEPPER_NARROW_PHASE_HULL_H

#include "stepper/narrow_phase/manifold.h"

/* A corner comes with the normal of the edge that ends at it. */
typedef struct cpSplittingPlane amc_corner;

typedef struct amc_hull {
    /* The corners run anticlockwise. A segment has two. */
    const amc_corner *corners;
    int count;
    double radius;
    cpHashValue id;
} amc_hull;

/* These count the points whose surfaces are no further apart than `margin`. For two hulls, both
 * points are filled in if either counts. */
void amc_manifold_of_hulls(const amc_hull *a, const amc_hull *b, double margin,
                           amc_manifold *found);
void amc_manifold_of_disc_and_hull(cpVect centre, double radius, const amc_hull *polygon,
                                   double margin, amc_manifold *found);

/* Does what amc_manifold_of_hulls does, with a normal that is given. */
void amc_manifold_of_hulls_along(const amc_hull *a, const amc_hull *b, cpVect normal, double margin,
                                 amc_manifold *found);

static inline amc_hull amc_hull_of_polygon(const cpShape *shape) {
    const cpPolyShape *polygon = (const cpPolyShape *)shape;
    return (amc_hull){polygon->planes, polygon->count, polygon->r, shape->hashid};
}

static inline amc_hull amc_hull_of_segment(const cpShape *shape, amc_corner ends[2]) {
    const cpSegmentShape *segment = (const cpSegmentShape *)shape;
    bool rightward = cpvcross(segment->tn, cpvsub(segment->tb, segment->ta)) > 0;
    cpVect normal = rightward ? segment->tn : cpvneg(segment->tn);
    ends[0] = (amc_corner){segment->ta, cpvneg(normal)};
    ends[1] = (amc_corner){segment->tb, normal};
    return (amc_hull){ends, 2, segment->r, shape->hashid};
}

/* A segment's hull keeps its corners in `ends`. */
static inline amc_hull amc_hull_of(const cpShape *shape, amc_corner ends[2]) {
    return shape->klass->type == CP_POLY_SHAPE ? amc_hull_of_polygon(shape)
                                               : amc_hull_of_segment(shape, ends);
}

/* Returns where the nearest point of a segment lies: from 0 at `from` to 1 at `to`. */
static inline double amc_nearest_fraction(cpVect point, cpVect from, cpVect to) {
    cpVect along = cpvsub(to, from);
    return cpfclamp01(cpvdot(along, cpvsub(point, from)) / cpvlengthsq(along));
}

#endif
