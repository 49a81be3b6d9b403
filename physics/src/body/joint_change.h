/* A change to a joint, which either thread may ask for. The physics thread applies it. */
#ifndef AMC_BODY_JOINT_CHANGE_H
#define AMC_BODY_JOINT_CHANGE_H

#include "body/shared_joint.h"

/* A set of joint types has one bit for each. */
#define AMC_JOINTS_OF(type) (1u << AMC_JOINT_##type)
enum {
    AMC_JOINTS_WITH_LENGTH = AMC_JOINTS_OF(PIN) | AMC_JOINTS_OF(SPRING),
    AMC_JOINTS_WITH_ANGLE =
        AMC_JOINTS_OF(ROTARY_SPRING) | AMC_JOINTS_OF(RATCHET) | AMC_JOINTS_OF(GEAR),
    AMC_JOINTS_WITH_FREE_ANCHORS =
        AMC_JOINTS_OF(PIVOT) | AMC_JOINTS_OF(PIN) | AMC_JOINTS_OF(SLIDE) | AMC_JOINTS_OF(SPRING)
};

typedef enum amc_joint_operation {
    AMC_JOINT_ADD,
    AMC_JOINT_SET_RATE,
    AMC_JOINT_SET_TARGET,
    AMC_JOINT_SET_ANCHORS,
    AMC_JOINT_SET_MAX_FORCE
} amc_joint_operation;

typedef struct amc_joint_change {
    amc_joint_operation operation;
    double number;
    amc_vec2 anchors[2];
    /* This is null if the add failed after its command was queued. */
    amc_shared_joint *shared;
} amc_joint_change;

/* Each of these logs an error and returns false for what does not suit the joint. */
bool amc_joint_change_check(const char *function, const amc_joint_change *change);
bool amc_check_anchor(const char *function, const char *field, const amc_joint_end *end,
                      amc_vec2 anchor);
bool amc_check_anchors(const char *function, const amc_shared_joint *joint,
                       const amc_vec2 anchors[2]);

#endif
