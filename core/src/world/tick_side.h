/* These functions take a Control's tick side through its life. <amc/internal/tick.h> says what a
 * tick side is. */
#ifndef AMC_WORLD_TICK_SIDE_H
#define AMC_WORLD_TICK_SIDE_H

#include "world/tick.h"
#include "world/world.h"

/* These are for the main thread. */

bool amc_tick_side_is_needed(const amc_control_desc *desc);

/* Makes a node's tick side from the blocks of `desc`, and queues the command that attaches it. */
bool amc_tick_side_create(const char *function, amc_world *world, amc_node *node,
                          const amc_kind *kind, const amc_control_desc *desc);

/* Frees a tick side that has been detached, or was never attached. */
void amc_tick_side_free(amc_control_tick_side *tick_side);

/* Forgets an `input` that is waiting to be sent. */
void amc_tick_side_drop_input(amc_world *world, amc_control_tick_side *tick_side);

/* Queues the `input` blocks that have changed. Returns false when out of memory. */
bool amc_tick_sides_send_inputs(amc_world *world);

/* Copies the `state` blocks out of a publication that the main thread holds. */
void amc_tick_sides_read_states(const amc_publication *publication);

/* These are for the physics thread. */

static inline bool amc_tick_side_is_attached(const amc_control_tick_side *tick_side) {
    return tick_side->attached.previous != NULL;
}

void amc_tick_side_detach(amc_tick *tick, void *tick_object);
void amc_tick_sides_detach_all(amc_tick *tick);

/* Runs every `refresh`, in the order added, and times them. */
void amc_tick_sides_refresh(amc_tick *tick);

void amc_tick_sides_write_states(amc_tick *tick, amc_publication *publication);

#endif
