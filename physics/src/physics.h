/* The physics library's state in one Application. The physics thread has the engine, which owns the
 * space; the main thread has the mirror, which answers for the bodies. */
#ifndef AMC_PHYSICS_PRIVATE_H
#define AMC_PHYSICS_PRIVATE_H

#include "frame/mirror.h"
#include "tick/engine.h"

#include <amc/internal/error.h>
#include <amc/internal/pool.h>
#include <amc/internal/tick.h>

#include <stdatomic.h>

/* Chipmunk's own default is for bodies measured in pixels. */
#define AMC_DEFAULT_SLOP 0.01

typedef struct amc_physics {
    amc_simulation simulation;

    /* The main thread's. */
    amc_physics_desc desc;
    uint64_t resets;
    amc_mirror mirror;

    /* Shared. The ticker's double buffer guards the snapshots. */
    amc_body_snapshot snapshots[2];
    /* The main thread has settled every body that has not changed since this cycle, so snapshots
     * may leave those out. A value that is out of date only makes a snapshot longer. */
    _Atomic uint64_t settled_cycle;
    /* Contacts are published up to this cycle. */
    _Atomic uint64_t contacts_wanted_until;

    amc_engine engine;
} amc_physics;

/* Null if the Application has never had a PhysicsManager. */
static inline amc_physics *amc_physics_of(const amc_app *app) {
    return (amc_physics *)amc_app_simulation(app);
}

static inline amc_mirror *amc_mirror_of(const amc_app *app) {
    return &amc_physics_of(app)->mirror;
}

static inline amc_engine *amc_engine_of(const amc_tick *tick) {
    return &((amc_physics *)amc_tick_simulation(tick))->engine;
}

/* Main thread. Null, with the error logged, without a PhysicsManager or in the wrong phase. */
amc_physics *amc_physics_get(const char *function, amc_access access);

#endif
