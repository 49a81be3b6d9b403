/* Numbers are read and written the same in any locale. */
#include "outputs.h"

#include <amc/internal/display.h>

#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* This is the Arabic decimal separator. A library that copes with a comma may still fail on a
 * separator of two bytes. */
#define SEPARATOR "\xd9\xab"

static double speed = 1.5;
static const amc_option options[] = {{"speed", .number = &speed, .min = 0.25, .max = 2.5}, {0}};

static void assert_in_the_programs_locale(void) {
    char text[16];
    snprintf(text, sizeof text, "%.1f", 0.5);
    assert_string_equal(text, "0" SEPARATOR "5");
}

/* The locale is compiled here, so that the test needs none to be installed. */
static int enter_locale(void **state) {
    (void)state;
    save_text("charmap", "<code_set_name> UTF-8\n<mb_cur_max> 2\nCHARMAP\n<U002E> \\x2e\n"
                         "<U066B> \\xd9\\xab\nEND CHARMAP\n");
    save_text("source", "LC_NUMERIC\ndecimal_point \"<U066B>\"\nthousands_sep \"<U002E>\"\n"
                        "grouping 3\nEND LC_NUMERIC\n");
    static program run;
    program_run(&run, "localedef", "--force", "-f", "./charmap", "-i", "./source", "./foreign");
    setenv("LOCPATH", scratch_path(""), true);
    return setlocale(LC_NUMERIC, "foreign") ? 0 : -1;
}

static int parse(amc_app_desc *desc, char *option) {
    static char name[] = "game";
    *desc = (amc_app_desc){.argc = 2, .argv = (char *[]){name, option, NULL}, .options = options};
    int status;
    amc_parse_options(desc, &status);
    return status;
}

static void options_take_a_decimal_point_and_errors_give_one(void **state) {
    (void)state;
    amc_app_desc desc;
    assert_int_equal(parse(&desc, (char[]){"--seconds=0.5"}), 0);
    assert_near(desc.settings.seconds, 0.5, 0);
    assert_refused(parse(&desc, (char[]){"--speed=0" SEPARATOR "5"}) != 2, "from 0.25 to 2.5");
    assert_in_the_programs_locale();

    assert_true(amc_open(&(amc_app_desc){0}));
    assert_refused(amc_set_time_scale(100.5), "is 100.5; it must be between 0.01 and 100");
}

static void print_help_to_a_file(void) {
    dup2(open("help", O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
    amc_app_desc desc;
    parse(&desc, (char[]){"--help"});
    fflush(stdout);
}

static void help_gives_defaults_that_can_be_typed_back(void **state) {
    (void)state;
    assert_int_equal(run_in_child(print_help_to_a_file), 0);
    assert_contains(load_text("help"), "(1.5)");
}

static void the_report_and_the_trace_are_json(void **state) {
    (void)state;
    amc_settings settings = {.hz = 59.5, .report = "report", .trace = "trace"};
    assert_int_equal(run_with(settings, assert_in_the_programs_locale), 0);
    assert_contains(load_text("report"), "\"hz\": 59.5,");

    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), outer = uselocale(plain);
    assert_whole(REPORT, "report");
    assert_whole(TRACE, "trace");
    freelocale(uselocale(outer));
}

static void a_recorded_number_comes_back(void **state) {
    (void)state;
    amc_app_desc desc = run_desc(writing(RECORDING, "recording"));
    desc.options = options;
    speed = 0.75;
    assert_int_equal(amc_run(&desc), 0);
    speed = 1.5;
    desc.settings = (amc_settings){.replay = "recording"};
    assert_int_equal(amc_run(&desc), 0);
    assert_near(speed, 0.75, 0);
    speed = 1.5;
}

static void skip_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {
    (void)user, (void)points, (void)count, (void)color;
}

static void note_budget(void *user, amc_vec2 at, const char *text, amc_color color) {
    (void)user, (void)at, (void)color;
    if (strstr(text, "budget")) journal("%s", strstr(text, "budget"));
}

static void the_overlay_shows_a_decimal_point(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){0}));
    amc_profile_show(true);
    amc_app_paint_overlay(amc_current_app(), &(amc_painter){.polygon = skip_polygon}, note_budget);
    assert_journal("budget 16.67");
}

static void the_programs_own_lines_keep_its_locale(void **state) {
    (void)state;
    amc_log(AMC_LOG_NOTE, "%.1f", 0.5);
    assert_string_equal(log_last_remark(), "0" SEPARATOR "5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(options_take_a_decimal_point_and_errors_give_one),
        app_test(help_gives_defaults_that_can_be_typed_back),
        app_test(the_report_and_the_trace_are_json),
        app_test(a_recorded_number_comes_back),
        app_test(the_overlay_shows_a_decimal_point),
        app_test(the_programs_own_lines_keep_its_locale),
    };
    return chdir(scratch_path("")) == 0 ? cmocka_run_group_tests(tests, enter_locale, NULL) : 1;
}
