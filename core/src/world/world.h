/* The world is all of an Application's Managers, Controlees and Controls. This header has what core
 * adds to <amc/internal/node.h>. All of it belongs to the main thread. */
#ifndef AMC_WORLD_WORLD_H
#define AMC_WORLD_WORLD_H

#include "context/context.h"
#include "handoff/handoff.h"
#include "profile/timeline.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>
#include <amc/internal/node.h>
#include <amc/internal/pool.h>

/* No Manager id or Control name may be longer. */
enum { AMC_MAX_NAME_BYTES = 255 };

typedef struct amc_kinds {
    amc_table table;
    /* These kinds have no users. The one that has had none for longest is first. */
    amc_list unused;
    size_t unused_count;
} amc_kinds;

struct amc_world {
    amc_context *context;
    amc_heap *heap;
    amc_handoff *handoff;
    /* The world never looks inside the Application. It only hands it to the classes' hooks. */
    amc_app *app;

    amc_pool pools[AMC_NODE_TYPES];
    amc_list managers;
    amc_table manager_ids, names, control_index;
    amc_kinds kinds;
    uint64_t last_serial, last_generated_id, controlees_added;
    /* Generated ids leave out so many serials, which are those of the episodes before this one. */
    uint64_t serials_before;
    /* A walk over updaters or listeners goes on from here after the running hook, which may remove
     * its own Control or any other. */
    amc_link *next_updater, *next_listener;
    uint64_t contacts_begun;
    /* The Managers were last given their dt in the frame of this number. */
    uint64_t updated_frame;
    /* These are the tick sides whose `input` block waits to be sent. */
    amc_list changed_inputs;
    /* These nodes are removed and not yet cleaned up. They are in the order removed, in which an
     * owner follows the nodes that it owns. */
    amc_node *first_removed, *last_removed;
    /* With assertions on, this counts the nodes freed since the world was last validated. */
    size_t freed_since_validation;
};

/* The frame calls the functions of this section. */

void amc_world_init(amc_world *world, amc_context *context, amc_handoff *handoff, amc_app *app);
void amc_world_free(amc_world *world);

/* Plays the tweens, runs the Managers and Controls, and times them. Those that pause with the game
 * get `game_dt`, or no update if that is negative. Nodes whose serial is above `newest` wait for
 * the next frame. */
void amc_world_update(amc_world *world, double dt, double game_dt, uint64_t newest);

/* Runs the late updates by the same rules. It must follow amc_world_update, whose timing it ends.
 */
void amc_world_late_update(amc_world *world, double dt, double game_dt, uint64_t newest);

/* Cleans up and frees the removed nodes that nothing is waiting for. A node that has a tick object
 * waits until the ticks have applied the commit that detaches it, unless `ticks_ended` is set. */
void amc_world_sweep(amc_world *world, bool ticks_ended);

/* Adds every Controlee's position and angle to a hash. A recording covers only those of bodies. */
uint64_t amc_world_hash_transforms(const amc_world *world, uint64_t hash);

/* Returns whether this thread is in a hook of a state machine, which a snapshot must not catch half
 * way through a change. */
bool amc_machine_hook_is_running(void);

/* Checks every list and count, for tests and assertions. It must not be called from the middle of
 * an addition, a removal or a sweep. */
bool amc_world_is_valid(const amc_world *world);

/* The files of this folder share the rest. */

/* Returns the calling thread's world, or logs why the access is not allowed and returns null. */
amc_world *amc_world_get(const char *function, amc_access access);

/* Returns the calling thread's world unchecked, for a call whose access has just been allowed. */
static inline amc_world *amc_current_world(void) {
    return amc_current_context()->world;
}

/* Returns a node with its data, not yet in any list; or logs an error and returns null. */
void *amc_node_allocate(const char *function, amc_world *world, amc_node_type type, amc_node *owner,
                        amc_data data);

/* Undoes amc_node_allocate. */
void amc_node_free(amc_world *world, amc_node *node);

/* Puts a node last in its owner's list, or in the world's. */
void amc_node_link(amc_world *world, amc_node *node);
amc_list *amc_node_siblings(amc_world *world, const amc_node *node);

/* Returns the descriptor's kind, with one more user; or logs an error and returns null. */
amc_kind *amc_kind_acquire(const char *function, amc_world *world, const amc_control_desc *desc);

/* Takes one user from a kind, which may be null. */
void amc_kind_release(amc_world *world, amc_kind *kind);

/* Every Control is passed to each `add` once it is linked, and to each `remove` at its removal. */
void amc_updaters_add(amc_control_node *control);
void amc_updaters_remove(amc_world *world, amc_control_node *control);
void amc_listeners_add(amc_control_node *control);
void amc_listeners_remove(amc_world *world, amc_control_node *control);
void amc_lookup_add(amc_world *world, const amc_control_node *control);
void amc_lookup_remove(amc_world *world, const amc_control_node *control);

/* Puts a Manager's updaters in the order of their updates. */
void amc_updaters_sort(amc_manager_node *manager);
bool amc_updaters_are_sorted(const amc_manager_node *manager);

/* Returns the owner's first live Control of a class or, if `class` is null, its first that has no
 * class and has that name; or null. The time does not grow with the number of Controls. */
amc_control_node *amc_control_first(amc_world *world, amc_controlee_node *owner,
                                    const amc_class *class, const char *name);

extern const amc_class amc_machine_class;
#define AMC_MACHINE_NAME "machine"

/* Names a Controlee, unless `text` is null or empty. Returns false when out of memory. */
bool amc_name_assign(amc_world *world, amc_controlee_node *controlee, const char *text);

/* The first stops a removed Controlee from being found by its name. The name can still be read
 * until the second frees it. */
void amc_name_unlist(amc_controlee_node *controlee);
void amc_name_release(amc_world *world, amc_controlee_node *controlee);

#endif
