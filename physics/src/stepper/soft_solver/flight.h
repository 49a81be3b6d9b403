/* How forces act over the sub-steps, and the whole step of a body that touches nothing.
 *
 * Gravity, drag and a body's forces are spread evenly over the sub-steps, so that a contact's load
 * is the same in each. But a force that the program works out from the body's position would then
 * add energy, and an orbit would spiral out. So while nothing supports a body that has a force or a
 * velocity function of its own, it gets all of the step's change at once, as a *kick*. That is
 * Chipmunk's own method. */
#ifndef AMC_STEPPER_SOFT_SOLVER_FLIGHT_H
#define AMC_STEPPER_SOFT_SOLVER_FLIGHT_H

#include "stepper/chipmunk/internals.h"
#include "stepper/solver/integrate.h"

#include <amc/internal/array.h>
#include <amc/maths.h>

typedef AMC_ARRAY(cpBody *) amc_pushed_bodies;

/* Each sub-step, of h seconds, takes a velocity v to `damping` v + a h. */
typedef struct amc_schedule {
    cpVect gravity;
    double dt, h, damping;
    int substeps;
    /* There is neither gravity nor drag. */
    bool is_coasting;
    /* These sum that up for a whole step, as the shares of v and of a h in the last velocity and in
     * the mean one. */
    double last_of_velocity, last_of_push, mean_of_velocity, mean_of_push;
} amc_schedule;

static inline amc_schedule amc_schedule_for(const cpSpace *space, int substeps) {
    double h = space->curr_dt / substeps;
    double damping = space->damping == 1 ? 1 : amc_pow(space->damping, h);
    amc_schedule sum = {space->gravity,
                        space->curr_dt,
                        h,
                        damping,
                        substeps,
                        damping == 1 && cpveql(space->gravity, cpvzero),
                        .last_of_velocity = 1};
    for (int i = 0; i < substeps; i++) {
        sum.last_of_velocity *= damping;
        sum.last_of_push = sum.last_of_push * damping + 1;
        sum.mean_of_velocity += sum.last_of_velocity;
        sum.mean_of_push += sum.last_of_push;
    }
    sum.mean_of_velocity /= substeps;
    sum.mean_of_push /= substeps;
    return sum;
}

static inline bool amc_has_own_forces(const cpBody *body) {
    return (body->velocity_func != cpBodyUpdateVelocity) | (body->f.x != 0) | (body->f.y != 0) |
           (body->t != 0);
}

static inline void amc_kick(cpBody *body, const amc_schedule *steps) {
    amc_integrate_velocity(body, steps->gravity, steps->last_of_velocity, steps->dt);
}

/* Gives a body its final velocity, and the bias velocity that takes it where the sub-steps would.
 */
static inline void amc_fly(cpBody *body, const amc_schedule *steps) {
    if (amc_has_own_forces(body) || body->m == HUGE_VAL) {
        amc_kick(body, steps);
        return;
    }
    if (steps->is_coasting) return;
    cpVect push = cpvmult(steps->gravity, steps->h), velocity = body->v;
    cpVect mean =
        cpvadd(cpvmult(velocity, steps->mean_of_velocity), cpvmult(push, steps->mean_of_push));
    double spin = body->w;
    body->v =
        cpvadd(cpvmult(velocity, steps->last_of_velocity), cpvmult(push, steps->last_of_push));
    body->w = spin * steps->last_of_velocity;
    body->v_bias = cpvsub(mean, body->v);
    body->w_bias = spin * steps->mean_of_velocity - body->w;
}

#endif
