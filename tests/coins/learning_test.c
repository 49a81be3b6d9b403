#include "coins.h"

#include <string.h>

static program run;

/* A default run takes too long for a test, so this one is smaller. */
static void the_last_best_collects_four_times_what_the_first_did_on_unseen_maps(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, COINS, "--population=32", "--generations=14"), 0);
    double last = 0, first = 0;
    assert_contains(run.out, "unseen maps");
    assert_int_equal(sscanf(strstr(run.out, "collects"),
                            "collects %lf coins a map, and the best of generation 1 collects %lf",
                            &last, &first),
                     2);
    assert_true(first > 0);
    assert_true(last >= 4 * first);
    assert_true(last >= 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_best_collects_four_times_what_the_first_did_on_unseen_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
