/* A window does not change what a demo computes. */
#include "report.h"

#include "platform/virtual_display.h"
#include "support/check.h"
#include "support/program.h"

static program run;

static void a_seed_gives_the_meadow_one_hash_headless_and_at_any_fps(void **state) {
    (void)state;
    const char *path = scratch_path("r.json");
    const char *ways[] = {"--headless", "--fps=7", "--fps=0", "--seed=4"};
    report first = {0};
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(program_run(&run, PROGRAM("meadow"), "--clock=lockstep", "--frames=30",
                                     "--seed=3", "--report", path, ways[i]),
                         0);
        report found = read_report(path);
        assert_int_equal(found.draw_calls, i > 0);
        if (i == 0) first = found;
        if (i < 3) assert_string_equal(found.state_hash, first.state_hash);
        if (i == 3) assert_string_not_equal(found.state_hash, first.state_hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_meadow_one_hash_headless_and_at_any_fps),
    };
    return cmocka_run_group_tests(tests, virtual_display_setup, virtual_display_teardown);
}
