/* The second half of a step: applies forces, solves contacts and joints, and calls post-solve
 * handlers. The kernel takes what can be batched, and the rest is solved one at a time. */
#ifndef AMC_STEPPER_SOLVER_SOLVER_H
#define AMC_STEPPER_SOLVER_SOLVER_H

#include "stepper/solver/contact_batches.h"
#include "stepper/solver/joint_batches.h"

typedef struct amc_solver {
    const amc_kernel *kernel;
    amc_body_table table;
    amc_contact_batches contacts;
    amc_joint_batches joints;
    bool has_post_solve; /* some arbiter of the last solve may have a post-solve handler */
} amc_solver;

/* The space is locked, and has at most `most_shapes` shapes. Out of memory, none is batched. */
bool amc_solver_run(amc_solver *solver, cpSpace *space, size_t max_shapes, double previous_dt);

/* Calls the post-solve handlers of the joints, and then of the contacts. */
void amc_solver_call_handlers(const amc_solver *solver, cpSpace *space);

void amc_solver_free(amc_solver *solver);

#endif
