/* Windows reports a crash as an exception, whose one filter belongs to the program or to core. So
 * the add-on leaves it alone, and names no job. */
#include "platform/crashes.h"

void amc_crashes_trap(bool use) {
    (void)use;
}

void amc_crashes_blame(const amc_job *job) {
    (void)job;
}
