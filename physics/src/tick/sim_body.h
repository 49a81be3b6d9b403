/* A sim body is what the physics thread keeps for one of amc's bodies while it is in the space. */
#ifndef AMC_TICK_SIM_BODY_H
#define AMC_TICK_SIM_BODY_H

#include "handoff/publication.h"

/* Its index in the physics world's `bodies` never changes, and is the cpBody's user data. */
typedef struct amc_sim_body {
    /* This is null while the entry is free. */
    cpBody *cp;
    amc_shared_body *shared;
    /* This is the motion as last published, with any teleport since. */
    amc_motion motion;
    /* This is the last cycle in which it was active. */
    uint64_t active_in;
    /* This is its slot in the body cache, or AMC_NO_SLOT while it is unadopted. */
    uint32_t slot;
    /* This is the index of its drive plus one, or zero if it has none. */
    uint32_t drive;
    /* This is the index of its first amc_sensor_visit plus one, or zero. */
    uint32_t first_visit;
    union {
        /* A static body has its last known position in the space's list of static bodies. */
        uint32_t static_position;
        /* A bullet has the index of its path in this step's sweep. */
        uint32_t path;
        /* A free entry has the index of the next free one plus one, or zero. */
        uint32_t next_free;
    };
    amc_teleport_counts teleports;
    bool is_static, is_bullet, sleeping;
    /* Its index is in the physics world's list of that name. These two flags outlast the body,
     * since the lists are tidied only at the end of a cycle. */
    bool active, settling;
    /* A hook has been given the cpBody, and may have kept the pointer. */
    bool exposed;
    /* The main thread has been told that it diverged, which is said only once. */
    bool diverged : 1;
    /* A hook has changed its shapes, so every change to them is sent to the main thread. */
    bool reshaped_by_hook : 1;

    /* Each of the flags below is set only while the body is active, so that a pass over the active
     * bodies finds them all. */

    /* It becomes static once this cycle's commands are applied. */
    bool static_pending : 1;
    /* A hook has called amc_tick_remove on it, which takes effect after the step. */
    bool removed_by_hook : 1;
    /* It leaves the space in the next amc_remove_pending. */
    bool remove_pending;
    /* A hook or an impulse may have given it any numbers since it was last checked. */
    bool needs_finite_check;
} amc_sim_body;

#endif
