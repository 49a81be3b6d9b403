/* The physics library's state in one Application, as the main thread sees it.
 *
 * The library's folders each include only those further down this list:
 *
 *   frame/     the public functions of the main thread, and the events that it receives
 *   tick/      the physics thread: the space, the phases of a cycle, and users' hooks
 *   mover/     how a mover finds its way among obstacles
 *   cache/     the main thread's copy of the bodies, and the trees that queries search
 *   query/     what a query does with each shape, on either thread
 *   handoff/   what passes between the threads: commands, publications and events
 *   body/      the shared bodies and joints, which both threads reach, and their geometry
 *   stepper/   the tuned step, and all that touches Chipmunk's private fields */
#ifndef AMC_FRAME_PHYSICS_H
#define AMC_FRAME_PHYSICS_H

#include "cache/body_cache.h"
#include "tick/physics_world.h"

#include <amc/physics_manager.h>

/* This is made with the first PhysicsManager, and lasts until the Application closes. */
typedef struct amc_physics {
    /* This comes first, so that core's amc_simulation pointer is also a pointer to this struct. */
    amc_physics_handoff handoff;
    amc_app *app;
    /* The PhysicsManager was added with this descriptor. */
    amc_physics_desc desc;
    bool has_substeps;
    /* This is set if `initialize` added a body. */
    bool had_bodies_at_first;
    /* The main thread has asked for the space to be replaced this many times. */
    uint64_t resets;
    amc_body_cache cache;
    /* This is a resource, in which queries collect what they find. */
    amc_match_list *matches;
    /* The main thread only makes and frees this. In between it belongs to the physics thread. */
    amc_physics_world sim;
} amc_physics;

/* Returns null if the Application has never had a PhysicsManager. */
static inline amc_physics *amc_physics_of(const amc_app *app) {
    return (amc_physics *)amc_app_simulation(app);
}

static inline amc_body_cache *amc_body_cache_of(const amc_app *app) {
    return &amc_physics_of(app)->cache;
}

/* A public function begins with this. It logs an error and returns null if the access is not
 * allowed, or if there is no PhysicsManager. */
amc_physics *amc_physics_get(const char *function, amc_access access);

#endif
