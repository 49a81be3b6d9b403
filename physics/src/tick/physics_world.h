/* The physics world: the Chipmunk space, and all that amc keeps beside it. A pointer to one is
 * named `sim`, since `world` is core's amc_world of Managers and Controlees.
 *
 * Everything in this folder runs on the physics thread, unless it says otherwise. cycle.c shows the
 * order in which it all happens. */
#ifndef AMC_TICK_PHYSICS_WORLD_H
#define AMC_TICK_PHYSICS_WORLD_H

#include "handoff/commands.h"
#include "mover/obstacles.h"
#include "query/query.h"
#include "tick/bullets.h"
#include "tick/contacts.h"
#include "tick/sim_body.h"

#include <amc/internal/tick.h>

typedef AMC_ARRAY(cpBody *) amc_body_list;
typedef AMC_ARRAY(cpShape *) amc_shape_list;

/* These lists are rebuilt before each use, so they are scratch, and this struct is a resource. */
typedef struct amc_tick_scratch {
    /* These bodies are leaving the space together. The array has room for every sim body, so that a
     * removal cannot run out of memory. */
    amc_body_list body_batch;
    amc_body_list sleepers;
    amc_shape_list shapes;
    amc_bullets bullets;
    amc_match_list matches;
    amc_obstacles obstacles;
} amc_tick_scratch;

typedef struct amc_physics_world {
    amc_heap *heap;
    amc_tick *tick;
    amc_tick_scratch *scratch;

    cpSpace *space;
    /* This is null under the stock step. */
    amc_stepper *stepper;
    bool has_substeps;
    /* The space has been replaced this many times. */
    uint64_t resets;
    /* This is the length of the running step, in seconds. */
    double timestep;

    /* The next three objects are in no space. When a body is removed, the constraints and shapes
     * that were attached to it are attached to this one, so that they point to nothing freed. */
    cpBody *detached_anchor;
    /* amc_tick_body returns this to a hook whose Controlee has no body. */
    cpBody *placeholder_body;
    /* `separate` hooks are shown this in place of a user's shape that has left the space. */
    cpShape *placeholder_shape;

    AMC_ARRAY(amc_sim_body) bodies;
    /* This is the index of the first free entry of `bodies` plus one, or zero. */
    uint32_t first_free;
    /* The space has so many of amc's bodies, bullets and shapes. */
    size_t body_count, bullet_count, shape_count;
    /* amc has given the space so many collision handlers. */
    size_t handler_count;
    /* Both lists hold indexes into `bodies`, and have room for all. activity.c explains them. */
    AMC_ARRAY(uint32_t) active, settling;
    /* This is the part of the state hash that comes from bodies which are not active. */
    uint64_t resting_hash;
    /* Each of these says that some sim body may have the flag of that name. */
    bool any_remove_pending, any_removed_by_hook, any_static_pending, any_needs_finite_check;
    /* A body has diverged in this cycle. */
    bool any_diverged;
    /* These find a body or a joint by the index in its handle. Each is used up to its capacity, not
     * its count. */
    AMC_ARRAY(amc_shared_body *) by_handle;
    AMC_ARRAY(amc_shared_joint *) joints_by_handle;
    /* This lists the amc_shared_mover of each mover, in the order that they became movers. */
    amc_list movers;
    /* This lists each amc_grid, in the order added. */
    amc_list grids;
    AMC_ARRAY(struct amc_drive) drives;
    amc_contacts contacts;

    /* Hooks have spawned these bodies in this cycle, and they enter the space after the step. */
    AMC_ARRAY(amc_shared_body *) spawned;
    /* The main thread has removed these bodies since the last amc_remove_pending. */
    AMC_ARRAY(amc_shared_body *) released;
    /* These shapes have been replaced, and wait to be removed and freed; see shape_changes.h. */
    amc_shape_list replaced_shapes;
    /* These constraints wait to leave the space together. */
    AMC_ARRAY(cpConstraint *) constraint_batch;

    /* So many shapes have been added since Chipmunk's trees were balanced, and in this cycle. */
    size_t shapes_unbalanced, shapes_this_cycle;
    /* This many islands slept at the end of the last cycle. */
    size_t sleeping_islands;
    /* No awake body was faster at the end of the last cycle, in units a second. */
    double top_speed;
} amc_physics_world;

static inline amc_physics_world *amc_physics_world_behind(const amc_simulation *simulation) {
    return ((const amc_physics_handoff *)simulation)->sim;
}

static inline amc_physics_world *amc_physics_world_of(const amc_tick *tick) {
    return amc_physics_world_behind(amc_tick_simulation(tick));
}

/* The main thread calls these two, before the first cycle and after the last. `sim` must start
 * zeroed. The first returns false when out of memory, and the second frees whatever it made. */
bool amc_physics_world_init(amc_physics_world *sim, amc_heap *heap, amc_physics_handoff *handoff);
void amc_physics_world_free(amc_physics_world *sim);

/* Takes over an empty space. The main thread calls this for the first one. */
void amc_physics_world_use_space(amc_physics_world *sim, amc_new_space made);

/* Fails the whole run, since a tick has no caller to refuse. Returns false. */
bool amc_tick_out_of_memory(void);

/* Queues an event whose payload is one pointer, to a shared body or a shared joint. */
void amc_send_event(amc_physics_world *sim, amc_queue_call *call, void *shared);

#endif
