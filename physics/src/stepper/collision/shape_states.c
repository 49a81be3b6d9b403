#include "stepper/collision/shape_states.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/collision/proximity.h"
#include "stepper/simd/prefetch.h"

#include <amc/internal/hash.h>

/* Chipmunk's calls that resize a shape all change the area, the centroid, the moment or the radius.
 */
static inline uint64_t fingerprint_of(const cpShape *shape, cpShapeType type) {
    const struct cpShapeMassInfo *mass = &shape->massInfo;
    const cpPolyShape *polygon = (const cpPolyShape *)shape;
    uint64_t size = amc_hash_double(amc_hash_double(0, mass->area), mass->i);
    uint64_t place = amc_hash_double(amc_hash_double(1, mass->cog.x), mass->cog.y);
    uint64_t material = amc_hash_double(amc_hash_double(2, shape->e), shape->u);
    uint64_t surface = amc_hash_double(amc_hash_double(3, shape->surfaceV.x), shape->surfaceV.y);
    uint64_t filter = amc_hash_word(amc_hash_word(4, shape->filter.group),
                                    (uint64_t)shape->filter.categories << 32 | shape->filter.mask);
    uint64_t kind = amc_hash_word(amc_hash_word(5, shape->type), shape->sensor);
    if (type == CP_POLY_SHAPE) size = amc_hash_double(size + (uint64_t)polygon->count, polygon->r);
    return size + place + material + surface + filter + kind;
}

static bool is_bullet(const amc_shape_states *states, const cpBody *body) {
    return states->bullets.is_bullet && states->bullets.is_bullet(states->bullets.context, body);
}

/* This may come after culling, so the proxy's box only grows. */
static void read_awake_shape(amc_shape_states *states, amc_proxies *proxies, uint32_t id) {
    amc_shape_state *state = &states->all.items[id];
    amc_proxy *proxy = &proxies->all.items[id];
    cpShape *shape = proxy->shape;
    if (proxy->shape_type == CP_POLY_SHAPE)
        proxy->needs_hull = !amc_polygon_is_convex((const cpPolyShape *)shape);
    state->body = shape->body;
    state->reach = (float)amc_shape_reach(shape);
    cpBB swept = amc_state_follow_body(state, shape, states->dt);
    amc_proxies_grow_aabb(proxies, id, &swept);
    state->inner_radius = (float)amc_inner_circle(shape).radius;
    state->is_bullet = is_bullet(states, shape->body);
    state->fingerprint = fingerprint_of(shape, proxy->shape_type);
    states->thinness = fmaxf(states->thinness, 1 / state->inner_radius);
    states->any_bullet |= state->is_bullet;
}

static void read_resting_shape(amc_shape_states *states, const amc_proxy *proxy,
                               amc_shape_state *state) {
    cpBody *body = proxy->shape->body;
    /* No contact is recycled once such a shape has turned at all. */
    const float any_reach = 1e30F;
    *state =
        (amc_shape_state){body,
                          body->p,
                          body->a,
                          .reach = any_reach,
                          .ball_radius = INFINITY,
                          .hit_time = INFINITY,
                          .is_bullet = proxy->role == AMC_ROLE_ASLEEP && is_bullet(states, body),
                          .fingerprint = fingerprint_of(proxy->shape, proxy->shape_type)};
}

/* A shape that has been edited has no contact of the last step to keep. */
static void take_up_edit(amc_shape_states *states, amc_proxies *proxies, uint32_t id) {
    proxies->all.items[id].edited = false;
    read_awake_shape(states, proxies, id);
    states->all.items[id].inspected_at = states->now - 1;
    amc_state_of(states, proxies, id)->edited = true;
}

bool amc_shape_states_begin_step(amc_shape_states *states, amc_proxies *proxies, double dt) {
    if (!amc_array_reserve(proxies->heap, &states->all, proxies->all.count)) return false;
    states->dt = dt;
    /* A new state was inspected at step zero, which must never be the present. */
    states->now += states->now == UINT32_MAX ? 2 : 1;
    for (size_t i = 0; proxies->any_edited && i < proxies->awake.count; i++) {
        uint32_t id = proxies->awake.items[i].id;
        if (proxies->all.items[id].edited) take_up_edit(states, proxies, id);
    }
    proxies->any_edited = false;
    return true;
}

static inline void inspect(amc_shape_states *states, amc_proxies *proxies, uint32_t id) {
    amc_shape_state *state = &states->all.items[id];
    const amc_proxy *proxy = &proxies->all.items[id];
    const cpShape *shape = proxy->shape;
    if (proxy->role != AMC_ROLE_AWAKE)
        read_resting_shape(states, proxy, state);
    else if (fingerprint_of(shape, proxy->shape_type) != state->fingerprint)
        read_awake_shape(states, proxies, id);
    state->is_dynamic = amc_is_dynamic(shape->body);
    state->keeps_awake = amc_is_kinematic(shape->body) && amc_sleep_is_on(shape->space);
    state->is_sensor = shape->sensor;
    state->is_bouncy = shape->e >= 0.5;
    state->has_joints = shape->body->constraintList != NULL;
    state->edited = false;
    state->inspected_at = states->now;
    state->group = shape->filter.group <= UINT32_MAX ? (uint32_t)shape->filter.group : 0;
    state->solver_id = 0;
}

void amc_shape_states_inspect(amc_shape_states *states, amc_proxies *proxies, const uint32_t *ids,
                              size_t count) {
    const amc_proxy *all = proxies->all.items;
    for (size_t i = 0; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            __builtin_prefetch(&all[ids[i + AMC_FAR_AHEAD]].shape);
            amc_prefetch(all[ids[i + AMC_AHEAD]].shape, offsetof(cpPolyShape, planes));
            const cpBody *body = states->all.items[ids[i + AMC_AHEAD]].body;
            amc_prefetch_field(body, offsetof(cpBody, m), offsetof(cpBody, i));
            amc_prefetch_field(body, offsetof(cpBody, constraintList), sizeof(cpBody));
        }
        inspect(states, proxies, ids[i]);
    }
}

void amc_shape_states_read_woken(amc_shape_states *states, amc_proxies *proxies) {
    for (size_t i = 0; i < proxies->to_reactivate.count; i++) {
        uint32_t id = proxies->to_reactivate.items[i];
        if (proxies->all.items[id].role == AMC_ROLE_AWAKE) take_up_edit(states, proxies, id);
    }
}
