#include "log.h"

#include "failure.h"

#include <amc/log.h>

#include <stdio.h>
#include <string.h>

_Thread_local script_capture script_thread_capture;

/* As amc's own log does, this prints an error that keeps coming only the 10th time, the 100th, and
 * so on. A log hook never runs on two threads at once. */
static void print_line(amc_log_level level, const char *line) {
    static char last[1024];
    static unsigned long long count, next_printed;
    if (level != AMC_LOG_ERROR || strcmp(line, last) != 0 || script_has_failed()) {
        snprintf(last, sizeof last, "%s", line);
        count = 1, next_printed = 10;
        fprintf(stderr, "%s\n", line);
    } else if (++count == next_printed) {
        next_printed *= 10;
        fprintf(stderr, "%s (%llu times)\n", line, count);
    }
}

static void hear(amc_log_level level, const char *line, void *user) {
    (void)user;
    if (level == AMC_LOG_ERROR && script_thread_capture.is_on)
        script_thread_capture.has_refusal = true;
    else
        print_line(level, line);
}

void script_take_over_log(void) {
    amc_log_set_hook(hear, NULL);
}
