/* Moving one convex shape against another, without turning it.
 *
 * A moving shape A overlaps a still one B just when A's origin is inside their *Minkowski
 * difference*: the set of every point of B less every point of A. That is again a convex core,
 * grown by the sum of the two radii. So it is a collider, and a shape cast is a ray cast at it. */
#ifndef AMC_BODY_SHAPE_CAST_H
#define AMC_BODY_SHAPE_CAST_H

#include "body/collider.h"

/* This is a collider where it is in the world. */
typedef struct amc_placed_collider {
    const amc_collider *collider;
    amc_basis basis;
} amc_placed_collider;

/* The core of a Minkowski difference has at most this many points. */
enum { AMC_MAX_DIFFERENCE_POINTS = 2 * AMC_MAX_POLYGON_POINTS };

/* Returns the moves that would make `moving` overlap `still`, as a collider whose core it writes to
 * `points`. So the origin stands for no move, and the axes are the world's. */
amc_collider amc_minkowski_difference(amc_placed_collider moving, amc_placed_collider still,
                                      amc_vec2 points[AMC_MAX_DIFFERENCE_POINTS]);

/* Does what amc_collider_cast does, for a collider whose surface has been moved in by `depth`. That
 * must leave something of it. */
amc_surface amc_collider_cast_to_depth(const amc_collider *collider, amc_vec2 from,
                                       amc_vec2 direction, double depth);

/* Returns the point of the world, on the surface of `still`, at which two colliders touch. The unit
 * normal points out of `still`. Where two faces touch, the point is the middle of what they share.
 */
amc_vec2 amc_touching_point(amc_placed_collider moving, amc_placed_collider still, amc_vec2 normal);

#endif
