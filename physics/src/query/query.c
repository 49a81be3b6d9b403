#include "physics.h"
#include "stepper/simd/prefetch.h"

#include <amc/internal/sort.h>
#include <amc/query.h>

typedef struct amc_find {
    const amc_body_record *record;
    const amc_piece *piece;
    /* These are copied from the two, so that a sort does not have to visit them. */
    uint64_t serial;
    uint32_t source;
    amc_basis basis;
    /* In the body's own coordinates. */
    amc_surface surface;
} amc_find;

typedef struct query {
    amc_search search;
    amc_mirror *mirror;
    bool as_drawn, out_of_memory;
    amc_vec2 point, direction;
    amc_bounds box;
    /* Of the queries that find one. Its distance is the greatest still of interest. */
    amc_find best;
} query;

/* AMC_NO_SLOT for a null handle, and for a stale one, which a filter may hold without an error. */
static uint32_t slot_of(const char *function, amc_body body) {
    if (!body.id || !amc_node_is_alive(function, AMC_CONTROL, &amc_body_class, body.id))
        return AMC_NO_SLOT;
    return amc_body_get(function, body, AMC_READ)->slot;
}

static bool begin(const char *function, const amc_query_filter *filter, query *q) {
    amc_physics *physics = amc_physics_get(function, AMC_READ);
    if (!physics) return false;
    q->mirror = &physics->mirror;
    q->mirror->indexes.finds.count = 0;
    amc_query_filter given = filter ? *filter : (amc_query_filter){0};
    uint32_t categories = given.categories ? given.categories : UINT32_MAX;
    q->search.filter = (amc_contents){categories, given.sensors ? categories : 0, given.skip_group,
                                      slot_of(function, given.skip_body)};
    return true;
}

static bool run(const char *function, query *q) {
    return (amc_indexes_search(q->mirror, q->as_drawn, &q->search) && !q->out_of_memory) ||
           amc_out_of_memory(function);
}

/* Sets all but the surface. */
static amc_pose resolve(const query *q, const amc_leaf *leaf, amc_find *find) {
    const amc_view *view = &q->mirror->views.items[leaf->contents.slot];
    /* A hit will need the Controlee's id and the body's, which lie far from the record. */
    __builtin_prefetch((const char *)view->drawn - offsetof(amc_controlee_node, transform));
    amc_prefetch(view->record, sizeof *view->record + sizeof(amc_piece) + sizeof(amc_vec2));
    __builtin_prefetch(view->record->node);
    amc_pose pose = q->as_drawn ? amc_view_drawn_pose(view) : view->motion.pose;
    const amc_piece *piece = &view->record->pieces[leaf->piece];
    *find = (amc_find){view->record, piece, view->record->node->serial, piece->source,
                       amc_basis_of(pose)};
    return pose;
}

static int compare_shapes(const amc_find *a, const amc_find *b) {
    return a->serial != b->serial ? AMC_ORDER(a->serial, b->serial)
                                  : AMC_ORDER(a->source, b->source);
}

/* In the order added, with a chain's nearest link first. */
static int compare_finds(const void *first, const void *second) {
    const amc_find *a = first, *b = second;
    int order = compare_shapes(a, b);
    if (!order) order = AMC_ORDER(a->surface.distance, b->surface.distance);
    return order ? order : AMC_ORDER(a->piece, b->piece);
}

static amc_hit hit_of(const amc_find *find) {
    if (!find->record) return (amc_hit){0};
    const amc_node *node = find->record->node;
    return (amc_hit){.body = {node->id},
                     .controlee = {node->owner->id},
                     .shape = find->piece->source,
                     .point = amc_basis_to_world(find->basis, find->surface.point),
                     .local_point = find->surface.point,
                     .normal = amc_basis_turn(find->basis, find->surface.normal),
                     .distance = find->surface.distance};
}

static amc_hit hit_at(const amc_find *find, amc_vec2 point) {
    amc_hit hit = hit_of(find);
    if (find->record) {
        hit.point = point;
        hit.local_point = amc_basis_to_local(find->basis, point);
    }
    return hit;
}

/* The queries that find many. */

static double rank_by_overlap(const amc_search *search, const amc_bounds *bounds) {
    return !amc_bounds_overlap(((const query *)search)->box, *bounds);
}

static void collect(query *q, const amc_find *find) {
    if (!amc_array_push(AMC_SCRATCH, &q->mirror->indexes.finds, *find)) q->out_of_memory = true;
}

static void collect_at_point(amc_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_find find;
    resolve(q, leaf, &find);
    find.surface = amc_piece_nearest(find.piece, amc_basis_to_local(find.basis, q->point));
    if (find.surface.distance <= 0) collect(q, &find);
}

static void collect_in_box(amc_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_find find;
    amc_pose pose = resolve(q, leaf, &find);
    if (!amc_piece_overlaps(find.piece, pose, q->box)) return;
    find.basis = (amc_basis){0};
    collect(q, &find);
}

/* Leaves one find for each shape, in the order added, and returns how many. */
static size_t find_shapes(const char *function, query *q, const amc_hit *hits, size_t capacity) {
    if ((capacity && !amc_check_given(function, "hits", hits)) || !run(function, q)) return 0;
    amc_find *finds = q->mirror->indexes.finds.items;
    size_t found = q->mirror->indexes.finds.count, count = 0;
    amc_sort(finds, found, sizeof *finds, compare_finds);
    for (size_t i = 0; i < found; i++) {
        if (!count || compare_shapes(&finds[count - 1], &finds[i])) finds[count++] = finds[i];
    }
    return count;
}

static size_t find_many(const char *function, query *q, amc_hit *hits, size_t capacity) {
    size_t count = find_shapes(function, q, hits, capacity);
    for (size_t i = 0; i < count && i < capacity; i++)
        hits[i] = hit_at(&q->mirror->indexes.finds.items[i], q->point);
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

/* The queries that find one. */

static bool improves(query *q, const amc_find *find) {
    double distance = find->surface.distance, best = q->best.surface.distance;
    if (distance > best ||
        (distance == best && q->best.record && compare_finds(find, &q->best) >= 0))
        return false;
    q->best = *find;
    return true;
}

static double rank_by_distance(const amc_search *search, const amc_bounds *bounds) {
    return amc_bounds_distance_squared(*bounds, ((const query *)search)->point);
}

static void try_nearest(amc_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_find find;
    resolve(q, leaf, &find);
    find.surface = amc_piece_nearest(find.piece, amc_basis_to_local(find.basis, q->point));
    double distance = find.surface.distance;
    if (improves(q, &find)) search->limit = distance > 0 ? distance * distance : 0;
}

static amc_find find_nearest(const char *function, const char *field, double reach,
                             const amc_query_filter *filter, query q) {
    q.search = (amc_search){rank_by_distance, try_nearest, reach * reach};
    q.best.surface.distance = reach;
    bool done = begin(function, filter, &q) &&
                amc_check_vector(function, "point", q.point, AMC_MAX_COORDINATE) &&
                amc_check_range(function, field, reach, 0, HUGE_VAL) && run(function, &q);
    return done ? q.best : (amc_find){0};
}

amc_hit amc_query_nearest(amc_vec2 point, double max_distance, const amc_query_filter *filter) {
    amc_find find =
        find_nearest(__func__, "max_distance", max_distance, filter, (query){.point = point});
    return hit_of(&find);
}

amc_hit amc_query_pick(amc_vec2 point, double reach, const amc_query_filter *filter) {
    amc_find find =
        find_nearest(__func__, "reach", reach, filter, (query){.point = point, .as_drawn = true});
    return hit_at(&find, point);
}

/* Rays. */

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

static double rank_along_ray(const amc_search *search, const amc_bounds *bounds) {
    const query *q = (const query *)search;
    double stretch[2] = {0, search->limit};
    clip(q->point.x, q->direction.x, bounds->min.x, bounds->max.x, stretch);
    clip(q->point.y, q->direction.y, bounds->min.y, bounds->max.y, stretch);
    return stretch[0] <= stretch[1] ? stretch[0] : HUGE_VAL;
}

static bool cast(const query *q, const amc_leaf *leaf, amc_find *find) {
    resolve(q, leaf, find);
    amc_vec2 from = amc_basis_to_local(find->basis, q->point);
    amc_vec2 direction =
        amc_basis_to_local((amc_basis){.x_axis = find->basis.x_axis}, q->direction);
    find->surface = amc_piece_cast(find->piece, from, direction);
    return find->surface.distance <= q->search.limit;
}

static void try_ray(amc_search *search, const amc_leaf *leaf) {
    query *q = (query *)search;
    amc_find find;
    if (cast(q, leaf, &find) && improves(q, &find)) search->limit = find.surface.distance;
}

static void collect_along_ray(amc_search *search, const amc_leaf *leaf) {
    amc_find find;
    if (cast((query *)search, leaf, &find)) collect((query *)search, &find);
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
    const amc_find *a = first, *b = second;
    int order = AMC_ORDER(a->surface.distance, b->surface.distance);
    return order ? order : compare_shapes(a, b);
}

size_t amc_query_ray_all(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter, amc_hit *hits,
                         size_t capacity) {
    query q = {.search.visit = collect_along_ray};
    if (!begin_ray(__func__, from, to, filter, &q)) return 0;
    size_t count = find_shapes(__func__, &q, hits, capacity);
    amc_find *finds = q.mirror->indexes.finds.items;
    amc_sort(finds, count, sizeof *finds, compare_along_ray);
    for (size_t i = 0; i < count && i < capacity; i++) hits[i] = hit_of(&finds[i]);
    return count;
}
