#include "platform/threads.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

enum { NANOSECONDS = 1000000000, SIGNAL_STACK_BYTES = 64 << 10 };

struct amc_monitor {
    pthread_mutex_t lock;
    pthread_cond_t conditions[AMC_WAITER_KINDS];
};

struct amc_worker {
    pthread_t handle;
    void (*run)(void *argument);
    void *argument;
    /** The handler of crashes runs on this, since a job may have used up the other stack. */
    char signal_stack[SIGNAL_STACK_BYTES];
};

amc_monitor *amc_monitor_create(void) {
    amc_monitor *monitor = malloc(sizeof *monitor);
    if (!monitor) return NULL;
    pthread_mutex_init(&monitor->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    for (int i = 0; i < AMC_WAITER_KINDS; i++)
        pthread_cond_init(&monitor->conditions[i], &attributes);
    pthread_condattr_destroy(&attributes);
    return monitor;
}

void amc_monitor_destroy(amc_monitor *monitor) {
    for (int i = 0; i < AMC_WAITER_KINDS; i++) pthread_cond_destroy(&monitor->conditions[i]);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void amc_monitor_lock(amc_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void amc_monitor_unlock(amc_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void amc_monitor_wait(amc_monitor *monitor, amc_waiter waiter) {
    pthread_cond_wait(&monitor->conditions[waiter], &monitor->lock);
}

static struct timespec add_seconds(struct timespec time, double seconds) {
    int64_t nanoseconds = time.tv_nsec + (int64_t)(seconds * NANOSECONDS);
    return (struct timespec){.tv_sec = time.tv_sec + nanoseconds / NANOSECONDS,
                             .tv_nsec = nanoseconds % NANOSECONDS};
}

void amc_monitor_wait_for(amc_monitor *monitor, amc_waiter waiter, double seconds) {
    struct timespec time = {0};
#ifdef __APPLE__
    time = add_seconds(time, seconds);
    pthread_cond_timedwait_relative_np(&monitor->conditions[waiter], &monitor->lock, &time);
#else
    clock_gettime(CLOCK_MONOTONIC, &time);
    time = add_seconds(time, seconds);
    pthread_cond_timedwait(&monitor->conditions[waiter], &monitor->lock, &time);
#endif
}

void amc_monitor_wake_one(amc_monitor *monitor, amc_waiter waiter) {
    pthread_cond_signal(&monitor->conditions[waiter]);
}

void amc_monitor_wake_all(amc_monitor *monitor, amc_waiter waiter) {
    pthread_cond_broadcast(&monitor->conditions[waiter]);
}

static void *run_named(void *argument) {
    amc_worker *worker = argument;
#if defined(__APPLE__)
    pthread_setname_np("amc-batch");
#elif defined(__linux__)
    pthread_setname_np(pthread_self(), "amc-batch");
#endif
    stack_t own = {.ss_sp = worker->signal_stack, .ss_size = sizeof worker->signal_stack}, before;
    bool is_swapped = sigaltstack(&own, &before) == 0;
    worker->run(worker->argument);
    /* A sanitizer gives each thread such a stack, and unmaps the one that it finds at the end. */
    if (is_swapped) sigaltstack(&before, NULL);
    return NULL;
}

amc_worker *amc_worker_start(void (*run)(void *argument), void *argument) {
    amc_worker *worker = malloc(sizeof *worker);
    if (!worker) return NULL;
    worker->run = run;
    worker->argument = argument;

    /* The thread inherits this mask, so Ctrl-C cannot cut a job's system call short. */
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, AMC_WORKER_STACK_BYTES);
    int error = pthread_create(&worker->handle, &attributes, run_named, worker);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!error) return worker;
    free(worker);
    return NULL;
}

void amc_worker_join(amc_worker *worker) {
    pthread_join(worker->handle, NULL);
    free(worker);
}
