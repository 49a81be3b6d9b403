/* Counting what passes, and ending the run at the first thing that does not. */
#include "board.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* About half of the monkey's rounds compare re-runs, so this many never all miss. */
enum { ROUNDS_FOR_A_RERUN = 40 };

static _Thread_local int refusals_expected;

/* All the counters use relaxed atomics, so that counting orders nothing between threads and hides
 * no race. */
static tally *current_tally(void) {
    return &board->tallies[atomic_load_explicit(&board->scenario, memory_order_relaxed)];
}

void count_check(void) {
    atomic_fetch_add_explicit(&current_tally()->checks, 1, memory_order_relaxed);
}

void count_operations(uint64_t count) {
    atomic_fetch_add_explicit(&current_tally()->operations, count, memory_order_relaxed);
}

void count_restorable_round(void) {
    current_tally()->restorable_rounds++;
}

void count_restore(void) {
    current_tally()->restores++;
}

void count_rerun(void) {
    current_tally()->reruns++;
}

void note_heap_among_restores(size_t warm, size_t last) {
    board->rewind_heap_warm = warm;
    board->rewind_heap_last = last;
}

void check_that_reruns_were_compared(void) {
    const tally *own = current_tally();
    CHECK(own->reruns || own->restorable_rounds < ROUNDS_FOR_A_RERUN,
          "no re-run was compared in %d rounds", ROUNDS_FOR_A_RERUN);
}

void fail(const char *file, int line, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const char *slash = strrchr(file, '/');
    fprintf(stderr, "amc-stress: %s:%d: %s\n", slash ? slash + 1 : file, line, message);
    fflush(stderr);
    _Exit(1);
}

static void judge_line(amc_log_level level, const char *line, void *user) {
    (void)user;
    CHECK(level == AMC_LOG_NOTE || refusals_expected, "amc logged \"%s\"", line);
}

void forbid_errors(void) {
    amc_log_set_hook(judge_line, NULL);
}

void expect_refusals(bool expected) {
    refusals_expected += expected ? 1 : -1;
}

void rely_on_recording(bool relies) {
    board->relies_on_recording = relies;
}
