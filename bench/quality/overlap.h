/* How far shapes overlap, worked out from poses alone, with no help from any engine. */
#ifndef AMC_QUALITY_OVERLAP_H
#define AMC_QUALITY_OVERLAP_H

#include "plan.h"

/* The shortest move that would part two shapes that are given in the same coordinates. It is
 * negative when they are apart. */
double quality_depth(const quality_shape *a, const quality_shape *b);

typedef struct quality_overlap {
    /* Both are over the pairs that overlap and that should collide; zero if there are none. */
    double deepest, mean;
} quality_overlap;

/* Looks at the bodies that are in the world during `step`. False when out of memory. */
bool quality_find_overlap(const quality_plan *plan, const quality_pose *poses, int step,
                          quality_overlap *found);

#endif
