/* A history follows a measure through a run of any length, in fixed memory. It keeps the worst
 * sample in each slice of time. When the slices run out, neighbours merge. A zeroed history is
 * empty. */
#ifndef AMC_HARNESS_HISTORY_H
#define AMC_HARNESS_HISTORY_H

#include "profile/timeline.h"

enum { AMC_HISTORY_SLICES = 512 };

typedef struct amc_history {
    /* Each slice's worst sample is in seconds, and is zero if the slice has none. */
    double worst[AMC_HISTORY_SLICES];
    double slice_seconds;
    /* These say how far the measure has been read, in samples and in seconds. */
    uint64_t next;
    double read_at;
} amc_history;

/* Takes the series' new samples, and spreads them over the time since the last call. `now` counts
 * from the start of the run. */
void amc_history_follow(amc_history *history, const amc_series *series, double now);

#endif
