/* A *shared joint* is the part of a joint that both threads reach. The main thread makes it and
 * frees it, under the same rule as a shared body. */
#ifndef AMC_BODY_SHARED_JOINT_H
#define AMC_BODY_SHARED_JOINT_H

#include "body/shared_body.h"

#include <amc/joint.h>

typedef struct amc_joint_end {
    /* This is constant, and null stands for the world. */
    amc_shared_body *body;
    /* The main thread keeps the end in its body's `joints` by this link. */
    amc_link link;
    struct amc_shared_joint *joint;
} amc_joint_end;

typedef struct amc_shared_joint {
    /* The descriptor is constant, so it does not show later changes. */
    amc_joint_desc desc;
    amc_joint_end ends[2];
    amc_joint handle;

    /* The node and the anchors, which are as last set, belong to the main thread. */
    amc_node *node;
    amc_vec2 anchors[2];

    /* The main thread allocates this, and the physics thread makes the constraint in it. */
    void *storage;
    /* The physics thread sets this to `storage` once it has made the constraint. It stays null if a
     * hook removed one of the bodies first. */
    cpConstraint *constraint;
} amc_shared_joint;

/* Returns whether a type of joint acts on the bodies' angles, and so has no anchors. */
static inline bool amc_joint_is_angular(amc_joint_type type) {
    return type >= AMC_JOINT_ROTARY_SPRING;
}

#endif
