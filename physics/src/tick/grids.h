/* Grids in the space.
 *
 * A chunk's pieces get their shapes when an awake body first comes near it, and keep them. So a
 * large map costs the broad phase only as much as has been visited. Queries do not need the shapes,
 * and so add none. */
#ifndef AMC_TICK_GRIDS_H
#define AMC_TICK_GRIDS_H

#include "grid/grid.h"
#include "tick/physics_world.h"

static inline amc_grid *amc_grid_at_link(amc_link *link) {
    return AMC_MEMBER(link, amc_grid, link);
}

static inline amc_basis amc_grid_basis(const amc_grid *grid) {
    const cpBody *body = grid->body->cp;
    return (amc_basis){amc_from_cpv(cpBodyGetPosition(body)),
                       amc_from_cpv(cpBodyGetRotation(body))};
}

/* Replaces the shapes that changed cells have outdated, and adds those that awake bodies may meet
 * in the coming step. Call it before amc_remove_replaced_shapes. */
void amc_grids_begin_step(amc_physics_world *sim);

/* Adds the shapes of every grid within a box of the world. Call it after amc_grids_begin_step,
 * while the space is unlocked. */
void amc_grids_enter_space(amc_physics_world *sim, amc_bounds box);

/* Frees the replaced pieces, once their contacts have ended. Call it before
 * amc_free_replaced_shapes. */
void amc_grids_end_step(amc_physics_world *sim);

/* Does for a grid what amc_shared_body_set_listened_to does for other bodies. */
void amc_grid_set_listened_to(amc_grid *grid, bool listened_to);

#endif
