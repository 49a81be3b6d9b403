#include "verdict.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

const char *measure_label(const amc_outcome *outcome, amc_measure measure) {
    switch (measure) {
    case AMC_MEASURE_TICK_LATE:
        return "tick lateness";
    case AMC_MEASURE_TICK_WAIT:
        return "wait for ticks";
    case AMC_MEASURE_FRAME_INTERVAL:
        return "frame interval";
    case AMC_MEASURE_STATE_AGE:
        return "age of picture";
    case AMC_MEASURE_INPUT_DELAY:
        return "input to picture";
    default:
        return outcome->measures[measure].name;
    }
}

bool measure_is_phase(amc_measure measure) {
    return (measure > AMC_MEASURE_TICK && measure <= AMC_MEASURE_PUBLISH) ||
           (measure > AMC_MEASURE_FRAME && measure <= AMC_MEASURE_PRESENT);
}

const char *threads_label(const amc_outcome *outcome) {
    return outcome->settings.single_thread ? "one thread" : "two threads";
}

const char *rate_label(const amc_outcome *outcome) {
    return ticks_fit(outcome) ? "held" : rate_held(outcome) ? "held, p99 over" : "not held";
}

AMC_PRINTF(2, 3) static void say(verdict *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->sentences[self->count++], SENTENCE_SIZE, format, arguments);
    va_end(arguments);
}

static double per_second(const amc_outcome *outcome, amc_measure measure) {
    return (double)outcome->measures[measure].count / outcome->seconds;
}

static const char *clock_label(const amc_outcome *outcome) {
    return outcome->settings.replay ? "replayed"
           : has_deadlines(outcome) ? "real clock"
                                    : "lockstep";
}

static void describe(verdict *self, const amc_outcome *outcome) {
    int length = snprintf(
        self->subject, SENTENCE_SIZE,
        "%s, %zu %s, %g Hz, %s, %s%s: %" PRIu64 " ticks and %" PRIu64 " frames in %.2f s",
        amc_scene_name(outcome->scene), outcome->bodies, outcome->bodies == 1 ? "body" : "bodies",
        outcome->settings.hz, clock_label(outcome), threads_label(outcome),
        outcome->settings.headless ? ", headless" : "", outcome->measures[AMC_MEASURE_TICK].count,
        outcome->measures[AMC_MEASURE_FRAME].count, outcome->seconds);
    if (outcome->warm_up > 0) {
        snprintf(self->subject + length, SENTENCE_SIZE - (size_t)length,
                 ", after %.2f s of warm-up", outcome->warm_up);
    }
}

static void judge_rate(verdict *self, const amc_outcome *outcome) {
    double hz = outcome->settings.hz, late = outcome->measures[AMC_MEASURE_TICK_LATE].p99;
    uint64_t dropped = outcome->dropped_ticks;
    if (!has_deadlines(outcome)) {
        say(self, "%g Hz would %s: with no deadlines, it ran %.0f ticks a second.", hz,
            rate_held(outcome) ? "hold" : "not hold", per_second(outcome, AMC_MEASURE_TICK));
    } else if (rate_held(outcome)) {
        say(self, "%g Hz held: no tick was dropped, and 99%% started within %.3f ms.", hz,
            late * 1e3);
    } else {
        say(self, "%g Hz did not hold: %.1f ticks ran a second, and %" PRIu64 " %s dropped.", hz,
            per_second(outcome, AMC_MEASURE_TICK), dropped, dropped == 1 ? "was" : "were");
    }
}

static void judge_cost(verdict *self, const amc_outcome *outcome, amc_measure whole,
                       double budget) {
    const amc_timing *turn = &outcome->measures[whole], *costliest = turn + 1, *spikiest = turn + 1;
    for (amc_measure measure = whole + 1; measure_is_phase(measure); measure++) {
        const amc_timing *phase = &outcome->measures[measure];
        if (phase->mean > costliest->mean) costliest = phase;
        if (phase->p99 > spikiest->p99) spikiest = phase;
    }
    double room = budget - turn->p99;
    say(self, "A %s takes up to %.3f of its %.3f ms (p99), %s %.3f ms%s; %s costs most (%.0f%%).",
        turn->name, turn->p99 * 1e3, budget * 1e3, room >= 0 ? "which leaves" : "which is",
        fabs(room) * 1e3, room >= 0 ? " of room" : " too much", costliest->name,
        100 * costliest->mean / turn->mean);
    if (room < 0 && spikiest != costliest) {
        say(self, "The slowest %ss are due to %s, which takes up to %.3f ms.", turn->name,
            spikiest->name, spikiest->p99 * 1e3);
    }
}

/* Ticks can be cheap and still come late. */
static void explain_lateness(verdict *self, const amc_outcome *outcome) {
    const amc_timing *measures = outcome->measures;
    double budget = tick_budget(outcome), late = measures[AMC_MEASURE_TICK_LATE].p99;
    if (rate_held(outcome) && late < budget / 2) return;
    if (!has_deadlines(outcome) || measures[AMC_MEASURE_TICK].p99 > budget) return;

    if (measures[AMC_MEASURE_TICK].max > budget) {
        say(self, "A rare long tick, of up to %.1f ms, delays those after it.",
            measures[AMC_MEASURE_TICK].max * 1e3);
    } else if (outcome->settings.single_thread) {
        say(self, "The ticks fit, but on one thread they wait for the frames.");
    } else {
        say(self, "The ticks fit, but their thread was kept waiting for a core.");
    }
}

static void judge_comparison(verdict *self, const amc_outcome *two, const amc_outcome *one) {
    if (!has_deadlines(two)) {
        say(self, "One thread ran %.0f ticks a second: two are %.2f times as fast.",
            per_second(one, AMC_MEASURE_TICK),
            per_second(two, AMC_MEASURE_TICK) / per_second(one, AMC_MEASURE_TICK));
        return;
    }
    say(self,
        "On one thread the rate %s: %" PRIu64 " dropped against %" PRIu64 ", p99 lateness %.3f ms "
        "against %.3f, and %.1f frames a second against %.1f.",
        rate_held(one) ? "held" : "did not hold", one->dropped_ticks, two->dropped_ticks,
        one->measures[AMC_MEASURE_TICK_LATE].p99 * 1e3,
        two->measures[AMC_MEASURE_TICK_LATE].p99 * 1e3, per_second(one, AMC_MEASURE_FRAME),
        per_second(two, AMC_MEASURE_FRAME));
}

static void judge_capacity(verdict *self, const study *done) {
    const amc_outcome *best = done->subject, *next = best + 1;
    double hz = best->settings.hz;
    if (!ticks_fit(best)) {
        say(self, "No size holds %g Hz: the smallest tried was %zu.", hz, best->bodies);
    } else if (next < done->outcomes + done->count) {
        say(self, "The capacity at %g Hz is %zu bodies; %zu are too many.", hz, best->bodies,
            next->bodies);
    } else {
        say(self, "The capacity at %g Hz is at least %zu bodies, the most tried.", hz,
            best->bodies);
    }
}

static void judge_growth(verdict *self, const amc_outcome *small, const amc_outcome *large) {
    say(self, "From %zu to %zu bodies, %.0f times as many, the median tick grew %.1f times.",
        small->bodies, large->bodies, (double)large->bodies / (double)small->bodies,
        large->measures[AMC_MEASURE_TICK].p50 / small->measures[AMC_MEASURE_TICK].p50);
}

static void judge_budget(verdict *self, const amc_outcome *outcome, double budget_ms) {
    const amc_timing *tick = &outcome->measures[AMC_MEASURE_TICK];
    self->over_budget = !tick->count || tick->p99 * 1e3 > budget_ms;
    if (!tick->count) return;
    say(self, "The tick's p99 of %.3f ms is %s the budget of %g ms.", tick->p99 * 1e3,
        self->over_budget ? "over" : "within", budget_ms);
}

static bool has_ticks(const amc_outcome *outcome) {
    return outcome->measures[AMC_MEASURE_TICK].count && outcome->measures[AMC_MEASURE_FRAME].count;
}

verdict verdict_of(const study *done, double budget_ms) {
    const amc_outcome *subject = done->subject, *other = &done->outcomes[1];
    verdict self = {0};
    describe(&self, subject);
    if (has_ticks(subject)) {
        if (done->kind == STUDY_CAPACITY) judge_capacity(&self, done);
        judge_rate(&self, subject);
        judge_cost(&self, subject, AMC_MEASURE_TICK, tick_budget(subject));
        judge_cost(&self, subject, AMC_MEASURE_FRAME, frame_budget(subject));
        explain_lateness(&self, subject);
        if (done->kind == STUDY_COMPARE && has_ticks(other))
            judge_comparison(&self, subject, other);
        if (done->kind == STUDY_SWEEP && done->count > 1 && has_ticks(done->outcomes))
            judge_growth(&self, done->outcomes, subject);
    } else {
        say(&self, "The run was too short to judge: it timed no tick.");
    }
    if (done->cut_short) say(&self, "A signal cut the run short.");
    if (budget_ms > 0) judge_budget(&self, subject, budget_ms);
    self.is_good = rate_held(subject) && !self.over_budget;
    return self;
}
