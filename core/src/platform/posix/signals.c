#include "platform/signals.h"

#include "platform/clock.h"
#include "platform/thread.h"

#include <signal.h>
#include <unistd.h>

/* A handler that is set while it has users, for those of its signals that had no other. */
typedef struct trap {
    void (*handler)(int number);
    /* This list ends in zero. */
    int signals[8];
    size_t users;
} trap;

static _Atomic unsigned received;
static _Atomic int latest_number;
/* This is when the process got its first signal, or zero. No Application resets it, or a program
 * that opens one after another could never be ended. */
static _Atomic amc_time first_at;
/* This is the process that last added a user. */
static _Atomic pid_t watcher;
static void (*_Atomic crash_hook)(void);

static void replace_handler(const int *signals, void (*from)(int), void (*to)(int)) {
    for (const int *number = signals; *number; number++) {
        struct sigaction action;
        if (sigaction(*number, NULL, &action) != 0 || action.sa_handler != from) continue;
        action = (struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART};
        sigaction(*number, &action, NULL);
    }
}

static void use_trap(trap *self, bool use) {
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    amc_mutex_lock(&lock);
    if (use && self->users++ == 0) replace_handler(self->signals, SIG_DFL, self->handler);
    if (!use && --self->users == 0) replace_handler(self->signals, self->handler, SIG_DFL);
    amc_mutex_unlock(&lock);
}

/* A hook that never returns must not make a program deaf to Ctrl-C, so a signal that is repeated
 * gets its default action. It does not get that at once, because `timeout` sends each one twice. */
static bool is_repeated(void) {
    amc_time now = amc_clock_now(), first = 0;
    return !atomic_compare_exchange_strong(&first_at, &first, now) && now - first >= AMC_SECOND;
}

static void on_interrupt(int number) {
    /* A forked child inherits this handler, but not the loop that would answer it. */
    if (watcher != getpid() || is_repeated()) {
        signal(number, SIG_DFL);
        raise(number);
    }
    latest_number = number;
    received++;
}

void amc_trap_interrupts(bool use) {
    static trap interrupts = {on_interrupt, {SIGINT, SIGTERM}};
    /* The signals that a parent got do not count against its child. */
    if (use && atomic_exchange(&watcher, getpid()) != getpid()) first_at = 0;
    use_trap(&interrupts, use);
}

unsigned amc_interrupt_count(void) {
    return received;
}

const char *amc_interrupt_name(void) {
    return latest_number == SIGINT ? "SIGINT" : "SIGTERM";
}

static void on_crash(int number) {
    signal(number, SIG_DFL);
    void (*last_act)(void) = crash_hook;
    last_act();
    raise(number);
}

void amc_trap_crashes(bool use, void (*last_act)(void)) {
    static trap crashes = {on_crash, {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}};
    crash_hook = last_act;
    use_trap(&crashes, use);
}
