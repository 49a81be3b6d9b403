/* A joint's record. The main thread makes it and frees it, as it does a body's. */
#ifndef AMC_BODY_JOINT_RECORD_H
#define AMC_BODY_JOINT_RECORD_H

#include "body/record.h"

#include <amc/joint.h>

typedef struct amc_joint_end {
    /* Constant. Null is the world. */
    amc_body_record *body;
    /* The main thread's. */
    amc_link link;
    struct amc_joint_record *joint;
} amc_joint_end;

typedef struct amc_joint_record {
    /* Constant. */
    amc_joint_desc desc;
    amc_joint_end ends[2];

    /* The main thread's. */
    amc_node *node;
    amc_vec2 anchors[2];

    /* The main thread allocates this, and the physics thread makes the constraint in it. */
    void *storage;
    /* The physics thread's. It is `storage`, or null if the joint was never made. */
    cpConstraint *constraint;
} amc_joint_record;

static inline bool amc_joint_is_angular(amc_joint_type type) {
    return type >= AMC_JOINT_ROTARY_SPRING;
}

#endif
