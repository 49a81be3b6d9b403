#include "base/c_locale.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/write_guard.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 1024, RECENT_LINES = 16 };

/* A hook hears what its own calls log, but one that is refused every time must not recurse for
 * ever. */
enum { DEEPEST_HOOK = 2 };

/* Recursive, so that a hook may itself call amc. */
static pthread_mutex_t hook_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static amc_log_hook *current_hook;
static void *current_user;
static _Thread_local char last_error[LINE_SIZE];
static _Thread_local int hook_depth;

bool amc_in_log_hook(void) {
    return hook_depth > 0;
}

void amc_log_set_hook(amc_log_hook *hook, void *user) {
    pthread_mutex_lock(&hook_lock);
    current_hook = hook;
    current_user = user;
    pthread_mutex_unlock(&hook_lock);
}

const char *amc_last_error(void) {
    return last_error;
}

/* A mistake in a hook is made in every frame or tick, so a recent line is printed again only for
 * the tenth time, the hundredth, and so on. Under the lock. */
static void print_error(const char *line) {
    static struct { uint64_t hash, count, next_printed; } recent[RECENT_LINES];
    static size_t oldest;

    uint64_t hash = amc_hash_bytes(0, line, strlen(line));
    for (size_t i = 0; i < RECENT_LINES; i++) {
        if (!recent[i].count || recent[i].hash != hash) continue;
        if (++recent[i].count < recent[i].next_printed) return;
        fprintf(stderr, "%s (%" PRIu64 " times)\n", line, recent[i].count);
        recent[i].next_printed *= 10;
        return;
    }
    recent[oldest].hash = hash;
    recent[oldest].count = 1;
    recent[oldest].next_printed = 10;
    oldest = (oldest + 1) % RECENT_LINES;
    fprintf(stderr, "%s\n", line);
}

/* Stderr may be a closed pipe, or a file at the size limit that this very line reports. */
static void print(amc_log_level level, const char *line) {
    amc_write_guard guard;
    amc_write_guard_begin(&guard);
    if (level == AMC_LOG_ERROR) {
        print_error(line);
    } else {
        fprintf(stderr, "%s\n", line);
    }
    amc_write_guard_end(&guard, ferror(stderr) != 0);
}

static void keep_if_error(amc_log_level level, const char *line) {
    if (level == AMC_LOG_ERROR) memcpy(last_error, line, strlen(line) + 1);
}

static void emit(amc_log_level level, char *line) {
    /* Names and paths come from users: they may not start a new line or steer a terminal. */
    for (char *c = line; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    }
    keep_if_error(level, line);

    pthread_mutex_lock(&hook_lock);
    if (current_hook && hook_depth < DEEPEST_HOOK) {
        hook_depth++;
        current_hook(level, line, current_user);
        hook_depth--;
        /* The caller wants its own error, and not one of the hook's. */
        keep_if_error(level, line);
    } else {
        print(level, line);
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
    amc_vformat(reason, sizeof reason, format, arguments);
    va_end(arguments);
    amc_log(AMC_LOG_ERROR, "%s: %s", function, reason);
}
