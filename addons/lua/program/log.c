#include "log.h"

#include "failure.h"

#include <amc/log.h>

_Thread_local script_capture script_thread_capture;

/* Tracebacks share many of their lines, and each must be whole. So they are printed as notes, which
 * are never left out for being repeated. */
static void hear(amc_log_level level, const char *line, void *user) {
    (void)user;
    if (level == AMC_LOG_ERROR && script_thread_capture.is_on)
        script_thread_capture.has_refusal = true;
    else
        amc_log_to_stderr(script_has_failed() ? AMC_LOG_NOTE : level, line);
}

void script_take_over_log(void) {
    amc_log_set_hook(hear, NULL);
}
