#include "support/check.h"
#include "support/files.h"

#include <amc/core.h>
#include <amc/internal/error.h>

#include <math.h>
#include <stdio.h>

static void keep_line(amc_log_level level, const char *line, void *user) {
    (void)level;
    snprintf(user, 128, "%s", line);
}

static void a_refusal_names_the_function_the_field_and_the_range(void **state) {
    (void)state;
    char line[128] = "";
    amc_log_set_hook(keep_line, line);
    assert_false(amc_check_range("amc_thing", "radius", (double)NAN, 1, 2));
    amc_log_set_hook(NULL, NULL);
    assert_string_equal(line, "amc_thing: radius is nan; it must be between 1 and 2");
    assert_string_equal(amc_last_error(), line);
}

static void user_text_cannot_forge_a_line(void **state) {
    (void)state;
    char line[128] = "";
    amc_log_set_hook(keep_line, line);
    amc_log(AMC_LOG_NOTE, "name %s", "a\nb\x1b[2J%s");
    amc_log_set_hook(NULL, NULL);
    assert_string_equal(line, "name a?b?[2J%s");
}

static void a_repeated_error_does_not_flood_stderr(void **state) {
    (void)state;
    const char *path = scratch_path("stderr");
    int saved = redirect_stream(stderr, path);
    for (int i = 0; i < 150; i++) {
        amc_log(AMC_LOG_ERROR, "a");
        amc_log(AMC_LOG_ERROR, "b");
    }
    restore_stream(stderr, saved);
    assert_string_equal(load_text(path),
                        "a\nb\na (10 times)\nb (10 times)\na (100 times)\nb (100 times)\n");
}

static void pass_on_all_but_notes(amc_log_level level, const char *line, void *user) {
    (void)user;
    if (level != AMC_LOG_NOTE) amc_log_to_stderr(level, line);
}

static void a_hook_can_leave_lines_to_amc(void **state) {
    (void)state;
    const char *path = scratch_path("stderr");
    int saved = redirect_stream(stderr, path);
    amc_log_set_hook(pass_on_all_but_notes, NULL);
    amc_log(AMC_LOG_NOTE, "note");
    for (int i = 0; i < 12; i++) amc_log(AMC_LOG_ERROR, "c");
    amc_log_set_hook(NULL, NULL);
    amc_log_to_stderr(AMC_LOG_WARNING, "d\ne");
    restore_stream(stderr, saved);
    assert_string_equal(load_text(path), "c\nc (10 times)\nd?e\n");
}

static void meddle(amc_log_level level, const char *line, void *user) {
    (void)level;
    (void)line;
    assert_false(amc_manager_add(NULL).id);
    assert_contains(amc_last_error(), "a log hook cannot change the world");
    assert_false(amc_frame());
    assert_int_equal(amc_close(), 1);
    ++*(int *)user;
}

static void a_hook_cannot_change_the_world_and_its_refusals_do_not_recurse_for_ever(void **state) {
    (void)state;
    int calls = 0;
    assert_true(amc_open(&(amc_app_desc){0}));
    amc_log_set_hook(meddle, &calls);
    amc_log(AMC_LOG_NOTE, "note");
    amc_log_set_hook(NULL, NULL);
    assert_int_equal(calls, 1 + 3);
    assert_true(amc_manager_add(NULL).id && amc_frame());
    assert_int_equal(amc_close(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_names_the_function_the_field_and_the_range),
        cmocka_unit_test(user_text_cannot_forge_a_line),
        cmocka_unit_test(a_repeated_error_does_not_flood_stderr),
        cmocka_unit_test(a_hook_can_leave_lines_to_amc),
        cmocka_unit_test(a_hook_cannot_change_the_world_and_its_refusals_do_not_recurse_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
