#include "context/interrupts.h"

#include "platform/signals.h"

#include <amc/log.h>

void amc_interrupt_watch_begin(amc_interrupt_watch *watch) {
    *watch = (amc_interrupt_watch){.active = true, .count_before = amc_interrupt_count()};
    amc_trap_interrupts(true);
}

bool amc_interrupt_watch_fired(const amc_interrupt_watch *watch) {
    return watch->active && amc_interrupt_count() != watch->count_before;
}

void amc_interrupt_watch_end(const amc_interrupt_watch *watch) {
    if (!watch->active) return;
    amc_trap_interrupts(false);
    if (amc_interrupt_watch_fired(watch))
        amc_log(AMC_LOG_WARNING, "amc: the run was interrupted by %s", amc_interrupt_name());
}
