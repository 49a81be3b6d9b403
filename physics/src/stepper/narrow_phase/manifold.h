/* A manifold says where two shapes touch: it is a normal and up to two points. The results are
 * those of Chipmunk's cpCollide, found by separating axes in place of GJK and EPA. */
#ifndef AMC_STEPPER_NARROW_PHASE_MANIFOLD_H
#define AMC_STEPPER_NARROW_PHASE_MANIFOLD_H

#include "stepper/chipmunk/internals.h"

#include <stdbool.h>

typedef struct amc_manifold {
    /* The normal points from the first shape to the second. */
    cpVect normal;
    int count;
    /* Two edges have met at one end and all but met at the other, which is then a *speculative*
     * second point, outside `count`. If the solver did not know of it, the one point would take the
     * whole load and the other would sink in freely, in turns, which rocks a tower until it
     * falls. */
    bool nearly_flush;
    struct amc_manifold_point {
        /* The point on each shape is in the world's coordinates. */
        cpVect on_a, on_b;
        /* This names the corners that made the point, so that the next step can recognise it. */
        cpHashValue feature;
    } points[CP_MAX_CONTACTS_PER_ARBITER];
} amc_manifold;

/* Both take the shapes in the order of their cpShapeType. The first needs polygons that are convex
 * and anticlockwise, with no edge of zero length. The second takes any, as their hulls. */
void amc_manifold_find(const cpShape *a, const cpShape *b, amc_manifold *found);
void amc_manifold_find_for_any(const cpShape *a, const cpShape *b, amc_manifold *found);

enum { AMC_MAX_COPIED_CORNERS = 64 };

/* This is a copy of a polygon, with only the fields that collision reads. */
typedef struct amc_polygon_copy {
    cpPolyShape polygon;
    struct cpSplittingPlane corners[AMC_MAX_COPIED_CORNERS];
} amc_polygon_copy;

/* Returns a convex shape with the same hull, or null if there is none or it has too many
 * corners. */
const cpShape *amc_as_convex(const cpShape *shape, amc_polygon_copy *storage);

/* Returns whether a contact in this direction might fall on an end that a neighbouring segment
 * covers. */
static inline bool amc_faces_a_neighbour(const cpShape *shape, cpVect outward) {
    if (shape->klass->type != CP_SEGMENT_SHAPE) return false;
    const cpSegmentShape *segment = (const cpSegmentShape *)shape;
    double slant = cpvcross(segment->tn, outward);
    if (fabs(slant) < 1e-12) return false;
    bool at_b = cpvdot(outward, cpvsub(segment->tb, segment->ta)) > 0;
    cpVect onward = at_b ? segment->b_tangent : segment->a_tangent;
    return cpvdot(outward, cpTransformVect(shape->body->transform, onward)) > 0;
}

/* Finds the manifold of two discs that are less than `margin` apart. Where their centres coincide,
 * the normal is `tie`. */
static inline void amc_manifold_of_discs(cpVect a, double radius_a, cpVect b, double radius_b,
                                         cpVect tie, double margin, amc_manifold *found) {
    cpVect between = cpvsub(b, a);
    double farthest = radius_a + radius_b + margin, squared = cpvlengthsq(between);
    found->count = squared < farthest * farthest;
    if (!found->count) return;
    cpVect normal = found->normal = squared > 0 ? cpvmult(between, 1 / sqrt(squared)) : tie;
    found->points[0] = (struct amc_manifold_point){cpvadd(a, cpvmult(normal, radius_a)),
                                                   cpvsub(b, cpvmult(normal, radius_b)), 0};
}

static inline void amc_manifold_of_circles(const cpCircleShape *a, const cpCircleShape *b,
                                           amc_manifold *found) {
    amc_manifold_of_discs(a->tc, a->r, b->tc, b->r, cpv(1, 0), 0, found);
}

#endif
