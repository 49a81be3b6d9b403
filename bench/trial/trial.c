#include "trial.h"

#include "platform/clocks.h"
#include "scenes/scene_world.h"

#include <amc/core.h>

typedef struct run {
    const amc_trial *trial;
    amc_scene scene;
    /* These are as they were at the first frame, and then at the end of the warm-up. */
    double started_at, cpu_before;
    uint64_t dropped_before;
} run;

static void burn(double ms) {
    double until = amc_thread_cpu_seconds() + ms / 1000;
    while (amc_thread_cpu_seconds() < until) continue;
}

static void load_tick(amc_tick *tick) {
    burn(*(const double *)amc_tick_local(tick));
}

static void load_frame(void *user, double dt) {
    (void)dt;
    burn(((const run *)user)->trial->load.frame_ms);
}

static void initialize(void *user) {
    run *self = user;
    const amc_trial *trial = self->trial;
    if (!amc_scene_init(&self->scene, trial->scene, trial->bodies)) {
        amc_fail("out of memory for a scene of %zu bodies", trial->bodies);
        return;
    }
    if (!amc_scene_world_add(&self->scene).id) return;
    if (trial->load.tick_ms > 0) {
        amc_manager_add(&(amc_manager_desc){
            .id = "load", .refresh = load_tick, .local = AMC_COPY(double, trial->load.tick_ms)});
    }
    if (trial->dress) trial->dress(&self->scene);
}

static void start_counting(run *self) {
    amc_profile_reset();
    self->started_at = amc_wall_seconds();
    self->cpu_before = amc_process_cpu_seconds();
    self->dropped_before = amc_app_status().dropped_ticks;
}

static bool warm_up_is_over(const run *self) {
    amc_status status = amc_app_status();
    bool is_real = amc_app_settings().clock == AMC_CLOCK_REAL;
    double seconds = is_real ? amc_wall_seconds() - self->started_at : status.seconds;
    return status.ticks && seconds >= self->trial->warm_up;
}

static void run_frames(run *self, amc_outcome *outcome) {
    start_counting(self);
    for (bool warm = false; amc_frame();) {
        if (warm || !warm_up_is_over(self)) continue;
        warm = true;
        start_counting(self);
    }
    amc_status status = amc_app_status();
    *outcome = (amc_outcome){status.interrupted, amc_wall_seconds() - self->started_at,
                             amc_process_cpu_seconds() - self->cpu_before,
                             status.dropped_ticks - self->dropped_before};
    for (amc_measure measure = 0; measure <= AMC_MEASURE_INPUT_DELAY; measure++)
        outcome->measures[measure] = amc_profile_measure(measure);
}

bool amc_trial_run(const amc_trial *trial, amc_outcome *outcome) {
    run self = {trial};
    amc_app_desc app = trial->app;
    app.initialize = initialize;
    app.update = trial->load.frame_ms > 0 ? load_frame : NULL;
    app.user = &self;

    *outcome = (amc_outcome){0};
    if (amc_open(&app)) run_frames(&self, outcome);
    bool succeeded = amc_close() == 0;
    amc_scene_destroy(&self.scene);
    return succeeded;
}
