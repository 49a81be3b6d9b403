#include "platform/host.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

void amc_host_cores(amc_core_set *cores) {
#ifdef __linux__
    cpu_set_t allowed[AMC_MAX_CORES / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0) {
        for (size_t i = 0; i < AMC_MAX_CORES; i++)
            cores->has[i] = CPU_ISSET_S(i, sizeof allowed, allowed);
        return;
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    for (long i = 0; i < AMC_MAX_CORES; i++) cores->has[i] = i < online;
}

double amc_host_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void amc_host_sleep(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

int64_t amc_host_process_id(void) {
    return getpid();
}

bool amc_host_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

void amc_host_print(const char *text) {
    sigset_t broken_pipe, before, pending;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    bool is_broken = (fputs(text, stderr) == EOF || fflush(stderr) == EOF) && errno == EPIPE;
    /* The signal that the write raised is taken here, before the mask lets it through. */
    if (is_broken && sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE))
        sigwait(&broken_pipe, &(int){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
