#include "stepper/soft_solver/forces.h"

#include "stepper/collision/continuous.h"
#include "stepper/collision/tolerances.h"
#include "stepper/simd/prefetch.h"
#include "stepper/solver/move.h"

/* A body that turns further than this from its expected angle may have been deflected. */
#define NOTABLE_TURN 0.02

/* A body that a solve moves faster than this is left where it was, with that speed, so that its
 * owner can stop it there. */
#define DIVERGED_SPEED 1e12

static inline void check_way(const amc_collision *collision, const cpBody *body, cpVect expected,
                             double expected_spin) {
    cpVect change = cpvsub(cpvadd(body->v, body->v_bias), expected);
    double turn = fabs(body->w + body->w_bias - expected_spin) * collision->dt;
    double distance = (fabs(change.x) + fabs(change.y)) * collision->dt;
    if (collision->sweeps_again &&
        (distance > AMC_GRAZING_DEPTH * collision->slop || turn > NOTABLE_TURN))
        amc_continuous_check_body(collision, body);
}

static inline void fly_now(const amc_collision *collision, cpBody *body,
                           const amc_schedule *steps) {
    if (amc_is_asleep(body) || amc_solver_id_of(body)) return;
    cpVect velocity = body->v;
    double spin = body->w;
    amc_fly(body, steps);
    amc_set_solver_id(body, AMC_SINK_BODY);
    check_way(collision, body, velocity, spin);
}

/* The function is called once, and the sub-steps are given what would bring them to its result. */
static amc_body_forces spread_function(cpBody *body, const amc_schedule *steps) {
    cpVect velocity = body->v;
    double spin = body->w, kept = steps->last_of_velocity;
    amc_kick(body, steps);
    cpVect push = cpvmult(cpvsub(body->v, cpvmult(velocity, kept)), 1 / steps->last_of_push);
    double twist = (body->w - spin * kept) / steps->last_of_push;
    body->v = velocity;
    body->w = spin;
    return (amc_body_forces){(float)push.x, (float)push.y, (float)twist, (float)steps->damping};
}

static inline amc_body_forces forces_on(cpBody *body, bool is_supported,
                                        const amc_schedule *steps) {
    if (body->m == HUGE_VAL || (!is_supported && amc_has_own_forces(body))) {
        cpVect velocity = body->v;
        amc_kick(body, steps);
        cpVect kick = cpvsub(body->v, velocity);
        return (amc_body_forces){.damping = 1, (float)kick.x, (float)kick.y};
    }
    if (body->velocity_func != cpBodyUpdateVelocity) return spread_function(body, steps);
    cpVect push = cpvmult(cpvadd(steps->gravity, cpvmult(body->f, body->m_inv)), steps->h);
    double twist = body->t * body->i_inv * steps->h;
    body->f = cpvzero;
    body->t = 0;
    return (amc_body_forces){(float)push.x, (float)push.y, (float)twist, (float)steps->damping};
}

static inline amc_solver_body solver_body_of(const cpBody *body) {
    return (amc_solver_body){
        .velocity = {(float)body->v.x, (float)body->v.y, (float)body->w, (float)body->m_inv},
        .moved.inverse = (float)body->i_inv};
}

void amc_forces_load(const amc_collision *collision, const amc_schedule *steps,
                     const amc_pushed_bodies *pushed, amc_body_table *table,
                     amc_body_forces *forces) {
    forces[AMC_ZERO_BODY] = (amc_body_forces){0};
    for (size_t id = AMC_FIRST_BODY; id < table->all.count; id++) {
        if (id + AMC_FAR_AHEAD < table->all.count)
            amc_prefetch(table->all.items[id + AMC_FAR_AHEAD].body, sizeof(cpBody));
        amc_table_entry *entry = &table->all.items[id];
        cpBody *body = entry->body;
        entry->is_integrated = body->space == collision->space && !amc_is_static(body);
        forces[id] = entry->is_integrated ? forces_on(body, entry->is_supported, steps)
                                          : (amc_body_forces){.damping = 1};
        table->bodies[id] = solver_body_of(body);
    }
    for (size_t i = 0; i < pushed->count; i++) fly_now(collision, pushed->items[i], steps);
    const cpArray *bodies = collision->space->dynamicBodies;
    for (int i = 0, count = amc_continuous_needs_every_way(collision) ? bodies->num : 0; i < count;
         i++) {
        if (i + AMC_FAR_AHEAD < count) amc_prefetch(bodies->arr[i + AMC_FAR_AHEAD], sizeof(cpBody));
        fly_now(collision, bodies->arr[i], steps);
    }
}

static inline float4 load4(const void *from) {
    float4 value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* The fourth lane of each row is an inverse mass or moment, which stays as it is. */
static const mask4 MOTION_LANES = {-1, -1, -1, 0};

void amc_forces_accelerate(const amc_soft_work *work, size_t first, size_t end) {
    for (size_t id = first; id < end; id++) {
        float4 velocity = load4(&work->bodies[id].velocity), push = load4(&work->forces[id]);
        velocity = float4_select(MOTION_LANES, velocity * push[3] + push, velocity);
        memcpy(&work->bodies[id].velocity, &velocity, sizeof velocity);
        if (work->accelerated) memcpy(&work->accelerated[id], &velocity, sizeof velocity);
    }
}

void amc_forces_accelerate_and_repeat(const amc_soft_work *work, size_t first, size_t end) {
    for (size_t id = first; id < end; id++) {
        float4 velocity = load4(&work->bodies[id].velocity), push = load4(&work->forces[id]);
        float4 change = velocity - load4(&work->accelerated[id]);
        velocity = float4_select(MOTION_LANES, velocity * push[3] + push, velocity);
        memcpy(&work->accelerated[id], &velocity, sizeof velocity);
        velocity += change;
        memcpy(&work->bodies[id].velocity, &velocity, sizeof velocity);
    }
}

void amc_forces_move(const amc_soft_work *work, size_t first, size_t end) {
    const float4 time = {work->h, work->h, work->h, 0};
    for (size_t id = first; id < end; id++) {
        float4 moved = load4(&work->bodies[id].moved) + load4(&work->bodies[id].velocity) * time;
        memcpy(&work->bodies[id].moved, &moved, sizeof moved);
    }
}

/* Only the change is rounded, so a velocity that nothing has touched keeps all its digits. */
static inline double changed(double start, float solved) {
    return start + (double)(solved - (float)start);
}

/* A solve that has overflowed leaves the body as it was. Returns whether the body has diverged. */
static inline bool store_body(const amc_collision *collision, const amc_table_entry *entry,
                              const amc_solver_body *solved, double hz) {
    amc_solver_velocity velocity = solved->velocity, moved = solved->moved;
    if (!isfinite((velocity.x + velocity.y) + (velocity.spin + moved.x) + (moved.y + moved.spin)))
        return true;
    cpBody *body = entry->body;
    cpVect start = body->v;
    double start_spin = body->w;
    body->v = cpv(changed(start.x, velocity.x), changed(start.y, velocity.y));
    body->w = changed(start_spin, velocity.spin);
    if (!entry->is_integrated) return false;
    cpVect mean = {(double)moved.x * hz, (double)moved.y * hz};
    double mean_spin = (double)moved.spin * hz;
    bool has_diverged = fabs(mean.x) + fabs(mean.y) + fabs(mean_spin) > DIVERGED_SPEED;
    if (has_diverged) {
        body->v = mean;
        body->w = mean_spin;
        amc_clamp_velocity(&body->v, &body->w);
        mean = cpvzero;
        mean_spin = 0;
    }
    body->v_bias = cpvsub(mean, body->v);
    body->w_bias = mean_spin - body->w;
    check_way(collision, body, start, start_spin);
    return has_diverged;
}

bool amc_forces_store(const amc_collision *collision, amc_body_table *table) {
    double hz = 1 / collision->dt;
    bool any_diverged = false;
    for (size_t id = AMC_FIRST_BODY; id < table->all.count; id++) {
        if (id + AMC_FAR_AHEAD < table->all.count)
            amc_prefetch(&table->all.items[id + AMC_FAR_AHEAD].body->v,
                         sizeof(cpBody) - offsetof(cpBody, v));
        const amc_table_entry *entry = &table->all.items[id];
        if (!entry->is_integrated) amc_set_solver_id(entry->body, 0);
        if (entry->write_id != AMC_SINK_BODY)
            any_diverged |= store_body(collision, entry, &table->bodies[id], hz);
    }
    table->all.count = 0;
    return any_diverged;
}
