/* Leaves out the cases that AMC_TEST_SKIP names, with spaces between them. ctest sets that variable
 * from the table in docs/platforms.md. */
#include "check.h"
#include "wrap.h"

#include <stdlib.h>
#include <string.h>

static bool is_listed(const char *name) {
    const char *list = getenv("AMC_TEST_SKIP");
    while (list && *list) {
        size_t length = strcspn(list, " ");
        if (length == strlen(name) && strncmp(list, name, length) == 0) return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

WRAP(int, _cmocka_run_group_tests,
     (const char *group, const struct CMUnitTest *tests, size_t count, CMFixtureFunction setup,
      CMFixtureFunction teardown)) {
    /* This array is static because the tests count allocations. */
    static struct CMUnitTest kept[256];
    if (count > sizeof kept / sizeof *kept) {
        print_error("The group %s has too many cases for %s.\n", group, __FILE__);
        return 1;
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_listed(tests[i].name))
            print_message("[ LEFT OUT ] %s\n", tests[i].name);
        else
            kept[kept_count++] = tests[i];
    }
    return __real__cmocka_run_group_tests(group, kept, kept_count, setup, teardown);
}
