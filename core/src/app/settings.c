#include "app/settings.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_HZ = 60, DEFAULT_CATCH_UP = 5, DEFAULT_QUEUE_CAP = 1 << 20 };

bool amc_settings_check(const char *function, const amc_settings *settings) {
    return amc_check_range(function, "clock", (int)settings->clock, AMC_CLOCK_DEFAULT,
                           AMC_CLOCK_LOCKSTEP) &&
           amc_check_range(function, "stepper", (int)settings->stepper, AMC_STEPPER_TUNED,
                           AMC_STEPPER_STOCK) &&
           amc_check_optional(function, "hz", settings->hz, AMC_MIN_HZ, AMC_MAX_HZ) &&
           (settings->fps == AMC_FPS_UNCAPPED ||
            amc_check_optional(function, "fps", settings->fps, 1, AMC_MAX_FPS)) &&
           amc_check_range(function, "seconds", settings->seconds, 0, AMC_MAX_SECONDS) &&
           amc_check_range(function, "stall_ms", settings->stall_ms, 0, AMC_MAX_STALL_MS) &&
           amc_check_optional(function, "max_catch_up", settings->max_catch_up, 1, 10000) &&
           amc_check_range(function, "margin", settings->margin, 0, 1);
}

static bool can_write(const char *path) {
    struct stat found;
    if (stat(path, &found) == 0) {
        errno = EISDIR;
        return !S_ISDIR(found.st_mode) && access(path, W_OK) == 0;
    }
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    /* A link to a file that does not exist yet. */
    if (file < 0) return errno == EEXIST;
    close(file);
    unlink(path);
    return true;
}

static bool is_same_file(const char *path, const char *other) {
    struct stat a, b;
    return other && stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool try_output(const amc_settings *settings, const char *what, const char *path) {
    if (path && is_same_file(path, settings->replay))
        return amc_refuse("amc", "cannot write the %s to %s: it is being replayed", what, path);
    return !path || can_write(path) ||
           amc_refuse("amc", "cannot write the %s to %s: %s", what, path, strerror(errno));
}

bool amc_settings_try_outputs(const amc_settings *settings) {
    return try_output(settings, "screenshot", settings->screenshot) &&
           try_output(settings, "report", settings->report) &&
           try_output(settings, "trace", settings->trace) &&
           try_output(settings, "recording", settings->record);
}

amc_settings amc_settings_with_defaults(amc_settings settings) {
    if (settings.hz == 0) settings.hz = DEFAULT_HZ;
    if (!settings.max_catch_up) settings.max_catch_up = DEFAULT_CATCH_UP;
    if (!settings.max_commands) settings.max_commands = DEFAULT_QUEUE_CAP;
    if (!settings.max_events) settings.max_events = DEFAULT_QUEUE_CAP;
    return settings;
}
