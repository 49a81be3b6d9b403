#include "fixture.h"

#include "allocations.h"

#include <amc/internal/app.h>

#include <stdio.h>
#include <string.h>

static char entries[4096];
static int64_t blocks_before, stores_before;

int fixture_start(void **state) {
    journal_clear();
    blocks_before = allocations_live();
    stores_before = allocations_snapshot_stores();
    return log_capture_start(state);
}

int fixture_stop(void **state) {
    if (amc_current_app()) amc_close();
    /* Restores defeat the count, so tests that use snapshots leave leaks to the sanitizers. */
    bool can_count = allocations_snapshot_stores() == stores_before;
    int64_t leaked = can_count ? allocations_live() - blocks_before : 0;
    if (leaked > 0) print_error("%lld blocks were not freed\n", (long long)leaked);
    return log_capture_stop(state) || leaked > 0 ? -1 : 0;
}

void run_frames(int count) {
    for (int i = 0; i < count; i++) assert_true(amc_frame());
}

void journal(const char *format, ...) {
    size_t length = strlen(entries);
    if (length && length + 1 < sizeof entries) entries[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entries + length, sizeof entries - length, format, arguments);
    va_end(arguments);
}

void journal_clear(void) {
    entries[0] = '\0';
}

void check_journal(const char *expected, const char *file, int line) {
    _assert_string_equal(entries, expected, file, line);
    journal_clear();
}
