/* Calling the contact hooks of both bodies' Controls, each with its own shape first in the arbiter.
 * Physics thread. */
#ifndef AMC_TICK_CONTACT_HOOKS_H
#define AMC_TICK_CONTACT_HOOKS_H

#include "physics.h"

/* Whether a `pre_solve` hook has a say in the contacts of this shape. */
bool amc_has_pre_solve(const amc_engine *engine, const cpShape *shape);

/* False if any rejects the contact. */
bool amc_run_pre_solve_hooks(amc_engine *engine, cpArbiter *arbiter);
void amc_run_post_solve_hooks(const amc_engine *engine, cpArbiter *arbiter);
void amc_run_separate_hooks(const amc_engine *engine, amc_parting *parting);

#endif
