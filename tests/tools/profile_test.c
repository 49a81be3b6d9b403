/* amc-profile on a user's program. Spikes are CPU time, so they are lower bounds on any machine,
 * and nothing here depends on an upper one. */
#include "support/check.h"
#include "support/program.h"

#include <stdio.h>
#include <string.h>

static const char *const PROFILE = PROGRAM("profile");
static const char *const GAME = PROGRAM("test-game");
static program run;

#define profile(...) program_run(&run, PROFILE, "--headless", __VA_ARGS__)
#define briefly(...) profile("--clock", "lockstep", "--frames", "50", __VA_ARGS__)

static const char *read_file(const char *path) {
    static char text[1 << 17];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* Returns the rows of turn 40 in the table of that title. A busy machine may have taken the core
 * away too, and that cause may come first. */
static const char *spike_in(const char *title) {
    static char rows[2048];
    const char *table = strstr(run.out, title), *row = table ? strstr(table, "\n40 ") : NULL;
    if (!row) return "turn 40 is not among the worst";
    const char *end = row;
    do end = strchr(end + 1, '\n');
    while (end && end[1] == ' ');
    snprintf(rows, sizeof rows, "%.*s", (int)(end - row), row);
    return rows;
}

static void each_planted_spike_is_named_with_its_number_and_phase(void **state) {
    (void)state;
    static const char *const spikes[][4] = {
        {"refresh-spike", "worst tick", " refresh ", "refresh of Control \"plan\" on \"ant\""},
        {"pre-solve-spike", "worst tick", " narrow_phase ", "pre_solve of Control \"floor\""},
        {"update-spike", "worst frame", " update ", "update of Control \"pilot\" on \"ball\""},
        {"draw-spike", "worst frame", " draw ", "draw of Control \"pilot\" on \"ball\""},
    };
    for (size_t i = 0; i < sizeof spikes / sizeof *spikes; i++) {
        assert_int_equal(briefly("--", GAME, "--plant", spikes[i][0], "--ants", "500"), 0);
        assert_contains(spike_in(spikes[i][1]), spikes[i][2]);
        assert_contains(spike_in(spikes[i][1]), spikes[i][3]);
    }
    assert_contains(run.out, "    broad_phase ");
    assert_contains(run.out, "The mean step has 1 awake bodies, 1 pairs");
    assert_contains(strstr(run.out, "ms of drawing, by Manager"), "World");
}

static void it_uses_the_real_clock_unless_either_command_line_says_otherwise(void **state) {
    (void)state;
    assert_int_equal(profile("--frames", "12", "--", GAME), 0);
    assert_contains(run.out, "60 Hz, real clock, two threads, headless");
    assert_string_equal(run.err, "");
    assert_int_equal(profile("--hz", "90", "--warm-up", "0", "--", GAME, "--clock", "lockstep",
                             "--frames", "600"),
                     0);
    assert_contains(run.out, "90 Hz, lockstep, two threads, headless: 600 ticks");
}

static void load_is_added_and_the_budget_decides_the_status(void **state) {
    (void)state;
    assert_int_equal(briefly("--tick-load-ms", "2", "--budget-ms", "1", "--compare", "--", GAME),
                     1);
    assert_contains(run.out, "the added load");
    assert_contains(run.out, "is over the budget of 1 ms");
    assert_contains(run.out, "One thread ran");
}

static void a_program_without_physics_is_judged_by_its_frames(void **state) {
    (void)state;
    assert_int_equal(
        briefly("--frame-load-ms", "2", "--budget-ms", "1", "--", GAME, "--plant", "no-physics"),
        1);
    assert_contains(run.out, "no physics");
    assert_contains(run.out, "The frame's p99");
}

static void sizes_vary_one_of_the_programs_own_options(void **state) {
    (void)state;
    assert_int_equal(briefly("--sweep", "--vary", "ants", "--", GAME, "--ants", "96"), 0);
    const char *const rows[] = {"\n3 ", "\n6 ", "\n12 ", "\n24 ", "\n48 ", "\n96 ", "3 to 96 ants"};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) assert_contains(run.out, rows[i]);

    /* With a second for each tick, only the option's own range ends the search. */
    assert_int_equal(profile("--clock", "lockstep", "--frames", "4", "--hz", "1", "--capacity",
                             "--vary", "ants", "--", GAME),
                     0);
    assert_contains(run.out, "The capacity at 1 Hz is at least 4000 ants");
    assert_int_equal(briefly("--hz", "1000", "--frames", "6", "--frame-load-ms", "2", "--capacity",
                             "--vary", "ants", "--", GAME),
                     0);
    assert_contains(run.out, "No size holds 1000 Hz: the smallest tried was 1.");

    assert_int_equal(briefly("--sweep", "--vary", "wolves", "--", GAME), 2);
    assert_contains(run.err, "has no option --wolves");
    assert_contains(run.err, "are: ants");
}

static void a_replay_is_profiled_whole_with_its_recorded_options(void **state) {
    (void)state;
    const char *path = scratch_path("play.amcr");
    assert_int_equal(program_run(&run, GAME, "--headless", "--frames", "400", "--plant",
                                 "refresh-spike", "--record", path),
                     0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(profile("--replay", path, "--warm-up", "0", "--", GAME), 0);
        assert_contains(run.out, "replayed, two threads, headless: 400 ticks and 400 frames");
        assert_contains(spike_in("worst tick"), "Control \"plan\"");
    }
}

static void a_baseline_says_what_got_slower_and_fails_the_run(void **state) {
    (void)state;
    const char *quick = scratch_path("quick.json"), *slow = scratch_path("slow.json");
    assert_int_equal(briefly("--report", quick, "--", GAME), 0);
    assert_int_equal(
        briefly("--baseline", quick, "--report", slow, "--", GAME, "--plant", "slow-update"), 1);
    assert_contains(strstr(run.out, "what is slower"), "update of Control \"pilot\"");
    assert_contains(run.out, "It is slower than the baseline");
    assert_int_equal(briefly("--baseline", slow, "--tolerance", "1e6", "--hz", "30", "--", GAME),
                     0);
    assert_contains(run.out, "of the baseline, or faster");
    assert_contains(run.out, "had another \"hz\"");

    assert_int_equal(briefly("--baseline", quick, "--report", quick, "--", GAME), 1);
    assert_contains(run.err, "are the same file");
    save_text(quick, "{\"format\": 1}");
    assert_int_equal(briefly("--baseline", quick, "--", GAME), 2);
    assert_contains(run.err, "not a file that --report wrote");
}

static void a_report_of_the_first_release_serves_as_a_baseline(void **state) {
    (void)state;
    assert_int_equal(
        briefly("--baseline", AMC_RELEASED_REPORT, "--", GAME, "--plant", "slow-update"), 1);
    assert_contains(run.out, "It is slower than the baseline");
}

static void names_stay_text_and_arguments_stay_as_they_are(void **state) {
    (void)state;
    const char *page = scratch_path("page.html"), *word = "a \"b\" $HOME; * %PATH% \\ 'c'\\";
    assert_int_equal(briefly("--html", page, "--", GAME, "--plant", "refresh-spike", "--name",
                             "<script>\033[2J&", "--echo", word),
                     0);
    assert_contains(run.out, word);
    assert_contains(run.out, "<script>?[2J&");
    assert_null(strstr(read_file(page), "<script"));
    assert_contains(read_file(page), "refresh of Control &#34;&#60;script&#62;?[2J&#38;&#34;");
}

static void only_the_first_of_many_applications_is_profiled(void **state) {
    (void)state;
    assert_int_equal(briefly("--warm-up", "0", "--", GAME, "--plant", "episodes"), 0);
    assert_contains(run.out, "50 ticks and 50 frames");
}

static void a_program_that_hangs_is_ended_and_its_hook_is_named(void **state) {
    (void)state;
    assert_int_equal(briefly("--timeout", "1.5", "--", GAME, "--plant", "stuck"), 1);
    assert_contains(run.err, "hung in update of Control \"pilot\"");
}

static void a_reset_by_the_program_counts_as_its_warm_up(void **state) {
    (void)state;
    assert_int_equal(briefly("--warm-up", "0", "--", GAME, "--plant", "reset"), 0);
    assert_contains(run.out, "and 11 frames in");
    assert_contains(run.out, "s of warm-up");
}

static void options_that_do_not_suit_a_program_are_refused(void **state) {
    (void)state;
    assert_int_equal(profile("--"), 2);
    assert_int_equal(profile("--bodies", "5", "--", GAME), 2);
    assert_int_equal(profile("--capacity", "--", GAME), 2);
    assert_contains(run.err, "--vary");
    assert_int_equal(profile("--vary", "ants", "--", GAME), 2);
}

static void both_tools_say_why_a_program_is_unfit(void **state) {
    (void)state;
    const char *const tools[] = {PROFILE, PROGRAM("stress")};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(program_run(&run, tools[i], "--", scratch_path("nothing")), 2);
        assert_contains(run.err, "nothing was not found");
        assert_int_equal(program_run(&run, tools[i], "--", PROGRAM("test-stranger")), 2);
        assert_contains(run.err, "is not built on amc");
        assert_contains(run.err, "it ended with status 0");
        assert_int_equal(
            program_run(&run, tools[i], "--timeout", "0.1", "--", PROGRAM("test-stranger"), "stay"),
            2);
        assert_contains(run.err, "it ran for the 0.1 s of --timeout");
        assert_int_equal(program_run(&run, tools[i], "--", GAME, "--plant", "no-arguments"), 2);
        assert_contains(run.err, "does not pass its arguments to amc");
        assert_int_equal(program_run(&run, tools[i], "--", GAME, "--wolves"), 2);
        assert_contains(run.err, "unknown option --wolves");
        assert_contains(run.err, "before it opened an Application");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_planted_spike_is_named_with_its_number_and_phase),
        cmocka_unit_test(it_uses_the_real_clock_unless_either_command_line_says_otherwise),
        cmocka_unit_test(load_is_added_and_the_budget_decides_the_status),
        cmocka_unit_test(a_program_without_physics_is_judged_by_its_frames),
        cmocka_unit_test(sizes_vary_one_of_the_programs_own_options),
        cmocka_unit_test(a_replay_is_profiled_whole_with_its_recorded_options),
        cmocka_unit_test(a_baseline_says_what_got_slower_and_fails_the_run),
        cmocka_unit_test(a_report_of_the_first_release_serves_as_a_baseline),
        cmocka_unit_test(names_stay_text_and_arguments_stay_as_they_are),
        cmocka_unit_test(only_the_first_of_many_applications_is_profiled),
        cmocka_unit_test(a_program_that_hangs_is_ended_and_its_hook_is_named),
        cmocka_unit_test(a_reset_by_the_program_counts_as_its_warm_up),
        cmocka_unit_test(options_that_do_not_suit_a_program_are_refused),
        cmocka_unit_test(both_tools_say_why_a_program_is_unfit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
