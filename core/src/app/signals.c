#include "app/signals.h"

#include "loop/time_source.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

static _Atomic unsigned received;
/* When the first signal came since an Application last opened, or zero. */
static _Atomic amc_time first_at;

/* A hook that never returns must not make a program deaf to Ctrl-C, so a signal that is repeated
 * gets its default action. Not at once: `timeout` sends each one twice. */
static void count_signal(int number) {
    atomic_fetch_add_explicit(&received, 1, memory_order_relaxed);
    amc_time now = amc_system_time.now(&amc_system_time), first = 0;
    if (atomic_compare_exchange_strong(&first_at, &first, now) || now - first < AMC_SECOND) return;
    signal(number, SIG_DFL);
    raise(number);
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

void amc_signals_watch(void) {
    first_at = 0;
    amc_signal_trap_use(&stop_trap, true);
}

void amc_signals_unwatch(void) {
    amc_signal_trap_use(&stop_trap, false);
}

unsigned amc_signal_count(void) {
    return atomic_load_explicit(&received, memory_order_relaxed);
}
