#include "log_capture.h"

#include <amc/log.h>

#include <stdatomic.h>
#include <stdio.h>

typedef struct kept_lines {
    atomic_size_t count;
    char last[1024];
} kept_lines;

static kept_lines errors, remarks;

static void keep(amc_log_level level, const char *line, void *user) {
    (void)user;
    kept_lines *kept = level == AMC_LOG_ERROR ? &errors : &remarks;
    snprintf(kept->last, sizeof kept->last, "%s", line);
    kept->count++;
}

int log_capture_start(void **state) {
    (void)state;
    errors.count = remarks.count = 0;
    errors.last[0] = remarks.last[0] = '\0';
    amc_log_set_hook(keep, NULL);
    return 0;
}

int log_capture_stop(void **state) {
    (void)state;
    amc_log_set_hook(NULL, NULL);
    size_t count = log_take_errors();
    if (count) print_error("%zu unexpected errors, ending with: %s\n", count, errors.last);
    return count ? -1 : 0;
}

size_t log_take_errors(void) {
    return atomic_exchange(&errors.count, 0);
}

const char *log_last_error(void) {
    return errors.last;
}

size_t log_remarks(void) {
    return remarks.count;
}

const char *log_last_remark(void) {
    return remarks.last;
}

void check_refused(bool refused, const char *part, const char *expression, const char *file,
                   int line) {
    size_t count = log_take_errors();
    if (!refused || count != 1) {
        print_error("%s %s, with %zu errors logged; the last: %s\n", expression,
                    refused ? "was refused" : "went through", count, errors.last);
        _fail(file, line);
    }
    check_contains(errors.last, part, file, line);
}
