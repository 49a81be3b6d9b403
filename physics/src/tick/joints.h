/* Joints, as Chipmunk's constraints. */
#ifndef AMC_TICK_JOINTS_H
#define AMC_TICK_JOINTS_H

#include "tick/physics_world.h"

/* Returns whether a constraint has a body that it can move. Chipmunk aborts on one that has not. */
bool amc_constraint_is_solvable(const cpConstraint *constraint);

/* Returns null unless the handle is of a joint that is in the space. */
amc_shared_joint *amc_find_joint(const amc_physics_world *sim, amc_joint joint);

/* Call this as a joint is detached, after which no handle finds it. */
void amc_forget_joint(amc_physics_world *sim, const amc_shared_joint *joint);

/* Returns the size of a joint's force or torque in the last step, which was `dt` seconds long. */
double amc_joint_force(const amc_shared_joint *joint, double dt);

#endif
