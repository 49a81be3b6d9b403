/* A *collider* is one Chipmunk shape as amc knows it: a convex core, grown by a radius. A chain has
 * one for each link, and every other amc_shape has one. The main thread answers queries from
 * colliders, since it may not touch Chipmunk's shapes.
 *
 * Points are in the body's own coordinates, unless a function takes the body's pose. */
#ifndef AMC_BODY_COLLIDER_H
#define AMC_BODY_COLLIDER_H

#include "body/pose.h"

#include <amc/physics_tick.h>

typedef struct amc_collider {
    /* The core is one point for a circle, two for a segment, or a counter-clockwise polygon. */
    const amc_vec2 *points;
    double radius;
    /* Only the physics thread may follow this pointer, once the body has been sent to it. */
    cpShape *shape;
    uint32_t point_count;
    /* The collider comes from this one of the body's amc_shapes, as contacts and hits number
     * them. */
    uint32_t shape_number;
    /* This copy of the filter belongs to the main thread. The other fields are constant. */
    amc_filter filter;
    bool sensor;
    /* For a link of a chain, points[-1] and points[2] are the far ends of its neighbours. Where it
     * has no neighbour, that point repeats its own end. */
    bool is_link;
} amc_collider;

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

/* For these two, the box is in the world's coordinates. */
amc_bounds amc_collider_bounds(const amc_collider *collider, amc_pose pose);
bool amc_collider_overlaps(const amc_collider *collider, amc_pose pose, amc_bounds box);

/* Returns the mean of the core's points, which is inside the collider. */
amc_vec2 amc_collider_middle(const amc_collider *collider);

/* Returns the unit normal out of the edge that starts at `points[edge]`. A segment has two
 * edges. */
amc_vec2 amc_collider_normal(const amc_collider *collider, uint32_t edge);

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

static inline amc_bounds amc_bounds_grown(amc_bounds box, double margin) {
    return (amc_bounds){{box.min.x - margin, box.min.y - margin},
                        {box.max.x + margin, box.max.y + margin}};
}

#endif
