/* A change to a body, which either thread may ask for. The physics thread applies it. */
#ifndef AMC_BODY_BODY_CHANGE_H
#define AMC_BODY_BODY_CHANGE_H

#include "body/shared_body.h"

typedef enum amc_body_operation {
    AMC_SET_POSITION,
    AMC_SET_ANGLE,
    AMC_SET_VELOCITY,
    AMC_SET_VELOCITY_X,
    AMC_SET_VELOCITY_Y,
    AMC_SET_SPIN,
    AMC_APPLY_IMPULSE,
    AMC_APPLY_IMPULSE_AT,
    AMC_SET_FORCE,
    AMC_SET_TORQUE,
    AMC_APPLY_FORCE,
    AMC_APPLY_TORQUE,
    AMC_MOVE_TO,
    AMC_SET_TYPE,
    AMC_SET_GRAVITY_SCALE,
    AMC_SET_DRAG,
    AMC_DROP_THROUGH
} amc_body_operation;

/* Each operation reads only the fields that it needs. */
typedef struct amc_body_change {
    amc_body_operation operation;
    amc_body_type type;
    amc_shared_body *shared;
    amc_vec2 vector, point;
    double number, seconds;
} amc_body_change;

/* Returns whether a change suits a body that has this type now, and logs an error if not. */
bool amc_body_change_check(const char *function, const amc_body_change *change, amc_body_type type);

bool amc_check_is_mover(const char *function, amc_body_type type);

#endif
