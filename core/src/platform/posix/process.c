#include "platform/process.h"

#include "platform/posix/write_guard.h"
#include "platform/thread.h"

#include <amc/internal/system.h>

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

int64_t amc_process_id(void) {
    return getpid();
}

const char *amc_process_name(void) {
#ifdef __linux__
    return program_invocation_short_name;
#else
    return getprogname();
#endif
}

void amc_print_on_stderr(const char *line) {
    amc_write_guard guard;
    amc_write_guard_begin(&guard);
    fprintf(stderr, "%s\n", line);
    amc_write_guard_end(&guard, ferror(stderr) != 0);
}

/* The C library keeps the "C" locale as a constant, so making it neither allocates nor fails. */
amc_saved_locale amc_c_locale_enter(void) {
    return (amc_saved_locale){uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0))};
}

void amc_c_locale_leave(amc_saved_locale outer) {
    freelocale(uselocale(outer.handle));
}

/* Holding stdout keeps other threads' output out of the moment in which it leads nowhere. */
static void call_silently(void (*function)(void)) {
    flockfile(stdout);
    fflush(stdout);
    int saved = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = saved >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere >= 0) dup2(nowhere, STDOUT_FILENO);

    function();

    fflush(stdout);
    if (nowhere >= 0) {
        dup2(saved, STDOUT_FILENO);
        close(nowhere);
    }
    if (saved >= 0) close(saved);
    funlockfile(stdout);
}

void amc_call_once_silently(atomic_bool *done, void (*function)(void)) {
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    if (*done) return;
    amc_mutex_lock(&lock);
    if (!*done) call_silently(function);
    *done = true;
    amc_mutex_unlock(&lock);
}

#ifdef __APPLE__
const char *amc_video_drivers(void) {
    return NULL;
}
#else
static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

const char *amc_video_drivers(void) {
    bool x11 = is_set("DISPLAY"), wayland = is_set("WAYLAND_DISPLAY");
    return x11 && wayland ? "x11,wayland" : x11 ? "x11" : wayland ? "wayland" : "";
}
#endif
