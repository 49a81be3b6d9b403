#include "platform/traps.h"

#include "platform/clock.h"
#include "platform/signals.h"
#include "platform/thread.h"

#include <signal.h>

static _Atomic unsigned received;
static const char *_Atomic latest_name = "";
/* This is when the process got its first request, or zero. No Application resets it, or a program
 * that opens one after another could never be ended. */
static _Atomic amc_time first_at;

void amc_trap_use(amc_trap *trap, bool use) {
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    amc_mutex_lock(&lock);
    if (use ? trap->users++ == 0 : trap->users > 0 && --trap->users == 0) {
        for (const int *number = trap->signals; *number; number++) {
            amc_replace_handler(*number, use ? SIG_DFL : trap->handler,
                                use ? trap->handler : SIG_DFL);
        }
        if (trap->on_change) trap->on_change(use);
    }
    amc_mutex_unlock(&lock);
}

/* A hook that never returns must not make a program deaf to Ctrl-C, so a repeated request ends the
 * process. It does not do so at once, because `timeout` sends each signal twice. */
bool amc_count_interrupt(const char *name) {
    amc_time now = amc_clock_now(), first = 0;
    if (!atomic_compare_exchange_strong(&first_at, &first, now) && now - first >= AMC_SECOND)
        return false;
    latest_name = name;
    received++;
    return true;
}

void amc_forget_first_interrupt(void) {
    first_at = 0;
}

unsigned amc_interrupt_count(void) {
    return received;
}

const char *amc_interrupt_name(void) {
    return latest_name;
}
