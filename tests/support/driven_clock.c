#include "driven_clock.h"

#include "app/app.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct runner {
    /* The thread's wait ends at this time, which is AMC_NEVER if the thread does not exist. */
    amc_time deadline;
    /* Raising this signal ends the thread's wait early. It is null while nothing can. */
    amc_wake_signal *signal;
    /* This is raised to let the thread run. */
    amc_wake_signal turn;
    amc_thread_usage usage;
} runner;

/* A monotonic clock does not start at zero, and nothing may count on that. */
static const amc_time start_time = 1000 * AMC_SECOND;

/* Only the thread that has the baton, and so is the one running, touches this state. */
static struct {
    amc_time now;
    uint64_t waits;
    runner main, physics, *running;
    void (*run_physics)(void *argument);
} driven;

static amc_time due_at(const runner *thread) {
    bool raised = thread->signal && thread->signal->raised;
    return raised || thread->deadline < driven.now ? driven.now : thread->deadline;
}

static void pass_baton(void) {
    runner *next = due_at(&driven.physics) <= due_at(&driven.main) ? &driven.physics : &driven.main;
    if (due_at(next) == AMC_NEVER) {
        fputs("driven clock: deadlock; every thread waits with no deadline\n", stderr);
        abort();
    }
    driven.now = due_at(next);
    driven.running = next;
    amc_wake_signal_raise(&next->turn);
}

static void await_baton(runner *self) {
    while (!amc_wake_signal_await(&self->turn, AMC_NEVER)) continue;
}

static void yield_until(amc_wake_signal *signal, amc_time deadline) {
    runner *self = driven.running;
    self->signal = signal;
    self->deadline = deadline;
    pass_baton();
    await_baton(self);
}

static amc_time read_time(const amc_time_source *source) {
    (void)source;
    return driven.now;
}

static void wait_for(const amc_time_source *source, amc_wake_signal *signal, amc_time deadline,
                     amc_time spin) {
    (void)source, (void)spin;
    driven.waits++;
    driven.running->usage.waits++;
    yield_until(signal, deadline);
    if (signal) amc_wake_signal_take(signal);
}

static amc_thread_usage read_usage(const amc_time_source *source) {
    (void)source;
    return driven.running->usage;
}

static void run_with_baton(void *argument) {
    await_baton(&driven.physics);
    driven.run_physics(argument);
    driven.physics.signal = NULL;
    driven.physics.deadline = AMC_NEVER;
    pass_baton();
}

static int start_thread(const amc_time_source *source, amc_thread *thread,
                        const amc_thread_desc *desc) {
    (void)source;
    driven.run_physics = desc->run;
    amc_thread_desc with_baton = *desc;
    with_baton.run = run_with_baton;
    int error = amc_thread_start(thread, &with_baton);
    if (!error) driven.physics.deadline = driven.now;
    return error;
}

static void reset(runner *thread) {
    /* The last run left the signal for this one to destroy. */
    if (driven.running) amc_wake_signal_destroy(&thread->turn);
    *thread = (runner){.deadline = AMC_NEVER};
    if (!amc_wake_signal_init(&thread->turn)) abort();
}

bool driven_open(const amc_app_desc *desc) {
    static const amc_time_source source = {read_time, wait_for, start_thread, read_usage};
    driven.now = start_time;
    driven.waits = 0;
    reset(&driven.main);
    reset(&driven.physics);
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
    driven.running->usage.cpu += amc_time_from_seconds(seconds);
    yield_until(NULL, driven.now + amc_time_from_seconds(seconds));
}

void driven_sleep(double seconds) {
    wait_for(NULL, NULL, driven.now + amc_time_from_seconds(seconds), 0);
}

void driven_jump(double seconds) {
    driven.now += amc_time_from_seconds(seconds);
}

uint64_t driven_waits(void) {
    return driven.waits;
}
