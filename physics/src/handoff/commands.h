/* The commands that the main thread queues for the physics thread. They run in the order queued, at
 * the start of a cycle, and are defined in tick/. */
#ifndef AMC_HANDOFF_COMMANDS_H
#define AMC_HANDOFF_COMMANDS_H

#include "body/body_change.h"
#include "body/joint_change.h"

#include <amc/internal/queue_call.h>
#include <amc/stepper.h>
#include <amc/tiling.h>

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

/* The payloads of these three are an amc_body_change, an amc_joint_change, and the part of an
 * amc_shape_change that amc_shape_change_size gives. */
amc_queue_call amc_apply_body_change;
amc_queue_call amc_apply_joint_change;
amc_queue_call amc_apply_shape_change;

/* amc_apply_cell_change gives a grid's cell this value. */
typedef struct amc_cell_change {
    /* This is null if the change failed after it was queued. */
    struct amc_grid *grid;
    amc_cell cell;
    uint16_t value;
} amc_cell_change;
amc_queue_call amc_apply_cell_change;

/* These are the `detach` hooks of the body's and the joint's amc_class, which core queues as
 * commands. */
void amc_detach_body(amc_tick *tick, void *tick_object);
void amc_detach_joint(amc_tick *tick, void *tick_object);

#endif
