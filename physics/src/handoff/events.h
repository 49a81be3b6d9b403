/* The events that the physics thread queues for the main thread. They run in the order queued,
 * after the sync, and are defined in frame/events.c. */
#ifndef AMC_HANDOFF_EVENTS_H
#define AMC_HANDOFF_EVENTS_H

#include "handoff/publication.h"

#include <amc/internal/queue_call.h>
#include <amc/mover.h>

/* amc_deliver_contact passes this begin or end of a contact to both Controlees' Controls. */
typedef struct amc_contact_event {
    /* Serials count up in the order that contacts begin. An end has the serial of its begin. */
    uint64_t serial;
    /* A body is null if its shape is a user's own. */
    amc_shared_body *bodies[2];
    /* These are the `shape_number`s of the two colliders. */
    uint32_t shapes[2];
    bool begins, sensor;
    /* The normal points from the first body to the second. */
    amc_contact_point at;
    double impulse;
    uint64_t tick;
} amc_contact_event;
amc_queue_call amc_deliver_contact;

/* amc_deliver_spawn gives a Controlee to this body, which a hook has spawned. */
typedef struct amc_spawn_event {
    amc_shared_body *shared;
    amc_motion motion;
    amc_manager manager;
    /* So many resets came before the spawn. After another one, the body is not wanted. */
    uint64_t resets;
    void (*adopt)(amc_controlee spawned);
    /* If this has a size, it points to `bytes`. */
    amc_data data;
    unsigned char bytes[];
} amc_spawn_event;
amc_queue_call amc_deliver_spawn;

/* Removes the Controlee of a body that a hook has removed. The payload points to the shared
 * body. */
amc_queue_call amc_deliver_removal;

/* Warns that a body has diverged. The payload points to the shared body. */
amc_queue_call amc_deliver_divergence;

/* Makes a change to a body's shapes in the main thread's view. The payload is as that of
 * amc_apply_shape_change. */
amc_queue_call amc_deliver_shape_change;

/* amc_deliver_mover_state tells the main thread that a mover's state has changed. */
typedef struct amc_mover_event {
    struct amc_shared_mover *mover;
    amc_mover_state state;
} amc_mover_event;
amc_queue_call amc_deliver_mover_state;

/* Calls a broken joint's `broken`, and removes it. The payload points to the shared joint. */
amc_queue_call amc_deliver_break;

#endif
