#include "runtime.h"

#include "scenes/scene_world.h"

#include <amc/physics.h>

amc_trial bench_small_pile(double seconds) {
    const double warm_up = 0.5;
    return (amc_trial){
        .scene = AMC_SCENE_PILE,
        .bodies = 500,
        .warm_up = warm_up,
        .app.settings = {.headless = true, .clock = AMC_CLOCK_REAL, .seconds = warm_up + seconds},
    };
}

bool bench_trial(const amc_trial *trial, amc_outcome *outcome) {
    return amc_trial_run(trial, outcome) && !outcome->interrupted;
}

bench_summary bench_summary_of(const amc_outcome *outcome, amc_measure measure, double per_second) {
    const amc_timing *timing = &outcome->measures[measure];
    return (bench_summary){timing->mean * per_second, timing->p50 * per_second,
                           timing->p99 * per_second};
}

static void add_scene(void *scene) {
    amc_scene_world_add(scene);
}

bool bench_open_scene(amc_scene *scene, amc_stepper_mode stepper) {
    return amc_open(
        &(amc_app_desc){.initialize = add_scene,
                        .user = scene,
                        .settings = {.headless = true, .single_thread = true, .stepper = stepper}});
}

double bench_stock_step_ms(const amc_scene_space *bare) {
    double start = bench_cpu_time();
    cpSpaceStep(bare->space, 1.0 / AMC_SCENE_HZ);
    return (bench_cpu_time() - start) * 1e3;
}
