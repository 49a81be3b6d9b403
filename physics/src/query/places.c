/* The queries that ask what is at a point, in a box, or nearest to a point. */
#include "query/matches.h"

#include <amc/internal/error.h>

static double rank_by_overlap(const amc_query *query, const amc_bounds *bounds) {
    return !amc_bounds_overlap(query->box, *bounds);
}

static amc_surface surface_near(const amc_query *query, const amc_match *match) {
    return amc_collider_nearest(match->collider, amc_basis_to_local(match->basis, query->point));
}

static void collect_at_point(amc_query *query, amc_match *match, amc_pose pose) {
    (void)pose;
    match->surface = surface_near(query, match);
    if (match->surface.distance <= 0) amc_query_collect(query, match);
}

static void collect_in_box(amc_query *query, amc_match *match, amc_pose pose) {
    if (!amc_collider_overlaps(match->collider, pose, query->box)) return;
    match->basis = (amc_basis){0};
    amc_query_collect(query, match);
}

static size_t find_many(amc_query *query, amc_bounds box, amc_hit *hits, size_t capacity) {
    query->region = AMC_IN_BOX;
    query->box = box;
    query->rank = rank_by_overlap;
    size_t count = amc_query_run_for_all(query, hits, capacity);
    for (size_t i = 0; i < count && i < capacity; i++)
        hits[i] = amc_hit_at(&query->matches->items[i], query->point);
    return count;
}

size_t amc_find_at_point(amc_query *query, amc_vec2 point, amc_hit *hits, size_t capacity) {
    if (!amc_check_vector(query->function, "point", point, AMC_MAX_COORDINATE)) return 0;
    query->point = point;
    query->test = collect_at_point;
    return find_many(query, (amc_bounds){point, point}, hits, capacity);
}

size_t amc_find_in_box(amc_query *query, amc_bounds box, amc_hit *hits, size_t capacity) {
    const char *function = query->function;
    if (!amc_check_vector(function, "box.min", box.min, AMC_MAX_COORDINATE) ||
        !amc_check_range(function, "box.max.x", box.max.x, box.min.x, AMC_MAX_COORDINATE) ||
        !amc_check_range(function, "box.max.y", box.max.y, box.min.y, AMC_MAX_COORDINATE)) {
        return 0;
    }
    query->test = collect_in_box;
    return find_many(query, box, hits, capacity);
}

static double rank_by_distance(const amc_query *query, const amc_bounds *bounds) {
    return amc_bounds_distance_squared(*bounds, query->point);
}

static void try_nearest(amc_query *query, amc_match *match, amc_pose pose) {
    (void)pose;
    match->surface = surface_near(query, match);
    double distance = match->surface.distance;
    if (amc_query_keep_best(query, match)) query->limit = distance > 0 ? distance * distance : 0;
}

static bool find_nearest(amc_query *query, amc_vec2 point, const char *field, double reach) {
    query->region = AMC_AROUND_POINT;
    query->point = point;
    query->rank = rank_by_distance;
    query->test = try_nearest;
    query->limit = reach * reach;
    query->best.surface.distance = reach;
    return amc_check_vector(query->function, "point", point, AMC_MAX_COORDINATE) &&
           amc_check_range(query->function, field, reach, 0, HUGE_VAL) && amc_query_run(query);
}

amc_hit amc_find_nearest(amc_query *query, amc_vec2 point, double max_distance) {
    return find_nearest(query, point, "max_distance", max_distance) ? amc_hit_of(&query->best)
                                                                    : (amc_hit){0};
}

amc_hit amc_find_picked(amc_query *query, amc_vec2 point, double reach) {
    return find_nearest(query, point, "reach", reach) ? amc_hit_at(&query->best, point)
                                                      : (amc_hit){0};
}
