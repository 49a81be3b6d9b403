#include "trial.h"

#include "platform/clocks.h"
#include "platform/terminal.h"
#include "scenes/scene_world.h"

#include <amc/core.h>

#include <stdio.h>

static const amc_measure TRACKED[AMC_TRACKS] = {AMC_MEASURE_TICK, AMC_MEASURE_TICK_LATE,
                                                AMC_MEASURE_FRAME};

typedef struct run {
    const amc_trial *trial;
    amc_outcome *outcome;
    amc_scene scene;
    bool warm;
    /* The first frame began at `started_at` on the wall clock. The two fields named "before" hold
     * the CPU time and the dropped ticks at the end of the warm-up. */
    double started_at, cpu_before;
    uint64_t dropped_before;
    /* This is negative while no progress is on the screen. */
    int percent_shown;
} run;

double amc_curve_nines(size_t point) {
    return 3.0 * (double)point / (AMC_CURVE_POINTS - 1);
}

static void initialize(void *user) {
    run *self = user;
    const amc_trial *trial = self->trial;
    if (!amc_scene_init(&self->scene, trial->scene, trial->bodies)) {
        amc_fail("out of memory for a scene of %zu bodies", trial->bodies);
    } else if (amc_scene_world_add(&self->scene).id) {
        amc_load_add(&trial->load);
        if (trial->dress) trial->dress(&self->scene);
    }
}

static void cleanup(void *user) {
    run *self = user;
    amc_outcome *outcome = self->outcome;
    amc_status status = amc_app_status();
    outcome->interrupted = status.interrupted;
    outcome->dropped_ticks = status.dropped_ticks - self->dropped_before;
    for (amc_measure measure = 0; (int)measure < AMC_OUTCOME_MEASURES; measure++)
        outcome->measures[measure] = amc_profile_measure(measure);
    for (size_t track = 0; track < AMC_TRACKS; track++) {
        for (size_t i = 0; i < AMC_CURVE_POINTS; i++) {
            outcome->curves[track][i] =
                amc_profile_percentile(TRACKED[track], 1 - pow(10, -amc_curve_nines(i)));
        }
    }
}

static double fraction_done(const amc_settings *settings, uint64_t frames, double seconds) {
    return fmax(settings->frames ? (double)frames / (double)settings->frames : 0,
                settings->seconds > 0 ? seconds / settings->seconds : 0);
}

static void show_progress(run *self, double fraction) {
    int percent = (int)(100 * fmin(fraction, 1));
    if (percent == self->percent_shown) return;
    self->percent_shown = percent;
    fprintf(stderr, "\r\033[K%s: %d%%", self->trial->label, percent);
}

static bool warm_up_is_over(const run *self, double seconds, double fraction) {
    double warm_up = self->trial->warm_up;
    if (warm_up >= 0) return seconds >= warm_up && fraction < 1;
    /* If the first tick took half the run, a warm-up would leave nothing to judge. */
    return (seconds >= 1 || fraction >= 0.1) && fraction < 0.5;
}

static void end_warm_up(run *self, double elapsed) {
    amc_profile_reset();
    self->warm = true;
    self->outcome->warm_up = elapsed;
    self->cpu_before = amc_process_cpu_seconds();
    self->dropped_before = amc_app_status().dropped_ticks;
}

/* This runs between frames, so that none of it is timed. */
static void observe(run *self, bool on_terminal) {
    const amc_settings *settings = &self->outcome->settings;
    amc_status status = amc_app_status();
    double elapsed = amc_wall_seconds() - self->started_at;
    double seconds = settings->clock == AMC_CLOCK_REAL ? elapsed : status.seconds;
    double fraction = fraction_done(settings, status.frames, seconds);

    for (size_t track = 0; track < AMC_TRACKS; track++)
        amc_history_follow(&self->outcome->histories[track], TRACKED[track], elapsed);
    if (!self->warm && status.ticks && warm_up_is_over(self, seconds, fraction))
        end_warm_up(self, elapsed);
    if (self->trial->until_a_drop && self->warm && status.dropped_ticks > self->dropped_before)
        amc_stop();
    if (on_terminal) show_progress(self, fraction);
}

static void run_frames(run *self) {
    amc_outcome *outcome = self->outcome;
    bool on_terminal = self->trial->label && bench_stderr_is_terminal();
    outcome->settings = amc_app_settings();
    self->started_at = amc_wall_seconds();
    self->cpu_before = amc_process_cpu_seconds();
    while (amc_frame()) observe(self, on_terminal);

    outcome->seconds = amc_wall_seconds() - self->started_at - outcome->warm_up;
    outcome->cpu_seconds = amc_process_cpu_seconds() - self->cpu_before;
    if (self->percent_shown >= 0) fputs("\r\033[K", stderr);
}

bool amc_trial_run(const amc_trial *trial, amc_outcome *outcome) {
    run self = {trial, outcome, .warm = trial->warm_up == 0, .percent_shown = -1};
    amc_app_desc app = trial->app;
    app.initialize = initialize;
    app.cleanup = cleanup;
    app.user = &self;

    *outcome = (amc_outcome){trial->scene, trial->bodies};
    if (amc_open(&app)) run_frames(&self);
    bool succeeded = amc_close() == 0;
    amc_scene_destroy(&self.scene);
    return succeeded;
}
