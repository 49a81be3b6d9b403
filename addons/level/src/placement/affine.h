/* Affine maps of the plane. Unlike an amc_transform, one can shear, as an isometric view does. */
#ifndef AMC_LEVEL_PLACEMENT_AFFINE_H
#define AMC_LEVEL_PLACEMENT_AFFINE_H

#include <amc/geometry.h>

/** The point (a, b) goes to origin + a x + b y. It mirrors if amc_vec2_cross(x, y) is negative. */
typedef struct amc_affine {
    amc_vec2 x, y, origin;
} amc_affine;

static inline amc_vec2 amc_affine_vector(amc_affine map, amc_vec2 v) {
    return amc_vec2_add(amc_vec2_scale(map.x, v.x), amc_vec2_scale(map.y, v.y));
}

static inline amc_vec2 amc_affine_point(amc_affine map, amc_vec2 point) {
    return amc_vec2_add(map.origin, amc_affine_vector(map, point));
}

/** Returns the map that does `first`, and then `second`. */
static inline amc_affine amc_affine_then(amc_affine first, amc_affine second) {
    return (amc_affine){amc_affine_vector(second, first.x), amc_affine_vector(second, first.y),
                        amc_affine_point(second, first.origin)};
}

static inline amc_affine amc_affine_scaling(double x, double y) {
    return (amc_affine){{x, 0}, {0, y}, {0, 0}};
}

/** Returns the map that does `map`, and then adds `offset`. */
static inline amc_affine amc_affine_moved(amc_affine map, amc_vec2 offset) {
    map.origin = amc_vec2_add(map.origin, offset);
    return map;
}

/** Returns the map that takes `point` to the origin, and is otherwise as `map`. */
static inline amc_affine amc_affine_about(amc_affine map, amc_vec2 point) {
    map.origin = amc_vec2_scale(amc_affine_vector(map, point), -1);
    return map;
}

/** Returns a turn from the x axis towards the y axis. Quarter turns are exact. */
static inline amc_affine amc_affine_turn(double degrees) {
    amc_vec2 x = amc_vec2_rotate(amc_v2(1, 0), degrees * (AMC_PI / 180));
    if (degrees / 90 == floor(degrees / 90)) x = amc_v2(round(x.x), round(x.y));
    return (amc_affine){x, {-x.y, x.x}, {0, 0}};
}

/** This box holds no point, until amc_bounds_with gives it one. */
#define AMC_NO_BOUNDS ((amc_bounds){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

/** Returns the least box that holds a box and a point. */
static inline amc_bounds amc_bounds_with(amc_bounds box, amc_vec2 point) {
    return (amc_bounds){{fmin(box.min.x, point.x), fmin(box.min.y, point.y)},
                        {fmax(box.max.x, point.x), fmax(box.max.y, point.y)}};
}

#endif
