#include "context/settings.h"

#include <amc/internal/error.h>

enum { DEFAULT_HZ = 60, DEFAULT_CATCH_UP = 5, DEFAULT_QUEUE_CAP = 1 << 20 };

bool amc_settings_check(const char *function, const amc_settings *settings) {
    return amc_check_range(function, "clock", (int)settings->clock, AMC_CLOCK_DEFAULT,
                           AMC_CLOCK_LOCKSTEP) &&
           amc_check_range(function, "stepper", (int)settings->stepper, AMC_STEPPER_TUNED,
                           AMC_STEPPER_STOCK) &&
           (settings->substeps == AMC_SUBSTEPS_OFF ||
            amc_check_range(function, "substeps", settings->substeps, 0, AMC_MAX_SUBSTEPS)) &&
           amc_check_optional(function, "hz", settings->hz, AMC_MIN_HZ, AMC_MAX_HZ) &&
           (settings->fps == AMC_FPS_UNCAPPED ||
            amc_check_optional(function, "fps", settings->fps, 1, AMC_MAX_FPS)) &&
           amc_check_range(function, "seconds", settings->seconds, 0, AMC_MAX_SECONDS) &&
           amc_check_range(function, "stall_ms", settings->stall_ms, 0, AMC_MAX_STALL_MS) &&
           amc_check_optional(function, "max_catch_up", settings->max_catch_up, 1, 10000) &&
           amc_check_range(function, "margin", settings->margin, 0, 1) &&
           (!settings->saves || *settings->saves ||
            amc_refuse(function, "saves is empty; it must be a folder, or " AMC_SAVES_IN_MEMORY));
}

void amc_settings_apply_batch(amc_settings *settings) {
    if (!settings->batch) return;
    settings->headless = settings->single_thread = settings->no_signal_handlers = true;
    /* The tools ask for the real clock, on which amc_step would be refused. */
    settings->clock = AMC_CLOCK_LOCKSTEP;
}

amc_settings amc_settings_with_defaults(amc_settings settings) {
    if (settings.hz == 0) settings.hz = DEFAULT_HZ;
    if (!settings.max_catch_up) settings.max_catch_up = DEFAULT_CATCH_UP;
    if (!settings.max_commands) settings.max_commands = DEFAULT_QUEUE_CAP;
    if (!settings.max_events) settings.max_events = DEFAULT_QUEUE_CAP;
    return settings;
}
