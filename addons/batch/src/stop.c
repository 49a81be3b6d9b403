#include "stop.h"

#include <amc/addon.h>
#include <amc/batch.h>

static _Atomic bool is_called, is_interrupted;
/* These change only while the batch has no threads. */
static bool is_trapping;
static unsigned interrupts_before;

void amc_stop_watch_begin(bool traps_signals) {
    is_called = false;
    is_interrupted = false;
    is_trapping = traps_signals;
    interrupts_before = amc_addon_interrupts();
    if (is_trapping) amc_addon_trap_interrupts(true);
}

void amc_stop_watch_end(void) {
    if (is_trapping) amc_addon_trap_interrupts(false);
    is_trapping = false;
}

void amc_stop_watch_raise(amc_stop_cause cause) {
    if (cause == AMC_STOP_CALLED) is_called = true;
    if (cause == AMC_STOP_INTERRUPTED) is_interrupted = true;
}

amc_stop_cause amc_stop_watch_cause(void) {
    if (is_interrupted || (is_trapping && amc_addon_interrupts() != interrupts_before))
        return AMC_STOP_INTERRUPTED;
    return is_called ? AMC_STOP_CALLED : AMC_STOP_NONE;
}

void amc_batch_stop(void) {
    amc_stop_watch_raise(AMC_STOP_CALLED);
}
