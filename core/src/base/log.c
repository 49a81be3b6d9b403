#include "base/error.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 1024 };

/* Recursive, so that a hook may itself call amc. */
static pthread_mutex_t hook_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static amc_log_hook *current_hook;
static void *current_user;
static _Thread_local char last_error[LINE_SIZE];

void amc_log_set_hook(amc_log_hook *hook, void *user) {
    pthread_mutex_lock(&hook_lock);
    current_hook = hook;
    current_user = user;
    pthread_mutex_unlock(&hook_lock);
}

const char *amc_last_error(void) {
    return last_error;
}

static void emit(amc_log_level level, char *line) {
    /* Names and paths come from users: they may not start a new line or steer a terminal. */
    for (char *c = line; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    }
    if (level == AMC_LOG_ERROR) memcpy(last_error, line, strlen(line) + 1);

    pthread_mutex_lock(&hook_lock);
    if (current_hook) {
        current_hook(level, line, current_user);
    } else {
        fprintf(stderr, "%s\n", line);
    }
    pthread_mutex_unlock(&hook_lock);
}

void amc_log(amc_log_level level, const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    emit(level, line);
}

void amc_log_refusal(const char *function, const char *format, ...) {
    char reason[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    amc_log(AMC_LOG_ERROR, "%s: %s", function, reason);
}
