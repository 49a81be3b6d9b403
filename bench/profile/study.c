#include "study.h"

#include <math.h>
#include <stdlib.h>

enum { SWEEP_HALVINGS = 5 };

/* The search for the capacity ends when its two bounds are this close. */
static const double CAPACITY_TOLERANCE = 1.05;

double share_of_budget(const study *self, const outcome *result, bool at_p99) {
    const amc_timing *tick = &result->measures[AMC_MEASURE_TICK];
    const amc_timing *frame = &result->measures[AMC_MEASURE_FRAME];
    double of_ticks = (at_p99 ? tick->p99 : tick->p50) / tick_budget(result);
    double of_frames = (at_p99 ? frame->p99 : frame->p50) / result->frame_budget;
    return self->plan.is_scene ? of_ticks : fmax(of_ticks, of_frames);
}

bool turns_fit(const study *self, const outcome *result) {
    return rate_held(result) && share_of_budget(self, result, true) <= 1;
}

static plan without_files(plan trial) {
    amc_settings *settings = &trial.settings;
    settings->report = settings->trace = settings->screenshot = settings->record = "";
    return trial;
}

static bool run_into(study *self, plan trial, outcome *result) {
    self->status = plan_run(&trial, &self->program, result);
    self->cut_short = result->interrupted || self->program.interrupted;
    return self->status == STATUS_OK;
}

static bool add_trial(study *self, plan trial) {
    return run_into(self, trial, &self->outcomes[self->count++]);
}

static bool compare(study *self) {
    plan on_one_thread = without_files(self->plan);
    on_one_thread.settings.single_thread = true;
    return add_trial(self, self->plan) && (self->cut_short || add_trial(self, on_one_thread));
}

/* Each size is double the one before. The last is the one that was given, or twice the usual. */
static bool sweep(study *self) {
    const size_range *range = &self->range;
    size_t largest = range->is_given ? range->usual : 2 * range->usual;
    if (largest > range->most) largest = range->most;
    for (int halvings = SWEEP_HALVINGS; halvings >= 0 && !self->cut_short; halvings--) {
        plan trial = halvings ? without_files(self->plan) : self->plan;
        trial.size = largest >> halvings;
        if (trial.size < range->least) continue;
        self->subject = &self->outcomes[self->count];
        if (!add_trial(self, trial)) return false;
    }
    return true;
}

/* Chooses the next size to try. Cost is close to proportional to size, so this estimates the limit
 * and aims a little past it, to land on the other side. It keeps clear of both bounds, so that they
 * always close in. */
static size_t next_size(const study *self, const outcome *last, size_t fits, size_t fails) {
    double share = share_of_budget(self, last, true), factor = share > 0 ? 1 / share : 0;
    factor =
        turns_fit(self, last) ? fmin(fmax(factor * 1.03, 1.2), 16) : fmax(fmin(factor, 0.8), 0.1);
    double size = (double)last->size * factor;
    if (fits && fails) {
        double margin = pow((double)fails / (double)fits, 0.35);
        size = fmin(fmax(size, (double)fits * margin), (double)fails / margin);
    }
    size_t least = fits ? fits + 1 : self->range.least;
    size_t most = fails ? fails - 1 : self->range.most;
    return (size_t)fmin(fmax(size, (double)least), (double)most);
}

static bool is_narrow(const size_range *range, size_t fits, size_t fails) {
    if (!fails) return fits == range->most;
    return fails == range->least || fails == fits + 1 ||
           (double)fails <= (double)fits * CAPACITY_TOLERANCE;
}

static int by_size(const void *left, const void *right) {
    size_t a = ((const outcome *)left)->size, b = ((const outcome *)right)->size;
    return (a > b) - (a < b);
}

/* The capacity is known only after the search, so writing that size's files takes one more run. */
static bool write_files_of_subject(study *self) {
    plan trial = self->plan;
    trial.size = self->subject->size;
    const amc_settings *settings = &trial.settings;
    if (self->cut_short || !(settings->report || settings->trace || settings->screenshot))
        return true;
    outcome unused = {0};
    bool ran = run_into(self, trial, &unused);
    outcome_free(&unused);
    return ran;
}

/* Another program can spoil a few ticks, and the search never goes above a size that has failed. So
 * a size that fails with a low median is given a second run. */
static bool may_be_bad_luck(const study *self, const outcome *result) {
    return !turns_fit(self, result) && share_of_budget(self, result, false) < 0.75;
}

static bool find_capacity(study *self) {
    plan trial = without_files(self->plan);
    trial.until_a_drop = true;
    /* `fits` is the largest size known to fit, and `fails` the smallest known not to. Each is zero
     * until there is one. */
    size_t fits = 0, fails = 0;
    while (self->count < MAX_TRIALS && !is_narrow(&self->range, fits, fails) && !self->cut_short) {
        if (!add_trial(self, trial)) return false;
        outcome *last = &self->outcomes[self->count - 1];
        /* A game that waits in a pause has no tick at any size. */
        if (last->has_physics && number_of(last->report, "ticks") == 0 && !self->plan.is_scene)
            break;
        if (may_be_bad_luck(self, last) && !self->cut_short && !run_into(self, trial, last))
            return false;
        *(turns_fit(self, last) ? &fits : &fails) = last->size;
        trial.size = next_size(self, last, fits, fails);
    }

    qsort(self->outcomes, self->count, sizeof *self->outcomes, by_size);
    for (size_t i = 0; i < self->count; i++) {
        if (self->outcomes[i].size == fits) self->subject = &self->outcomes[i];
    }
    return write_files_of_subject(self);
}

bool study_run(study *self) {
    self->subject = &self->outcomes[0];
    if (self->plan.varied && !self->plan.is_scene)
        self->status = plan_find_range(&self->plan, &self->program, &self->range);
    if (self->status != STATUS_OK) return false;
    self->plan.size = self->range.usual;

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

void study_free(study *self) {
    for (size_t i = 0; i < self->count; i++) outcome_free(&self->outcomes[i]);
}
