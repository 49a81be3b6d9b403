#include "verdict.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The verdict tells of at most this many spikes in each loop. */
enum { MOST_SPIKES = 3 };

AMC_PRINTF(2, 3) static void say(verdict *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->sentences[self->count++], SENTENCE_SIZE, format, arguments);
    va_end(arguments);
}

static double per_second(const outcome *result, amc_measure measure) {
    return (double)result->measures[measure].count / result->seconds;
}

static const char *clock_label(const outcome *result) {
    return result->is_replay ? "replayed" : result->has_deadlines ? "real clock" : "lockstep";
}

static void describe(verdict *self, const plan *first, const outcome *result) {
    char size[96] = "";
    if (first->varied) {
        bool is_one_body = first->is_scene && result->size == 1;
        snprintf(size, sizeof size, ", %zu %s", result->size, is_one_body ? "body" : first->varied);
    }
    int length =
        snprintf(self->subject, SENTENCE_SIZE,
                 "%.1024s%s, %g Hz, %s, %s%s: %" PRIu64 " ticks and %" PRIu64 " frames in %.2f s",
                 first->name, size, result->hz, clock_label(result),
                 result->has_physics ? threads_label(result) : "no physics",
                 result->is_headless ? ", headless" : "", result->measures[AMC_MEASURE_TICK].count,
                 result->measures[AMC_MEASURE_FRAME].count, result->seconds);
    if (result->warm_up > 0) {
        snprintf(self->subject + length, SENTENCE_SIZE - (size_t)length,
                 ", after %.2f s of warm-up", result->warm_up);
    }
}

static void judge_rate(verdict *self, const outcome *result) {
    double hz = result->hz, late = result->measures[AMC_MEASURE_TICK_LATE].p99;
    uint64_t dropped = result->dropped_ticks;
    if (!result->has_physics) {
        say(self, "%.4g frames a second %s: it ran %.1f.", 1 / result->frame_budget,
            !result->has_deadlines ? rate_held(result) ? "would hold" : "would not hold"
            : rate_held(result)    ? "held"
                                   : "did not hold",
            per_second(result, AMC_MEASURE_FRAME));
    } else if (!result->has_deadlines) {
        say(self, "%g Hz would %s: with no deadlines, it ran %.0f ticks a second.", hz,
            rate_held(result) ? "hold" : "not hold", per_second(result, AMC_MEASURE_TICK));
    } else if (rate_held(result)) {
        say(self, "%g Hz held: no tick was dropped, and 99%% started within %.3f ms.", hz,
            late * 1e3);
    } else {
        say(self, "%g Hz did not hold: %.1f ticks ran a second, and %" PRIu64 " %s dropped.", hz,
            per_second(result, AMC_MEASURE_TICK), dropped, dropped == 1 ? "was" : "were");
    }
}

static void judge_cost(verdict *self, const outcome *result, amc_measure whole, double budget) {
    const amc_timing *turn = &result->measures[whole], *costliest = turn + 1, *spikiest = turn + 1;
    amc_measure last = whole == AMC_MEASURE_TICK ? AMC_MEASURE_PUBLISH : AMC_MEASURE_PRESENT;
    for (amc_measure measure = whole + 1; measure <= last; measure++) {
        const amc_timing *phase = &result->measures[measure];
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

/* Tells of the worst spike of each cause. The first turns load the world, so a spike in the warm-up
 * counts only if it is in one of the program's hooks. */
static void judge_spikes(verdict *self, const outcome *result, bool of_ticks) {
    const json_t *turns = worst_turns(result, of_ticks);
    label told[MOST_SPIKES];
    for (size_t i = 0, count = 0; i < json_array_size(turns) && count < MOST_SPIKES; i++) {
        const json_t *turn = json_array_get(turns, i);
        const json_t *cause = json_array_get(json_object_get(turn, "causes"), 0);
        told[count] = cause_label(cause);
        size_t earlier = 0;
        while (strcmp(told[earlier].text, told[count].text) != 0) earlier++;
        const char *hook = text_of(cause, "hook");
        bool is_loading =
            is_in_warm_up(result, of_ticks, turn) && (!*hook || strcmp(hook, "sprites") == 0);
        if (earlier < count || is_loading || !is_spike(result, of_ticks, turn)) continue;

        const char *name = of_ticks ? "Tick" : "Frame", *why = told[count++].text;
        double number = number_of(turn, "number"), ms = number_of(cause, "time_us") / 1e3;
        if (strcmp(text_of(cause, "phase"), "tick_late") == 0) {
            say(self, "Tick %.0f started %.1f ms late, %s.", number, ms, why);
        } else {
            say(self, "%s %.0f took %.1f ms, with %.1f ms of CPU time; for %.1f ms it was %s%s.",
                name, number, number_of(turn, "wall_us") / 1e3, number_of(turn, "cpu_us") / 1e3, ms,
                strcmp(text_of(cause, "activity"), "work") == 0 ? "in " : "", why);
        }
    }
}

/* Ticks can be cheap and still come late. */
static void explain_lateness(verdict *self, const outcome *result) {
    const amc_timing *measures = result->measures;
    double budget = tick_budget(result), late = measures[AMC_MEASURE_TICK_LATE].p99;
    if (rate_held(result) && late < budget / 2) return;
    if (!result->has_deadlines || measures[AMC_MEASURE_TICK].p99 > budget) return;

    if (measures[AMC_MEASURE_TICK].max > budget) {
        say(self, "A rare long tick, of up to %.1f ms, delays those after it.",
            measures[AMC_MEASURE_TICK].max * 1e3);
    } else if (result->is_single_thread) {
        say(self, "The ticks fit, but on one thread they wait for the frames.");
    } else {
        say(self, "The ticks fit, but their thread was kept waiting for a core.");
    }
}

static void judge_comparison(verdict *self, const outcome *two, const outcome *one) {
    if (!two->has_deadlines) {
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
    const outcome *best = done->subject, *next = best + 1;
    const char *unit = done->plan.varied;
    if (!turns_fit(done, best)) {
        say(self, "No size holds %g Hz: the smallest tried was %zu.", best->hz, best->size);
    } else if (next < done->outcomes + done->count) {
        bool by_frames =
            rate_held(next) && next->measures[AMC_MEASURE_TICK].p99 <= tick_budget(next);
        say(self, "The capacity at %g Hz is %zu %s; %zu are too many%s.", best->hz, best->size,
            unit, next->size, by_frames ? " for the frames" : "");
    } else {
        say(self, "The capacity at %g Hz is at least %zu %s, the most tried.", best->hz, best->size,
            unit);
    }
}

/* A program without physics is judged by its frames. */
static const amc_timing *main_turn(const outcome *result) {
    return &result->measures[result->has_physics ? AMC_MEASURE_TICK : AMC_MEASURE_FRAME];
}

static void judge_growth(verdict *self, const study *done) {
    const outcome *small = done->outcomes, *large = done->subject;
    say(self, "From %zu to %zu %s, %.0f times as many, the median %s grew %.1f times.", small->size,
        large->size, done->plan.varied, (double)large->size / (double)small->size,
        main_turn(large)->name, main_turn(large)->p50 / main_turn(small)->p50);
}

static void judge_budget(verdict *self, const outcome *result, double budget_ms) {
    const amc_timing *turn = main_turn(result);
    bool is_over = turn->p99 * 1e3 > budget_ms;
    self->fails |= is_over || !turn->count;
    if (!turn->count) return;
    if (is_over) self->headline = self->count;
    say(self, "The %s's p99 of %.3f ms is %s the budget of %g ms.", turn->name, turn->p99 * 1e3,
        is_over ? "over" : "within", budget_ms);
}

static void judge_baseline(verdict *self, const outcome *result, const baseline *compared) {
    const slowdown *found = &compared->regression;
    self->fails |= *found->what.text || !main_turn(result)->count;
    if (*found->what.text) {
        self->headline = self->count;
        say(self,
            "It is slower than the baseline: the %s went from %.3f to %.3f ms, apart from "
            "preemption.",
            found->what.text, found->before * 1e3, found->now * 1e3);
    } else if (main_turn(result)->count) {
        say(self, "The mean tick and frame are within %g%% or 0.1 ms of the baseline, or faster.",
            compared->tolerance);
    }
    if (compared->mismatch)
        say(self, "The baseline's run had another \"%s\", so the two may not compare.",
            compared->mismatch);
}

static bool can_be_judged(const outcome *result) {
    return main_turn(result)->count && result->measures[AMC_MEASURE_FRAME].count;
}

static void judge_run(verdict *self, const study *done) {
    const outcome *subject = done->subject, *other = &done->outcomes[1];
    if (done->kind == STUDY_CAPACITY) judge_capacity(self, done);
    judge_rate(self, subject);
    if (subject->has_physics) judge_cost(self, subject, AMC_MEASURE_TICK, tick_budget(subject));
    judge_cost(self, subject, AMC_MEASURE_FRAME, subject->frame_budget);
    if (subject->has_physics) explain_lateness(self, subject);
    judge_spikes(self, subject, true);
    judge_spikes(self, subject, false);
    if (done->kind == STUDY_COMPARE && subject->has_physics && can_be_judged(other))
        judge_comparison(self, subject, other);
    if (done->kind == STUDY_SWEEP && done->count > 1 && can_be_judged(done->outcomes))
        judge_growth(self, done);
}

verdict verdict_of(const study *done, double budget_ms, const baseline *compared) {
    const outcome *subject = done->subject;
    verdict self = {0};
    describe(&self, &done->plan, subject);
    if (can_be_judged(subject)) {
        judge_run(&self, done);
    } else {
        say(&self, "The run was too short to judge, or was paused: it timed no %s.",
            main_turn(subject)->name);
    }
    if (done->cut_short) say(&self, "A signal cut the run short.");
    if (budget_ms > 0) judge_budget(&self, subject, budget_ms);
    if (compared->report) judge_baseline(&self, subject, compared);
    self.is_good = rate_held(subject) && !self.fails;
    return self;
}
