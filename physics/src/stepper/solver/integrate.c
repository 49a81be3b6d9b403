#include "stepper/solver/integrate.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/simd/double2.h"
#include "stepper/simd/prefetch.h"

#include <amc/maths.h>

#include <stddef.h>

#define MAX_SPEED 1e15

static double clamped(double speed) {
    return isnan(speed) ? 0 : cpfclamp(speed, -MAX_SPEED, MAX_SPEED);
}

static inline void clamp_velocity(cpVect *velocity, double *spin) {
    if (fabs(velocity->x) + fabs(velocity->y) + fabs(*spin) <= MAX_SPEED) return;
    *velocity = cpv(clamped(velocity->x), clamped(velocity->y));
    *spin = clamped(*spin);
}

/* Returns the cosine and sine to within two units in the last place, with the same bits everywhere,
 * and sooner than amc_sin_cos. Whole quarter turns are taken off, and what is left goes through
 * both Taylor series at once. */
static inline cpVect rotation_by(double angle) {
    static const double2 terms[] = {
        {-1 / 2.0, -1 / 6.0},
        {1 / 24.0, 1 / 120.0},
        {-1 / 720.0, -1 / 5040.0},
        {1 / 40320.0, 1 / 362880.0},
        {-1 / 3628800.0, -1 / 39916800.0},
        {1 / 479001600.0, 1 / 6227020800.0},
        {-1 / 87178291200.0, -1 / 1307674368000.0},
        {1 / 20922789888000.0, 1 / 355687428096000.0},
    };
    static const cpVect quarter_turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    /* These two add up to π/2. The first is short, so that its multiples are exact. */
    const double quarter_head = 0x1.921fb544p+0, quarter_tail = 0x1.0b4611a626331p-34;
    const double quarters_per_radian = 0x1.45f306dc9c883p-1;
    if (!(fabs(angle) < 1e6)) return cpv(amc_cos(angle), amc_sin(angle));

    int quarters = (int)(angle * quarters_per_radian + copysign(0.5, angle));
    double x = (angle - quarters * quarter_head) - quarters * quarter_tail;
    double x2 = x * x, x4 = x2 * x2;
    double2 low = (terms[0] + terms[1] * x2) + (terms[2] + terms[3] * x2) * x4;
    double2 high = (terms[4] + terms[5] * x2) + (terms[6] + terms[7] * x2) * x4;
    double2 series = (low + high * (x4 * x4)) * x2;
    return cpvrotate(cpv(1 + series[0], x + x * series[1]), quarter_turns[quarters & 3]);
}

static inline void move(cpBody *body, double dt) {
    cpVect centre = cpvadd(body->p, cpvmult(cpvadd(body->v, body->v_bias), dt));
    double angle = body->a + (body->w + body->w_bias) * dt;
    cpVect turn = fabs(angle) < 1e-8 ? cpv(1, angle)
                  : angle == body->a ? cpv(body->transform.a, body->transform.b)
                                     : rotation_by(angle);
    cpVect origin = cpvsub(centre, cpvrotate(body->cog, turn));
    body->p = centre;
    body->a = angle;
    body->transform = (cpTransform){turn.x, turn.y, -turn.y, turn.x, origin.x, origin.y};
    body->v_bias = cpvzero;
    body->w_bias = 0;
}

void amc_integrate_positions(cpSpace *space, double dt) {
    void **bodies = space->dynamicBodies->arr;
    for (int i = 0, count = space->dynamicBodies->num; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count)
            amc_prefetch(bodies[i + AMC_FAR_AHEAD], offsetof(cpBody, space));
        cpBody *body = bodies[i];
        clamp_velocity(&body->v, &body->w);
        clamp_velocity(&body->v_bias, &body->w_bias);
        if (body->position_func == cpBodyUpdatePosition)
            move(body, dt);
        else
            body->position_func(body, dt);
    }
}

static inline void accelerate(cpBody *body, cpVect gravity, double damping, double dt) {
    cpVect acceleration = cpvadd(gravity, cpvmult(body->f, body->m_inv));
    body->v = cpvadd(cpvmult(body->v, damping), cpvmult(acceleration, dt));
    body->w = body->w * damping + body->t * body->i_inv * dt;
    body->f = cpvzero;
    body->t = 0;
}

void amc_integrate_velocities(cpSpace *space, double dt) {
    double damping = amc_pow(space->damping, dt);
    cpVect gravity = space->gravity;
    void **bodies = space->dynamicBodies->arr;
    for (int i = 0, count = space->dynamicBodies->num; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count)
            amc_prefetch(bodies[i + AMC_FAR_AHEAD], offsetof(cpBody, transform));
        cpBody *body = bodies[i];
        if (body->velocity_func != cpBodyUpdateVelocity) {
            clamp_velocity(&body->v, &body->w);
            body->velocity_func(body, gravity, damping, dt);
        } else if (body->m != HUGE_VAL) {
            accelerate(body, gravity, damping, dt);
        }
    }
}
