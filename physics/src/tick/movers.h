/* Moving the movers around each step.
 *
 * To Chipmunk a mover is a kinematic body. Before the step, its move is worked out against where
 * the other bodies are going to be, and it is placed so that the step takes it to the end of that
 * move. So sensors and contacts find it there in the same tick.
 *
 * Where dynamic bodies go is known only after the step. So a mover that is near one makes its move
 * again then, from the same start, and that result stands.
 *
 * A kinematic body has infinite mass, with which it would crush a crate and hold down a raft. So
 * the step is never shown a mover's velocity towards a dynamic body, and does not solve the
 * contacts under its feet. The mover gives those bodies a limited force, and its weight, instead.
 *
 * Between steps, the cpBody's velocity is the mover's own, so that every getter and setter works.
 */
#ifndef AMC_TICK_MOVERS_H
#define AMC_TICK_MOVERS_H

#include "body/shared_mover.h"
#include "tick/physics_world.h"

/* Starts or stops moving a body as a mover. It does nothing if `mover` is null. */
void amc_mover_set_listed(amc_physics_world *sim, amc_shared_mover *mover, bool listed);

void amc_movers_begin_step(amc_physics_world *sim);
void amc_movers_end_step(amc_physics_world *sim);

/* Returns whether a contact is between a mover and a dynamic body that it could stand on. */
bool amc_is_under_a_mover(const amc_physics_world *sim, const cpArbiter *arbiter);

#endif
