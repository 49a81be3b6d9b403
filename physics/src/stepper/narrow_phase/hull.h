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

void amc_manifold_of_hulls(const amc_hull *a, const amc_hull *b, amc_manifold *found);
void amc_manifold_of_circle_and_hull(const cpCircleShape *circle, const amc_hull *polygon,
                                     amc_manifold *found);

/* Returns where the nearest point of a segment lies: from 0 at `from` to 1 at `to`. */
static inline double amc_nearest_fraction(cpVect point, cpVect from, cpVect to) {
    cpVect along = cpvsub(to, from);
    return cpfclamp01(cpvdot(along, cpvsub(point, from)) / cpvlengthsq(along));
}

#endif
