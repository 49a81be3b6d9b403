/* Axis-aligned bounding boxes (AABBs) in single precision. Rounding never reorders two numbers, so
 * boxes that overlap as doubles overlap here too. */
#ifndef AMC_STEPPER_BROAD_PHASE_AABB_H
#define AMC_STEPPER_BROAD_PHASE_AABB_H

#include "stepper/simd/float4.h"

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

/* The lanes are left, bottom, minus right and minus top. All four shrink as the box grows, so a
 * union or a test takes one vector operation. */
typedef float4 amc_aabb;

/* Sides are clamped to this, which keeps every area finite. */
#define AMC_AABB_LIMIT 1e18F

#define AMC_AABB_EMPTY float4_all(INFINITY)

/* A side that is NaN turns the box inside out. */
static inline amc_aabb amc_aabb_clamped(amc_aabb box) {
    return float4_max(float4_min(box, float4_all(AMC_AABB_LIMIT)), float4_all(-AMC_AABB_LIMIT));
}

static inline amc_aabb amc_aabb_of(cpBB bb) {
    return amc_aabb_clamped((amc_aabb){(float)bb.l, (float)bb.b, (float)-bb.r, (float)-bb.t});
}

/* Returns right, top, minus left and minus bottom. */
static inline float4 amc_aabb_upper_sides(amc_aabb box) {
    return -FLOAT4_SHUFFLE(box, box, 2, 3, 0, 1);
}

static inline bool amc_aabb_overlaps(amc_aabb a, amc_aabb b) {
    return mask4_bits(a <= amc_aabb_upper_sides(b)) == 15;
}

static inline bool amc_aabb_contains(amc_aabb outer, amc_aabb inner) {
    return mask4_bits(outer <= inner) == 15;
}

static inline amc_aabb amc_aabb_union(amc_aabb a, amc_aabb b) {
    return float4_min(a, b);
}

/* Returns the mean of the box's width and height. */
static inline float amc_aabb_size(amc_aabb box) {
    return -0.5F * ((box[0] + box[2]) + (box[1] + box[3]));
}

#endif
