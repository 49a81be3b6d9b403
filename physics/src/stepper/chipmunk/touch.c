#include "stepper/chipmunk/touch.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/bodies.h"

const cpArbiter *amc_arbiter_between(const cpSpace *space, const cpShape *a, const cpShape *b) {
    return amc_arbiter_find(space, a, b);
}

amc_touch amc_touch_of(const cpArbiter *arbiter) {
    if (!arbiter || arbiter->state == CP_ARBITER_STATE_CACHED) return AMC_TOUCH_NONE;
    bool is_new = arbiter->state == CP_ARBITER_STATE_FIRST_COLLISION;
    return is_new || arbiter->count > 0 ? AMC_TOUCH_SOLVED : AMC_TOUCH_PASSING;
}

bool amc_joint_keeps_apart(cpBody *a, cpBody *b) {
    return amc_are_kept_apart(a, b);
}

void amc_cp_body_shift(cpBody *body, cpVect offset) {
    body->p = cpvadd(body->p, offset);
    body->transform.tx += offset.x;
    body->transform.ty += offset.y;
    CP_BODY_FOREACH_SHAPE(body, shape) cpShapeCacheBB(shape);
}

amc_touch amc_touch_begin(cpSpace *space, cpArbiter *arbiter, struct cpCollisionInfo *info) {
    amc_arbiter_leave_graph(arbiter);
    cpArbiterUpdate(arbiter, info, space);
    arbiter->stamp = space->stamp;

    cpSpaceLock(space);
    bool accepted = arbiter->handler->preSolveFunc(arbiter, space, arbiter->handler->userData);
    amc_arbiter_leave_graph(arbiter);
    cpSpaceUnlock(space, cpFalse);

    if (arbiter->state == CP_ARBITER_STATE_IGNORE) return AMC_TOUCH_PASSING;
    if (accepted && !arbiter->a->sensor && !arbiter->b->sensor) return AMC_TOUCH_SOLVED;
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    return AMC_TOUCH_PASSING;
}
