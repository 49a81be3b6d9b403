#include "app/signals.h"

#include "loop/time_source.h"

#include <amc/log.h>

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static _Atomic unsigned received;
static _Atomic int latest_number;
/* This is when the process got its first signal, or zero. No Application resets it, or a program
 * that opens one after another could never be ended. */
static _Atomic amc_time first_at;
/* This is the process that last began to watch. */
static _Atomic pid_t watcher;

/* A hook that never returns must not make a program deaf to Ctrl-C, so a signal that is repeated
 * gets its default action. Not at once: `timeout` sends each one twice. */
static bool is_repeated(void) {
    amc_time now = amc_system_time.now(&amc_system_time), first = 0;
    return !atomic_compare_exchange_strong(&first_at, &first, now) && now - first >= AMC_SECOND;
}

static void count_signal(int number) {
    /* A forked child inherits this handler, but not the loop that would answer it. */
    if (watcher != getpid() || is_repeated()) {
        signal(number, SIG_DFL);
        raise(number);
    }
    latest_number = number;
    received++;
}

static void replace_handler(const int *signals, void (*from)(int), void (*to)(int)) {
    for (const int *number = signals; *number; number++) {
        struct sigaction action;
        if (sigaction(*number, NULL, &action) != 0 || action.sa_handler != from) continue;
        action = (struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART};
        sigaction(*number, &action, NULL);
    }
}

void amc_signal_trap_use(amc_signal_trap *trap, bool use) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (use && trap->users++ == 0) replace_handler(trap->signals, SIG_DFL, trap->handler);
    if (!use && --trap->users == 0) replace_handler(trap->signals, trap->handler, SIG_DFL);
    pthread_mutex_unlock(&lock);
}

static amc_signal_trap stop_trap = {count_signal, {SIGINT, SIGTERM}};

void amc_signal_watch_begin(amc_signal_watch *watch) {
    pid_t self = getpid();
    /* The signals that a parent got do not count against its child. */
    if (watcher != self) first_at = 0;
    watcher = self;
    *watch = (amc_signal_watch){.active = true, .received_before = received};
    amc_signal_trap_use(&stop_trap, true);
}

bool amc_signal_watch_fired(const amc_signal_watch *watch) {
    return watch->active && received != watch->received_before;
}

void amc_signal_watch_end(const amc_signal_watch *watch) {
    if (!watch->active) return;
    amc_signal_trap_use(&stop_trap, false);
    if (!amc_signal_watch_fired(watch)) return;
    amc_log(AMC_LOG_WARNING, "amc: the run was interrupted by %s",
            latest_number == SIGINT ? "SIGINT" : "SIGTERM");
}
