/* What only the tests of POSIX itself need. A failure fails the test. */
#ifndef AMC_TESTS_PLATFORM_POSIX_H
#define AMC_TESTS_PLATFORM_POSIX_H

#include "support/program.h"

#include <signal.h>

/* Runs part of a test in a forked child, and gives a status as child_wait does. That is 0 if the
 * function returns, and 128 plus SIGABRT if one of its assertions fails. */
int run_in_child(void (*function)(void));

void program_signal(const program *run, int number);

/* Returns what the virtual display shows now, as 0xRRGGBB. */
uint32_t virtual_display_pixel(int x, int y);

#endif
