/* Part of every program that is built with AddressSanitizer, so that one with a window reports
 * amc's leaks and no others. */
#include <dlfcn.h>

/* What a graphics driver keeps in its globals would look leaked once it is unloaded. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer looks for these names. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

/* SDL connects to D-Bus, which keeps its buffers until the process ends. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */
