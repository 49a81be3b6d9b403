/* Threads of a test's own. Core's header has the rest: amc_thread_join and amc_thread_yield. */
#ifndef AMC_TESTS_THREADS_H
#define AMC_TESTS_THREADS_H

#include "check.h"

#include "platform/thread.h"

static inline void start_test_thread(amc_thread *thread, void (*run)(void *), void *argument) {
    assert_int_equal(amc_thread_start(thread, &(amc_thread_desc){"test", run, argument}), 0);
}

#endif
