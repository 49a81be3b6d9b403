/* The queries that move a point or a shape along a straight way. */
#include "body/outline.h"
#include "grid/pieces.h"
#include "query/matches.h"

#include <amc/internal/error.h>

/* A hit on a hidden edge of a grid is taken to be further by this share of its distance, and so
 * many units. */
static const double HIDDEN_EDGE_HANDICAP = 1e-9;

/* Narrows a stretch of the ray to where it is between two bounds on one axis. */
static void clip(double from, double direction, double low, double high, double stretch[2]) {
    if (direction == 0) {
        if (from < low || from > high) stretch[1] = -1;
        return;
    }
    double enter = ((direction > 0 ? low : high) - from) / direction;
    double leave = ((direction > 0 ? high : low) - from) / direction;
    if (enter > stretch[0]) stretch[0] = enter;
    if (leave < stretch[1]) stretch[1] = leave;
}

static double rank_along_ray(const amc_query *query, const amc_bounds *bounds) {
    double stretch[2] = {0, query->limit};
    clip(query->point.x, query->direction.x, bounds->min.x, bounds->max.x, stretch);
    clip(query->point.y, query->direction.y, bounds->min.y, bounds->max.y, stretch);
    return stretch[0] <= stretch[1] ? stretch[0] : HUGE_VAL;
}

static bool ray_meets(const amc_query *query, amc_match *match) {
    match->surface =
        amc_collider_cast(match->collider, amc_basis_to_local(match->basis, query->point),
                          amc_basis_turn_back(match->basis, query->direction));
    /* A ray at a join meets hidden edges there too, and the outline must win that tie. */
    double *distance = &match->surface.distance;
    if (match->collider->is_faced && *distance > 0 && *distance <= query->limit &&
        !amc_is_on_outline(match->collider, match->surface))
        *distance += HIDDEN_EDGE_HANDICAP * (1 + *distance);
    return *distance <= query->limit;
}

static void try_ray(amc_query *query, amc_match *match, amc_pose pose) {
    (void)pose;
    if (ray_meets(query, match) && amc_query_keep_best(query, match))
        query->limit = match->surface.distance;
}

static void collect_along_ray(amc_query *query, amc_match *match, amc_pose pose) {
    (void)pose;
    if (ray_meets(query, match)) amc_query_collect(query, match);
}

static bool aim(amc_query *query, amc_vec2 from, amc_vec2 to) {
    amc_vec2 way = amc_vec2_sub(to, from);
    query->region = AMC_ALONG_RAY;
    query->rank = rank_along_ray;
    query->limit = query->best.surface.distance = amc_vec2_length(way);
    query->point = from;
    query->direction = query->limit > 0 ? amc_vec2_normalize(way) : amc_v2(0, -1);
    return amc_check_vector(query->function, "from", from, AMC_MAX_COORDINATE) &&
           amc_check_vector(query->function, "to", to, AMC_MAX_COORDINATE);
}

amc_hit amc_find_on_ray(amc_query *query, amc_vec2 from, amc_vec2 to) {
    query->test = try_ray;
    return aim(query, from, to) && amc_query_run(query) ? amc_hit_of(&query->best) : (amc_hit){0};
}

size_t amc_find_all_on_ray(amc_query *query, amc_vec2 from, amc_vec2 to, amc_hit *hits,
                           size_t capacity) {
    query->test = collect_along_ray;
    if (!aim(query, from, to)) return 0;
    size_t count = amc_query_run_for_all(query, hits, capacity);
    amc_query_sort_by_distance(query, count);
    for (size_t i = 0; i < count && i < capacity; i++)
        hits[i] = amc_hit_of(&query->matches->items[i]);
    return count;
}

static double rank_along_cast(const amc_query *query, const amc_bounds *bounds) {
    amc_bounds grown = {amc_vec2_sub(bounds->min, query->box.max),
                        amc_vec2_sub(bounds->max, query->box.min)};
    return rank_along_ray(query, &grown);
}

/* Returns where the moving shape first touches a collider, of which `difference` is the Minkowski
 * difference. The distance is infinite if it would never overlap by more than the tolerance. */
static amc_surface first_touch(const amc_query *query, const amc_collider *difference) {
    amc_vec2 start = {0, 0};
    amc_surface near = amc_collider_nearest(difference, start);
    if (near.distance < -query->tolerance) return (amc_surface){start, near.normal, 0};
    amc_surface deep =
        amc_collider_cast_to_depth(difference, start, query->direction, query->tolerance);
    if (query->goes_nowhere || deep.distance == HUGE_VAL)
        return (amc_surface){.distance = HUGE_VAL};

    amc_surface touch = amc_collider_cast(difference, start, query->direction);
    /* A sharp shape that has sunk a little into the floor touches the next tile at its side. The
     * face through which it would really enter is a better answer. */
    if (difference->radius < query->tolerance)
        touch.normal = deep.normal;
    else if (near.distance <= 0)
        touch.normal = near.normal;
    return touch;
}

static void try_cast(amc_query *query, amc_match *match, amc_pose pose) {
    (void)pose;
    amc_vec2 points[AMC_MAX_DIFFERENCE_POINTS];
    amc_placed_collider moving = query->moving, still = {match->collider, match->basis};
    amc_collider difference = amc_minkowski_difference(moving, still, points);
    amc_surface touch = first_touch(query, &difference);
    if (!(touch.distance <= amc_query_reach(query))) return;
    moving.basis.origin = amc_vec2_add(moving.basis.origin, touch.point);
    amc_vec2 point = amc_touching_point(moving, still, touch.normal);
    match->surface = (amc_surface){amc_basis_to_local(match->basis, point),
                                   amc_basis_turn_back(match->basis, touch.normal), touch.distance};
    if (amc_query_keep_best(query, match)) query->limit = touch.distance;
}

amc_hit amc_find_by_cast(amc_query *query, const amc_shape *shape, double angle, amc_vec2 from,
                         amc_vec2 to) {
    amc_convex_outline outline;
    if (!amc_convex_outline_trace(query->function, shape, &outline) ||
        !amc_check_magnitude(query->function, "angle", angle, AMC_MAX_COORDINATE) ||
        !aim(query, from, to))
        return (amc_hit){0};
    amc_collider collider = {
        .points = outline.points, .point_count = outline.point_count, .radius = outline.radius};
    query->region = AMC_ALONG_CAST;
    query->rank = rank_along_cast;
    query->test = try_cast;
    query->box = amc_collider_bounds(&collider, (amc_pose){.angle = angle});
    query->moving = (amc_placed_collider){&collider, amc_basis_of((amc_pose){from, angle})};
    query->goes_nowhere = query->limit == 0;
    query->tolerance = fmin(query->slop, amc_collider_inner_radius(&collider) / 2);
    bool done = amc_query_run(query);
    query->moving.collider = NULL;
    return done ? amc_hit_of(&query->best) : (amc_hit){0};
}
