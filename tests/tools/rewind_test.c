/* amc-stress tells a true `rewindable` declaration from a false one, and its command repeats that.
 */
#include "support/check.h"
#include "support/program.h"

#include <stdio.h>
#include <string.h>

#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
static const bool HAS_SANITIZER = true;
#else
static const bool HAS_SANITIZER = false;
#endif

static const char *const STRESS = PROGRAM("stress");
static const char *const GAME = PROGRAM("test-rewinder");
static const char *const FINDING = "a false `rewindable` declaration, through ";
static program run;

static void find(const char *plant, const char *expected) {
    int status = program_run(&run, STRESS, "--quick", "--rounds", "4", "--record",
                             scratch_path("fault.amcr"), "--", GAME, "--plant", plant);
    assert_contains(run.err, FINDING);
    assert_contains(strstr(run.err, FINDING), expected);
    assert_contains(run.err, "amc_snapshot_include");
    assert_contains(run.err, "To repeat it:\n");
    assert_int_equal(status, 1);
}

static void true_declarations_pass_with_rewinds(void **state) {
    (void)state;
    const char *const plants[] = {"nothing", "quick-save"};
    for (size_t i = 0; i < 2; i++) {
        int status = program_run(&run, STRESS, "--quick", "--rounds", i ? "2" : "1", "--", GAME,
                                 "--plant", plants[i]);
        assert_null(strstr(run.err, "FAILED"));
        assert_int_equal(status, 0);
        assert_contains(run.out, "It is declared `rewindable`, and ran the same after each of ");
    }
    assert_contains(run.out, "AMC_KEY_L");
}

static void the_stock_step_is_said_to_leave_rewinds_untested(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, STRESS, "--quick", "--rounds", "1", "--stepper", "stock",
                                 "--", GAME, "--plant", "push"),
                     0);
    assert_contains(run.out, "Rewinds were not tested: no replay could go back");
}

static void a_counter_that_reaches_a_body_is_found_and_found_again(void **state) {
    (void)state;
    find("push", "the bodies' hash is");
    assert_contains(run.err, "with no input at all");
    char seed[24];
    assert_contains(run.err, " --seed ");
    assert_int_equal(sscanf(strstr(run.err, " --seed "), " --seed %23s", seed), 1);
    const char *path = scratch_path("fault.amcr");
    assert_int_equal(
        program_run(&run, STRESS, "--seed", seed, "--replay", path, "--", GAME, "--plant", "push"),
        1);
    assert_contains(run.err, FINDING);
    assert_int_equal(program_run(&run, GAME, "--headless", "--replay", path), 0);
}

static void a_counter_that_only_moves_a_controlee_is_found(void **state) {
    (void)state;
    find("drift", "Controlee is");
    find("flicker", "diverged by frame 8: a Controlee is in another place");
}

static void state_that_a_key_sets_shrinks_to_that_key(void **state) {
    (void)state;
    find("latch", "the bodies' hash is");
    assert_contains(run.err, "after 1 input event:");
    assert_contains(run.err, "press AMC_KEY_K\n");
}

static void a_quick_save_that_time_travel_does_not_hold_is_found(void **state) {
    (void)state;
    find("stray-save", "amc_snapshot_");
}

static void a_chipmunk_object_of_its_own_is_named(void **state) {
    (void)state;
    find("own-body", "the space has a cpBody of the program's own");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(true_declarations_pass_with_rewinds),
        cmocka_unit_test(the_stock_step_is_said_to_leave_rewinds_untested),
        cmocka_unit_test(a_counter_that_reaches_a_body_is_found_and_found_again),
        cmocka_unit_test(a_counter_that_only_moves_a_controlee_is_found),
        cmocka_unit_test(state_that_a_key_sets_shrinks_to_that_key),
        cmocka_unit_test(a_quick_save_that_time_travel_does_not_hold_is_found),
        cmocka_unit_test(a_chipmunk_object_of_its_own_is_named),
    };
    /* A sanitizer makes each run slow. This case reaches the harness's part and the tool's. */
    const struct CMUnitTest fewer[] = {
        cmocka_unit_test(a_counter_that_reaches_a_body_is_found_and_found_again),
    };
    if (HAS_SANITIZER) return cmocka_run_group_tests(fewer, NULL, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
