#include "study.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SWEEP_HALVINGS = 5 };

/* The search for the capacity ends when its two bounds are this close. */
static const double CAPACITY_TOLERANCE = 1.05;

double tick_budget(const amc_outcome *outcome) {
    return 1 / outcome->settings.hz;
}

double frame_budget(const amc_outcome *outcome) {
    if (outcome->settings.clock == AMC_CLOCK_LOCKSTEP) return tick_budget(outcome);
    return 1 / (outcome->settings.fps > 0 ? outcome->settings.fps : 60);
}

bool rate_held(const amc_outcome *outcome) {
    const amc_timing *tick = &outcome->measures[AMC_MEASURE_TICK];
    return tick->count && !outcome->dropped_ticks && tick->mean <= tick_budget(outcome);
}

bool ticks_fit(const amc_outcome *outcome) {
    return rate_held(outcome) && outcome->measures[AMC_MEASURE_TICK].p99 <= tick_budget(outcome);
}

static amc_trial without_files(amc_trial trial) {
    amc_settings *settings = &trial.app.settings;
    settings->report = settings->trace = settings->screenshot = NULL;
    return trial;
}

static bool run_into(study *self, amc_trial trial, amc_outcome *outcome) {
    char label[96];
    snprintf(label, sizeof label, "%s, %zu bodies%s", amc_scene_name(trial.scene), trial.bodies,
             trial.app.settings.single_thread ? ", one thread" : "");
    trial.label = label;
    if (!amc_trial_run(&trial, outcome)) return false;
    self->cut_short = outcome->interrupted;
    return true;
}

static bool add_trial(study *self, amc_trial trial) {
    return run_into(self, trial, &self->outcomes[self->count++]);
}

static bool compare(study *self) {
    amc_trial baseline = without_files(self->plan);
    baseline.app.settings.single_thread = true;
    return add_trial(self, self->plan) && (self->cut_short || add_trial(self, baseline));
}

/* Each size is double the one before, and the last is the plan's. */
static bool sweep(study *self) {
    for (int halvings = SWEEP_HALVINGS; halvings >= 0 && !self->cut_short; halvings--) {
        amc_trial trial = halvings ? without_files(self->plan) : self->plan;
        trial.bodies >>= halvings;
        if (!trial.bodies) continue;
        self->subject = &self->outcomes[self->count];
        if (!add_trial(self, trial)) return false;
    }
    return true;
}

/* Chooses the next size to try. Cost is close to proportional to size, so this estimates the limit
 * and aims a little past it, to land on the other side. It keeps clear of both bounds, so that they
 * always close in. */
static size_t next_size(const amc_outcome *last, size_t fits, size_t fails) {
    double cost = last->measures[AMC_MEASURE_TICK].p99;
    double factor = cost > 0 ? tick_budget(last) / cost : 0;
    factor = ticks_fit(last) ? fmin(fmax(factor * 1.03, 1.2), 16) : fmax(fmin(factor, 0.8), 0.1);
    double size = (double)last->bodies * factor;
    if (fits && fails) {
        double margin = pow((double)fails / (double)fits, 0.35);
        size = fmin(fmax(size, (double)fits * margin), (double)fails / margin);
    }
    return (size_t)fmin(fmax(size, (double)fits + 1),
                        fails ? (double)fails - 1 : AMC_SCENE_MAX_BODIES);
}

static bool is_narrow(size_t fits, size_t fails) {
    if (!fails) return fits == AMC_SCENE_MAX_BODIES;
    return fails == fits + 1 || (double)fails <= (double)fits * CAPACITY_TOLERANCE;
}

static int by_size(const void *left, const void *right) {
    size_t a = ((const amc_outcome *)left)->bodies, b = ((const amc_outcome *)right)->bodies;
    return (a > b) - (a < b);
}

/* The capacity is known only after the search, so writing that size's files takes one more run. */
static bool write_files_of_subject(study *self) {
    static amc_outcome unused;
    amc_trial trial = self->plan;
    trial.bodies = self->subject->bodies;
    const amc_settings *settings = &trial.app.settings;
    if (self->cut_short || !(settings->report || settings->trace || settings->screenshot))
        return true;
    return run_into(self, trial, &unused);
}

/* Another program can spoil a few ticks, and the search never goes above a size that has failed. So
 * a size that fails with a low median is given a second run. */
static bool may_be_bad_luck(const amc_outcome *outcome) {
    return !ticks_fit(outcome) &&
           outcome->measures[AMC_MEASURE_TICK].p50 < 0.75 * tick_budget(outcome);
}

static bool find_capacity(study *self) {
    amc_trial trial = without_files(self->plan);
    trial.until_a_drop = true;
    /* `fits` is the largest size known to fit, and `fails` the smallest known not to. Each is zero
     * until there is one. */
    size_t fits = 0, fails = 0;
    while (self->count < MAX_TRIALS && !is_narrow(fits, fails) && !self->cut_short) {
        if (!add_trial(self, trial)) return false;
        amc_outcome *last = &self->outcomes[self->count - 1];
        if (may_be_bad_luck(last) && !self->cut_short && !run_into(self, trial, last)) return false;
        *(ticks_fit(last) ? &fits : &fails) = last->bodies;
        trial.bodies = next_size(last, fits, fails);
    }

    qsort(self->outcomes, self->count, sizeof *self->outcomes, by_size);
    for (size_t i = 0; i < self->count; i++) {
        if (self->outcomes[i].bodies == fits) self->subject = &self->outcomes[i];
    }
    return write_files_of_subject(self);
}

bool study_run(study *self) {
    self->subject = &self->outcomes[0];
    switch (self->kind) {
    case STUDY_COMPARE:
        return compare(self);
    case STUDY_CAPACITY:
        return find_capacity(self);
    case STUDY_SWEEP:
        return sweep(self);
    default:
        return add_trial(self, self->plan);
    }
}
