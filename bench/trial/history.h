/* A measure over the course of a run of any length, in fixed memory: the worst sample in each slice
 * of time. When the slices run out, neighbours merge. A zeroed history is empty. */
#ifndef AMC_TRIAL_HISTORY_H
#define AMC_TRIAL_HISTORY_H

#include <amc/profile.h>

enum { AMC_HISTORY_SLICES = 512 };

typedef struct amc_history {
    /* Each slice's worst sample is in seconds, and is zero if the slice has none. */
    double worst[AMC_HISTORY_SLICES];
    double slice_seconds;
    /* These say how far the measure has been read, in samples and in seconds. */
    uint64_t next;
    double read_at;
} amc_history;

/* Takes the measure's new samples, and spreads them over the time since the last call. `now` counts
 * from the start of the run. */
void amc_history_follow(amc_history *history, amc_measure measure, double now);

#endif
