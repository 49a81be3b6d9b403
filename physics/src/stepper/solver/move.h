/* Moving one body, which both methods do inside loops of their own. */
#ifndef AMC_STEPPER_SOLVER_MOVE_H
#define AMC_STEPPER_SOLVER_MOVE_H

#include "stepper/chipmunk/internals.h"
#include "stepper/simd/rotation.h"

#define AMC_MAX_STEPPED_SPEED 1e15

static inline double amc_clamped_speed(double speed) {
    return isnan(speed) ? 0 : cpfclamp(speed, -AMC_MAX_STEPPED_SPEED, AMC_MAX_STEPPED_SPEED);
}

static inline void amc_clamp_velocity(cpVect *velocity, double *spin) {
    if (fabs(velocity->x) + fabs(velocity->y) + fabs(*spin) <= AMC_MAX_STEPPED_SPEED) return;
    *velocity = cpv(amc_clamped_speed(velocity->x), amc_clamped_speed(velocity->y));
    *spin = amc_clamped_speed(*spin);
}

/* Moves a body by its velocity and its bias velocity, or calls its own function. With
 * `keeps_rotation`, one that does not turn keeps the sine and cosine that it has, which may be
 * libm's. */
static inline void amc_move_body(cpBody *body, double dt, bool keeps_rotation) {
    amc_clamp_velocity(&body->v, &body->w);
    amc_clamp_velocity(&body->v_bias, &body->w_bias);
    if (body->position_func != cpBodyUpdatePosition) {
        body->position_func(body, dt);
        return;
    }
    cpVect centre = cpvadd(body->p, cpvmult(cpvadd(body->v, body->v_bias), dt));
    double angle = body->a + (body->w + body->w_bias) * dt;
    bool has_turned = !keeps_rotation || fabs(angle) < 1e-8 || angle != body->a;
    cpVect turn = has_turned ? amc_body_rotation(angle) : cpv(body->transform.a, body->transform.b);
    body->p = centre;
    body->a = angle;
    body->transform = amc_transform_of(centre, turn, body->cog);
    body->v_bias = cpvzero;
    body->w_bias = 0;
}

#endif
