#include "stepper/broad_phase/proxies.h"

#include "stepper/chipmunk/portable.h"
#include "stepper/chipmunk/shapes.h"
#include "stepper/simd/prefetch.h"

/* A fat AABB is padded all round, and stretched along the velocity: by many steps' travel while
 * that is short, and by a few steps' while it is not absurd. Lengths are multiples of the shape's
 * size. */
#define PADDING 0.1F
#define SHORT_STRETCH 3.0F
#define LONGEST_STRETCH 100.0F
enum { MANY_STEPS = 20, FEW_STEPS = 6 };

/* In a crowd, the pairs that a long stretch makes cost more than the searches that it saves. */
#define CROWDED_STRETCH 0.75F
enum { CROWDED_FEW_STEPS = 3 };

/* A shape that has slowed down no longer needs its stretch. Each is looked at once in this many
 * steps, and its fat AABB is shrunk if that is too large by the ratio below. */
enum { STEPS_BETWEEN_SHRINKS = 32 };
#define SHRINK_ABOVE 1.15F

enum { MAX_PROXIES = 1 << 28 };

bool amc_proxies_reserve(amc_proxies *proxies, size_t count) {
    amc_heap *heap = proxies->heap;
    return count <= MAX_PROXIES && amc_array_reserve(heap, &proxies->all, count) &&
           amc_array_reserve(heap, &proxies->awake, count) &&
           amc_array_reserve(heap, &proxies->moved, count) &&
           amc_array_reserve(heap, &proxies->to_reactivate, count) &&
           amc_forest_reserve(heap, &proxies->forest, count);
}

void amc_proxies_free(amc_proxies *proxies) {
    amc_array_free(&proxies->all);
    amc_array_free(&proxies->awake);
    amc_array_free(&proxies->moved);
    amc_array_free(&proxies->to_reactivate);
    amc_array_free(&proxies->x_map);
    amc_array_free(&proxies->y_map);
    amc_forest_free(&proxies->forest);
    *proxies = (amc_proxies){proxies->heap};
}

amc_aabb amc_proxies_mapped_box(const amc_proxies *proxies, double left, double bottom,
                                double right, double top) {
    const amc_axis_map *x = &proxies->x_map, *y = &proxies->y_map;
    return amc_aabb_of((cpBB){amc_axis_map_apply(x, left), amc_axis_map_apply(y, bottom),
                              amc_axis_map_apply(x, right), amc_axis_map_apply(y, top)});
}

static amc_tree_kind tree_for(amc_role role) {
    return role == AMC_ROLE_STATIC ? AMC_TREE_STATIC : AMC_TREE_MOVABLE;
}

static amc_aabb fattened(const amc_proxies *proxies, const amc_proxy *proxy) {
    if (proxy->role == AMC_ROLE_STATIC) return proxy->aabb;
    const cpShape *shape = proxy->shape;
    float size = fabsf(amc_aabb_size(proxy->aabb));
    cpVect step = cpvmult(shape->body->v, shape->space ? shape->space->curr_dt : 0);
    float4 travel = {(float)-step.x, (float)-step.y, (float)step.x, (float)step.y};
    travel = float4_max(travel, float4_all(0));
    float short_stretch = proxies->is_crowded ? CROWDED_STRETCH : SHORT_STRETCH;
    float few_steps = proxies->is_crowded ? CROWDED_FEW_STEPS : FEW_STEPS;
    float4 stretch = float4_max(float4_min(travel * MANY_STEPS, float4_all(short_stretch * size)),
                                float4_min(travel * few_steps, float4_all(LONGEST_STRETCH * size)));
    return amc_aabb_clamped(proxy->aabb - stretch - PADDING * size);
}

static void mark_moved(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    if (!proxy->moved) proxies->moved.items[proxies->moved.count++] = id;
    proxy->moved = true;
}

static void mark_to_reactivate(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    if (proxy->role == AMC_ROLE_AWAKE || proxy->to_reactivate) return;
    proxy->to_reactivate = true;
    proxies->to_reactivate.items[proxies->to_reactivate.count++] = id;
}

static void change_role(amc_proxies *proxies, uint32_t id, amc_role role) {
    amc_proxy *proxy = &proxies->all.items[id];
    if (proxy->role == AMC_ROLE_AWAKE) {
        amc_awake_shape last = proxies->awake.items[--proxies->awake.count];
        proxies->awake.items[proxy->awake_index] = last;
        proxies->all.items[last.id].awake_index = proxy->awake_index;
    }
    if (role == AMC_ROLE_AWAKE) {
        proxy->awake_index = (uint32_t)proxies->awake.count++;
        proxies->awake.items[proxy->awake_index] =
            (amc_awake_shape){proxy->shape, id, amc_shape_bytes_in_use(proxy->shape)};
    }
    proxy->role = (uint8_t)role;
}

static inline void check_polygon(amc_proxy *proxy) {
    proxy->needs_hull = !amc_polygon_is_convex((const cpPolyShape *)proxy->shape);
}

static void read_shape(amc_proxies *proxies, amc_proxy *proxy) {
    if (proxies->is_portable) amc_shape_redo_geometry(proxy->shape);
    proxy->aabb = amc_proxies_box(proxies, proxy->shape->bb);
    proxy->edited = proxies->any_edited = true;
    if (proxy->shape_type == CP_POLY_SHAPE) check_polygon(proxy);
}

static void tree_insert(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    read_shape(proxies, proxy);
    proxy->fat_aabb = fattened(proxies, proxy);
    amc_tree_insert(&proxies->forest, tree_for(proxy->role), id, proxy->fat_aabb);
    mark_moved(proxies, id);
}

void amc_proxies_put(amc_proxies *proxies, uint32_t id, cpShape *shape, amc_role role) {
    amc_proxy *proxy = &proxies->all.items[id];
    AMC_ASSERT(id < proxies->all.count && !proxy->shape);
    *proxy = (amc_proxy){.paired_aabb = AMC_AABB_EMPTY,
                         .shape = shape,
                         .shape_type = (uint8_t)shape->klass->type,
                         .to_reactivate = proxy->to_reactivate,
                         .moved = proxy->moved};
    shape->hashid = id;
    proxies->live_count++;
    change_role(proxies, id, role);
    tree_insert(proxies, id);
}

bool amc_proxies_add(amc_proxies *proxies, cpShape *shape, amc_role role) {
    if (!proxies->first_free) {
        if (!amc_proxies_reserve(proxies, proxies->all.count + 1)) return false;
        amc_proxies_release_id(proxies, (uint32_t)proxies->all.count++);
    }
    uint32_t id = proxies->first_free - 1;
    proxies->first_free = proxies->all.items[id].next_free;
    amc_proxies_put(proxies, id, shape, role);
    return true;
}

void amc_proxies_release_id(amc_proxies *proxies, uint32_t id) {
    AMC_ASSERT(!proxies->all.items[id].shape);
    proxies->all.items[id].next_free = proxies->first_free;
    proxies->first_free = id + 1;
}

static bool may_be_in_a_pair(const amc_proxy *proxy) {
    return proxy->paired_aabb[0] != INFINITY;
}

void amc_proxies_remove(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    AMC_ASSERT(proxy->shape);
    mark_to_reactivate(proxies, id);
    proxies->live_count--;
    amc_tree_remove(&proxies->forest, tree_for(proxy->role), id);
    change_role(proxies, id, AMC_ROLE_REMOVED);
    proxy->shape = NULL;
    proxy->fat_aabb = AMC_AABB_EMPTY;
    if (may_be_in_a_pair(proxy))
        mark_moved(proxies, id);
    else
        amc_proxies_release_id(proxies, id);
}

void amc_proxies_set_role(amc_proxies *proxies, uint32_t id, amc_role role) {
    amc_role old_role = proxies->all.items[id].role;
    mark_to_reactivate(proxies, id);
    change_role(proxies, id, role);
    if (tree_for(role) == tree_for(old_role)) {
        amc_proxies_reindex(proxies, id);
    } else {
        amc_tree_remove(&proxies->forest, tree_for(old_role), id);
        tree_insert(proxies, id);
    }
}

static void move_in_tree(amc_proxies *proxies, uint32_t id, amc_aabb fat_aabb) {
    amc_proxy *proxy = &proxies->all.items[id];
    proxy->fat_aabb = fat_aabb;
    amc_tree_move(&proxies->forest, tree_for(proxy->role), id, fat_aabb);
    mark_moved(proxies, id);
}

void amc_proxies_reindex(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    read_shape(proxies, proxy);
    if (amc_aabb_contains(proxy->fat_aabb, proxy->aabb)) return;
    mark_to_reactivate(proxies, id);
    move_in_tree(proxies, id, fattened(proxies, proxy));
}

void amc_proxies_shrink_some(amc_proxies *proxies, uint64_t step) {
    size_t turn = step % STEPS_BETWEEN_SHRINKS, count = proxies->awake.count;
    size_t end = count * (turn + 1) / STEPS_BETWEEN_SHRINKS;
    for (size_t i = count * turn / STEPS_BETWEEN_SHRINKS; i < end; i++) {
        uint32_t id = proxies->awake.items[i].id;
        const amc_proxy *proxy = &proxies->all.items[id];
        amc_aabb enough = fattened(proxies, proxy);
        if (amc_aabb_size(proxy->fat_aabb) > SHRINK_ABOVE * amc_aabb_size(enough))
            move_in_tree(proxies, id, enough);
    }
}

void amc_proxies_refit(amc_proxies *proxies, uint32_t id) {
    move_in_tree(proxies, id, fattened(proxies, &proxies->all.items[id]));
}

void amc_proxies_grow_aabb(amc_proxies *proxies, uint32_t id, const cpBB *bb) {
    amc_proxy *proxy = &proxies->all.items[id];
    proxy->aabb = amc_aabb_union(proxy->aabb, amc_proxies_box(proxies, *bb));
    if (!amc_aabb_contains(proxy->fat_aabb, proxy->aabb))
        move_in_tree(proxies, id, amc_aabb_union(proxy->fat_aabb, fattened(proxies, proxy)));
}

void amc_proxies_update(amc_proxies *proxies, uint64_t step) {
    const amc_awake_shape *awake = proxies->awake.items;
    for (size_t i = 0, count = proxies->awake.count; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            amc_prefetch(awake[i + AMC_FAR_AHEAD].shape, awake[i + AMC_FAR_AHEAD].size);
            amc_prefetch(&awake[i + AMC_AHEAD].shape->body->transform, sizeof(cpTransform));
        }
        amc_proxy *proxy = &proxies->all.items[awake[i].id];
        if (proxy->shape_type == CP_POLY_SHAPE) check_polygon(proxy);
        amc_proxies_set_aabb(proxies, awake[i].id,
                             amc_shape_follow_body(awake[i].shape, proxy->shape_type));
    }
    amc_proxies_shrink_some(proxies, step);
}

/* `sides` has room for two numbers for each shape, and one more. */
static bool fit_map(amc_proxies *proxies, bool along_x, double *sides, double size) {
    size_t count = 0;
    sides[count++] = 0;
    for (size_t id = 0; id < proxies->all.count; id++) {
        const cpShape *shape = proxies->all.items[id].shape;
        if (!shape) continue;
        double low = along_x ? shape->bb.l : shape->bb.b,
               high = along_x ? shape->bb.r : shape->bb.t;
        if (fabs(low) < (double)AMC_AABB_LIMIT) sides[count++] = low;
        if (fabs(high) < (double)AMC_AABB_LIMIT) sides[count++] = high;
    }
    return amc_axis_map_fit(proxies->heap, along_x ? &proxies->x_map : &proxies->y_map, sides,
                            count, size);
}

bool amc_proxies_remap(amc_proxies *proxies, double size) {
    double *sides = malloc((2 * proxies->live_count + 1) * sizeof *sides);
    bool fitted =
        sides && fit_map(proxies, true, sides, size) && fit_map(proxies, false, sides, size);
    free(sides);
    if (!fitted) return false;

    amc_forest_clear(&proxies->forest);
    for (uint32_t id = 0; id < proxies->all.count; id++) {
        if (!proxies->all.items[id].shape) continue;
        proxies->all.items[id].paired_aabb = AMC_AABB_EMPTY;
        tree_insert(proxies, id);
    }
    return true;
}

void amc_proxies_clear_moved(amc_proxies *proxies) {
    for (size_t i = 0; i < proxies->moved.count; i++) {
        uint32_t id = proxies->moved.items[i];
        amc_proxy *proxy = &proxies->all.items[id];
        if (!proxy->shape && may_be_in_a_pair(proxy)) amc_proxies_release_id(proxies, id);
        proxy->paired_aabb = proxy->fat_aabb;
        proxy->paired_as_static = proxy->role == AMC_ROLE_STATIC;
        proxy->moved = false;
    }
    proxies->moved.count = 0;
}
