/* amc says why it refuses a call by logging an error. While a script's call runs, that line is
 * captured, and the dispatcher raises it as a Lua error. All other lines go to stderr. */
#ifndef SCRIPT_LOG_H
#define SCRIPT_LOG_H

#include <stdbool.h>

typedef struct script_capture {
    bool is_on, has_refusal;
} script_capture;

extern _Thread_local script_capture script_thread_capture;

void script_take_over_log(void);

static inline void script_resume_capture(script_capture capture) {
    script_thread_capture = capture;
}

static inline void script_begin_capture(void) {
    script_resume_capture((script_capture){.is_on = true});
}

/* Ends any capture, and returns it as it was. amc_last_error then has the text of a refusal. */
static inline script_capture script_suspend_capture(void) {
    script_capture capture = script_thread_capture;
    script_resume_capture((script_capture){0});
    return capture;
}

#endif
