/* Artificial load: busy work in ticks and frames, and threads that compete for the cores. */
#ifndef AMC_TRIAL_LOAD_H
#define AMC_TRIAL_LOAD_H

#include <stdbool.h>

#define AMC_MAX_CPU_HOGS 256

/* Work is in milliseconds of CPU time, so it takes longer when the thread has to share its core. */
typedef struct amc_load {
    double tick_ms, frame_ms;
    /* A spike adds this much more work, once in every `spike_period` seconds. */
    double tick_spike_ms, frame_spike_ms, spike_period;
    int cpu_hogs;
} amc_load;

/* Adds the Manager "load", unless the load is empty. Call this after adding the PhysicsManager. The
 * hogs run until the Manager's cleanup. On failure it calls amc_fail. */
void amc_load_add(const amc_load *load);

#endif
