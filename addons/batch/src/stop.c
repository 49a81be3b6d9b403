#include "stop.h"

#include <amc/batch.h>

static _Atomic amc_stop_cause cause;

void amc_stop_watch_begin(void) {
    cause = AMC_STOP_NONE;
}

amc_stop_cause amc_stop_watch_cause(void) {
    return cause;
}

void amc_batch_stop(void) {
    cause = AMC_STOP_CALLED;
}
