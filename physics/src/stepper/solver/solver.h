/* The solver applies forces, solves contacts and joints, and calls post-solve handlers.
 *
 * It uses sequential impulses, as Chipmunk does. Every contact and joint is made of *rows*. A row
 * wants the relative velocity of bodies a and b along an axis n to reach a target. With their
 * velocities v, spins w, masses m and moments I, and the levers l = r × n of their arms r:
 *
 *     u = (vb - va) · n + wb lb - wa la            the relative velocity
 *     k = 1/ma + 1/mb + la² / Ia + lb² / Ib        the inverse of the effective mass
 *
 * Each iteration visits every row. It changes the row's accumulated impulse P, within the row's
 * bounds, and applies the change d to both bodies:
 *
 *     d   = clamp(P + (target - u) / k, min, max) - P
 *     va -= d n / ma      wa -= d la / Ia
 *     vb += d n / mb      wb += d lb / Ib
 *
 * *Warm starting* begins a step by applying the last step's P, times dt over the previous dt. A
 * resting pile is then nearly solved before the first iteration.
 *
 * kernel_contacts.h and kernel_joints.h give the targets and bounds. The kernel takes what can be
 * batched, and the rest is solved one at a time, between its iterations. All that the solver holds
 * is scratch, since the impulses go back into the contact points and the joints. */
#ifndef AMC_STEPPER_SOLVER_SOLVER_H
#define AMC_STEPPER_SOLVER_SOLVER_H

#include "stepper/solver/contact_batches.h"
#include "stepper/solver/joint_batches.h"

typedef struct amc_solver {
    const amc_kernel *kernel;
    amc_body_table table;
    amc_contact_batches contacts;
    amc_joint_batches joints;
    /* Some arbiter of the last solve may have a post-solve handler. */
    bool has_post_solve;
} amc_solver;

/* Solves the space, which is locked and has at most `max_shapes` shapes. Returns false if for lack
 * of memory it solved one at a time what it would have batched, which gives other results. */
bool amc_solver_run(amc_solver *solver, cpSpace *space, size_t max_shapes, double previous_dt);

/* Calls the post-solve handlers of the joints, and then of the contacts, where some may have one.
 */
void amc_call_post_solve(cpSpace *space, bool of_joints, bool of_contacts);

void amc_solver_free(amc_solver *solver);

#endif
