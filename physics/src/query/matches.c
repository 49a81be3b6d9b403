#include "query/matches.h"

#include <amc/internal/error.h>
#include <amc/internal/sort.h>

bool amc_query_run(amc_query *query) {
    query->matches->count = 0;
    return (query->search(query) && !query->out_of_memory) || amc_out_of_memory(query->function);
}

static int compare_shapes(const amc_match *a, const amc_match *b) {
    return a->serial != b->serial ? AMC_ORDER(a->serial, b->serial)
                                  : AMC_ORDER(a->shape_number, b->shape_number);
}

/* Returns the order of two pieces of a grid. Their addresses will not do, since each is allocated
 * when it is first needed. */
static int compare_colliders(const amc_collider *a, const amc_collider *b) {
    amc_vec2 first = amc_collider_middle(a), second = amc_collider_middle(b);
    return first.x != second.x ? AMC_ORDER(first.x, second.x) : AMC_ORDER(first.y, second.y);
}

/* Sorts shapes in the order added, and the colliders of one with the nearest first. */
static int compare_matches(const void *first, const void *second) {
    const amc_match *a = first, *b = second;
    int order = compare_shapes(a, b);
    if (!order) order = AMC_ORDER(a->surface.distance, b->surface.distance);
    if (order) return order;
    return a->in_a_grid ? compare_colliders(a->collider, b->collider)
                        : AMC_ORDER(a->collider, b->collider);
}

bool amc_query_keep_best(amc_query *query, const amc_match *match) {
    double distance = match->surface.distance, best = amc_query_reach(query);
    if (distance > best ||
        (distance == best && query->best.node && compare_matches(match, &query->best) >= 0))
        return false;
    query->best = *match;
    return true;
}

void amc_query_collect(amc_query *query, const amc_match *match) {
    if (!amc_array_push(AMC_SCRATCH, query->matches, *match)) query->out_of_memory = true;
}

size_t amc_query_run_for_all(amc_query *query, const amc_hit *hits, size_t capacity) {
    if ((capacity && !amc_check_given(query->function, "hits", hits)) || !amc_query_run(query))
        return 0;
    amc_match *matches = query->matches->items;
    size_t found = query->matches->count, count = 0;
    amc_sort(matches, found, sizeof *matches, compare_matches);
    for (size_t i = 0; i < found; i++) {
        if (!count || compare_shapes(&matches[count - 1], &matches[i]))
            matches[count++] = matches[i];
    }
    return count;
}

static int compare_distances(const void *first, const void *second) {
    const amc_match *a = first, *b = second;
    int order = AMC_ORDER(a->surface.distance, b->surface.distance);
    return order ? order : compare_shapes(a, b);
}

void amc_query_sort_by_distance(amc_query *query, size_t count) {
    amc_sort(query->matches->items, count, sizeof(amc_match), compare_distances);
}

amc_hit amc_hit_of(const amc_match *match) {
    if (!match->node) return (amc_hit){0};
    return (amc_hit){.body = {match->node->id},
                     .controlee = {match->node->owner->id},
                     .shape = match->shape_number,
                     .point = amc_basis_to_world(match->basis, match->surface.point),
                     .local_point = match->surface.point,
                     .normal = amc_basis_turn(match->basis, match->surface.normal),
                     .distance = match->surface.distance};
}

amc_hit amc_hit_at(const amc_match *match, amc_vec2 point) {
    amc_hit hit = amc_hit_of(match);
    if (match->node) {
        hit.point = point;
        hit.local_point = amc_basis_to_local(match->basis, point);
    }
    return hit;
}
