/* Keeps amc's log off stderr, for tests to read. Lines may come from any thread. */
#ifndef AMC_TESTS_LOG_CAPTURE_H
#define AMC_TESTS_LOG_CAPTURE_H

#include "check.h"

/* This is a cmocka test with the log captured. It fails if it leaves an error that it did not
 * take. */
#define logged_test(test) cmocka_unit_test_setup_teardown(test, log_capture_start, log_capture_stop)

/* The call must yield false or zero, and log exactly one error, which contains `part`. */
#define assert_refused(call, part) check_refused(!(call), (part), #call, __FILE__, __LINE__)

int log_capture_start(void **state);
int log_capture_stop(void **state);

/* Returns how many errors have been logged since the last call. */
size_t log_take_errors(void);

/* Returns the latest error, or "". Call this only while no other thread can log. */
const char *log_last_error(void);

/* A remark is a note or a warning. These return how many there have been since the capture started,
 * and the latest one. */
size_t log_remarks(void);
const char *log_last_remark(void);

void check_refused(bool refused, const char *part, const char *expression, const char *file,
                   int line);

#endif
