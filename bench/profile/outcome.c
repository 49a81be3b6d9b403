#include "outcome.h"

#include "platform/paths.h"

#include <errno.h>
#include <string.h>

/* The budget of uncapped frames is that of this many a second. */
static const double USUAL_FPS = 60;

const char *const MEASURE_NAMES[MEASURES] = {
    "tick",        "commands",   "refresh",   "step",        "collect",        "publish",
    "tick_late",   "frame",      "input",     "sync",        "events",         "update",
    "commit",      "draw",       "present",   "tick_wait",   "frame_interval", "state_age",
    "input_delay", "continuous", "integrate", "broad_phase", "narrow_phase",   "solve"};

json_t *read_json(const char *path, char reason[JSON_ERROR_TEXT_LENGTH]) {
    FILE *file = bench_open_file(path, "rb");
    if (!file) {
        snprintf(reason, JSON_ERROR_TEXT_LENGTH, "%s", strerror(errno));
        return NULL;
    }
    /* An editor on Windows may have put a byte order mark first. */
    int first = fgetc(file);
    if (first == 0xEF) {
        fgetc(file);
        fgetc(file);
    } else {
        ungetc(first, file);
    }
    json_error_t error;
    json_t *value = json_loadf(file, 0, &error);
    if (ferror(file)) {
        snprintf(reason, JSON_ERROR_TEXT_LENGTH, "%s", strerror(errno));
    } else if (!value) {
        snprintf(reason, JSON_ERROR_TEXT_LENGTH, "line %d: %.120s", error.line, error.text);
    }
    fclose(file);
    return value;
}

double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool flag_of(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

amc_timing timing_of(const json_t *object, const char *key) {
    const json_t *figures = json_object_get(object, key);
    return (amc_timing){.mean = number_of(figures, "mean") * 1e-6,
                        .p50 = number_of(figures, "p50") * 1e-6,
                        .p99 = number_of(figures, "p99") * 1e-6,
                        .max = number_of(figures, "max") * 1e-6};
}

static void read_numbers(double *numbers, size_t count, const json_t *object, const char *key) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < count; i++) numbers[i] = json_number_value(json_array_get(list, i));
}

static void read_track(track *into, const json_t *trial, const char *key) {
    const json_t *found = json_object_get(trial, key);
    into->slice_seconds = number_of(found, "slice_s");
    read_numbers(into->worst, HISTORY_SLICES, found, "worst_s");
    read_numbers(into->curve, CURVE_POINTS, found, "curve_s");
}

static void read_measures(outcome *self, const json_t *trial) {
    double samples[MEASURES];
    read_numbers(samples, MEASURES, trial, "samples");
    for (amc_measure measure = 0; (int)measure < MEASURES; measure++) {
        char key[32];
        snprintf(key, sizeof key, "%s_us", MEASURE_NAMES[measure]);
        amc_timing *timing = &self->measures[measure];
        *timing = timing_of(self->report, key);
        timing->name = MEASURE_NAMES[measure];
        timing->in_tick = measure < AMC_MEASURE_FRAME || measure >= AMC_MEASURE_CONTINUOUS;
        timing->count = (uint64_t)samples[measure];
    }
    self->tick_cpu = timing_of(self->report, "tick_cpu_us");
    self->frame_cpu = timing_of(self->report, "frame_cpu_us");
    read_track(&self->tick, trial, "tick");
    read_track(&self->tick_late, trial, "tick_late");
    read_track(&self->frame, trial, "frame");
}

bool outcome_read(outcome *self, const char *path) {
    json_t *whole = read_json(path, (char[JSON_ERROR_TEXT_LENGTH]){0});
    const json_t *conditions = json_object_get(whole, "conditions");
    const json_t *trial = json_object_get(whole, "trial");
    const json_t *report = self->report = json_incref(json_object_get(whole, "report"));

    bool is_real = strcmp(text_of(report, "clock"), "real") == 0;
    self->is_replay = flag_of(conditions, "replay");
    self->has_deadlines = is_real && !self->is_replay;
    self->is_single_thread = flag_of(report, "single_thread");
    self->is_headless = flag_of(conditions, "headless");
    self->has_physics = flag_of(conditions, "physics");
    self->interrupted = flag_of(conditions, "interrupted");
    self->hz = number_of(report, "hz");
    double period = number_of(conditions, "frame_period_s");
    self->frame_budget = !is_real ? tick_budget(self) : period > 0 ? period : 1 / USUAL_FPS;

    self->warm_up = number_of(trial, "warm_up_s");
    self->seconds = number_of(trial, "measured_s");
    self->warm_up_ticks = (uint64_t)number_of(trial, "ticks_before");
    self->warm_up_frames = (uint64_t)number_of(trial, "frames_before");
    /* A replay drops no tick, but reports those that the recorded run did. */
    double dropped = number_of(report, "dropped_ticks") - number_of(trial, "dropped_before");
    self->dropped_ticks = self->is_replay ? 0 : (uint64_t)dropped;
    read_measures(self, trial);
    json_decref(whole);
    return self->report != NULL;
}

void outcome_free(outcome *self) {
    json_decref(self->report);
    self->report = NULL;
}

bool rate_held(const outcome *self) {
    const amc_timing *tick = &self->measures[AMC_MEASURE_TICK];
    const amc_timing *frame = &self->measures[AMC_MEASURE_FRAME];
    if (!self->has_physics) return frame->count && frame->mean <= self->frame_budget;
    return tick->count && !self->dropped_ticks && tick->mean <= tick_budget(self);
}

const json_t *worst_turns(const outcome *self, bool of_ticks) {
    return json_object_get(self->report, of_ticks ? "worst_ticks" : "worst_frames");
}

bool is_spike(const outcome *self, bool of_ticks, const json_t *turn) {
    double budget = of_ticks ? tick_budget(self) : self->frame_budget;
    double usual = self->measures[of_ticks ? AMC_MEASURE_TICK : AMC_MEASURE_FRAME].p50;
    double time = number_of(json_array_get(json_object_get(turn, "causes"), 0), "time_us") * 1e-6;
    return time > budget / 8 && (time > usual || number_of(turn, "wall_us") * 1e-6 > budget);
}

bool is_in_warm_up(const outcome *self, bool of_ticks, const json_t *turn) {
    return number_of(turn, "number") <=
           (double)(of_ticks ? self->warm_up_ticks : self->warm_up_frames);
}
