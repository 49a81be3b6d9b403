/* amc-profile, run as a user runs it. Loads are CPU time, so they are lower bounds on any machine,
 * and nothing here depends on an upper one. */
#include "json_file.h"

#include "support/check.h"
#include "support/program.h"

#include <string.h>

static const char *const PROFILE = PROGRAM("profile");
static program run;

#define profile(...) program_run(&run, PROFILE, "--headless", __VA_ARGS__)
#define quickly(...) profile("--bodies", "64", "--clock", "lockstep", "--frames", "10", __VA_ARGS__)

static const char *read_page(const char *path) {
    static char page[1 << 17];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    page[fread(page, 1, sizeof page - 1, file)] = '\0';
    fclose(file);
    assert_contains(page, "</html>");
    const char *const forbidden[] = {"nan", "inf", "<script", "http", "href", "src="};
    for (size_t i = 0; i < sizeof forbidden / sizeof *forbidden; i++) {
        const char *found = strstr(strstr(page, "</style>"), forbidden[i]);
        /* The page ends with the command line, whose path has random letters that may spell
         * anything. */
        assert_true(!found || found > strstr(page, "<code>"));
    }
    return page;
}

static void it_runs_on_the_real_clock_even_headless(void **state) {
    (void)state;
    const char *path = scratch_path("report.json");
    assert_int_equal(profile("--bodies", "20", "--seconds", "0.2", "--report", path), 0);
    assert_true(has_text(read_json(path), "clock", "real"));
    assert_contains(run.out, "pile, 20 bodies, 60 Hz, real clock, two threads");
    assert_string_equal(run.err, "");
}

static void every_scene_runs(void **state) {
    (void)state;
    const char *const scenes[] = {"pile", "pyramids", "swarm", "tumbler", "chains", "churn"};
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        assert_int_equal(quickly("--scene", scenes[i], "--cpu-hogs", i ? "0" : "1"), 0);
        assert_contains(run.out, scenes[i]);
    }
}

static void an_overloaded_tick_is_blamed_on_its_phase(void **state) {
    (void)state;
    assert_int_equal(
        profile("--bodies", "5", "--seconds", "1", "--warm-up", "0", "--tick-load-ms", "40"), 0);
    assert_contains(run.out, "60 Hz did not hold");
    assert_contains(run.out, "too much");
    assert_contains(run.out, "refresh costs most");
}

static void loads_and_spikes_reach_their_own_side(void **state) {
    (void)state;
    const char *path = scratch_path("report.json");
    assert_int_equal(quickly("--frame-load-ms", "2", "--tick-spike-ms", "9", "--spike-every", "0.1",
                             "--report", path),
                     0);
    const json_t *report = read_json(path);
    assert_true(number_in(member(report, "update_us"), "p50") >= 1900);
    assert_true(number_in(member(report, "refresh_us"), "max") >= 8900);
    assert_near(number_in(report, "ticks"), 10, 0);
}

static void the_budget_decides_the_status(void **state) {
    (void)state;
    assert_int_equal(quickly("--tick-load-ms", "2", "--budget-ms", "1"), 1);
    assert_contains(run.out, "is over the budget of 1 ms");
    assert_int_equal(quickly("--tick-load-ms", "2", "--budget-ms", "100000"), 0);
    /* A budget that was never tried has not been met. */
    assert_int_equal(profile("--bodies", "1", "--hz", "1", "--frames", "1", "--single-thread",
                             "--budget-ms", "1000", "--html", scratch_path("empty.html")),
                     1);
    assert_contains(read_page(scratch_path("empty.html")), "too short to judge");
}

static void a_comparison_shows_both_loops(void **state) {
    (void)state;
    const char *path = scratch_path("compare.html");
    assert_int_equal(profile("--bodies", "5", "--frames", "4", "--frame-load-ms", "140",
                             "--compare", "--html", path),
                     0);
    assert_contains(run.out, "On one thread the rate did not hold");
    assert_contains(read_page(path), "Timeline on one thread");
}

static void a_sweep_doubles_up_to_the_size_given(void **state) {
    (void)state;
    const char *path = scratch_path("sweep.html");
    assert_int_equal(quickly("--sweep", "--html", path), 0);
    const char *const rows[] = {"\n2 ", "\n4 ", "\n8 ", "\n16 ", "\n32 ", "\n64 "};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) assert_contains(run.out, rows[i]);
    assert_contains(read_page(path), "Cost by size");
}

static void a_load_that_never_fits_has_no_capacity(void **state) {
    (void)state;
    assert_int_equal(quickly("--capacity", "--hz", "1000", "--tick-load-ms", "2"), 0);
    assert_contains(run.out, "No size holds 1000 Hz: the smallest tried was 1.");
}

static void the_command_line_stays_text_in_the_page(void **state) {
    (void)state;
    /* Windows allows no such name for a file, but the later --html overrides this one. */
    const char *path = scratch_path("page.html");
    assert_int_equal(quickly("--html", "<b> \"a\" & 'c'.html", "--html", path), 0);
    assert_contains(read_page(path), "&#60;b&#62; &#34;a&#34; &#38; &#39;c&#39;.html");
}

static void a_path_that_cannot_be_written_fails_before_the_run(void **state) {
    (void)state;
    const char *page = scratch_path("unwanted.html");
    const char *const bad[] = {scratch_path("no/such/folder"), scratch_path(".")};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(profile("--seconds", "1000", "--html", bad[i]), 1);
        assert_contains(run.err, bad[i]);
        assert_int_equal(profile("--seconds", "1000", "--sweep", "--html", page, "--trace", bad[i]),
                         1);
        assert_false(file_exists(page));
    }
}

static void options_that_disagree_are_refused(void **state) {
    (void)state;
    assert_int_equal(profile("--sweep", "--capacity"), 2);
    assert_int_equal(profile("--compare", "--single-thread"), 2);
    assert_int_equal(profile("--warm-up", "3", "--seconds", "2"), 2);
    assert_int_equal(profile("--scene", "piles"), 2);
    assert_contains(run.err, "pile|pyramids");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_on_the_real_clock_even_headless),
        cmocka_unit_test(every_scene_runs),
        cmocka_unit_test(an_overloaded_tick_is_blamed_on_its_phase),
        cmocka_unit_test(loads_and_spikes_reach_their_own_side),
        cmocka_unit_test(the_budget_decides_the_status),
        cmocka_unit_test(a_comparison_shows_both_loops),
        cmocka_unit_test(a_sweep_doubles_up_to_the_size_given),
        cmocka_unit_test(a_load_that_never_fits_has_no_capacity),
        cmocka_unit_test(the_command_line_stays_text_in_the_page),
        cmocka_unit_test(a_path_that_cannot_be_written_fails_before_the_run),
        cmocka_unit_test(options_that_disagree_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
