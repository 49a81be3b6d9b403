/* Runs a test program again on Chipmunk's own step. With AMC_TEST_STEPPER=stock in its environment,
 * every Application that it opens defaults to that stepper, and every amc program that it starts
 * gets `--stepper stock`. Pass BOTH_STEPPERS to amc_add_tests, and ctest runs it each way. */
#ifndef AMC_TESTS_CHOSEN_STEPPER_H
#define AMC_TESTS_CHOSEN_STEPPER_H

#include <amc/options.h>

amc_stepper_mode chosen_stepper(void);

#endif
