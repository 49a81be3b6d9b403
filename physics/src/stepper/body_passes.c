#include "stepper/body_passes.h"

#include "stepper/chipmunk/islands.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/simd/prefetch.h"
#include "stepper/solver/move.h"

#include <amc/internal/hash.h>

/* So many bodies go through each stage before the next. They stay in the cache, and the processor
 * overlaps short stages of several bodies better than all the stages of one. */
enum { RUN = 16, FAR_RUN = 2 * RUN };

/* Chipmunk tells no one that a body has been moved, so each step compares this. The address makes
 * no difference to a result, since following a body that has not moved changes nothing. */
static inline uint64_t motion_fingerprint(const cpBody *body, double dt) {
    uint64_t x = amc_hash_double(amc_hash_double((uintptr_t)body, body->p.x), body->v.x);
    uint64_t y = amc_hash_double(amc_hash_double(amc_double_bits(dt), body->p.y), body->v.y);
    uint64_t turn = amc_double_bits(body->transform.a) + 3 * amc_double_bits(body->transform.b);
    return x + y + amc_hash_double(amc_hash_double(amc_hash_word(1, turn), body->a), body->w);
}

static inline __attribute__((always_inline)) void follow(amc_stepper *stepper, const cpBody *body,
                                                         double dt) {
    CP_BODY_FOREACH_SHAPE(body, shape) {
        uint32_t id = (uint32_t)shape->hashid;
        amc_proxies_set_aabb(&stepper->proxies, id,
                             amc_state_follow_body(&stepper->states.all.items[id], shape, dt));
    }
}

bool amc_bodies_check(amc_stepper *stepper) {
    const cpArray *bodies = stepper->space->dynamicBodies;
    amc_pushed_bodies *pushed = &stepper->scratch->soft.pushed;
    double dt = stepper->space->curr_dt;
    pushed->count = 0;
    if (!amc_array_reserve(stepper->heap, &stepper->motions, (size_t)bodies->num) ||
        !amc_array_reserve(AMC_SCRATCH, pushed, (size_t)bodies->num))
        return false;
    for (int i = 0, count = bodies->num; i < count; i++) {
        if (i + FAR_RUN < count)
            amc_prefetch(bodies->arr[i + FAR_RUN], offsetof(cpBody, transform.c));
        cpBody *body = bodies->arr[i];
        if (motion_fingerprint(body, dt) != stepper->motions.items[i]) {
            amc_body_redo_transform(body);
            follow(stepper, body, dt);
        }
        if (amc_has_own_forces(body)) pushed->items[pushed->count++] = body;
    }
    return true;
}

static void fly_some(cpBody *const *bodies, size_t first, size_t end, amc_schedule steps) {
    for (size_t i = first; i < end; i++) {
        cpBody *body = bodies[i];
        if (amc_solver_id_of(body))
            amc_set_solver_id(body, 0);
        else
            amc_fly(body, &steps);
    }
}

static void move_some(cpBody *const *bodies, size_t first, size_t end, double dt) {
    for (size_t i = first; i < end; i++) {
        amc_move_body(bodies[i], dt, false);
        const cpShape *shape = bodies[i]->shapeList;
        if (shape && shape->klass->type != CP_CIRCLE_SHAPE)
            amc_prefetch_field(shape, sizeof(cpCircleShape), offsetof(cpPolyShape, _planes[8]));
    }
}

static void follow_some(amc_stepper *stepper, size_t first, size_t end, double dt) {
    const cpArray *bodies = stepper->space->dynamicBodies;
    for (size_t i = first; i < end; i++) {
        if (i + FAR_RUN < (size_t)bodies->num) {
            const cpBody *soon = bodies->arr[i + RUN];
            amc_prefetch(bodies->arr[i + FAR_RUN], sizeof(cpBody));
            amc_prefetch_field(soon->shapeList, 0, sizeof(cpCircleShape));
        }
        follow(stepper, bodies->arr[i], dt);
        /* Bodies that woke in this step may lie past the end. */
        if (i < stepper->motions.capacity)
            stepper->motions.items[i] = motion_fingerprint(bodies->arr[i], dt);
    }
}

static bool count_some_idle_time(const cpSpace *space, size_t first, size_t end, double dt) {
    double idle_squared = amc_idle_speed_squared(space, dt);
    bool any_due = false;
    for (size_t i = first; i < end; i++)
        any_due |= amc_count_idle_time(space, space->dynamicBodies->arr[i], idle_squared, dt);
    return any_due;
}

void amc_bodies_move(amc_stepper *stepper, const amc_schedule *steps) {
    cpBody *const *bodies = (cpBody *const *)stepper->space->dynamicBodies->arr;
    size_t count = (size_t)stepper->space->dynamicBodies->num;
    stepper->any_due_to_sleep = false;
    for (size_t first = 0; first < count; first += RUN) {
        size_t end = first + RUN < count ? first + RUN : count;
        fly_some(bodies, first, end, *steps);
        move_some(bodies, first, end, steps->dt);
        follow_some(stepper, first, end, steps->dt);
        if (amc_sleep_is_on(stepper->space))
            stepper->any_due_to_sleep |=
                count_some_idle_time(stepper->space, first, end, steps->dt);
    }
    /* A body that a callback has woken is not among those yet, but may have been solved. */
    const cpArray *roused = stepper->space->rousedBodies;
    for (int i = 0; i < roused->num; i++) {
        cpBody *body = roused->arr[i];
        amc_set_solver_id(body, 0);
        body->v_bias = cpvzero;
        body->w_bias = 0;
    }
}
