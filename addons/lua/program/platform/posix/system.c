#include "platform/system.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>

enum { TIMER_MICROSECONDS = 2000 };

static void (*timer_function)(void);

bool script_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool script_absolute_path(const char *path, char *absolute, size_t size) {
    char *resolved = realpath(path, NULL);
    if (!resolved) return false;
    bool fits = (size_t)snprintf(absolute, size, "%s", resolved) < size;
    free(resolved);
    errno = ENAMETOOLONG;
    return fits;
}

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return seconds_of(now);
}

/* The change time moves even when an editor or a copy keeps the time of modification. */
bool script_file_version(const char *path, uint64_t *version, double *age) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    *version = (uint64_t)status.st_ctim.tv_sec * 1000000000U + (uint64_t)status.st_ctim.tv_nsec;
    *version = (*version * 31 + (uint64_t)status.st_size) * 31 + (uint64_t)status.st_ino;
    *age = read_clock(CLOCK_REALTIME) - seconds_of(status.st_ctim);
    return true;
}

double script_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static void handle_timer(int number) {
    (void)number;
    timer_function();
}

void script_start_timer(void (*on_signal)(void)) {
    timer_function = on_signal;
    struct sigaction action = {.sa_handler = handle_timer, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGVTALRM, &action, NULL);
    struct timeval period = {.tv_usec = TIMER_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
    script_accept_timer();
}

void script_accept_timer(void) {
    static _Thread_local bool accepts;
    if (accepts) return;
    accepts = true;
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &timer, NULL);
}
