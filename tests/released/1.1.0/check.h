/* The checks that the programs of this folder share. Those programs were written against amc 1.1.0,
 * and use what it added to 1.0.0. Each exits 0 only if every check holds. They check documented
 * behaviour, with room on every simulated number, and compare no hash and no error text. */
#include <amc/core.h>

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#if AMC_VERSION_MAJOR * 100 + AMC_VERSION_MINOR < 101
#error "needs amc 1.1"
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define NEAR(a, b, room) CHECK(fabs((a) - (b)) <= (room))
#define SAME(a, b) CHECK(strcmp(a, b) == 0)
/* The call must fail, and log an error. No other call may log one. */
#define REFUSED(call)           \
    do {                        \
        int before = errors;    \
        expecting = true;       \
        CHECK(!(call));         \
        expecting = false;      \
        CHECK(errors > before); \
    } while (0)

static atomic_int checks, failures, errors;
static atomic_bool expecting;

static void check(bool ok, const char *text, const char *file, int line) {
    checks++;
    if (ok) return;
    failures++;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
}

static void hear(amc_log_level level, const char *line, void *user) {
    (void)user;
    if (level != AMC_LOG_ERROR) return;
    errors++;
    if (!expecting) check(false, line, __FILE__, __LINE__);
}

static int summary(void) {
    printf("amc %s: %d of %d checks failed\n", AMC_VERSION, failures, checks);
    return failures != 0;
}
