#include "platform/process.h"

#include "platform/arguments.h"
#include "platform/posix/write_guard.h"

#include <amc/internal/system.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* A POSIX system passes arguments on byte for byte, as its file names need. */
bool amc_arguments_to_utf8(int *argc, char ***argv) { /* NOLINT(readability-non-const-parameter) */
    (void)argc;
    (void)argv;
    return true;
}

bool amc_read_variable(const char *name, char *value, size_t size) {
    const char *found = getenv(name);
    return found && *found && getuid() == geteuid() && getgid() == getegid() &&
           (size_t)snprintf(value, size, "%s", found) < size;
}

bool amc_find_data_folder(char *path, size_t size) {
#ifdef __APPLE__
    static const char under_home[] = "/Library/Application Support";
#else
    static const char under_home[] = "/.local/share";
#endif
    /* The XDG specification has a relative path ignored. */
    if (amc_read_variable("XDG_DATA_HOME", path, size) && *path == '/') return true;
    if (!amc_read_variable("HOME", path, size - strlen(under_home))) return false;
    memcpy(path + strlen(path), under_home, sizeof under_home);
    return true;
}

void amc_print_on_stderr(const char *line) {
    amc_write_guard guard;
    amc_write_guard_begin(&guard);
    fprintf(stderr, "%s\n", line);
    amc_write_guard_end(&guard, ferror(stderr) != 0);
}

/* Holding stdout keeps other threads' output out of the moment in which it leads nowhere. */
void amc_call_silently(void (*function)(void)) {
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
