/* What Managers, Controlees and Controls share, inside the world folder and for the frame. */
#ifndef AMC_WORLD_NODE_H
#define AMC_WORLD_NODE_H

#include "app/app.h"

/* A node with its data, not yet in any list. Null, with the error logged, on failure. */
void *amc_node_allocate(const char *function, amc_app *app, amc_node_type type, amc_node *owner,
                        amc_data data);

/* A pointer that amc only hands back to its owner. */
static inline void *amc_borrowed(amc_data data) {
    return (void *)(uintptr_t)data.bytes; /* NOLINT(performance-no-int-to-ptr) */
}

/* Undoes amc_node_allocate. */
void amc_node_free(amc_app *app, amc_node *node);

/* Puts it last in its owner's list, or in the world's. */
void amc_node_link(amc_app *app, amc_node *node);
amc_list *amc_node_siblings(amc_app *app, const amc_node *node);

/* Around an `initialize`, which a program that owns its loop can reach between frames: the hook
 * must not be able to start a frame or close the Application. Returns the phase to put back. */
amc_phase amc_enter_hook(amc_app *app);

/* Returns the descriptor's kind, with one more user. Null, with the error logged, on failure. */
amc_kind *amc_kind_acquire(const char *function, amc_kinds *kinds, const amc_control_desc *desc);
/* `kind` may be null. */
void amc_kind_release(amc_kinds *kinds, amc_kind *kind);

/* Every Control is passed to these once it is linked, and again at its removal. */
void amc_updaters_add(amc_control_node *control);
void amc_updaters_remove(amc_world *world, amc_control_node *control);
void amc_listeners_add(amc_control_node *control);
void amc_listeners_remove(amc_world *world, amc_control_node *control);
void amc_lookup_add(amc_world *world, const amc_control_node *control);
void amc_lookup_remove(amc_world *world, const amc_control_node *control);

/* Puts a Manager's updaters in the order of their updates. */
void amc_updaters_sort(amc_manager_node *manager);

extern const amc_class amc_machine_class;
#define AMC_MACHINE_NAME "machine"

bool amc_name_assign(amc_world *world, amc_controlee_node *controlee, const char *text);
/* At the removal. The name can still be read until it is released. */
void amc_name_withdraw(amc_controlee_node *controlee);
void amc_name_release(amc_world *world, amc_controlee_node *controlee);

/* Runs the Managers and Controls. Those that pause with the game get `game_dt`, or no update if
 * that is negative. Nodes later than `newest` wait for the next frame. */
void amc_world_update(amc_app *app, double dt, double game_dt, uint64_t newest);

/* Cleans up and frees the removed nodes that nothing is waiting for. */
void amc_world_sweep(amc_app *app);

#endif
