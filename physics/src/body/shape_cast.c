#include "body/shape_cast.h"

/* This is a core with the world's axes. Its points run counter-clockwise from the lowest one. */
typedef struct turned_core {
    amc_vec2 points[AMC_MAX_POLYGON_POINTS];
    uint32_t count, lowest;
} turned_core;

/* A `sign` of -1 mirrors the core through its origin. */
static void turn(amc_placed_collider placed, double sign, turned_core *core) {
    core->count = placed.collider->point_count;
    core->lowest = 0;
    core->points[0] = amc_v2(0, 0);
    for (uint32_t i = 0; i < core->count; i++) {
        amc_vec2 point = core->points[i] =
            amc_vec2_scale(amc_basis_turn(placed.basis, placed.collider->points[i]), sign);
        amc_vec2 lowest = core->points[core->lowest];
        if (point.y < lowest.y || (point.y == lowest.y && point.x < lowest.x)) core->lowest = i;
    }
}

static amc_vec2 corner_of(const turned_core *core, uint32_t number) {
    uint32_t index = core->lowest + number;
    return core->points[index < core->count ? index : index - core->count];
}

static uint32_t edge_count_of(const turned_core *core) {
    return core->count > 1 ? core->count : 0;
}

static bool points_down(amc_vec2 edge) {
    return edge.y < 0 || (edge.y == 0 && edge.x < 0);
}

/* Orders two edges by their angles, from 0 up to a whole turn. Those that differ only by rounding
 * are equal, so that they make one edge, and no sliver. */
static int compare_edges(amc_vec2 a, amc_vec2 b) {
    double cross = amc_vec2_cross(a, b);
    if (fabs(cross) <= 1e-12 * amc_vec2_dot(a, b)) return 0;
    if (points_down(a) != points_down(b)) return points_down(a) ? 1 : -1;
    return cross > 0 ? -1 : 1;
}

/* The edges of the difference are those of both cores, merged in the order of their angles. */
amc_collider amc_minkowski_difference(amc_placed_collider moving, amc_placed_collider still,
                                      amc_vec2 points[AMC_MAX_DIFFERENCE_POINTS]) {
    turned_core a, b;
    turn(moving, -1, &a);
    turn(still, 1, &b);
    amc_vec2 apart = amc_vec2_sub(still.basis.origin, moving.basis.origin);
    uint32_t count = 0, i = 0, j = 0;
    do {
        points[count++] = amc_vec2_add(apart, amc_vec2_add(corner_of(&a, i), corner_of(&b, j)));
        int order = i == edge_count_of(&a) ? 1 : -1;
        if (i < edge_count_of(&a) && j < edge_count_of(&b)) {
            order = compare_edges(amc_vec2_sub(corner_of(&a, i + 1), corner_of(&a, i)),
                                  amc_vec2_sub(corner_of(&b, j + 1), corner_of(&b, j)));
        }
        i += order <= 0;
        j += order >= 0;
    } while (i < edge_count_of(&a) || j < edge_count_of(&b));
    return (amc_collider){.points = points,
                          .point_count = count,
                          .radius = moving.collider->radius + still.collider->radius};
}

/* Clips the ray by each edge's line in turn, which is the method of Cyrus and Beck. */
static amc_surface cast_at_inset_core(const amc_collider *collider, amc_vec2 from,
                                      amc_vec2 direction, double inset) {
    amc_surface entry = {from, amc_vec2_scale(direction, -1), 0};
    double exit = HUGE_VAL;
    for (uint32_t i = 0; i < collider->point_count; i++) {
        amc_vec2 normal = amc_collider_normal(collider, i);
        double height = amc_vec2_dot(amc_vec2_sub(from, collider->points[i]), normal) + inset;
        double approach = -amc_vec2_dot(direction, normal);
        if (approach <= 0 && height > 0) return (amc_surface){.distance = HUGE_VAL};
        if (approach < 0) exit = fmin(exit, height / approach);
        if (approach > 0 && height / approach > entry.distance)
            entry = (amc_surface){.normal = normal, .distance = height / approach};
    }
    entry.point = amc_vec2_moved(from, direction, entry.distance);
    return entry.distance <= exit ? entry : (amc_surface){.distance = HUGE_VAL};
}

amc_surface amc_collider_cast_to_depth(const amc_collider *collider, amc_vec2 from,
                                       amc_vec2 direction, double depth) {
    if (depth > collider->radius)
        return cast_at_inset_core(collider, from, direction, depth - collider->radius);
    amc_collider shrunk = *collider;
    shrunk.radius -= depth;
    return amc_collider_cast(&shrunk, from, direction);
}

/* This is the part of a core that lies furthest in a direction: a corner, or a face. It reaches so
 * far in that direction, and from `low` to `high` across it. */
typedef struct feature {
    double reach, low, high;
} feature;

/* Lengths are measured from `origin`. */
static feature furthest_feature(amc_placed_collider placed, amc_vec2 origin, amc_vec2 direction,
                                amc_vec2 across) {
    /* Two corners make a face if it is within this many radians of square to the direction. */
    const double flatness = 1e-3;
    placed.basis.origin = amc_vec2_sub(placed.basis.origin, origin);
    feature found = {-HUGE_VAL};
    for (uint32_t i = 0; i < placed.collider->point_count; i++) {
        amc_vec2 point = amc_basis_to_world(placed.basis, placed.collider->points[i]);
        double reach = amc_vec2_dot(point, direction), side = amc_vec2_dot(point, across);
        if (fabs(reach - found.reach) <= flatness * fabs(side - found.low))
            found =
                (feature){fmax(reach, found.reach), fmin(side, found.low), fmax(side, found.high)};
        else if (reach > found.reach)
            found = (feature){reach, side, side};
    }
    return found;
}

amc_vec2 amc_touching_point(amc_placed_collider moving, amc_placed_collider still,
                            amc_vec2 normal) {
    amc_vec2 origin = moving.basis.origin, across = {-normal.y, normal.x};
    feature a = furthest_feature(moving, origin, amc_vec2_scale(normal, -1), across);
    feature b = furthest_feature(still, origin, normal, across);
    double side = (fmax(a.low, b.low) + fmin(a.high, b.high)) / 2;
    amc_vec2 point = amc_vec2_moved(origin, across, fmin(fmax(side, b.low), b.high));
    /* A corner of the moving collider is a better guide than the far end of a long face. */
    if (b.high > b.low) {
        point = amc_vec2_moved(point, normal, -a.reach);
        amc_vec2 local = amc_basis_to_local(still.basis, point);
        return amc_basis_to_world(still.basis, amc_collider_nearest(still.collider, local).point);
    }
    return amc_vec2_moved(point, normal, b.reach + still.collider->radius);
}
