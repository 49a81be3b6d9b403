#include "private_fields.h"

#include <amc/body.h>

#include <chipmunk/chipmunk_private.h>

#include <string.h>

bool amc_fields_read_body(const cpBody *body, amc_motion *motion, bool *sleeping) {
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

void amc_fields_stop_body(cpBody *body) {
    body->v = body->v_bias = body->f = cpvzero;
    body->w = body->w_bias = body->t = 0;
}

void amc_fields_halt_body(cpBody *body, amc_pose pose) {
    amc_fields_stop_body(body);
    body->p = cpvzero;
    body->a = 0;
    cpBodySetAngle(body, pose.angle);
    cpBodySetPosition(body, cpv(pose.position.x, pose.position.y));
}

void amc_fields_flip_arbiter(cpArbiter *arbiter) {
    arbiter->swapped = !arbiter->swapped;
}

bool amc_fields_arbiter_is_ignored(const cpArbiter *arbiter) {
    return arbiter->state == CP_ARBITER_STATE_IGNORE;
}

void amc_fields_copy_arbiter(amc_arbiter_copy *copy, const cpArbiter *arbiter, cpShape *mortal) {
    _Static_assert(sizeof *arbiter <= sizeof copy->bytes, "an arbiter fits its copy");
    memcpy(copy->bytes, arbiter, sizeof *arbiter);
    copy->mortal = mortal;
    if (!mortal) return;
    copy->index_key = mortal->hashid;
    copy->user_data = mortal->userData;
    /* cpSpaceRemoveShape takes a shape off its body before it parts its contacts. */
    copy->gone = !mortal->prev && mortal->body->shapeList != mortal;
}

void amc_fields_vet_copy(amc_arbiter_copy *copy, const cpSpace *space, cpShape *stand_in) {
    if (!copy->mortal) return;
    cpArbiter *arbiter = (cpArbiter *)copy->bytes;
    bool first = arbiter->a == copy->mortal || arbiter->a == stand_in;
    /* The indexes compare the pointer, and do not follow it. */
    void *key = copy->mortal;
    copy->gone =
        copy->gone || !(cpSpatialIndexContains(space->dynamicShapes, key, copy->index_key) ||
                        cpSpatialIndexContains(space->staticShapes, key, copy->index_key));
    if (copy->gone) {
        stand_in->userData = copy->user_data;
        *(first ? &arbiter->a : &arbiter->b) = stand_in;
    }
    *(first ? &arbiter->body_a : &arbiter->body_b) = (first ? arbiter->a : arbiter->b)->body;
}
