/* Without these tests, a run of the tests for another step could quietly use the tuned one. */
#include "support/fixture.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

static bool is_chosen(const char *step) {
    const char *chosen = getenv("AMC_TEST_STEPPER");
    return chosen && strcmp(chosen, step) == 0;
}

static void the_choice_reaches_an_application(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){0}));
    assert_int_equal(amc_app_settings().stepper,
                     is_chosen("stock") ? AMC_STEPPER_STOCK : AMC_STEPPER_TUNED);
    assert_int_equal(amc_app_settings().substeps, is_chosen("substeps") ? 4 : 0);
}

static void the_choice_reaches_a_program(void **state) {
    (void)state;
    static program run;
    assert_int_equal(program_run(&run, PROGRAM("probe"), "--headless", "--frames=1"), 0);
    assert_contains(run.out, is_chosen("stock") ? "stepper stock\n" : "stepper tuned\n");
    assert_contains(run.out, is_chosen("substeps") ? "substeps 4\n" : "substeps 0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_choice_reaches_an_application),
        cmocka_unit_test(the_choice_reaches_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
