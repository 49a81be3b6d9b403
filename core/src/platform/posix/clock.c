/* The wake signal is a condition variable, because macOS has no unnamed semaphores and musl cannot
 * wait for one on the monotonic clock. */
#include "platform/clock.h"

#include <sys/resource.h>
#include <time.h>

static struct timespec to_timespec(amc_time time) {
    return (struct timespec){.tv_sec = time / AMC_SECOND, .tv_nsec = time % AMC_SECOND};
}

static amc_time read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * AMC_SECOND + time.tv_nsec;
}

amc_time amc_clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

amc_thread_usage amc_clock_usage(void) {
    amc_thread_usage usage = {read_clock(CLOCK_THREAD_CPUTIME_ID), .waits = -1};
#ifdef RUSAGE_THREAD
    struct rusage counted;
    if (getrusage(RUSAGE_THREAD, &counted) == 0) usage.waits = counted.ru_nvcsw;
#endif
    return usage;
}

void amc_clock_sleep(amc_time duration) {
    struct timespec span = to_timespec(duration);
    nanosleep(&span, NULL);
}

bool amc_wake_signal_init(amc_wake_signal *signal) {
    *signal =
        (amc_wake_signal){.lock = PTHREAD_MUTEX_INITIALIZER, .condition = PTHREAD_COND_INITIALIZER};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    bool made = pthread_cond_init(&signal->condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return made;
}

void amc_wake_signal_destroy(amc_wake_signal *signal) {
    /* In a forked child the sleeper is a thread that does not exist, and would be waited for. */
    if (atomic_load(&signal->has_sleeper)) return;
    pthread_cond_destroy(&signal->condition);
    pthread_mutex_destroy(&signal->lock);
}

/* Each side sets its own flag before it reads the other's, so at least one of them sees both. The
 * flags are set by exchange, because qemu 7 lets an arm64 program's load pass an earlier store. */
void amc_wake_signal_raise(amc_wake_signal *signal) {
    (void)atomic_exchange(&signal->raised, true);
    if (!atomic_load(&signal->has_sleeper)) return;
    /* The sleeper holds the lock until it is asleep, so it cannot miss what follows. */
    pthread_mutex_lock(&signal->lock);
    pthread_mutex_unlock(&signal->lock);
    pthread_cond_signal(&signal->condition);
}

static void sleep_until(amc_wake_signal *signal, amc_time deadline) {
    if (deadline == AMC_NEVER) {
        pthread_cond_wait(&signal->condition, &signal->lock);
        return;
    }
#ifdef __APPLE__
    amc_time left = deadline - amc_clock_now();
    struct timespec span = to_timespec(left > 0 ? left : 0);
    pthread_cond_timedwait_relative_np(&signal->condition, &signal->lock, &span);
#else
    struct timespec until = to_timespec(deadline);
    pthread_cond_timedwait(&signal->condition, &signal->lock, &until);
#endif
}

bool amc_wake_signal_await(amc_wake_signal *signal, amc_time deadline) {
    pthread_mutex_lock(&signal->lock);
    (void)atomic_exchange(&signal->has_sleeper, true);
    if (!atomic_load(&signal->raised)) sleep_until(signal, deadline);
    atomic_store(&signal->has_sleeper, false);
    pthread_mutex_unlock(&signal->lock);
    return amc_wake_signal_take(signal);
}
