/* What the benchmarks of the whole runtime share. */
#ifndef AMC_BENCH_RUNTIME_H
#define AMC_BENCH_RUNTIME_H

#include "measure.h"
#include "scenes/scene_space.h"
#include "trial/trial.h"

/* Describes a headless trial of `pile` with 500 bodies, on the real clock. It runs for `seconds`
 * after its warm-up. */
amc_trial bench_small_pile(double seconds);

/* Runs a trial. Returns false if it failed, or if a signal cut it short. */
bool bench_trial(const amc_trial *trial, amc_outcome *outcome);

/* Summarises one measure in the caller's unit: `per_second` is 1e3 for milliseconds, and so on. */
bench_summary bench_summary_of(const amc_outcome *outcome, amc_measure measure, double per_second);

/* Opens a headless Application, in lockstep on one thread, whose frames the caller runs. It holds
 * the scene. Call amc_close in any case. */
bool bench_open_scene(amc_scene *scene, amc_stepper_mode stepper);

/* Runs one cpSpaceStep, and returns the CPU time that it took, in milliseconds. */
double bench_stock_step_ms(const amc_scene_space *bare);

#endif
