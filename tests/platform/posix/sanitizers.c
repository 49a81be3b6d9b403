/* Part of every program that is built with a sanitizer, so that one with a window reports amc's
 * faults and no others. */
#include <dlfcn.h>

/* What a graphics driver keeps in its globals would look leaked once it is unloaded. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers look for these names. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);
const char *__tsan_default_suppressions(void);

/* SDL connects to D-Bus, which keeps its buffers until the process ends. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

/* Mesa's software driver, by its old name and its new, hands fences between its threads with
 * atomics that the sanitizer cannot see. */
const char *__tsan_default_suppressions(void) {
    return "race:swrast_dri.so\nrace:libgallium\n";
}
/* NOLINTEND(bugprone-reserved-identifier) */
