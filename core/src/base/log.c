#include "base/log.h"

#include "base/format.h"
#include "platform/process.h"
#include "platform/thread.h"

#include <amc/internal/error.h>
#include <amc/internal/hash.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 1024, RECENT_LINES = 16 };

/* A hook hears what its own calls log, but one that is refused every time must not recurse for
 * ever. */
enum { DEEPEST_HOOK = 2 };

/* The lock guards the hook and the watcher, and keeps lines from running into each other. */
static amc_mutex hook_lock = AMC_MUTEX_INITIALIZER;
static amc_log_hook *current_hook;
static void *current_user;
static void (*error_watcher)(const char *line);
static _Thread_local char last_error[LINE_SIZE];
static _Thread_local int hook_depth, lock_depth;

/* A thread may lock again while it holds the lock, so that a hook may itself call amc. */
static void lock(void) {
    if (lock_depth++ == 0) amc_mutex_lock(&hook_lock);
}

static void unlock(void) {
    if (--lock_depth == 0) amc_mutex_unlock(&hook_lock);
}

bool amc_in_log_hook(void) {
    return hook_depth > 0;
}

void amc_log_set_hook(amc_log_hook *hook, void *user) {
    lock();
    current_hook = hook;
    current_user = user;
    unlock();
}

void amc_log_watch_errors(void (*watcher)(const char *line)) {
    lock();
    error_watcher = watcher;
    unlock();
}

const char *amc_last_error(void) {
    return last_error;
}

/* A mistake in a hook is made in every frame or tick, so a recent line is printed again only for
 * the tenth time, the hundredth, and so on. The caller holds the lock. */
static void print_error(const char *line) {
    static struct { uint64_t hash, count, next_printed; } recent[RECENT_LINES];
    static size_t oldest;

    uint64_t hash = amc_hash_bytes(0, line, strlen(line));
    for (size_t i = 0; i < RECENT_LINES; i++) {
        if (!recent[i].count || recent[i].hash != hash) continue;
        if (++recent[i].count < recent[i].next_printed) return;
        char counted[LINE_SIZE + 32];
        snprintf(counted, sizeof counted, "%s (%" PRIu64 " times)", line, recent[i].count);
        amc_print_on_stderr(counted);
        recent[i].next_printed *= 10;
        return;
    }
    recent[oldest].hash = hash;
    recent[oldest].count = 1;
    recent[oldest].next_printed = 10;
    oldest = (oldest + 1) % RECENT_LINES;
    amc_print_on_stderr(line);
}

static void keep_if_error(amc_log_level level, const char *line) {
    if (level == AMC_LOG_ERROR) memcpy(last_error, line, strlen(line) + 1);
}

void amc_mask_control_characters(char *text) {
    for (char *c = text; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    }
}

void amc_log_to_stderr(amc_log_level level, const char *line) {
    char masked[LINE_SIZE];
    snprintf(masked, sizeof masked, "%s", line ? line : "");
    amc_mask_control_characters(masked);
    lock();
    if (level == AMC_LOG_ERROR)
        print_error(masked);
    else
        amc_print_on_stderr(masked);
    unlock();
}

static void emit(amc_log_level level, char *line, bool is_watched) {
    amc_mask_control_characters(line);
    keep_if_error(level, line);

    lock();
    if (error_watcher && is_watched) error_watcher(line);
    if (current_hook && hook_depth < DEEPEST_HOOK) {
        hook_depth++;
        current_hook(level, line, current_user);
        hook_depth--;
        /* The caller wants its own error, and not one of the hook's. */
        keep_if_error(level, line);
    } else {
        amc_log_to_stderr(level, line);
    }
    unlock();
}

void amc_log(amc_log_level level, const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    emit(level, line, level == AMC_LOG_ERROR);
}

void amc_log_unavoidable_error(const char *text) {
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%s", text);
    emit(AMC_LOG_ERROR, line, false);
}

void amc_log_refusal(const char *function, const char *format, ...) {
    char reason[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    amc_vformat(reason, sizeof reason, format, arguments);
    va_end(arguments);
    amc_log(AMC_LOG_ERROR, "%s: %s", function, reason);
}
