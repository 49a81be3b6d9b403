/* What the tests of amc-coins share. */
#ifndef AMC_TESTS_COINS_H
#define AMC_TESTS_COINS_H

#include "support/check.h"
#include "support/program.h"

#define COINS PROGRAM("coins"), "--headless"

/* This is a run of three generations, as 1.1.0 saved it, with SAMPLE_OPTIONS. It must open for
 * good, so it may never be made again. */
#define SAMPLE (RELEASED "1.1.0/coins.json")
#define SAMPLE_OPTIONS "--population=4", "--seed=18446744073709551557"

static inline int count_lines(const char *text) {
    int lines = 0;
    for (; *text; text++) lines += *text == '\n';
    return lines;
}

static inline int in_scratch_folder(void **state) {
    (void)state;
    enter_scratch_folder();
    return 0;
}

#endif
