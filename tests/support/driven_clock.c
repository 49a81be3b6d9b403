#include "driven_clock.h"

#include "app/app.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct runner {
    /* AMC_NEVER for a thread that does not exist. */
    amc_time deadline;
    /* Null while nothing can cut its wait short. */
    amc_bell *bell;
    /* Posted to give it the baton. */
    sem_t turn;
} runner;

/* A monotonic clock does not start at zero, and nothing may count on that. */
static const amc_time start_time = 1000 * AMC_SECOND;

/* It all belongs to the thread that has the baton. */
static struct {
    amc_time now;
    uint64_t waits;
    runner main, physics, *running;
    void *(*run_physics)(void *);
} driven;

static amc_time due_at(const runner *thread) {
    int rings = 0;
    if (thread->bell) sem_getvalue(thread->bell, &rings);
    return rings > 0 || thread->deadline < driven.now ? driven.now : thread->deadline;
}

static void pass_baton(void) {
    runner *next = due_at(&driven.physics) <= due_at(&driven.main) ? &driven.physics : &driven.main;
    if (due_at(next) == AMC_NEVER) {
        fputs("driven clock: deadlock; every thread waits with no deadline\n", stderr);
        abort();
    }
    driven.now = due_at(next);
    driven.running = next;
    sem_post(&next->turn);
}

static void await_baton(runner *self) {
    while (sem_wait(&self->turn) != 0) continue;
}

static void yield_until(amc_bell *bell, amc_time deadline) {
    runner *self = driven.running;
    self->bell = bell;
    self->deadline = deadline;
    pass_baton();
    await_baton(self);
}

static amc_time read_time(const amc_time_source *source) {
    (void)source;
    return driven.now;
}

static void wait_for(const amc_time_source *source, amc_bell *bell, amc_time deadline,
                     amc_time spin) {
    (void)source, (void)spin;
    driven.waits++;
    yield_until(bell, deadline);
    while (bell && sem_trywait(bell) == 0) continue;
}

static void ring(const amc_time_source *source, amc_bell *bell) {
    (void)source;
    sem_post(bell);
}

static void *run_with_baton(void *argument) {
    await_baton(&driven.physics);
    void *result = driven.run_physics(argument);
    driven.physics.bell = NULL;
    driven.physics.deadline = AMC_NEVER;
    pass_baton();
    return result;
}

static int start_thread(const amc_time_source *source, pthread_t *thread,
                        const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    (void)source;
    driven.run_physics = run;
    int error = pthread_create(thread, attributes, run_with_baton, argument);
    if (!error) driven.physics.deadline = driven.now;
    return error;
}

bool driven_open(const amc_app_desc *desc) {
    static const amc_time_source source = {read_time, wait_for, ring, start_thread};
    driven.now = start_time;
    driven.waits = 0;
    driven.main = driven.physics = (runner){.deadline = AMC_NEVER};
    sem_init(&driven.main.turn, 0, 0);
    sem_init(&driven.physics.turn, 0, 0);
    driven.running = &driven.main;
    return amc_open_on(desc, &source);
}

int driven_run(const amc_app_desc *desc) {
    if (driven_open(desc))
        while (amc_frame()) continue;
    return amc_close();
}

double driven_seconds(void) {
    return amc_time_to_seconds(driven.now - start_time);
}

void driven_spend(double seconds) {
    yield_until(NULL, driven.now + amc_time_from_seconds(seconds));
}

void driven_jump(double seconds) {
    driven.now += amc_time_from_seconds(seconds);
}

uint64_t driven_waits(void) {
    return driven.waits;
}
