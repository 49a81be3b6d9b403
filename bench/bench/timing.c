/* What the timing costs. The always-on part cannot be turned off, so this takes a bound: everything
 * that a frame and a tick do in an empty world, just after a real step has emptied the caches. A
 * report adds the attribution, which is measured both there and where names change most often. */
#include "benchmarks.h"
#include "runtime.h"

#include <amc/physics.h>
#include <amc/stepper.h>

#include <stdio.h>

enum { WARM_UP = 200, SAMPLES = 200 };

enum { CONTROLS = 10000 };

static void refresh(amc_tick *tick) {
    (void)tick;
}

static void add_controls(void *count) {
    amc_physics_add(NULL);
    amc_manager crowd = amc_manager_add(NULL);
    for (int i = 0; i < *(int *)count; i++) {
        amc_control_add(amc_controlee_add(crowd, NULL),
                        &(amc_control_desc){i % 2 ? "odd" : "even", .refresh = refresh});
    }
}

static bool open_world(int controls, bool has_report) {
    amc_settings settings = {
        .headless = true, .single_thread = true, .report = has_report ? "/dev/null" : NULL};
    return amc_open(
        &(amc_app_desc){.initialize = add_controls, .user = &controls, .settings = settings});
}

static bool time_names(void) {
    bench_summary refreshes[2];
    for (int has_report = 0; has_report < 2; has_report++) {
        bool ran = open_world(CONTROLS, has_report);
        for (size_t i = 0; ran && i < WARM_UP + SAMPLES; i++) ran = amc_frame();
        amc_timing phase = ran ? amc_profile_measure(AMC_MEASURE_REFRESH) : (amc_timing){0};
        if (amc_close() != 0 || !ran) return false;
        double scale = 1e9 / CONTROLS;
        refreshes[has_report] =
            (bench_summary){phase.mean * scale, phase.p50 * scale, phase.p99 * scale};
    }
    bench_table("An empty refresh, among 10,000 whose names alternate", "ns");
    bench_row("", "always on", refreshes[0], refreshes[0]);
    bench_row("", "with a report", refreshes[1], refreshes[0]);
    return true;
}

static bool compare(amc_stepper *stepper, bool has_report) {
    double step_us[WARM_UP + SAMPLES], both_us[WARM_UP + SAMPLES];
    bool ran = open_world(0, has_report);
    for (size_t i = 0; ran && i < WARM_UP + SAMPLES; i++) {
        if (i == WARM_UP) amc_profile_reset();
        double start = bench_cpu_time();
        amc_stepper_step(stepper, 1.0 / AMC_SCENE_HZ);
        step_us[i] = (bench_cpu_time() - start) * 1e6;
        start = bench_wall_time();
        ran = amc_frame();
        both_us[i] = (bench_wall_time() - start) * 1e6;
    }
    /* On one thread, the wait for ticks is the tick seen from outside, with all of its
     * bookkeeping. */
    amc_timing wait = ran ? amc_profile_measure(AMC_MEASURE_TICK_WAIT) : (amc_timing){0};
    if (amc_close() != 0 || !ran) return false;

    bench_summary step = bench_summarize(step_us + WARM_UP, SAMPLES);
    bench_summary tick = {wait.mean * 1e6, wait.p50 * 1e6, wait.p99 * 1e6};
    bench_summary both = bench_summarize(both_us + WARM_UP, SAMPLES);
    bench_table(has_report ? "The timing with a report, at most" : "The always-on timing, at most",
                "us");
    bench_row("pile, 5,000 bodies", "tuned step", step, step);
    bench_row("no bodies", "whole tick", tick, step);
    bench_row("", "tick and frame", both, step);
    printf("a tick's timing is under %.2f%% of the step; with the frame's, under %.2f%%\n",
           100 * tick.p50 / step.p50, 100 * both.p50 / step.p50);
    return true;
}

bool bench_timing(void) {
    amc_scene scene;
    amc_scene_space bare = {0};
    amc_stepper *stepper = NULL;
    if (amc_scene_init(&scene, AMC_SCENE_PILE, amc_scene_usual_size(AMC_SCENE_PILE)) &&
        amc_scene_space_init(&bare, &scene)) {
        stepper = amc_stepper_new(bare.space);
    }
    bool ran = stepper && compare(stepper, false) && compare(stepper, true) && time_names();
    amc_stepper_free(stepper);
    amc_scene_space_destroy(&bare);
    amc_scene_destroy(&scene);
    return ran;
}
