#include "log.h"

#include <amc/log.h>

#include <stdio.h>

_Thread_local script_capture script_thread_capture;

static void hear(amc_log_level level, const char *line, void *user) {
    (void)user;
    if (level == AMC_LOG_ERROR && script_thread_capture.is_on)
        script_thread_capture.has_refusal = true;
    else
        fprintf(stderr, "%s\n", line);
}

void script_take_over_log(void) {
    amc_log_set_hook(hear, NULL);
}
