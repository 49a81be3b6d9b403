#include "baseline.h"

#include <amc/log.h>

#include <string.h>

/* Less growth than this many seconds is within the noise of any machine. A row of the table needs
 * half as much, since several may add up to a regression. */
static const double LEAST_GROWTH = 1e-4;

bool baseline_read(baseline *self, const char *path) {
    char reason[JSON_ERROR_TEXT_LENGTH] = "it is not a file that --report wrote";
    self->report = read_json(path, reason);
    const json_t *frame = json_object_get(self->report, "frame_us");
    if (number_of(self->report, "format") == 1 && json_is_number(json_object_get(frame, "mean")))
        return true;
    amc_log(AMC_LOG_ERROR, "amc-profile: cannot use %s as a baseline: %s", path, reason);
    return false;
}

static bool has_grown(const baseline *self, double before, double now, double least) {
    return now - before > least && now > before * (1 + self->tolerance / 100);
}

static void offer(baseline *self, label what, double before, double now) {
    if (!has_grown(self, before, now, LEAST_GROWTH / 2)) return;
    size_t place = self->count < MAX_SLOWDOWNS ? self->count++ : MAX_SLOWDOWNS;
    for (; place > 0; place--) {
        const slowdown *above = &self->slowdowns[place - 1];
        if (above->now - above->before >= now - before) break;
        if (place < MAX_SLOWDOWNS) self->slowdowns[place] = *above;
    }
    if (place < MAX_SLOWDOWNS) self->slowdowns[place] = (slowdown){what, before, now};
}

static bool is_work(amc_measure measure) {
    return measure != AMC_MEASURE_TICK_LATE &&
           (measure < AMC_MEASURE_TICK_WAIT || measure >= AMC_MEASURE_CONTINUOUS);
}

static void compare_phases(baseline *self, const outcome *result) {
    for (amc_measure measure = 0; (int)measure < MEASURES; measure++) {
        char key[32];
        snprintf(key, sizeof key, "%s_us", MEASURE_NAMES[measure]);
        if (!is_work(measure) || !json_object_get(self->report, key)) continue;
        label what;
        snprintf(what.text, sizeof what.text, "%s", measure_label(measure));
        offer(self, what, timing_of(self->report, key).mean, result->measures[measure].mean);
    }
}

/* A hook that has begun to run in every turn has grown, even if each of its samples has not. */
static double time_per_turn(const json_t *report, const json_t *entry) {
    bool in_tick = strcmp(text_of(entry, "loop"), "tick") == 0;
    double turns = number_of(report, in_tick ? "timed_ticks" : "timed_frames");
    double mean = timing_of(entry, "time_us").mean;
    return turns > 0 ? mean * number_of(entry, "count") / turns : mean;
}

static void compare_list(baseline *self, const json_t *report, const char *list) {
    const json_t *entries = json_object_get(report, list);
    const json_t *old_entries = json_object_get(self->report, list);
    for (size_t i = 0; old_entries && i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        double before = 0, now = time_per_turn(report, entry);
        if (now < LEAST_GROWTH / 2) continue;
        label what = entry_label(list, entry);
        for (size_t k = 0; k < json_array_size(old_entries); k++) {
            const json_t *old = json_array_get(old_entries, k);
            if (strcmp(entry_label(list, old).text, what.text) == 0)
                before = time_per_turn(self->report, old);
        }
        offer(self, what, before, now);
    }
}

static double mean_of(const json_t *report, const char *turn, const char *suffix) {
    char key[32];
    snprintf(key, sizeof key, "%s%s", turn, suffix);
    return timing_of(report, key).mean;
}

static bool has_cpu_times(const json_t *report) {
    return json_object_get(report, "frame_cpu_us") != NULL;
}

/* This leaves out the time for which other programs had the core, except in a report of 1.0.0,
 * which cannot tell. */
static double own_time(const json_t *report, const char *turn) {
    if (!has_cpu_times(report)) return mean_of(report, turn, "_us");
    return mean_of(report, turn, "_cpu_us") + mean_of(report, turn, "_blocked_us");
}

static void check_figure(baseline *self, const char *figure, const char *turn, slowdown found,
                         double least) {
    if (*self->regression.what.text || !has_grown(self, found.before, found.now, least)) return;
    snprintf(found.what.text, sizeof found.what.text, "%s %s", figure, turn);
    self->regression = found;
}

/* One new spike hardly moves the mean of a long run, so the most CPU time is compared too. */
static void check_turn(baseline *self, const outcome *result, const char *turn, double most_cpu) {
    slowdown mean = {.before = own_time(self->report, turn), .now = own_time(result->report, turn)};
    check_figure(self, "mean", turn, mean, LEAST_GROWTH);
    char key[32];
    snprintf(key, sizeof key, "%s%s_us", turn, has_cpu_times(self->report) ? "_cpu" : "");
    slowdown worst = {.before = timing_of(self->report, key).max, .now = most_cpu};
    check_figure(self, "worst", turn, worst, tick_budget(result));
}

void baseline_compare(baseline *self, const outcome *result) {
    static const char *const settings[] = {"clock", "single_thread", "hz"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        json_t *before = json_object_get(self->report, settings[i]);
        json_t *now = json_object_get(result->report, settings[i]);
        /* A tool that rewrites JSON may turn 60.0 into 60. */
        bool same = json_is_number(before) ? json_number_value(before) == json_number_value(now)
                                           : json_equal(before, now);
        if (!same) self->mismatch = settings[i];
    }
    compare_phases(self, result);
    for (const char *const *list = NAMED_LISTS; *list; list++)
        compare_list(self, result->report, *list);
    check_turn(self, result, "tick", result->tick_cpu.max);
    check_turn(self, result, "frame", result->frame_cpu.max);
}
