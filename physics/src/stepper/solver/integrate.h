/* Moves bodies and applies their forces, by Chipmunk's semi-implicit Euler method:
 *
 *     position += (velocity + bias velocity) dt
 *     velocity  = velocity damping^dt + (gravity + force / mass) dt
 *
 * Chipmunk's default functions are done in line, and a body's own are called. A velocity that has
 * blown up is first brought back within range, where Chipmunk would abort. */
#ifndef AMC_STEPPER_SOLVER_INTEGRATE_H
#define AMC_STEPPER_SOLVER_INTEGRATE_H

#include <chipmunk/chipmunk.h>

void amc_integrate_positions(cpSpace *space, double dt);
void amc_integrate_velocities(cpSpace *space, double dt);

/* Applies one body's forces. `damping` is the part of a velocity that is left after `dt`. */
void amc_integrate_velocity(cpBody *body, cpVect gravity, double damping, double dt);

/* Does what cpBodyUpdateVelocity does, with the same bits on every platform. */
void amc_accelerate(cpBody *body, cpVect gravity, double damping, double dt);

#endif
