/* Everything about bodies that passes between the two threads: the snapshot, the commands and the
 * events. Each call takes the payload that is declared above it. */
#ifndef AMC_CROSSING_H
#define AMC_CROSSING_H

#include "body/joint_record.h"

#include <amc/internal/queue_call.h>
#include <amc/physics_manager.h>
#include <amc/stepper.h>

/* The snapshot. */

/* Counts of a body's teleports, which wrap. Its position and its angle can each jump alone. */
typedef struct amc_jumps {
    uint8_t moves, turns;
} amc_jumps;

typedef struct amc_body_entry {
    /* Where this tick's movement began: after any teleport. */
    amc_pose previous;
    amc_motion motion;
    uint32_t slot;
    amc_jumps jumps;
    bool sleeping;
} amc_body_entry;

/* A spawned body whose slot the physics thread has not been told. */
typedef struct amc_newborn {
    amc_body_record *record;
    size_t entry;
} amc_newborn;

typedef struct amc_contact_mark {
    amc_vec2 point, normal;
} amc_contact_mark;

typedef struct amc_body_snapshot {
    /* It has every body that is not settled, and may have some that are. */
    AMC_ARRAY(amc_body_entry) entries;
    AMC_ARRAY(amc_newborn) newborns;
    AMC_ARRAY(amc_contact_mark) contacts;
} amc_body_snapshot;

/* Commands, which run on the physics thread. */

typedef struct amc_new_space {
    cpSpace *space;
    /* Null for the stock step. */
    amc_stepper *stepper;
} amc_new_space;
amc_queue_call amc_apply_reset;

/* The payload is an amc_vec2. */
amc_queue_call amc_apply_gravity;

typedef struct amc_arrival {
    /* Null if the add failed after its command was queued. */
    amc_body_record *record;
    const amc_node *node;
    uint32_t slot;
} amc_arrival;
amc_queue_call amc_apply_body_add, amc_apply_body_adopt;

/* The payload is the record of a spawned body that found no Controlee. */
amc_queue_call amc_apply_body_discard;

typedef enum amc_body_verb {
    AMC_SET_POSITION,
    AMC_SET_ANGLE,
    AMC_SET_VELOCITY,
    AMC_SET_VELOCITY_X,
    AMC_SET_VELOCITY_Y,
    AMC_SET_SPIN,
    AMC_PUSH,
    AMC_PUSH_AT,
    AMC_SET_FORCE,
    AMC_SET_TORQUE,
    AMC_MOVE_TO,
    AMC_SET_TYPE,
    AMC_SET_FILTER
} amc_body_verb;

typedef struct amc_body_change {
    amc_body_record *record;
    amc_body_verb verb;
    amc_body_type type;
    amc_vec2 vector, point;
    double number, seconds;
    amc_filter filter;
} amc_body_change;
amc_queue_call amc_apply_body_change;

typedef enum amc_joint_verb {
    AMC_JOINT_ADD,
    AMC_JOINT_SET_RATE,
    AMC_JOINT_SET_TARGET,
    AMC_JOINT_SET_ANCHORS,
    AMC_JOINT_SET_MAX_FORCE
} amc_joint_verb;

typedef struct amc_joint_change {
    /* Null if the add failed after its command was queued. */
    amc_joint_record *record;
    amc_joint_verb verb;
    double number;
    amc_vec2 anchors[2];
} amc_joint_change;
amc_queue_call amc_apply_joint_change;

/* The `retire` hooks of the two classes. */
void amc_retire_body(amc_tick *tick, void *tick_object);
void amc_retire_joint(amc_tick *tick, void *tick_object);

/* Events, which run on the main thread. */

typedef struct amc_contact_event {
    /* Counts up in the order that contacts begin. An end has that of its begin. */
    uint64_t serial;
    /* One is null if its shape is not amc's. */
    amc_body_record *bodies[2];
    uint32_t shapes[2];
    bool begins, sensor;
    /* The normal points from the first body to the second. */
    amc_contact_mark mark;
    double impulse;
    uint64_t tick;
} amc_contact_event;
amc_queue_call amc_deliver_contact;

typedef struct amc_spawn_event {
    amc_body_record *record;
    amc_motion motion;
    amc_manager manager;
    /* How many resets came before it. */
    uint64_t resets;
    void (*adopt)(amc_controlee spawned);
    /* With a size, its bytes follow. */
    amc_data data;
    unsigned char bytes[];
} amc_spawn_event;
amc_queue_call amc_deliver_spawn;

/* The payload of each is a record: a body's, a body's and a joint's. */
amc_queue_call amc_deliver_removal, amc_deliver_divergence, amc_deliver_break;

#endif
