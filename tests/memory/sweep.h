/* Runs a program once for each allocation that amc makes in it, and fails that allocation. */
#ifndef AMC_TESTS_MEMORY_SWEEP_H
#define AMC_TESTS_MEMORY_SWEEP_H

#include "support/fixture.h"

/* The program must carry on past a call that fails, so that what follows a failure is tried too.
 * Every run must end with nothing leaked and a cleanup for each initialize, and must either name
 * memory in its first error or warning, or give the same result as if nothing had failed.
 *
 * The sweep is made twice. The second time, every later allocation fails as well. */
void sweep_allocations(amc_app_desc desc);

/* Records a run of the program, and then sweeps its replay. */
void sweep_replay(amc_app_desc desc);

/* Use these as the `initialize` and `cleanup` hooks of the program's Controls. */
void sweep_count_initialize(amc_control self);
void sweep_count_cleanup(amc_control self);

#endif
