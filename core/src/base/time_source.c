#include "base/time_source.h"

static amc_time now(const amc_time_source *source) {
    (void)source;
    return amc_clock_now();
}

static void wait_for_signal(amc_wake_signal *signal, amc_time spin) {
    for (amc_time sleep_at = amc_clock_now() + spin; !amc_wake_signal_take(signal);
         amc_thread_yield()) {
        if (amc_clock_now() < sleep_at) continue;
        amc_wake_signal_await(signal, AMC_NEVER);
        return;
    }
}

static void wait_for_deadline(amc_wake_signal *signal, amc_time deadline, amc_time spin) {
    amc_time wake_at = deadline - spin;
    if (amc_wake_signal_await(signal, wake_at)) return;
    amc_time time = amc_clock_now();
    while (time >= wake_at && time < deadline) time = amc_clock_now();
}

static void wait_for(const amc_time_source *source, amc_wake_signal *signal, amc_time deadline,
                     amc_time spin) {
    (void)source;
    if (!signal) {
        amc_time left = deadline - amc_clock_now();
        if (left > 0) amc_clock_sleep(left);
    } else if (deadline == AMC_NEVER) {
        wait_for_signal(signal, spin);
    } else {
        wait_for_deadline(signal, deadline, spin);
    }
}

static int start_thread(const amc_time_source *source, amc_thread *thread,
                        const amc_thread_desc *desc) {
    (void)source;
    return amc_thread_start(thread, desc);
}

static amc_thread_usage usage(const amc_time_source *source) {
    (void)source;
    return amc_clock_usage();
}

const amc_time_source amc_system_time = {now, wait_for, start_thread, usage};
