/* What a query does with each shape, which is the same on both threads. A thread supplies only the
 * *search*: its way of finding the colliders that may matter.
 *
 * The order in which a search meets colliders depends on the history of its trees, so every query
 * sorts its results and breaks every tie. */
#ifndef AMC_QUERY_QUERY_H
#define AMC_QUERY_QUERY_H

#include "body/shape_cast.h"
#include "body/shared_body.h"

#include <amc/internal/array.h>
#include <amc/query.h>

/* A match is a collider that has passed a query's test. */
typedef struct amc_match {
    /* This is the body's node, of which only the constant ids are read. */
    const amc_node *node;
    const amc_collider *collider;
    /* The body's serial and the collider's shape number are copied here, so that a sort does not
     * have to visit either. */
    uint64_t serial;
    uint32_t shape_number;
    bool in_a_grid;
    amc_basis basis;
    /* The surface is in the body's own coordinates. */
    amc_surface surface;
} amc_match;

typedef AMC_ARRAY(amc_match) amc_match_list;

/* This says where the colliders lie that a query can find. */
typedef enum amc_query_region {
    /* They overlap `box`. */
    AMC_IN_BOX,
    /* They are within amc_query_reach of `point`. */
    AMC_AROUND_POINT,
    /* They are on the ray from `point` along `direction`, within amc_query_reach. */
    AMC_ALONG_RAY,
    /* They overlap `box` as its origin moves along that ray. */
    AMC_ALONG_CAST
} amc_query_region;

typedef struct amc_query amc_query;

struct amc_query {
    /* The thread fills in this first group of fields, and zeroes the rest. */
    const char *function;
    /* This passes to amc_query_try each collider of the region that the filter allows. It may pass
     * over one whose bounds `rank` above `limit`, and returns false when out of memory. */
    bool (*search)(amc_query *query);
    amc_query_filter filter;
    /* This list is scratch. */
    amc_match_list *matches;
    double slop;

    amc_query_region region;
    amc_vec2 point, direction;
    amc_bounds box;
    double (*rank)(const amc_query *query, const amc_bounds *bounds);
    /* A test may lower `limit`. */
    void (*test)(amc_query *query, amc_match *match, amc_pose pose);
    double limit;
    /* A cast moves this shape, and lets it overlap others by `tolerance`. */
    amc_placed_collider moving;
    double tolerance;
    bool goes_nowhere;
    /* A query that finds one shape keeps its best so far here. */
    amc_match best;
    bool out_of_memory;
};

/* Returns the filter with its defaults filled in. `filter` may be null. */
static inline amc_query_filter amc_query_filter_or_default(const amc_query_filter *filter) {
    amc_query_filter given = filter ? *filter : (amc_query_filter){0};
    if (!given.categories) given.categories = UINT32_MAX;
    return given;
}

/* Returns the greatest distance that is still of interest. */
static inline double amc_query_reach(const amc_query *query) {
    return query->best.surface.distance;
}

/* Returns whether the query's filter lets it find a collider. `node` is null for a body that has no
 * Controlee. */
static inline bool amc_query_allows(const amc_query *query, const amc_node *node,
                                    const amc_collider *collider) {
    const amc_query_filter *filter = &query->filter;
    return node && node->id != filter->skip_body.id && (filter->sensors || !collider->sensor) &&
           (filter->categories & collider->filter.categories) &&
           (!filter->skip_group || filter->skip_group != collider->filter.group);
}

/* Tests one collider of a body. `node` is the calling thread's pointer to the body's node. */
static inline void amc_query_try(amc_query *query, const amc_shared_body *shared,
                                 const amc_node *node, const amc_collider *collider,
                                 amc_pose pose) {
    if (collider->disabled || (collider->one_way && query->filter.skip_one_way)) return;
    amc_match match = {node,
                       collider,
                       shared->serial,
                       collider->shape_number,
                       shared->grid != NULL,
                       amc_basis_of(pose)};
    query->test(query, &match, pose);
}

/* Each of these checks its arguments, and is the rest of the public function of the like name. */
size_t amc_find_at_point(amc_query *query, amc_vec2 point, amc_hit *hits, size_t capacity);
size_t amc_find_in_box(amc_query *query, amc_bounds box, amc_hit *hits, size_t capacity);
amc_hit amc_find_nearest(amc_query *query, amc_vec2 point, double max_distance);
amc_hit amc_find_picked(amc_query *query, amc_vec2 point, double reach);
amc_hit amc_find_on_ray(amc_query *query, amc_vec2 from, amc_vec2 to);
size_t amc_find_all_on_ray(amc_query *query, amc_vec2 from, amc_vec2 to, amc_hit *hits,
                           size_t capacity);
amc_hit amc_find_by_cast(amc_query *query, const amc_shape *shape, double angle, amc_vec2 from,
                         amc_vec2 to);

#endif
