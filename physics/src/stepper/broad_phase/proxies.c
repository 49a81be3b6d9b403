#include "stepper/broad_phase/proxies.h"

#include "stepper/narrow_phase/manifold.h"
#include "stepper/simd/prefetch.h"

/* A loose box is padded all round, and stretched along the velocity: for many steps while that is
 * short, and for a few while it is not absurd. Lengths are in sizes of the shape. */
#define PADDING 0.1F
#define SHORT_STRETCH 3.0F
#define LONGEST_STRETCH 100.0F
enum { MANY_STEPS = 20, FEW_STEPS = 6 };

/* A shape that has slowed down no longer needs its stretch. Each is looked at in turn. */
enum { STEPS_BETWEEN_TRIMS = 32 };
#define TRIM_ABOVE 1.15F

enum { MOST_PROXIES = 1 << 28 };

bool amc_proxies_reserve(amc_proxies *proxies, size_t count) {
    return count <= MOST_PROXIES && amc_array_reserve(AMC_SCRATCH, &proxies->all, count) &&
           amc_array_reserve(AMC_SCRATCH, &proxies->awake, count) &&
           amc_array_reserve(AMC_SCRATCH, &proxies->changed, count) &&
           amc_array_reserve(AMC_SCRATCH, &proxies->disturbed, count) &&
           amc_array_reserve(AMC_SCRATCH, &proxies->spare, count) &&
           amc_forest_reserve(&proxies->forest, count);
}

void amc_proxies_free(amc_proxies *proxies) {
    amc_array_free(&proxies->all);
    amc_array_free(&proxies->awake);
    amc_array_free(&proxies->changed);
    amc_array_free(&proxies->spare);
    amc_array_free(&proxies->disturbed);
    amc_array_free(&proxies->x_map);
    amc_array_free(&proxies->y_map);
    amc_forest_free(&proxies->forest);
    *proxies = (amc_proxies){0};
}

amc_box amc_proxies_mapped_box(const amc_proxies *proxies, double left, double bottom, double right,
                               double top) {
    const amc_axis_map *x = &proxies->x_map, *y = &proxies->y_map;
    return amc_box_of((cpBB){amc_axis_map_apply(x, left), amc_axis_map_apply(y, bottom),
                             amc_axis_map_apply(x, right), amc_axis_map_apply(y, top)});
}

static amc_tree tree_for(amc_role role) {
    return role == AMC_ROLE_STATIC ? AMC_TREE_STATIC : AMC_TREE_MOVABLE;
}

static amc_box loosened(const amc_proxy *proxy) {
    if (proxy->role == AMC_ROLE_STATIC) return proxy->tight;
    const cpShape *shape = proxy->shape;
    float size = fabsf(amc_box_size(proxy->tight));
    cpVect step = cpvmult(shape->body->v, shape->space ? shape->space->curr_dt : 0);
    float4 travel = {(float)-step.x, (float)-step.y, (float)step.x, (float)step.y};
    travel = float4_max(travel, float4_all(0));
    float4 stretch = float4_max(float4_min(travel * MANY_STEPS, float4_all(SHORT_STRETCH * size)),
                                float4_min(travel * FEW_STEPS, float4_all(LONGEST_STRETCH * size)));
    return amc_box_limited(proxy->tight - stretch - PADDING * size);
}

static void note_change(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    if (!proxy->changed) proxies->changed.items[proxies->changed.count++] = id;
    proxy->changed = true;
}

static void disturb(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    if (proxy->role == AMC_ROLE_AWAKE || proxy->disturbed) return;
    proxy->disturbed = true;
    proxies->disturbed.items[proxies->disturbed.count++] = id;
}

static uint32_t bytes_in_use(const cpShape *shape) {
    if (shape->klass->type == CP_CIRCLE_SHAPE) return sizeof(cpCircleShape);
    if (shape->klass->type == CP_SEGMENT_SHAPE) return sizeof(cpSegmentShape);
    size_t corners = (size_t)((const cpPolyShape *)shape)->count;
    size_t inline_planes = corners <= CP_POLY_SHAPE_INLINE_ALLOC ? 2 * corners : 0;
    return (uint32_t)(offsetof(cpPolyShape, _planes) +
                      inline_planes * sizeof(struct cpSplittingPlane));
}

static void take_role(amc_proxies *proxies, uint32_t id, amc_role role) {
    amc_proxy *proxy = &proxies->all.items[id];
    if (proxy->role == AMC_ROLE_AWAKE) {
        amc_awake_shape last = proxies->awake.items[--proxies->awake.count];
        proxies->awake.items[proxy->awake_at] = last;
        proxies->all.items[last.id].awake_at = proxy->awake_at;
    }
    if (role == AMC_ROLE_AWAKE) {
        proxy->awake_at = (uint32_t)proxies->awake.count++;
        proxies->awake.items[proxy->awake_at] =
            (amc_awake_shape){proxy->shape, id, bytes_in_use(proxy->shape)};
    }
    proxy->role = (uint8_t)role;
}

static inline void check_polygon(amc_proxy *proxy) {
    proxy->irregular = !amc_polygon_is_regular((const cpPolyShape *)proxy->shape);
}

static void read_shape(const amc_proxies *proxies, amc_proxy *proxy) {
    proxy->tight = amc_proxies_box(proxies, proxy->shape->bb);
    if (proxy->form == CP_POLY_SHAPE) check_polygon(proxy);
}

static void plant(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    read_shape(proxies, proxy);
    proxy->loose = loosened(proxy);
    amc_tree_insert(&proxies->forest, tree_for(proxy->role), id, proxy->loose);
    note_change(proxies, id);
}

void amc_proxies_put(amc_proxies *proxies, uint32_t id, cpShape *shape, amc_role role) {
    amc_proxy *proxy = &proxies->all.items[id];
    *proxy = (amc_proxy){.paired = AMC_BOX_NOWHERE,
                         .shape = shape,
                         .form = (uint8_t)shape->klass->type,
                         .disturbed = proxy->disturbed,
                         .changed = proxy->changed};
    shape->hashid = id;
    proxies->live_count++;
    take_role(proxies, id, role);
    plant(proxies, id);
}

bool amc_proxies_add(amc_proxies *proxies, cpShape *shape, amc_role role) {
    if (proxies->spare.count == 0 && !amc_proxies_reserve(proxies, proxies->all.count + 1))
        return false;
    uint32_t id = proxies->spare.count ? proxies->spare.items[--proxies->spare.count]
                                       : (uint32_t)proxies->all.count++;
    amc_proxies_put(proxies, id, shape, role);
    return true;
}

static bool may_be_in_a_pair(const amc_proxy *proxy) {
    return proxy->paired[0] != INFINITY;
}

void amc_proxies_remove(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    disturb(proxies, id);
    proxies->live_count--;
    amc_tree_remove(&proxies->forest, tree_for(proxy->role), id);
    take_role(proxies, id, AMC_ROLE_GONE);
    proxy->shape = NULL;
    proxy->loose = AMC_BOX_NOWHERE;
    if (may_be_in_a_pair(proxy))
        note_change(proxies, id);
    else
        proxies->spare.items[proxies->spare.count++] = id;
}

void amc_proxies_set_role(amc_proxies *proxies, uint32_t id, amc_role role) {
    amc_role old_role = proxies->all.items[id].role;
    disturb(proxies, id);
    take_role(proxies, id, role);
    if (tree_for(role) == tree_for(old_role)) {
        amc_proxies_reindex(proxies, id);
    } else {
        amc_tree_remove(&proxies->forest, tree_for(old_role), id);
        plant(proxies, id);
    }
}

static void move(amc_proxies *proxies, uint32_t id, amc_box loose) {
    amc_proxy *proxy = &proxies->all.items[id];
    proxy->loose = loose;
    amc_tree_move(&proxies->forest, tree_for(proxy->role), id, loose);
    note_change(proxies, id);
}

void amc_proxies_reindex(amc_proxies *proxies, uint32_t id) {
    amc_proxy *proxy = &proxies->all.items[id];
    read_shape(proxies, proxy);
    if (amc_box_contains(proxy->loose, proxy->tight)) return;
    disturb(proxies, id);
    move(proxies, id, loosened(proxy));
}

static cpBB place_polygon(cpPolyShape *polygon, cpTransform transform) {
    struct cpSplittingPlane *world = polygon->planes, *local = world + polygon->count;
    cpBB bb = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < polygon->count; i++) {
        cpVect corner = cpTransformPoint(transform, local[i].v0);
        world[i] = (struct cpSplittingPlane){corner, cpTransformVect(transform, local[i].n)};
        bb = cpBBExpand(bb, corner);
    }
    return (cpBB){bb.l - polygon->r, bb.b - polygon->r, bb.r + polygon->r, bb.t + polygon->r};
}

static cpBB place(cpShape *shape, amc_proxy *proxy) {
    const cpTransform *transform = &shape->body->transform;
    if (proxy->form == CP_POLY_SHAPE) {
        check_polygon(proxy);
        return place_polygon((cpPolyShape *)shape, *transform);
    }
    if (proxy->form != CP_CIRCLE_SHAPE) return shape->klass->cacheData(shape, *transform);
    cpCircleShape *circle = (cpCircleShape *)shape;
    circle->tc = cpTransformPoint(*transform, circle->c);
    return cpBBNewForCircle(circle->tc, circle->r);
}

static void trim_some(amc_proxies *proxies, uint64_t step) {
    size_t turn = step % STEPS_BETWEEN_TRIMS, count = proxies->awake.count;
    size_t end = count * (turn + 1) / STEPS_BETWEEN_TRIMS;
    for (size_t i = count * turn / STEPS_BETWEEN_TRIMS; i < end; i++) {
        uint32_t id = proxies->awake.items[i].id;
        const amc_proxy *proxy = &proxies->all.items[id];
        amc_box enough = loosened(proxy);
        if (amc_box_size(proxy->loose) > TRIM_ABOVE * amc_box_size(enough))
            move(proxies, id, enough);
    }
}

void amc_proxies_follow_bodies(amc_proxies *proxies, uint64_t step) {
    const amc_awake_shape *awake = proxies->awake.items;
    for (size_t i = 0, count = proxies->awake.count; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            amc_prefetch(awake[i + AMC_FAR_AHEAD].shape, awake[i + AMC_FAR_AHEAD].size);
            amc_prefetch(&awake[i + AMC_AHEAD].shape->body->transform, sizeof(cpTransform));
        }
        amc_proxy *proxy = &proxies->all.items[awake[i].id];
        cpBB bb = place(awake[i].shape, proxy);
        awake[i].shape->bb = bb;
        proxy->tight = amc_proxies_box(proxies, bb);
        if (!amc_box_contains(proxy->loose, proxy->tight))
            move(proxies, awake[i].id, loosened(proxy));
    }
    trim_some(proxies, step);
}

/* `sides` has room for two of each shape, and one more. */
static bool fit_map(amc_proxies *proxies, bool along_x, double *sides, double size) {
    size_t count = 0;
    sides[count++] = 0;
    for (size_t id = 0; id < proxies->all.count; id++) {
        const cpShape *shape = proxies->all.items[id].shape;
        if (!shape) continue;
        double low = along_x ? shape->bb.l : shape->bb.b,
               high = along_x ? shape->bb.r : shape->bb.t;
        if (fabs(low) < (double)AMC_BOX_LIMIT) sides[count++] = low;
        if (fabs(high) < (double)AMC_BOX_LIMIT) sides[count++] = high;
    }
    return amc_axis_map_fit(along_x ? &proxies->x_map : &proxies->y_map, sides, count, size);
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
        proxies->all.items[id].paired = AMC_BOX_NOWHERE;
        plant(proxies, id);
    }
    return true;
}

void amc_proxies_forget_changes(amc_proxies *proxies) {
    for (size_t i = 0; i < proxies->changed.count; i++) {
        uint32_t id = proxies->changed.items[i];
        amc_proxy *proxy = &proxies->all.items[id];
        if (!proxy->shape && may_be_in_a_pair(proxy))
            proxies->spare.items[proxies->spare.count++] = id;
        proxy->paired = proxy->loose;
        proxy->paired_as_static = proxy->role == AMC_ROLE_STATIC;
        proxy->changed = false;
    }
    proxies->changed.count = 0;
}
