/* amc-bench and amc-profile's files, as a user meets them. No test here depends on a time. */
#include "support/check.h"
#include "support/program.h"

#include <string.h>

static const char *const BENCH = PROGRAM("bench");
static const char *const PROFILE = PROGRAM("profile");
static program run;

#define QUICKLY "--headless", "--bodies", "8", "--clock", "lockstep", "--frames", "10"
#define profile(...) program_run(&run, PROFILE, QUICKLY, __VA_ARGS__)

static void every_growth_case_does_its_work_without_an_error(void **state) {
    (void)state;
    const char *const steppers[] = {"tuned", "stock"};
    for (size_t i = 0; i < 2; i++) {
        int status = program_run(&run, BENCH, "growth", "--check", "--stepper", steppers[i]);
        assert_string_equal(run.err, "");
        assert_int_equal(status, 0);
        assert_contains(run.out, "Failed to run: 0.");
    }
}

static void every_lua_case_runs_where_amc_lua_is_built(void **state) {
    (void)state;
    int status = program_run(&run, BENCH, "lua", "--check");
    assert_string_equal(run.err, "");
    assert_int_equal(status, 0);
    assert_string_equal(run.out, AMC_HAS_LUA
                                     ? "update ran\nrefresh ran\nposition ran\nposition_xy ran\n"
                                       "set_position ran\n"
                                     : "\nlua is left out, because amc-lua was not built\n");
}

static void only_chooses_cases_by_pattern(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, BENCH, "growth", "--list", "--only", "rope/c*,app/mail"), 0);
    assert_string_equal(run.out, "app/mail\nrope/cut\n");
    assert_int_equal(program_run(&run, BENCH, "scenes", "step", "--list", "--only", "*pyramids"),
                     0);
    assert_string_equal(run.out, "many_pyramids\npyramids\n");
}

static void a_choice_of_nothing_is_an_error(void **state) {
    (void)state;
    const char *const benchmarks[] = {"growth", "scenes", "step"};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(program_run(&run, BENCH, benchmarks[i], "--only", "absent"), 1);
        assert_contains(run.err, "'absent' matches nothing");
    }
    assert_int_equal(program_run(&run, BENCH, "scenes", "--engines", "absent"), 1);
    assert_contains(run.err, "'absent' matches no engine");
    assert_int_equal(program_run(&run, BENCH, "growth", "--repeats", "0"), 2);
    assert_contains(run.err, "--repeats must be");
}

static void the_step_names_the_build_of_its_baseline(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, BENCH, "step-small", "--only", "swarm", "--repeats", "1"),
                     0);
    assert_true(strstr(run.out, "with assertions on,") || strstr(run.out, "with assertions off,"));
    assert_null(strstr(run.out, "Debug Enabled"));
}

static void a_sweep_says_which_columns_are_medians(void **state) {
    (void)state;
    assert_int_equal(profile("--sweep"), 0);
    assert_contains(run.out, "Times are medians");
}

static void the_page_may_not_share_a_file_with_another_output(void **state) {
    (void)state;
    const char *page = scratch_path("page.html"), *alias = scratch_path("./page.html");
    const char *const options[] = {"--report", "--trace", "--screenshot", "--record"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        assert_int_equal(profile("--html", i % 2 ? page : alias, options[i], i % 2 ? alias : page),
                         1);
        assert_contains(run.err, "are the same file");
        assert_contains(run.err, options[i]);
        assert_int_equal(file_size(page), -1);
    }
    assert_int_equal(profile("--html", NULL_DEVICE, "--report", NULL_DEVICE), 0);
}

static void the_page_may_not_replace_the_recording_that_is_replayed(void **state) {
    (void)state;
    const char *path = scratch_path("run.amcr");
    assert_int_equal(profile("--record", path), 0);
    int64_t size = file_size(path);
    assert_int_equal(program_run(&run, PROFILE, "--headless", "--replay", path, "--html", path), 1);
    assert_contains(run.err, "--html and --replay are the same file");
    assert_int_equal(file_size(path), size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_growth_case_does_its_work_without_an_error),
        cmocka_unit_test(every_lua_case_runs_where_amc_lua_is_built),
        cmocka_unit_test(only_chooses_cases_by_pattern),
        cmocka_unit_test(a_choice_of_nothing_is_an_error),
        cmocka_unit_test(the_step_names_the_build_of_its_baseline),
        cmocka_unit_test(a_sweep_says_which_columns_are_medians),
        cmocka_unit_test(the_page_may_not_share_a_file_with_another_output),
        cmocka_unit_test(the_page_may_not_replace_the_recording_that_is_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
