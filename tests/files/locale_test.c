/* Numbers are read and written the same in any locale. */
#include "outputs.h"

#include "platform/this_process.h"

#include <amc/internal/display.h>

#include <locale.h>
#include <string.h>

static double speed = 1.5;
static const amc_option options[] = {{"speed", .number = &speed, .min = 0.25, .max = 2.5}, {0}};

static void assert_in_the_programs_locale(void) {
    char text[16];
    snprintf(text, sizeof text, "%.1f", 0.5);
    assert_string_equal(text, "0" FOREIGN_SEPARATOR "5");
}

static int enter_locale(void **state) {
    (void)state;
    return enter_foreign_locale() ? 0 : -1;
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
    assert_refused(parse(&desc, (char[]){"--speed=0" FOREIGN_SEPARATOR "5"}) != 2,
                   "from 0.25 to 2.5");
    assert_in_the_programs_locale();

    assert_true(amc_open(&(amc_app_desc){0}));
    assert_refused(amc_set_time_scale(100.5), "is 100.5; it must be between 0.01 and 100");
}

static void help_gives_defaults_that_can_be_typed_back(void **state) {
    (void)state;
    int saved = redirect_stream(stdout, "help");
    amc_app_desc desc;
    parse(&desc, (char[]){"--help"});
    restore_stream(stdout, saved);
    assert_contains(load_text("help"), "(1.5)");
}

static void the_report_and_the_trace_are_json(void **state) {
    (void)state;
    amc_settings settings = {.hz = 59.5, .report = "report", .trace = "trace"};
    assert_int_equal(run_with(settings, assert_in_the_programs_locale), 0);
    assert_contains(load_text("report"), "\"hz\": 59.5,");

    char foreign[128];
    snprintf(foreign, sizeof foreign, "%s", setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, "C");
    assert_whole(REPORT, "report");
    assert_whole(TRACE, "trace");
    assert_non_null(setlocale(LC_NUMERIC, foreign));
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
    amc_app_paint_overlay(amc_current_app(), amc_v2(0, 0), &(amc_painter){.polygon = skip_polygon},
                          note_budget);
    assert_journal("budget 16.67");
}

static void the_programs_own_lines_keep_its_locale(void **state) {
    (void)state;
    amc_log(AMC_LOG_NOTE, "%.1f", 0.5);
    assert_string_equal(log_last_remark(), "0" FOREIGN_SEPARATOR "5");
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
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, enter_locale, NULL);
}
