#include "harness/trial.h"

#include "harness/orders.h"

#include <amc/maths.h>

/* A curve runs in equal steps of nines, from the smallest sample to p99.9. */
enum { CURVE_POINTS = 61, CURVE_NINES = 3 };

static const amc_measure TRACKED[AMC_TRIAL_TRACKS] = {AMC_MEASURE_TICK, AMC_MEASURE_TICK_LATE,
                                                      AMC_MEASURE_FRAME};

void amc_trial_begin(amc_trial *trial, amc_profile *profile) {
    trial->warm_up = amc_order_number("warm-up");
    trial->is_warm = trial->warm_up == 0;
    double period = amc_order_number("spike-every");
    profile->ticks.load =
        (amc_load){amc_order_number("tick-load-ms"), amc_order_number("tick-spike-ms"), period};
    profile->frames.load =
        (amc_load){amc_order_number("frame-load-ms"), amc_order_number("frame-spike-ms"), period};
}

static bool warm_up_is_over(const amc_trial *trial, amc_trial_progress progress) {
    if (progress.seen && !progress.seen->tick) return false;
    if (trial->warm_up >= 0) return progress.seconds >= trial->warm_up && progress.fraction < 1;
    /* If the first tick took half the run, a warm-up would leave nothing to judge. */
    return (progress.seconds >= 1 || progress.fraction >= 0.1) && progress.fraction < 0.5;
}

void amc_trial_observe(amc_trial *trial, amc_profile *profile, amc_trial_progress progress) {
    trial->elapsed = progress.elapsed;
    for (size_t i = 0; i < AMC_TRIAL_TRACKS; i++)
        amc_history_follow(&trial->histories[i], &profile->series[TRACKED[i]], progress.elapsed);
    if (!trial->is_warm && warm_up_is_over(trial, progress)) {
        amc_profile_clear(profile, true);
        trial->is_warm = true;
    }
    if (trial->clears == profile->clears) return;

    trial->clears = profile->clears;
    trial->warm_after = progress.elapsed;
    trial->frames_before = progress.frames;
    trial->ticks_before = progress.seen ? progress.seen->tick : 0;
    trial->dropped_before = progress.seen ? progress.seen->dropped_ticks : 0;
}

static json_t *list_of(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; list && i < count; i++) {
        if (json_array_append_new(list, json_real(numbers[i])) == 0) continue;
        json_decref(list);
        list = NULL;
    }
    return list;
}

static json_t *track_of(const amc_trial *trial, const amc_profile *profile, size_t track) {
    double curve[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        double nines = CURVE_NINES * (double)i / (CURVE_POINTS - 1);
        curve[i] = amc_histogram_percentile(&profile->series[TRACKED[track]].histogram,
                                            1 - amc_pow(10, -nines));
    }
    const amc_history *history = &trial->histories[track];
    return json_pack("{s:f, s:o, s:o}", "slice_s", history->slice_seconds, "worst_s",
                     list_of(history->worst, AMC_HISTORY_SLICES), "curve_s",
                     list_of(curve, CURVE_POINTS));
}

json_t *amc_trial_summarize(const amc_trial *trial, const amc_profile *profile) {
    double samples[AMC_MEASURES];
    for (size_t i = 0; i < AMC_MEASURES; i++)
        samples[i] = (double)profile->series[i].histogram.count;
    /* clang-format off */
    return json_pack("{s:f, s:f, s:I, s:I, s:I, s:o, s:o, s:o, s:o}",
        "warm_up_s", trial->warm_after,
        "measured_s", trial->elapsed - trial->warm_after,
        "frames_before", (json_int_t)trial->frames_before,
        "ticks_before", (json_int_t)trial->ticks_before,
        "dropped_before", (json_int_t)trial->dropped_before,
        "samples", list_of(samples, AMC_MEASURES),
        "tick", track_of(trial, profile, 0),
        "tick_late", track_of(trial, profile, 1),
        "frame", track_of(trial, profile, 2));
    /* clang-format on */
}
