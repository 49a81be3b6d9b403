/* How far shapes overlap, worked out from poses alone, with no help from any engine. */
#ifndef AMC_QUALITY_OVERLAP_H
#define AMC_QUALITY_OVERLAP_H

#include "plan.h"

/* Returns the length of the shortest move that would separate two shapes, which are given in the
 * same coordinates. The result is negative when they are already apart. */
double quality_depth(const quality_shape *a, const quality_shape *b);

typedef struct quality_overlap {
    /* Both figures cover the pairs that overlap and should collide, and are zero if none do. */
    double deepest, mean;
} quality_overlap;

/* Measures the overlap of the bodies that are in the world during `step`. Returns false when out of
 * memory. */
bool quality_find_overlap(const quality_plan *plan, const quality_pose *poses, int step,
                          quality_overlap *found);

#endif
