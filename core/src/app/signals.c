#include "app/signals.h"

#include "base/array.h"
#include "loop/time_source.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

static const int SIGNALS[] = {SIGINT, SIGTERM};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t watchers;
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

static void replace_handler(void (*from)(int), void (*to)(int)) {
    for (size_t i = 0; i < AMC_COUNT_OF(SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) != 0 || action.sa_handler != from) continue;
        action = (struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART};
        sigaction(SIGNALS[i], &action, NULL);
    }
}

void amc_signals_watch(void) {
    pthread_mutex_lock(&lock);
    first_at = 0;
    if (watchers++ == 0) replace_handler(SIG_DFL, count_signal);
    pthread_mutex_unlock(&lock);
}

void amc_signals_unwatch(void) {
    pthread_mutex_lock(&lock);
    if (--watchers == 0) replace_handler(count_signal, SIG_DFL);
    pthread_mutex_unlock(&lock);
}

unsigned amc_signal_count(void) {
    return atomic_load_explicit(&received, memory_order_relaxed);
}
