/* The main thread's queries. Each gives the query forests a way to rank a box and a way to test a
 * collider, and turns the colliders that pass into hits. */
#include "cache/body_cache.h"
#include "cache/query_forest.h"
#include "frame/body.h"
#include "frame/physics.h"
#include "stepper/simd/prefetch.h"

#include <amc/internal/error.h>
#include <amc/internal/sort.h>
#include <amc/query.h>

/* A match is a collider that has passed a query's test. */
typedef struct amc_match {
    const amc_shared_body *shared;
    const amc_collider *collider;
    /* The body's serial and the collider's shape number are copied here, so that a sort does not
     * have to visit either. */
    uint64_t serial;
    uint32_t shape_number;
    amc_basis basis;
    /* The surface is in the body's own coordinates. */
    amc_surface surface;
} amc_match;

typedef struct query {
    amc_tree_search search;
    amc_body_cache *cache;
    amc_query_scratch *scratch;
    bool as_drawn, out_of_memory;
    amc_vec2 point, direction;
    amc_bounds box;
    /* A query that finds one shape keeps its best so far here. Its distance is the greatest that is
     * still of interest. */
    amc_match best;
} query;

/* Returns AMC_NO_SLOT for a null handle, and for a stale one, which a filter may hold without an
 * error. */
static uint32_t slot_of(const char *function, amc_body body) {
    if (!body.id || !amc_node_is_alive(function, AMC_CONTROL, &amc_body_class, body.id))
        return AMC_NO_SLOT;
    return amc_body_get(function, body, AMC_READ)->slot;
}

static bool begin(const char *function, const amc_query_filter *filter, query *q) {
    amc_physics *physics = amc_physics_get(function, AMC_READ);
    if (!physics) return false;
    q->cache = &physics->cache;
    q->scratch = physics->scratch;
    q->scratch->matches.count = 0;
    amc_query_filter given = filter ? *filter : (amc_query_filter){0};
    uint32_t categories = given.categories ? given.categories : UINT32_MAX;
    q->search.filter = (amc_filter_summary){categories, given.sensors ? categories : 0,
                                            given.skip_group, slot_of(function, given.skip_body)};
    return true;
}

static bool run(const char *function, query *q) {
    return (amc_query_forests_search(q->cache, q->as_drawn, &q->search) && !q->out_of_memory) ||
           amc_out_of_memory(function);
}

/* Fills in all of a leaf's match but the surface, and returns the body's pose. */
static amc_pose resolve(const query *q, const amc_leaf *leaf, amc_match *match) {
    const amc_cached_body *cached = &q->cache->bodies.items[leaf->summary.slot];
    /* A hit will need the Controlee's id and the body's, which lie far from the shared body. */
    __builtin_prefetch((const char *)cached->drawn - offsetof(amc_controlee_node, transform));
    amc_prefetch(cached->shared, sizeof *cached->shared + sizeof(amc_collider) + sizeof(amc_vec2));
    __builtin_prefetch(cached->shared->node);
    amc_pose pose = q->as_drawn ? amc_drawn_pose(cached) : cached->motion.pose;
    const amc_collider *collider = &cached->shared->colliders[leaf->collider];
    *match = (amc_match){cached->shared, collider, cached->shared->node->serial,
                         collider->shape_number, amc_basis_of(pose)};
    return pose;
}

static int compare_shapes(const amc_match *a, const amc_match *b) {
    return a->serial != b->serial ? AMC_ORDER(a->serial, b->serial)
                                  : AMC_ORDER(a->shape_number, b->shape_number);
}

/* Sorts shapes in the order added, and a chain's links with the nearest first. */
static int compare_matches(const void *first, const void *second) {
    const amc_match *a = first, *b = second;
    int order = compare_shapes(a, b);
    if (!order) order = AMC_ORDER(a->surface.distance, b->surface.distance);
    return order ? order : AMC_ORDER(a->collider, b->collider);
}

static amc_hit hit_of(const amc_match *match) {
    if (!match->shared) return (amc_hit){0};
    const amc_node *node = match->shared->node;
    return (amc_hit){.body = {node->id},
                     .controlee = {node->owner->id},
                     .shape = match->collider->shape_number,
                     .point = amc_basis_to_world(match->basis, match->surface.point),
                     .local_point = match->surface.point,
                     .normal = amc_basis_turn(match->basis, match->surface.normal),
                     .distance = match->surface.distance};
}

static amc_hit hit_at(const amc_match *match, amc_vec2 point) {
    amc_hit hit = hit_of(match);
    if (match->shared) {
        hit.point = point;
        hit.local_point = amc_basis_to_local(match->basis, point);
    }
    return hit;
}

/* These queries find many shapes. */

static double rank_by_overlap(const amc_tree_search *search, const amc_bounds *bounds) {
    return !amc_bounds_overlap(((const query *)search)->box, *bounds);
}

static void collect(query *q, const amc_match *match) {
    if (!amc_array_push(AMC_SCRATCH, &q->scratch->matches, *match)) q->out_of_memory = true;
}

static void collect_at_point(amc_tree_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_match match;
    resolve(q, leaf, &match);
    match.surface = amc_collider_nearest(match.collider, amc_basis_to_local(match.basis, q->point));
    if (match.surface.distance <= 0) collect(q, &match);
}

static void collect_in_box(amc_tree_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_match match;
    amc_pose pose = resolve(q, leaf, &match);
    if (!amc_collider_overlaps(match.collider, pose, q->box)) return;
    match.basis = (amc_basis){0};
    collect(q, &match);
}

/* Runs the query, leaves one match for each shape in the order added, and returns how many there
 * are. */
static size_t find_shapes(const char *function, query *q, const amc_hit *hits, size_t capacity) {
    if ((capacity && !amc_check_given(function, "hits", hits)) || !run(function, q)) return 0;
    amc_match *matches = q->scratch->matches.items;
    size_t found = q->scratch->matches.count, count = 0;
    amc_sort(matches, found, sizeof *matches, compare_matches);
    for (size_t i = 0; i < found; i++) {
        if (!count || compare_shapes(&matches[count - 1], &matches[i]))
            matches[count++] = matches[i];
    }
    return count;
}

static size_t find_many(const char *function, query *q, amc_hit *hits, size_t capacity) {
    size_t count = find_shapes(function, q, hits, capacity);
    for (size_t i = 0; i < count && i < capacity; i++)
        hits[i] = hit_at(&q->scratch->matches.items[i], q->point);
    return count;
}

size_t amc_query_point(amc_vec2 point, const amc_query_filter *filter, amc_hit *hits,
                       size_t capacity) {
    query q = {{rank_by_overlap, collect_at_point}, .point = point, .box = {point, point}};
    if (!begin(__func__, filter, &q) ||
        !amc_check_vector(__func__, "point", point, AMC_MAX_COORDINATE)) {
        return 0;
    }
    return find_many(__func__, &q, hits, capacity);
}

size_t amc_query_box(amc_bounds box, const amc_query_filter *filter, amc_hit *hits,
                     size_t capacity) {
    query q = {{rank_by_overlap, collect_in_box}, .box = box};
    if (!begin(__func__, filter, &q) ||
        !amc_check_vector(__func__, "box.min", box.min, AMC_MAX_COORDINATE) ||
        !amc_check_range(__func__, "box.max.x", box.max.x, box.min.x, AMC_MAX_COORDINATE) ||
        !amc_check_range(__func__, "box.max.y", box.max.y, box.min.y, AMC_MAX_COORDINATE)) {
        return 0;
    }
    return find_many(__func__, &q, hits, capacity);
}

/* These queries find one shape. */

static bool improves(query *q, const amc_match *match) {
    double distance = match->surface.distance, best = q->best.surface.distance;
    if (distance > best ||
        (distance == best && q->best.shared && compare_matches(match, &q->best) >= 0))
        return false;
    q->best = *match;
    return true;
}

static double rank_by_distance(const amc_tree_search *search, const amc_bounds *bounds) {
    return amc_bounds_distance_squared(*bounds, ((const query *)search)->point);
}

static void try_nearest(amc_tree_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_match match;
    resolve(q, leaf, &match);
    match.surface = amc_collider_nearest(match.collider, amc_basis_to_local(match.basis, q->point));
    double distance = match.surface.distance;
    if (improves(q, &match)) search->limit = distance > 0 ? distance * distance : 0;
}

static amc_match find_nearest(const char *function, const char *field, double reach,
                              const amc_query_filter *filter, query q) {
    q.search = (amc_tree_search){rank_by_distance, try_nearest, reach * reach};
    q.best.surface.distance = reach;
    bool done = begin(function, filter, &q) &&
                amc_check_vector(function, "point", q.point, AMC_MAX_COORDINATE) &&
                amc_check_range(function, field, reach, 0, HUGE_VAL) && run(function, &q);
    return done ? q.best : (amc_match){0};
}

amc_hit amc_query_nearest(amc_vec2 point, double max_distance, const amc_query_filter *filter) {
    amc_match match =
        find_nearest(__func__, "max_distance", max_distance, filter, (query){.point = point});
    return hit_of(&match);
}

amc_hit amc_query_pick(amc_vec2 point, double reach, const amc_query_filter *filter) {
    amc_match match =
        find_nearest(__func__, "reach", reach, filter, (query){.point = point, .as_drawn = true});
    return hit_at(&match, point);
}

/* These queries cast rays. */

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

static double rank_along_ray(const amc_tree_search *search, const amc_bounds *bounds) {
    const query *q = (const query *)search;
    double stretch[2] = {0, search->limit};
    clip(q->point.x, q->direction.x, bounds->min.x, bounds->max.x, stretch);
    clip(q->point.y, q->direction.y, bounds->min.y, bounds->max.y, stretch);
    return stretch[0] <= stretch[1] ? stretch[0] : HUGE_VAL;
}

static bool cast(const query *q, const amc_leaf *leaf, amc_match *match) {
    resolve(q, leaf, match);
    amc_vec2 from = amc_basis_to_local(match->basis, q->point);
    amc_vec2 direction =
        amc_basis_to_local((amc_basis){.x_axis = match->basis.x_axis}, q->direction);
    match->surface = amc_collider_cast(match->collider, from, direction);
    return match->surface.distance <= q->search.limit;
}

static void try_ray(amc_tree_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_match match;
    if (cast(q, leaf, &match) && improves(q, &match)) search->limit = match.surface.distance;
}

static void collect_along_ray(amc_tree_search *search, const amc_leaf *leaf) {
    amc_match match;
    if (cast((query *)search, leaf, &match)) collect((query *)search, &match);
}

static bool begin_ray(const char *function, amc_vec2 from, amc_vec2 to,
                      const amc_query_filter *filter, query *q) {
    amc_vec2 way = amc_vec2_sub(to, from);
    q->search.rank = rank_along_ray;
    q->search.limit = q->best.surface.distance = amc_vec2_length(way);
    q->point = from;
    q->direction = q->search.limit > 0 ? amc_vec2_normalize(way) : amc_v2(0, -1);
    return begin(function, filter, q) &&
           amc_check_vector(function, "from", from, AMC_MAX_COORDINATE) &&
           amc_check_vector(function, "to", to, AMC_MAX_COORDINATE);
}

amc_hit amc_query_ray(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter) {
    query q = {.search.visit = try_ray};
    return begin_ray(__func__, from, to, filter, &q) && run(__func__, &q) ? hit_of(&q.best)
                                                                          : (amc_hit){0};
}

static int compare_along_ray(const void *first, const void *second) {
    const amc_match *a = first, *b = second;
    int order = AMC_ORDER(a->surface.distance, b->surface.distance);
    return order ? order : compare_shapes(a, b);
}

size_t amc_query_ray_all(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter, amc_hit *hits,
                         size_t capacity) {
    query q = {.search.visit = collect_along_ray};
    if (!begin_ray(__func__, from, to, filter, &q)) return 0;
    size_t count = find_shapes(__func__, &q, hits, capacity);
    amc_match *matches = q.scratch->matches.items;
    amc_sort(matches, count, sizeof *matches, compare_along_ray);
    for (size_t i = 0; i < count && i < capacity; i++) hits[i] = hit_of(&matches[i]);
    return count;
}
