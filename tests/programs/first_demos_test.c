#include "support/check.h"
#include "support/program.h"

static program run;

static void hello_prints_its_five_lines_and_nothing_else(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, PROGRAM("hello")), 0);
    assert_string_equal(run.out, "hello amc | initializing...\n"
                                 "updating...\n"
                                 "updating...\n"
                                 "updating...\n"
                                 "bye amc | cleanup...\n");
    assert_string_equal(run.err, "");
}

static void managers_prints_its_hooks_in_order_and_nothing_else(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, PROGRAM("managers")), 0);
    assert_string_equal(run.out, "hello amc | initializing...\n"
                                 "initialize A\n"
                                 "initialize B\n"
                                 "updating...\n"
                                 "sending info\n"
                                 "receiving info\n"
                                 "cleanup A\n"
                                 "cleanup B\n"
                                 "bye amc | cleanup...\n");
    assert_string_equal(run.err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hello_prints_its_five_lines_and_nothing_else),
        cmocka_unit_test(managers_prints_its_hooks_in_order_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
