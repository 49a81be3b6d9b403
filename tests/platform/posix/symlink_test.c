/* A symbolic link does not hide that two outputs are one file. */
#include "files/outputs.h"

#include <unistd.h>

static void two_outputs_to_one_file_are_refused_and_leave_it_alone(void **state) {
    (void)state;
    save_text("kept", "precious");
    assert_int_equal(symlink("kept", "soft"), 0);
    assert_every_pair_refused("kept", "soft");
    assert_string_equal(load_text("kept"), "precious");
}

static void two_outputs_to_one_new_file_are_refused_and_do_not_make_it(void **state) {
    (void)state;
    assert_int_equal(symlink("new", "dangling") | symlink(".", "here"), 0);
    assert_every_pair_refused("new", "here/new");
    assert_every_pair_refused("new", "dangling");
    assert_int_not_equal(access("new", F_OK), 0);
    assert_int_equal(unlink("dangling"), 0);
}

static void a_link_into_no_folder_is_refused_and_spares_the_other_outputs(void **state) {
    (void)state;
    save_text("earlier", "precious");
    assert_int_equal(symlink("no/folder", "astray"), 0);
    amc_settings unwritable = {.record = "earlier", .report = "astray"};
    assert_refused(run_with(unwritable, NULL) != 1, "cannot write the report");
    assert_string_equal(load_text("earlier"), "precious");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(two_outputs_to_one_file_are_refused_and_leave_it_alone),
        app_test(two_outputs_to_one_new_file_are_refused_and_do_not_make_it),
        app_test(a_link_into_no_folder_is_refused_and_spares_the_other_outputs),
    };
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
