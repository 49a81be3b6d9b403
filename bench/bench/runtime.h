/* What the benchmarks of the whole runtime share. */
#ifndef AMC_BENCH_RUNTIME_H
#define AMC_BENCH_RUNTIME_H

#include "measure.h"
#include "scenes/scene_space.h"
#include "trial/trial.h"

/* Headless, on the real clock: `pile` with 500 bodies, for so long after the warm-up. */
amc_trial bench_small_pile(double seconds);

/* False too if a signal cut it short. */
bool bench_trial(const amc_trial *trial, amc_outcome *outcome);

/* `per_second` is 1e3 for milliseconds, and so on. */
bench_summary bench_summary_of(const amc_outcome *outcome, amc_measure measure, double per_second);

/* Opens a headless Application, in lockstep on one thread, whose frames the caller runs. It holds
 * the scene, or with none an empty space. Call amc_close in any case. */
bool bench_open_scene(amc_scene *scene, amc_stepper_mode stepper);

/* Milliseconds of CPU time for one cpSpaceStep. */
double bench_stock_step_ms(const amc_scene_space *bare);

#endif
