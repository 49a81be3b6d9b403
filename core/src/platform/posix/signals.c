#include "platform/signals.h"

#include "platform/traps.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* This is the process that last added a user. */
static _Atomic pid_t watcher;
static void (*_Atomic crash_hook)(void);

bool amc_replace_handler(int number, amc_signal_handler *from, amc_signal_handler *to) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != from) return false;
    action = (struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART};
    return sigaction(number, &action, NULL) == 0;
}

static void on_interrupt(int number) {
    /* A forked child inherits this handler, but not the loop that would answer it. */
    if (watcher == getpid() && amc_count_interrupt(number == SIGINT ? "SIGINT" : "SIGTERM")) return;
    signal(number, SIG_DFL);
    raise(number);
}

void amc_trap_interrupts(bool use) {
    static amc_trap interrupts = {on_interrupt, {SIGINT, SIGTERM}};
    /* The signals that a parent got do not count against its child. */
    if (use && atomic_exchange(&watcher, getpid()) != getpid()) amc_forget_first_interrupt();
    amc_trap_use(&interrupts, use);
}

static void on_crash(int number) {
    signal(number, SIG_DFL);
    void (*last_act)(void) = crash_hook;
    last_act();
    raise(number);
}

void amc_trap_crashes(bool use, void (*last_act)(void)) {
    static amc_trap crashes = {on_crash, {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}};
    crash_hook = last_act;
    amc_trap_use(&crashes, use);
}
