#include "platform/process.h"

#include "platform/thread.h"

#include <amc/internal/system.h>

void amc_call_once_silently(atomic_bool *done, void (*function)(void)) {
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    if (*done) return;
    amc_mutex_lock(&lock);
    if (!*done) amc_call_silently(function);
    *done = true;
    amc_mutex_unlock(&lock);
}
