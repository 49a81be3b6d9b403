/* Runs a test program again on another step. With AMC_TEST_STEPPER=stock in its environment,
 * every Application that it opens defaults to that stepper, and every amc program that it starts
 * gets `--stepper stock`. AMC_TEST_STEPPER=substeps does the same with `--substeps 4`. Pass
 * EVERY_STEP to amc_add_tests, and ctest runs it each way. */
#ifndef AMC_TESTS_CHOSEN_STEPPER_H
#define AMC_TESTS_CHOSEN_STEPPER_H

#include <amc/options.h>

amc_stepper_mode chosen_stepper(void);

/* Returns 4 or 0. */
int chosen_substeps(void);

#endif
