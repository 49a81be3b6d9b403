/* Restates Chipmunk's joints for the sub-steps, and gives them their results.
 *
 * A joint with Chipmunk's defaults is a soft constraint, which is far stiffer than Chipmunk's. One
 * that has a greatest force, a greatest bias or an error bias of its own is taken to *drive* its
 * bodies, as a winch or a dragged anchor does. It closes its error at Chipmunk's rate, and with a
 * real velocity. */
#ifndef AMC_STEPPER_SOFT_SOLVER_JOINTS_H
#define AMC_STEPPER_SOFT_SOLVER_JOINTS_H

#include "stepper/chipmunk/joint_kinds.h"
#include "stepper/soft_solver/colouring.h"

typedef struct amc_listed_joint {
    cpConstraint *joint;
    /* This is the index of the joint's batch times AMC_LANES, plus its lane. */
    uint32_t location;
    amc_joint_kind kind;
} amc_listed_joint;

/* This is scratch. */
typedef struct amc_soft_joints {
    /* These two go by item. Item zero is no joint, and serves the kernel's unused lanes. */
    AMC_ARRAY(amc_listed_joint) listed;
    AMC_ARRAY(amc_joint_rows) rows;
    /* These items have a function or a class that is not Chipmunk's. */
    AMC_ARRAY(uint32_t) own_springs, own_classes;
    amc_colouring colouring;
    amc_joint_classes classes;
    /* Chipmunk does not export the functions that it gives a new spring. */
    cpDampedSpringForceFunc usual_force;
    cpDampedRotarySpringTorqueFunc usual_torque;
    /* Some joint has a post-solve callback, and some a kinematic body. */
    bool has_post_solve, has_kinematic_end;
} amc_soft_joints;

/* Calls the joints' pre-solve callbacks, reads the joints, and puts them into batches and their
 * bodies into the table. Returns false when out of memory. */
bool amc_soft_joints_plan(amc_soft_joints *joints, amc_body_table *table, cpSpace *space, double h,
                          amc_softness softness);

/* Fills the rows of the items from `first` up to `end`, for sub-steps of `h` seconds. */
void amc_soft_joints_read(const amc_soft_joints *joints, size_t first, size_t end, double h,
                          amc_softness softness);

/* Calls the springs' own functions, twice each, to find their force and their stiffness. */
void amc_soft_joints_ask_springs(const amc_soft_joints *joints, double h);

/* Runs one pass over the joints of unknown classes, through their own functions. */
void amc_soft_joints_run_own(const amc_soft_joints *joints, const amc_body_table *table, double h,
                             amc_soft_pass pass);

/* Gives those items their impulses. */
void amc_soft_joints_store(const amc_soft_joints *joints, const amc_soft_joint_batch *batches,
                           size_t first, size_t end);

void amc_soft_joints_free(amc_soft_joints *joints);

#endif
