#include "stepper/chipmunk/body_motion.h"

#include <amc/body.h>

#include <chipmunk/chipmunk_private.h>

bool amc_cp_body_read(const cpBody *body, amc_motion *motion, bool *sleeping) {
    amc_vec2 origin = {body->transform.tx, body->transform.ty};
    *motion = (amc_motion){{origin, body->a}, {body->v.x, body->v.y}, body->w};
    *sleeping = body->sleeping.root != NULL;

    /* Twice the limits, since a body that was put right at one may be nudged past it. */
    double pending =
        body->f.x + body->f.y + body->t + body->v_bias.x + body->v_bias.y + body->w_bias;
    double far = 2 * AMC_MAX_COORDINATE, fast = 2 * AMC_MAX_SPEED;
    return fabs(origin.x) <= far && fabs(origin.y) <= far && fabs(body->a) <= far &&
           fabs(body->v.x) <= fast && fabs(body->v.y) <= fast && fabs(body->w) <= fast &&
           fabs(pending) <= 1e100;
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
