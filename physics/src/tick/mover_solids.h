/* The bodies around a mover: finding them for its move, and pushing the dynamic ones. */
#ifndef AMC_TICK_MOVER_SOLIDS_H
#define AMC_TICK_MOVER_SOLIDS_H

#include "body/shared_mover.h"
#include "mover/move.h"
#include "tick/physics_world.h"

/* This is the `context` of a move's obstacles. */
typedef struct amc_solid_source {
    amc_physics_world *sim;
    /* The step is still to come, so where each body will be has to be foreseen. */
    bool before_step;
    /* The movers that ride on this one are no obstacles, since they move after it and follow it. */
    bool skips_riders;
} amc_solid_source;

/* Fills in all of a solid but its collider. Returns false if the body has diverged. */
bool amc_solid_of(const amc_solid_source *source, const amc_shared_body *body, amc_solid *solid);

/* This is the `gather` of a move's obstacles. */
void amc_gather_solids(amc_obstacles *obstacles, amc_bounds box);

/* Returns the dynamic body on a mover's head, if there is one that it is strong enough to lift. The
 * move's obstacles must have begun. */
const amc_shared_body *amc_load_of(const amc_physics_world *sim, const amc_shared_mover *mover,
                                   const amc_move *move);

/* Gives the dynamic bodies that a move ends against their forces for the coming step. Returns the
 * velocity that the step is to see the mover have. */
amc_vec2 amc_push_solids(amc_shared_mover *mover, const amc_move *move);

#endif
