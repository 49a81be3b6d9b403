/* Helpers for amc_bounds, which is an upright box. */
#ifndef AMC_BODY_BOUNDS_H
#define AMC_BODY_BOUNDS_H

#include "body/pose.h"

static inline double amc_bounds_distance_squared(amc_bounds box, amc_vec2 point) {
    double left = box.min.x - point.x, right = point.x - box.max.x;
    double below = box.min.y - point.y, above = point.y - box.max.y;
    double x = left > right ? left : right, y = below > above ? below : above;
    /* This is max(x, 0), without a branch that a tree search could not predict. */
    x = (x + fabs(x)) / 2;
    y = (y + fabs(y)) / 2;
    return x * x + y * y;
}

static inline bool amc_bounds_overlap(amc_bounds a, amc_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline amc_bounds amc_bounds_union(amc_bounds a, amc_bounds b) {
    return (amc_bounds){
        {a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
        {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

/* Returns the box that holds both ends of a way. */
static inline amc_bounds amc_bounds_between(amc_vec2 from, amc_vec2 to) {
    return amc_bounds_union((amc_bounds){from, from}, (amc_bounds){to, to});
}

/* Returns the box that holds the sum of any point of `a` and any point of `b`. */
static inline amc_bounds amc_bounds_sum(amc_bounds a, amc_bounds b) {
    return (amc_bounds){amc_vec2_add(a.min, b.min), amc_vec2_add(a.max, b.max)};
}

static inline amc_bounds amc_bounds_widened(amc_bounds box, amc_vec2 margin) {
    return (amc_bounds){amc_vec2_sub(box.min, margin), amc_vec2_add(box.max, margin)};
}

static inline amc_bounds amc_bounds_grown(amc_bounds box, double margin) {
    return amc_bounds_widened(box, amc_v2(margin, margin));
}

/* Returns the least upright box that holds one of `box`'s size about `center`, turned by a basis
 * either way. */
static inline amc_bounds amc_bounds_turned(amc_bounds box, amc_basis basis, amc_vec2 center) {
    amc_vec2 half = amc_vec2_scale(amc_vec2_sub(box.max, box.min), 0.5);
    double c = fabs(basis.x_axis.x), s = fabs(basis.x_axis.y);
    return amc_bounds_widened((amc_bounds){center, center},
                              amc_v2(c * half.x + s * half.y, s * half.x + c * half.y));
}

static inline amc_bounds amc_bounds_to_world(amc_basis basis, amc_bounds box) {
    return amc_bounds_turned(box, basis,
                             amc_basis_to_world(basis, amc_vec2_lerp(box.min, box.max, 0.5)));
}

static inline amc_bounds amc_bounds_to_local(amc_basis basis, amc_bounds box) {
    return amc_bounds_turned(box, basis,
                             amc_basis_to_local(basis, amc_vec2_lerp(box.min, box.max, 0.5)));
}

/* Grows a box so that rounding cannot hide a collider that a query just touches. */
static inline amc_bounds amc_bounds_padded(amc_bounds box) {
    double size = fabs(box.min.x) + fabs(box.min.y) + fabs(box.max.x) + fabs(box.max.y);
    return amc_bounds_grown(box, 1e-9 + size * 1e-12);
}

#endif
