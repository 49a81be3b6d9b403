/* What Chipmunk works out with libm, or with whatever instructions its compiler chose, worked out
 * so that the bits are the same on every platform. */
#ifndef AMC_STEPPER_CHIPMUNK_PORTABLE_H
#define AMC_STEPPER_CHIPMUNK_PORTABLE_H

#include <chipmunk/chipmunk.h>

/* Gives a body the transform of its centre of mass and its angle. */
void amc_body_redo_transform(cpBody *body);

/* Does what cpBodySetPosition does, but wakes nothing. */
void amc_body_redo_position(cpBody *body, cpVect origin);

/* Gives a shape its normals, its body its transform, and the shape its place in the world. */
void amc_shape_redo_geometry(cpShape *shape);

/* Each of these does what Chipmunk's function of the like name does. */
cpVect amc_body_local_to_world(const cpBody *body, cpVect point);
void amc_body_apply_impulse_at_world_point(cpBody *body, cpVect impulse, cpVect point);
void amc_body_apply_force_at_world_point(cpBody *body, cpVect force, cpVect point);
cpVect amc_arbiter_total_impulse(const cpArbiter *arbiter);
double amc_constraint_impulse(cpConstraint *constraint);

#endif
