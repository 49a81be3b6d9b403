/* A piece is one Chipmunk shape as amc knows it: a convex core, grown by a radius. A chain has one
 * for each link, and every other shape has one. All is in the body's own coordinates. */
#ifndef AMC_BODY_PIECE_H
#define AMC_BODY_PIECE_H

#include "body/pose.h"

#include <amc/physics_tick.h>

typedef struct amc_piece {
    /* One point for a circle, two for a segment, or a counter-clockwise polygon. */
    const amc_vec2 *points;
    double radius;
    cpShape *shape;
    uint32_t point_count;
    /* The index of the user's shape. */
    uint32_t source;
    /* The main thread's copy, with its default filled in. */
    amc_filter filter;
    bool sensor;
    /* Then points[-1] and points[2] are its neighbours' far ends, or its own at a loose end. */
    bool is_link;
} amc_piece;

/* A place on a piece's surface. */
typedef struct amc_surface {
    amc_vec2 point, normal;
    double distance;
} amc_surface;

/* The distance is negative inside. */
amc_surface amc_piece_nearest(const amc_piece *piece, amc_vec2 point);

/* Where a ray with a unit direction enters. The distance is infinite if it never does. */
amc_surface amc_piece_cast(const amc_piece *piece, amc_vec2 from, amc_vec2 direction);

/* These two are in the world's coordinates. */
amc_bounds amc_piece_bounds(const amc_piece *piece, amc_pose pose);
bool amc_piece_overlaps(const amc_piece *piece, amc_pose pose, amc_bounds box);

/* The mean of its points, which is inside it. */
amc_vec2 amc_piece_middle(const amc_piece *piece);

/* The unit normal out of the edge that starts at a point. A segment has two edges. */
amc_vec2 amc_piece_normal(const amc_piece *piece, uint32_t edge);

static inline double amc_bounds_distance_squared(amc_bounds box, amc_vec2 point) {
    double left = box.min.x - point.x, right = point.x - box.max.x;
    double below = box.min.y - point.y, above = point.y - box.max.y;
    double x = left > right ? left : right, y = below > above ? below : above;
    /* Zero if negative, without a branch that a search could not predict. */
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
