#include "stepper/solver/integrate.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/simd/prefetch.h"
#include "stepper/solver/move.h"

#include <amc/maths.h>

#include <stddef.h>

void amc_integrate_positions(cpSpace *space, double dt) {
    void **bodies = space->dynamicBodies->arr;
    for (int i = 0, count = space->dynamicBodies->num; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count)
            amc_prefetch(bodies[i + AMC_FAR_AHEAD], offsetof(cpBody, space));
        amc_move_body(bodies[i], dt, true);
    }
}

static inline void accelerate(cpBody *body, cpVect gravity, double damping, double dt) {
    cpVect acceleration = cpvadd(gravity, cpvmult(body->f, body->m_inv));
    body->v = cpvadd(cpvmult(body->v, damping), cpvmult(acceleration, dt));
    body->w = body->w * damping + body->t * body->i_inv * dt;
    body->f = cpvzero;
    body->t = 0;
}

void amc_accelerate(cpBody *body, cpVect gravity, double damping, double dt) {
    if (body->m != HUGE_VAL) accelerate(body, gravity, damping, dt);
}

static inline void integrate_velocity(cpBody *body, cpVect gravity, double damping, double dt) {
    if (body->velocity_func != cpBodyUpdateVelocity) {
        amc_clamp_velocity(&body->v, &body->w);
        body->velocity_func(body, gravity, damping, dt);
    } else if (body->m != HUGE_VAL) {
        accelerate(body, gravity, damping, dt);
    }
}

void amc_integrate_velocity(cpBody *body, cpVect gravity, double damping, double dt) {
    integrate_velocity(body, gravity, damping, dt);
    amc_clamp_velocity(&body->v, &body->w);
}

void amc_integrate_velocities(cpSpace *space, double dt) {
    double damping = amc_pow(space->damping, dt);
    cpVect gravity = space->gravity;
    void **bodies = space->dynamicBodies->arr;
    for (int i = 0, count = space->dynamicBodies->num; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count)
            amc_prefetch(bodies[i + AMC_FAR_AHEAD], offsetof(cpBody, transform));
        integrate_velocity(bodies[i], gravity, damping, dt);
    }
}
