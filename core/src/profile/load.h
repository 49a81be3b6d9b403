/* A load is busy work that amc-profile has one loop do, to see how much more it could take. */
#ifndef AMC_PROFILE_LOAD_H
#define AMC_PROFILE_LOAD_H

#include <amc/base.h>

/* Work is in milliseconds on a core, so it takes longer when the thread has to share that. A zeroed
 * load is empty. */
typedef struct amc_load {
    double ms;
    /* A spike adds this much more work, once in every `spike_period` seconds. */
    double spike_ms, spike_period;
    double since_spike;
} amc_load;

static inline bool amc_load_is_empty(const amc_load *load) {
    return load->ms == 0 && load->spike_ms == 0;
}

/* Does the work of a turn that stands for `dt` seconds. */
void amc_load_run(amc_load *load, double dt);

#endif
