#include "stepper/chipmunk/body_motion.h"

#include "stepper/chipmunk/internals.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/simd/double2.h"

#include <amc/body.h>

/* The bounds are twice amc's limits, since a body that was put right at one may be nudged past
 * it. */
static __attribute__((noinline)) bool is_within_limits(const cpBody *body) {
    double pending =
        body->f.x + body->f.y + body->t + body->v_bias.x + body->v_bias.y + body->w_bias;
    double max_coordinate = 2 * AMC_MAX_COORDINATE, max_speed = 2 * AMC_MAX_SPEED;
    return fabs(body->transform.tx) <= max_coordinate &&
           fabs(body->transform.ty) <= max_coordinate && fabs(body->a) <= max_coordinate &&
           fabs(body->v.x) <= max_speed && fabs(body->v.y) <= max_speed &&
           fabs(body->w) <= max_speed && fabs(pending) <= 1e100;
}

/* Nearly every body is so far inside the limits that one sum shows it: the vector of all its
 * numbers is shorter than the lowest limit. */
bool amc_cp_body_read(const cpBody *body, amc_motion *motion, bool *sleeping) {
    double2 origin = {body->transform.tx, body->transform.ty}, velocity = double2_load(&body->v);
    double2 turning = {body->a, body->w};
    double2 pending =
        double2_load(&body->f) + double2_load(&body->v_bias) + (double2){body->t, body->w_bias};
    double2_store(&motion->pose.position, origin);
    double2_store(&motion->velocity, velocity);
    motion->pose.angle = turning[0];
    motion->spin = turning[1];
    *sleeping = body->sleeping.root != NULL;

    double2 squares = origin * origin + velocity * velocity + turning * turning + pending * pending;
    return squares[0] + squares[1] <= AMC_MAX_SPEED * AMC_MAX_SPEED || is_within_limits(body);
}

void amc_cp_body_stop(cpBody *body) {
    body->v = body->v_bias = body->f = cpvzero;
    body->w = body->w_bias = body->t = 0;
}

void amc_cp_body_stop_at(cpBody *body, amc_pose pose) {
    amc_cp_body_stop(body);
    body->p = cpvzero;
    body->a = 0;
    cpBodySetAngle(body, pose.angle);
    cpBodySetPosition(body, cpv(pose.position.x, pose.position.y));
}

void amc_cp_body_set_motion(cpBody *body, amc_vec2 position, amc_vec2 velocity) {
    amc_cp_body_stop(body);
    body->v = cpv(velocity.x, velocity.y);
    amc_body_redo_position(body, cpv(position.x, position.y));
}
