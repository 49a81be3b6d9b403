/* The commands that the main thread queues for the physics thread. They run in the order queued, at
 * the start of a cycle, and are defined in tick/. */
#ifndef AMC_HANDOFF_COMMANDS_H
#define AMC_HANDOFF_COMMANDS_H

#include "body/shared_joint.h"

#include <amc/internal/queue_call.h>
#include <amc/stepper.h>

/* amc_apply_reset replaces the space with this one, which the main thread has made. */
typedef struct amc_new_space {
    cpSpace *space;
    /* This is null under the stock step. */
    amc_stepper *stepper;
} amc_new_space;
amc_queue_call amc_apply_reset;

/* The payload is the new gravity, as an amc_vec2. */
amc_queue_call amc_apply_gravity;

/* A binding tells the physics thread which Control a body is, and which slot it has. */
typedef struct amc_body_binding {
    /* This is null if the add failed after its command was queued. */
    amc_shared_body *shared;
    const amc_node *node;
    uint32_t slot;
} amc_body_binding;

/* Puts a body in the space, and then adopts it. The payload is an amc_body_binding. */
amc_queue_call amc_apply_body_add;

/* Ties a body that is in the space to its Controlee. The payload is an amc_body_binding. */
amc_queue_call amc_apply_body_adopt;

/* Removes a spawned body that got no Controlee. The payload is a pointer to its shared body. */
amc_queue_call amc_apply_body_discard;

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
    AMC_MOVE_TO,
    AMC_SET_TYPE,
    AMC_SET_FILTER
} amc_body_operation;

/* This is the payload of amc_apply_body_change. Each operation reads only the fields that it
 * needs. */
typedef struct amc_body_change {
    amc_shared_body *shared;
    amc_body_operation operation;
    amc_body_type type;
    amc_vec2 vector, point;
    double number, seconds;
    amc_filter filter;
} amc_body_change;
amc_queue_call amc_apply_body_change;

typedef enum amc_joint_operation {
    AMC_JOINT_ADD,
    AMC_JOINT_SET_RATE,
    AMC_JOINT_SET_TARGET,
    AMC_JOINT_SET_ANCHORS,
    AMC_JOINT_SET_MAX_FORCE
} amc_joint_operation;

/* This is the payload of amc_apply_joint_change. */
typedef struct amc_joint_change {
    /* This is null if the add failed after its command was queued. */
    amc_shared_joint *shared;
    amc_joint_operation operation;
    double number;
    amc_vec2 anchors[2];
} amc_joint_change;
amc_queue_call amc_apply_joint_change;

/* These are the `detach` hooks of the body's and the joint's amc_class, which core queues as
 * commands. */
void amc_detach_body(amc_tick *tick, void *tick_object);
void amc_detach_joint(amc_tick *tick, void *tick_object);

#endif
