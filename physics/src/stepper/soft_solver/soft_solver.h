/* The solver of the sub-steps.
 *
 * It has the rows of solver/solver.h, but where that iterates many times over one long step, this
 * takes several short ones with the same contacts. A *sub-step* of length h is:
 *
 *     bounce       elastic contacts that close in it (kernel_bounce.h)
 *     accelerate   every body
 *     warm start   every row, with the last sub-step's impulse
 *     solve        every row once, with a bias that undoes its error of position
 *     move         every body
 *     relax        every row once, without the bias
 *
 * A short step gains more than an iteration does, since the error that gravity makes goes with h².
 * Relaxing takes back the velocity that the bias gave, so undoing an error adds no energy.
 *
 * Each row is a *soft constraint*: it acts as a stiff, damped spring that is integrated implicitly.
 * With the spring's angular frequency ω and damping ratio ζ, that only changes two numbers:
 *
 *     bias_rate  = ω / (2 ζ + h ω)                         target  = -bias_rate × error
 *     mass_scale = a / (1 + a),  a = h ω (2 ζ + h ω)       impulse = mass_scale × the rigid one
 *
 * The frequencies are in proportion to 1 / h, so more sub-steps make everything stiffer.
 *
 * The method is that of Macklin and others, "Small Steps in Physics Simulation" (2019), with the
 * soft constraints and relaxation of Catto, "Solver2D" (2024). All that the solver holds is
 * scratch. */
#ifndef AMC_STEPPER_SOFT_SOLVER_SOFT_SOLVER_H
#define AMC_STEPPER_SOFT_SOLVER_SOFT_SOLVER_H

#include "stepper/collision/collision.h"
#include "stepper/soft_solver/flight.h"
#include "stepper/soft_solver/joints.h"

typedef struct amc_soft_solver {
    const amc_soft_kernel *kernel;
    amc_body_table table;
    AMC_ARRAY(amc_body_forces) forces;
    /* These bodies began the step with a force or a velocity function of their own. */
    amc_pushed_bodies pushed;
    amc_colouring contacts;
    /* These plans hold a *landing*, which is a predicted contact with an immovable body. */
    AMC_ARRAY(uint32_t) landings;
    amc_soft_joints joints;
    /* Each has room for one more batch than it holds, so that they can start at a cache line. */
    AMC_ARRAY(amc_soft_contact_batch) contact_storage;
    AMC_ARRAY(amc_soft_joint_batch) joint_storage;
    /* Some contact of the last solve is elastic, and some may have a post-solve handler. */
    bool has_elastic, has_post_solve;
} amc_soft_solver;

/* This is what the solver keeps from step to step. It is zero after another method's step. */
typedef struct amc_last_solve {
    /* The last sub-step lasted this many seconds. */
    double h;
    /* A body diverged, so the impulses are nothing to start from. */
    bool has_diverged;
    /* Some joint had a kinematic body. */
    bool has_kinematic_end;
} amc_last_solve;

/* Solves the collision's contacts and the joints of its space, which is locked. Returns false when
 * out of memory, with no body changed. */
bool amc_soft_solver_run(amc_soft_solver *solver, const amc_collision *collision,
                         const amc_schedule *steps, amc_last_solve *last);

void amc_soft_solver_free(amc_soft_solver *solver);

#endif
