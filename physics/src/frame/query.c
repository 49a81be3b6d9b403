/* The main thread's queries, which search the query forests of the body cache. */
#include "query/query.h"
#include "cache/body_cache.h"
#include "cache/query_forest.h"
#include "frame/body.h"
#include "frame/physics.h"
#include "query/grid_search.h"
#include "stepper/simd/prefetch.h"
#include "tick/new_space.h"

typedef struct frame_query {
    amc_query query;
    amc_filter_summary filter;
    amc_body_cache *cache;
    bool as_drawn;
} frame_query;

static void visit(amc_query *query, const amc_leaf *leaf) {
    const frame_query *q = (const frame_query *)query;
    const amc_cached_body *cached = &q->cache->bodies.items[leaf->summary.slot];
    const amc_shared_body *shared = cached->shared;
    /* A hit will need the Controlee's id and the body's, which lie far from the shared body. */
    __builtin_prefetch((const char *)cached->drawn - offsetof(amc_controlee_node, transform));
    amc_prefetch(shared, sizeof *shared + sizeof(amc_collider) + sizeof(amc_vec2));
    __builtin_prefetch(shared->node);
    amc_pose pose = q->as_drawn ? amc_drawn_pose(cached) : cached->motion.pose;
    if (shared->grid)
        amc_search_grid(query, &shared->grid->frame, shared, shared->node, pose);
    else
        amc_query_try(query, shared, shared->node, &shared->frame_colliders[leaf->collider], pose);
}

static bool search(amc_query *query) {
    const frame_query *q = (const frame_query *)query;
    return amc_query_forests_search(q->cache, q->as_drawn,
                                    &(amc_tree_search){query, visit, q->filter});
}

/* Returns AMC_NO_SLOT for a null handle, and for a stale one, which a filter may hold without an
 * error. */
static uint32_t slot_of(const char *function, amc_body body) {
    if (!body.id || !amc_node_is_alive(function, AMC_CONTROL, &amc_body_class, body.id))
        return AMC_NO_SLOT;
    return amc_body_get(function, body, AMC_READ)->slot;
}

static bool begin(const char *function, const amc_query_filter *filter, frame_query *q) {
    amc_physics *physics = amc_physics_get(function, AMC_READ);
    if (!physics) return false;
    amc_query_filter given = amc_query_filter_or_default(filter);
    *q = (frame_query){{function, search, given, physics->matches, amc_slop_of(&physics->desc)},
                       {given.categories, given.sensors ? given.categories : 0, given.skip_group,
                        slot_of(function, given.skip_body)},
                       &physics->cache};
    return true;
}

size_t amc_query_point(amc_vec2 point, const amc_query_filter *filter, amc_hit *hits,
                       size_t capacity) {
    frame_query q;
    return begin(__func__, filter, &q) ? amc_find_at_point(&q.query, point, hits, capacity) : 0;
}

size_t amc_query_box(amc_bounds box, const amc_query_filter *filter, amc_hit *hits,
                     size_t capacity) {
    frame_query q;
    return begin(__func__, filter, &q) ? amc_find_in_box(&q.query, box, hits, capacity) : 0;
}

amc_hit amc_query_ray(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter) {
    frame_query q;
    return begin(__func__, filter, &q) ? amc_find_on_ray(&q.query, from, to) : (amc_hit){0};
}

size_t amc_query_ray_all(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter, amc_hit *hits,
                         size_t capacity) {
    frame_query q;
    return begin(__func__, filter, &q) ? amc_find_all_on_ray(&q.query, from, to, hits, capacity)
                                       : 0;
}

amc_hit amc_query_cast(amc_shape shape, double angle, amc_vec2 from, amc_vec2 to,
                       const amc_query_filter *filter) {
    frame_query q;
    return begin(__func__, filter, &q) ? amc_find_by_cast(&q.query, &shape, angle, from, to)
                                       : (amc_hit){0};
}

amc_hit amc_query_nearest(amc_vec2 point, double max_distance, const amc_query_filter *filter) {
    frame_query q;
    return begin(__func__, filter, &q) ? amc_find_nearest(&q.query, point, max_distance)
                                       : (amc_hit){0};
}

amc_hit amc_query_pick(amc_vec2 point, double reach, const amc_query_filter *filter) {
    frame_query q;
    if (!begin(__func__, filter, &q)) return (amc_hit){0};
    q.as_drawn = true;
    return amc_find_picked(&q.query, point, reach);
}
