#include "stepper/probe.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/bodies.h"
#include "stepper/narrow_phase/manifold.h"
#include "stepper/spatial_index.h"
#include "stepper/takeover.h"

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

/* Null when out of memory. */
static cpArbiter *new_arbiter(cpSpace *space, cpShape *a, cpShape *b) {
    amc_stepper *stepper = amc_stepper_of(space);
    if (!stepper) return amc_arbiter_new(space, a, b);
    amc_pairs *pairs = &stepper->pairs;
    if (!amc_array_reserve(AMC_SCRATCH, &pairs->unpaired, pairs->unpaired.count + 1)) return NULL;
    return pairs->unpaired.items[pairs->unpaired.count++] = amc_arbiter_new(space, a, b);
}

static bool ask_handler(cpSpace *space, cpArbiter *arbiter, const amc_manifold *found) {
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    for (int i = 0; i < found->count; i++)
        points[i] = (struct cpContact){found->points[i].on_a, found->points[i].on_b};
    struct cpCollisionInfo info = {arbiter->a, arbiter->b, 0, found->normal, found->count, points};
    amc_arbiter_leave_graph(arbiter);
    cpArbiterUpdate(arbiter, &info, space);
    arbiter->stamp = space->stamp;

    cpSpaceLock(space);
    bool accepted = arbiter->handler->preSolveFunc(arbiter, space, arbiter->handler->userData);
    amc_arbiter_leave_graph(arbiter);
    cpSpaceUnlock(space, cpFalse);
    return accepted;
}

amc_touch amc_probe(cpSpace *space, cpShape *a, cpShape *b) {
    /* Before its first step, a stepper would part this contact as it took the others over. */
    if (amc_stepper_of(space)) amc_take_over(amc_stepper_of(space));

    /* A pair's arbiter has to keep its shapes in the pair's order. */
    cpArbiter *arbiter = amc_arbiter_find(space, a, b);
    if (arbiter ? arbiter->a == b : a->klass->type > b->klass->type) {
        cpShape *first = b;
        b = a;
        a = first;
    }
    amc_manifold found;
    amc_manifold_find_for_any(a, b, &found);
    if (found.count && !arbiter) arbiter = new_arbiter(space, a, b);
    if (!found.count || !arbiter) return AMC_TOUCH_NONE;

    bool accepted = ask_handler(space, arbiter, &found);
    if (arbiter->state == CP_ARBITER_STATE_IGNORE) return AMC_TOUCH_PASSING;
    if (accepted && !a->sensor && !b->sensor) return AMC_TOUCH_SOLVED;
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    return AMC_TOUCH_PASSING;
}
