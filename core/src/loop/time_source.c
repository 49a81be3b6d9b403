#include "loop/time_source.h"

#include <sched.h>
#include <time.h>

static amc_time now(const amc_time_source *source) {
    (void)source;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * AMC_SECOND + time.tv_nsec;
}

static void wait_for_bell(const amc_time_source *source, amc_bell *bell, amc_time spin) {
    for (amc_time sleep_at = now(source) + spin; sem_trywait(bell) != 0; sched_yield()) {
        if (now(source) < sleep_at) continue;
        sem_wait(bell);
        return;
    }
}

static void wait_for_deadline(const amc_time_source *source, amc_bell *bell, amc_time deadline,
                              amc_time spin) {
    amc_time wake_at = deadline - spin;
    struct timespec until = {wake_at / AMC_SECOND, wake_at % AMC_SECOND};
    if (sem_clockwait(bell, CLOCK_MONOTONIC, &until) == 0) return;
    amc_time time = now(source);
    while (time >= wake_at && time < deadline) time = now(source);
}

static void wait_for(const amc_time_source *source, amc_bell *bell, amc_time deadline,
                     amc_time spin) {
    if (deadline == AMC_NEVER) {
        wait_for_bell(source, bell, spin);
    } else {
        wait_for_deadline(source, bell, deadline, spin);
    }
    /* The waiter is about to look again, which answers every ring so far. */
    while (sem_trywait(bell) == 0) continue;
}

static void ring(const amc_time_source *source, amc_bell *bell) {
    (void)source;
    sem_post(bell);
}

static int start_thread(const amc_time_source *source, pthread_t *thread,
                        const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    (void)source;
    return pthread_create(thread, attributes, run, argument);
}

const amc_time_source amc_system_time = {now, wait_for, ring, start_thread};
