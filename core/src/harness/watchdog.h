/* The watchdog is a thread that tells the tool how far the run has come, or where it is stuck. It
 * also passes on the tool's request to stop. */
#ifndef AMC_HARNESS_WATCHDOG_H
#define AMC_HARNESS_WATCHDOG_H

#include "profile/profile.h"

typedef struct amc_watchdog {
    /* This is constant. Its timelines must have attributions. */
    const amc_profile *profile;

    /* The main thread sets these. `percent` says how much of the run is done, and `stage` says
     * where the program is while it is in no frame. */
    _Atomic uint64_t frame;
    atomic_int percent;
    const char *_Atomic stage;
    /* The watchdog sets this. */
    atomic_bool stop_requested;

    amc_thread thread;
    amc_wake_signal wake;
    atomic_bool closing;
} amc_watchdog;

/* Returns zero, or an errno. `profile` and `stage` must have been set. */
int amc_watchdog_start(amc_watchdog *watchdog);
void amc_watchdog_stop(amc_watchdog *watchdog);

/* Tells the tool that one side is crashing, and where. The thread that crashes calls this. */
void amc_watchdog_report_crash(const amc_watchdog *watchdog, bool in_tick);

#endif
