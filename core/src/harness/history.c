#include "harness/history.h"

#include <math.h>

static const double FIRST_SLICE_SECONDS = 1e-4;

static void merge_neighbours(amc_history *history) {
    double *worst = history->worst;
    for (size_t i = 0; i < AMC_HISTORY_SLICES; i++)
        worst[i] = i < AMC_HISTORY_SLICES / 2 ? fmax(worst[2 * i], worst[2 * i + 1]) : 0;
    history->slice_seconds *= 2;
}

void amc_history_follow(amc_history *history, const amc_series *series, double now) {
    double samples[AMC_MAX_RECENT_SAMPLES];
    size_t count = amc_series_read(series, &history->next, samples, AMC_MAX_RECENT_SAMPLES);
    if (!count) return;
    if (history->slice_seconds == 0) history->slice_seconds = FIRST_SLICE_SECONDS;
    while (now / history->slice_seconds >= AMC_HISTORY_SLICES) merge_neighbours(history);

    double spacing = (now - history->read_at) / (double)count;
    for (size_t i = 0; i < count; i++) {
        double time = now - spacing * (double)(count - 1 - i);
        double *slice = &history->worst[(size_t)(time / history->slice_seconds)];
        *slice = fmax(*slice, samples[i]);
    }
    history->read_at = now;
}
