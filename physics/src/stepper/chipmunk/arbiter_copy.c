#include "stepper/chipmunk/arbiter_copy.h"

#include "stepper/chipmunk/internals.h"

#include <string.h>

void amc_arbiter_flip(cpArbiter *arbiter) {
    arbiter->swapped = !arbiter->swapped;
}

bool amc_arbiter_is_ignored(const cpArbiter *arbiter) {
    return arbiter->state == CP_ARBITER_STATE_IGNORE;
}

void amc_arbiter_copy_make(amc_arbiter_copy *copy, const cpArbiter *arbiter, cpShape *user_shape) {
    _Static_assert(sizeof *arbiter <= sizeof copy->bytes, "an arbiter fits its copy");
    memcpy(copy->bytes, arbiter, sizeof *arbiter);
    copy->user_shape = user_shape;
    if (!user_shape) return;
    copy->hashid = user_shape->hashid;
    copy->user_data = user_shape->userData;
    /* cpSpaceRemoveShape takes a shape off its body before it parts its contacts. */
    copy->is_removed = !user_shape->prev && user_shape->body->shapeList != user_shape;
}

void amc_arbiter_copy_refresh(amc_arbiter_copy *copy, const cpSpace *space,
                              cpShape *placeholder_shape) {
    if (!copy->user_shape) return;
    cpArbiter *arbiter = (cpArbiter *)copy->bytes;
    bool first = arbiter->a == copy->user_shape || arbiter->a == placeholder_shape;
    /* The shape may have been freed. Spatial indexes compare the pointer, and do not follow it. */
    void *key = copy->user_shape;
    copy->is_removed =
        copy->is_removed || !(cpSpatialIndexContains(space->dynamicShapes, key, copy->hashid) ||
                              cpSpatialIndexContains(space->staticShapes, key, copy->hashid));
    if (copy->is_removed) {
        placeholder_shape->userData = copy->user_data;
        *(first ? &arbiter->a : &arbiter->b) = placeholder_shape;
    }
    *(first ? &arbiter->body_a : &arbiter->body_b) = (first ? arbiter->a : arbiter->b)->body;
}
