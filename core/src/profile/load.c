#include "profile/load.h"

#include "platform/clock.h"

#include <math.h>

/* A longer gap between two readings of the clock means that the thread was off its core. */
static const amc_time LONGEST_GAP_ON_CORE = 50000;

/* This goes by the wall clock, because the CPU clock of Windows is too coarse. */
static void keep_busy(amc_time left) {
    for (amc_time before = amc_clock_now(); left > 0;) {
        amc_time now = amc_clock_now(), gap = now - before;
        left -= gap < LONGEST_GAP_ON_CORE ? gap : LONGEST_GAP_ON_CORE;
        before = now;
    }
}

void amc_load_run(amc_load *load, double dt) {
    double ms = load->ms;
    load->since_spike += dt;
    if (load->spike_ms > 0 && load->since_spike >= load->spike_period) {
        load->since_spike = fmod(load->since_spike, load->spike_period);
        ms += load->spike_ms;
    }
    keep_busy(amc_time_from_seconds(ms / 1000));
}
