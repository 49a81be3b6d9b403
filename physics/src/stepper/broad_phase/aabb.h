/* Bounding boxes in single precision. Rounding never reorders two numbers, so boxes that overlap as
 * doubles overlap here too. */
#ifndef AMC_STEPPER_BROAD_PHASE_AABB_H
#define AMC_STEPPER_BROAD_PHASE_AABB_H

#include "stepper/simd/float4.h"

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

/* Left, bottom, minus right, minus top: all four shrink as the box grows. */
typedef float4 amc_box;

/* Keeps every area finite. */
#define AMC_BOX_LIMIT 1e18F

#define AMC_BOX_NOWHERE float4_all(INFINITY)

/* A side that is NaN turns the box inside out. */
static inline amc_box amc_box_limited(amc_box box) {
    return float4_max(float4_min(box, float4_all(AMC_BOX_LIMIT)), float4_all(-AMC_BOX_LIMIT));
}

static inline amc_box amc_box_of(cpBB bb) {
    return amc_box_limited((amc_box){(float)bb.l, (float)bb.b, (float)-bb.r, (float)-bb.t});
}

/* Right, top, minus left, minus bottom. */
static inline float4 amc_box_far_sides(amc_box box) {
    return -FLOAT4_SHUFFLE(box, box, 2, 3, 0, 1);
}

static inline bool amc_box_overlaps(amc_box a, amc_box b) {
    return mask4_bits(a <= amc_box_far_sides(b)) == 15;
}

static inline bool amc_box_contains(amc_box outer, amc_box inner) {
    return mask4_bits(outer <= inner) == 15;
}

static inline amc_box amc_box_union(amc_box a, amc_box b) {
    return float4_min(a, b);
}

/* The mean of its width and its height. */
static inline float amc_box_size(amc_box box) {
    return -0.5F * ((box[0] + box[2]) + (box[1] + box[3]));
}

#endif
