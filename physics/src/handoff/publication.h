/* What the physics thread publishes about the bodies at the end of each cycle.
 *
 * There are two publications. Core's double buffer lets the physics thread rewrite one while the
 * main thread copies the other into its body cache. The main thread takes only the latest, and so
 * may miss some. Whatever must not be missed is an event; see events.h. */
#ifndef AMC_HANDOFF_PUBLICATION_H
#define AMC_HANDOFF_PUBLICATION_H

#include "body/shared_body.h"

#include <amc/internal/array.h>
#include <amc/internal/simulation.h>

#include <stdatomic.h>

/* These count a body's teleports, and wrap around. A count that has changed tells the main thread
 * not to interpolate across the jump. The position and the angle can each jump alone. */
typedef struct amc_teleport_counts {
    uint8_t moves, turns;
} amc_teleport_counts;

typedef struct amc_published_body {
    /* This tick's movement began at this pose, which is after any teleport. */
    amc_pose previous;
    amc_motion motion;
    /* This is the body's slot in the body cache, or AMC_NO_SLOT if it is unadopted. */
    uint32_t slot;
    amc_teleport_counts teleports;
    bool sleeping;
    /* This is set if a partial state hash leaves the body out. */
    bool is_unhashed;
} amc_published_body;

/* A spawned body is *unadopted* until the physics thread has been told its Controlee and slot. */
typedef struct amc_unadopted_body {
    amc_shared_body *shared;
    /* This is its index in the publication's `entries`. */
    size_t entry;
} amc_unadopted_body;

/* The point and the unit normal are in the world's coordinates. */
typedef struct amc_contact_point {
    amc_vec2 point, normal;
} amc_contact_point;

typedef struct amc_body_publication {
    /* Every active or settling body has an entry; tick/activity.c explains those words. */
    AMC_ARRAY(amc_published_body) entries;
    AMC_ARRAY(amc_unadopted_body) unadopted;
    /* This is empty unless amc_physics_debug_draw has lately asked for contacts. */
    AMC_ARRAY(amc_contact_point) contacts;
} amc_body_publication;

/* The part of the library's state that both threads reach. */
typedef struct amc_physics_handoff {
    /* This comes first, so that core's pointer to it is also a pointer to this struct. */
    amc_simulation simulation;
    /* This pointer is constant. What it points to belongs to the physics thread. */
    struct amc_physics_world *sim;
    amc_body_publication publications[2];
    /* The main thread needs no more entries for a body that has not changed since this cycle. If
     * the physics thread reads an old value, its publication is only longer than it need be. */
    _Atomic uint64_t settled_cycle;
    /* The main thread wants contact points in the publications up to this cycle. */
    _Atomic uint64_t contacts_wanted_until;
} amc_physics_handoff;

/* A validator visits every body, resting ones included. So that builds with assertions stay quick,
 * each thread validates a large scene only in some cycles. */
static inline bool amc_validation_is_due(size_t bodies, uint64_t cycle) {
    return cycle % (bodies / 256 + 1) == 0;
}

#endif
