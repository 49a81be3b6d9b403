/* A *collider* is one Chipmunk shape as amc knows it: a convex core, grown by a radius. A chain has
 * one for each link, and every other amc_shape has one. Queries and movers work on colliders,
 * since the main thread may not touch Chipmunk's shapes.
 *
 * Points are in the body's own coordinates, unless a function takes the body's pose. */
#ifndef AMC_BODY_COLLIDER_H
#define AMC_BODY_COLLIDER_H

#include "body/bounds.h"

#include <amc/physics_tick.h>

typedef struct amc_collider {
    /* The core is one point for a circle, two for a segment, or a counter-clockwise polygon. */
    union {
        const amc_vec2 *points;
        /* This is the same pointer, for a collider that `owns_points`. */
        amc_vec2 *own_points;
    };
    double radius;
    /* Only the physics thread may follow this pointer, once the body has been sent to it. */
    cpShape *shape;
    uint32_t point_count;
    /* The collider comes from this one of the body's amc_shapes, as contacts and hits number
     * them. */
    uint32_t shape_number;
    amc_filter filter;
    bool sensor : 1, one_way : 1, disabled : 1;
    /* It has been replaced, and `points` is a block of its own. */
    bool owns_points : 1;
    /* For a link of a chain, points[-1] and points[2] are the far ends of its neighbours. Where it
     * has no neighbour, that point repeats its own end. */
    bool is_link : 1;
    /* It is a faced polygon of a grid. */
    bool is_faced : 1;
    /* A solid that cannot hide its edges touches it, so a contact may be in a seam; see seams.c. */
    bool has_open_seam : 1;
} amc_collider;

/* A one-way collider holds what meets it along a normal that is within 60 degrees of its body's up.
 * This is the cosine of that angle. */
#define AMC_ONE_WAY_COSINE 0.5

static inline bool amc_collider_is_solid(const amc_collider *collider) {
    return !collider->sensor && !collider->disabled;
}

/* This is a point on a collider's surface, the outward unit normal there, and its distance from the
 * point that was asked about. */
typedef struct amc_surface {
    amc_vec2 point, normal;
    double distance;
} amc_surface;

/* Returns the part of the surface that is nearest to a point. The distance is negative inside. */
amc_surface amc_collider_nearest(const amc_collider *collider, amc_vec2 point);

/* Returns where a ray with a unit direction enters. The distance is infinite if it never does. */
amc_surface amc_collider_cast(const amc_collider *collider, amc_vec2 from, amc_vec2 direction);

/* Returns the radius of the largest circle about the collider's middle that fits in it. */
double amc_collider_inner_radius(const amc_collider *collider);

/* For these two, the box is in the world's coordinates. */
amc_bounds amc_collider_bounds(const amc_collider *collider, amc_pose pose);
bool amc_collider_overlaps(const amc_collider *collider, amc_pose pose, amc_bounds box);

/* Returns the mean of the core's points, which is inside the collider. */
amc_vec2 amc_collider_middle(const amc_collider *collider);

/* Returns the unit normal out of the edge that starts at `points[edge]`. A segment has two
 * edges. */
amc_vec2 amc_collider_normal(const amc_collider *collider, uint32_t edge);

/* Returns the point that is so many times `direction` from another. */
static inline amc_vec2 amc_vec2_moved(amc_vec2 point, amc_vec2 direction, double distance) {
    return amc_vec2_add(point, amc_vec2_scale(direction, distance));
}

#endif
