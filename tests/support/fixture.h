/* Helpers for tests that open an Application and run its frames by hand. */
#ifndef AMC_TESTS_FIXTURE_H
#define AMC_TESTS_FIXTURE_H

#include "driven_clock.h"
#include "log_capture.h"

#include <amc/core.h>

/* This is a logged_test with an empty journal. An Application that it leaves open is closed, and
 * then nothing that it allocated may remain. */
#define app_test(test) cmocka_unit_test_setup_teardown(test, fixture_start, fixture_stop)

/* The journal must hold these entries, separated by spaces. It is then emptied. */
#define assert_journal(expected) check_journal((expected), __FILE__, __LINE__)

int fixture_start(void **state);
int fixture_stop(void **state);

/* Runs that many frames, and fails the test if the Application stops in any of them. */
void run_frames(int count);

/* Adds an entry to the journal, which shows the order of hooks. Only one thread may do so at a
 * time. */
void journal(const char *format, ...) AMC_PRINTF(1, 2);
void journal_clear(void);
void check_journal(const char *expected, const char *file, int line);

#endif
