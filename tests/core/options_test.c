#include "support/fixture.h"

#include <stdio.h>

static struct {
    bool flag;
    int count, shape;
    uint64_t natural;
    double number;
    const char *text;
} own;

static const char *const shapes[] = {"circle", "box", NULL};

static const amc_option options[] = {
    {.name = "flag", .flag = &own.flag},
    {.name = "count", .integer = &own.count, .min = 1, .max = 10},
    {.name = "shape", .integer = &own.shape, .choices = shapes},
    {.name = "natural", .natural = &own.natural},
    {.name = "number", .number = &own.number},
    {.name = "text", .text = &own.text},
    {0},
};

static amc_app_desc desc;

/* Splits `line` at its spaces. Returns -1 if the program should go on, or else its exit status. */
static int parse_with(const amc_option *list, const char *line) {
    static char words[256], *argv[32];
    int length = snprintf(words, sizeof words, "test %s", line), argc = 0;
    for (int i = 0; i < length; i++) {
        if (i == 0 || words[i - 1] == '\0') argv[argc++] = &words[i];
        if (words[i] == ' ') words[i] = '\0';
    }
    argv[argc] = NULL;
    desc = (amc_app_desc){
        .argc = argc, .argv = argv, .options = list, .settings = {.hz = 30, .seed = 4}};
    int status = 0;
    return amc_parse_options(&desc, &status) ? -1 : status;
}

static int parse(const char *line) {
    return parse_with(options, line);
}

static void options_override_the_descriptor_and_leave_the_rest(void **state) {
    (void)state;
    assert_int_equal(parse("--headless --clock real --single-thread --hz=59.94 --frames 9 "
                           "--seconds 1.5 --stepper stock --report r.json"),
                     -1);
    assert_true(desc.settings.headless && desc.settings.single_thread);
    assert_int_equal(desc.settings.clock, AMC_CLOCK_REAL);
    assert_near(desc.settings.hz, 59.94, 0);
    assert_int_equal(desc.settings.frames, 9);
    assert_near(desc.settings.seconds, 1.5, 0);
    assert_int_equal(desc.settings.stepper, AMC_STEPPER_STOCK);
    assert_string_equal(desc.settings.report, "r.json");
    assert_int_equal(desc.settings.seed, 4);
    assert_int_equal(desc.argc, 0);
}

static void zero_fps_means_no_cap(void **state) {
    (void)state;
    assert_int_equal(parse("--fps 0"), -1);
    assert_near(desc.settings.fps, AMC_FPS_UNCAPPED, 0);
}

static void a_program_adds_options_of_every_type(void **state) {
    (void)state;
    assert_int_equal(
        parse(
            "--flag --count 010 --shape box --natural 18446744073709551615 --number -2.5 --text é"),
        -1);
    assert_true(own.flag);
    assert_int_equal(own.count, 10);
    assert_int_equal(own.shape, 1);
    assert_int_equal(own.natural, UINT64_MAX);
    assert_near(own.number, -2.5, 0);
    assert_string_equal(own.text, "é");
}

static void a_bad_option_gives_status_2_and_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--bogus", "--bogus"},
        {"-x", "-x"},
        {"stray", "stray"},
        {"--hz", "--hz"},
        {"--hz=", "--hz"},
        {"--hz 0", "--hz"},
        {"--hz 10001", "--hz"},
        {"--hz nan", "--hz"},
        {"--hz 60x", "--hz"},
        {"--fps -1", "--fps"},
        {"--frames -1", "--frames"},
        {"--frames 1.5", "--frames"},
        {"--seconds inf", "--seconds"},
        {"--seed 18446744073709551616", "--seed"},
        {"--clock wall", "lockstep"},
        {"--headless=yes", "--headless"},
        {"--count 11", "--count"},
        {"--count 4294967297", "--count"},
        {"--shape star", "circle"},
        {"--number 1e999", "--number"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (parse(cases[i][0]) != 2) fail_msg("\"%s\" did not give status 2", cases[i][0]);
        assert_int_equal(log_take_errors(), 1);
        assert_contains(log_last_error(), cases[i][1]);
    }
}

static void a_programs_own_option_wins_over_a_shared_one_of_its_name(void **state) {
    (void)state;
    const amc_option clash[] = {{.name = "hz", .number = &own.number}, {0}};
    assert_true(parse_with(clash, "--hz 0.5") <= 0);
    assert_near(own.number, 0.5, 0);
}

static void an_option_without_a_target_is_refused(void **state) {
    (void)state;
    const amc_option no_target[] = {{.name = "lost"}, {0}};
    assert_refused(parse_with(no_target, "--frames 1") <= 0, "lost");
}

static void initialize(void *user) {
    (void)user;
    journal("initialize");
}

static void bad_settings_are_refused_before_any_hook_runs(void **state) {
    (void)state;
    const struct {
        amc_settings settings;
        const char *field;
    } cases[] = {
        {{.hz = -1}, "hz"},
        {{.fps = (double)NAN}, "fps"},
        {{.seconds = -1}, "seconds"},
        {{.clock = (amc_clock_mode)9}, "clock"},
        {{.max_catch_up = -1}, "max_catch_up"},
        {{.margin = (double)INFINITY}, "margin"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        amc_app_desc bad = {.initialize = initialize, .settings = cases[i].settings};
        assert_refused(driven_run(&bad) == 0, cases[i].field);
    }
    assert_journal("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(options_override_the_descriptor_and_leave_the_rest),
        app_test(zero_fps_means_no_cap),
        app_test(a_program_adds_options_of_every_type),
        app_test(a_bad_option_gives_status_2_and_is_named),
        app_test(a_programs_own_option_wins_over_a_shared_one_of_its_name),
        app_test(an_option_without_a_target_is_refused),
        app_test(bad_settings_are_refused_before_any_hook_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
