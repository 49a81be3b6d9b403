/* These are the limits and defaults of a run's settings. */
#ifndef AMC_CONTEXT_SETTINGS_H
#define AMC_CONTEXT_SETTINGS_H

#include <amc/options.h>

#define AMC_MIN_HZ 1.0
#define AMC_MAX_HZ 10000.0
#define AMC_MAX_FPS 100000.0
#define AMC_MAX_SECONDS 1e9
#define AMC_MAX_STALL_MS 10000.0

bool amc_settings_check(const char *function, const amc_settings *settings);

/* Turns on the settings that `batch` implies. */
void amc_settings_apply_batch(amc_settings *settings);

/* Fills in the defaults, except for `fps`, `clock` and `headless`, which depend on the window. */
amc_settings amc_settings_with_defaults(amc_settings settings);

#endif
