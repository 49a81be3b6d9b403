#include "stepper/chipmunk/body_motion.h"

#include "stepper/chipmunk/internals.h"
#include "stepper/chipmunk/portable.h"

#include <amc/body.h>

bool amc_cp_body_read(const cpBody *body, amc_motion *motion, bool *sleeping) {
    amc_vec2 origin = {body->transform.tx, body->transform.ty};
    *motion = (amc_motion){{origin, body->a}, {body->v.x, body->v.y}, body->w};
    *sleeping = body->sleeping.root != NULL;

    /* The bounds are twice amc's limits, since a body that was put right at one may be nudged past
     * it. */
    double pending =
        body->f.x + body->f.y + body->t + body->v_bias.x + body->v_bias.y + body->w_bias;
    double max_coordinate = 2 * AMC_MAX_COORDINATE, max_speed = 2 * AMC_MAX_SPEED;
    return fabs(origin.x) <= max_coordinate && fabs(origin.y) <= max_coordinate &&
           fabs(body->a) <= max_coordinate && fabs(body->v.x) <= max_speed &&
           fabs(body->v.y) <= max_speed && fabs(body->w) <= max_speed && fabs(pending) <= 1e100;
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
