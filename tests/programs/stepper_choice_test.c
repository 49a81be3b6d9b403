/* Without these tests, a run of the tests for the stock stepper could quietly use the tuned one. */
#include "support/fixture.h"
#include "support/program.h"

#include <stdlib.h>

static void the_choice_reaches_an_application(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){0}));
    assert_int_equal(amc_app_settings().stepper,
                     getenv("AMC_TEST_STEPPER") ? AMC_STEPPER_STOCK : AMC_STEPPER_TUNED);
}

static void the_choice_reaches_a_program(void **state) {
    (void)state;
    static program run;
    assert_int_equal(program_run(&run, PROGRAM("probe"), "--headless", "--frames=1"), 0);
    assert_contains(run.out, getenv("AMC_TEST_STEPPER") ? "stepper stock\n" : "stepper tuned\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_choice_reaches_an_application),
        cmocka_unit_test(the_choice_reaches_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
