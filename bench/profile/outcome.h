/* An outcome is what one run of the program measured. */
#ifndef AMC_PROFILE_OUTCOME_H
#define AMC_PROFILE_OUTCOME_H

#include <amc/profile.h>

#include <jansson.h>

enum { MEASURES = AMC_MEASURE_SOLVE + 1, HISTORY_SLICES = 512, CURVE_POINTS = 61 };

/* These are the report's names for the measures. */
extern const char *const MEASURE_NAMES[MEASURES];

/* A track follows one measure through the run, and has its whole distribution. All is in seconds.
 */
typedef struct track {
    /* These are the worst sample in each slice of time, or zero, with the warm-up included. */
    double worst[HISTORY_SLICES], slice_seconds;
    /* These are the percentiles, in equal steps of nines from the smallest sample to p99.9. */
    double curve[CURVE_POINTS];
} track;

typedef struct outcome {
    /* This is the value of the option that is varied, or a scene's number of bodies. */
    size_t size;
    /* In lockstep and in a replay, ticks run when a frame asks for them, and so have no deadlines.
     */
    bool has_deadlines, is_replay, is_single_thread, is_headless, has_physics;
    /* This is set if a signal ended the run. */
    bool interrupted;
    double hz;
    /* A frame may take this many seconds. */
    double frame_budget;

    /* These are seconds on the wall clock. The timings and the dropped ticks leave the warm-up out,
     * and the worst ticks and frames do not. */
    double warm_up, seconds;
    uint64_t warm_up_ticks, warm_up_frames, dropped_ticks;
    amc_timing measures[MEASURES], tick_cpu, frame_cpu;
    track tick, tick_late, frame;

    /* The outcome owns this, which is the run's --report. */
    json_t *report;
} outcome;

/* Reads the file that the harness wrote. Returns false if it is not there, or not whole. */
bool outcome_read(outcome *self, const char *path);
void outcome_free(outcome *self);

/* Reads a JSON file, or gives the reason why it cannot and returns null. */
json_t *read_json(const char *path, char reason[JSON_ERROR_TEXT_LENGTH]);

/* These return zero and "" for a key that is missing. */
double number_of(const json_t *object, const char *key);
const char *text_of(const json_t *object, const char *key);

/* Returns a report's distribution, such as "tick_us", in seconds and with no count. */
amc_timing timing_of(const json_t *object, const char *key);

static inline double tick_budget(const outcome *self) {
    return 1 / self->hz;
}

/* Returns whether no tick was dropped and the mean tick fitted into its period. Without physics, it
 * returns whether the mean frame did. */
bool rate_held(const outcome *self);

/* Returns the report's list of the worst ticks, or of the worst frames. */
const json_t *worst_turns(const outcome *self, bool of_ticks);

/* These are for a turn of that list. A spike is one whose first cause took a good part of the
 * budget, and either more than a whole turn usually does or enough to go over the budget. */
bool is_spike(const outcome *self, bool of_ticks, const json_t *turn);
bool is_in_warm_up(const outcome *self, bool of_ticks, const json_t *turn);

#endif
