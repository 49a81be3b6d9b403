#include "options.h"

#include "measure.h"
#include "platform/posix_only.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bench_options bench_asked = {.scale = 1};

void bench_print_options(void) {
    puts("\nFor growth, step, scenes and lua:\n"
         "  --only A,B     run only these cases or scenes; * matches any text\n"
         "  --list         print their names, and run nothing\n"
         "  --repeats N    measure each this many times\n"
         "For scenes:\n"
         "  --engines A,B  run only these of Box2D, stock, tuned and substeps\n"
         "For growth:\n"
         "  --stepper S    tuned (the default) or stock\n"
         "  --substeps N   use so many sub-steps\n"
         "  --scale X      multiply every N by this\n"
         "For growth and lua:\n"
         "  --check        run each case once at a small size, and time nothing");
}

static bool refuse(const char *option, const char *allowed, const char *value) {
    fprintf(stderr, "amc-bench: --%s must be %s, not '%s'\n", option, allowed, value);
    return false;
}

static bool read_number(const char *value, double min, double max, double *number) {
    char *end;
    *number = strtod(value, &end);
    return end != value && !*end && *number >= min && *number <= max;
}

static bool take(int option, const char *value) {
    double number;
    switch (option) {
    case 'h':
        bench_asked.help = true;
        return true;
    case 'o':
        bench_asked.only = value;
        return true;
    case 'e':
        bench_asked.engines = value;
        return true;
    case 'c':
        bench_asked.check = true;
        return true;
    case 'l':
        bench_asked.list = true;
        return true;
    case 'r':
        if (!read_number(value, 1, BENCH_MAX_REPEATS, &number) || number != floor(number))
            return refuse("repeats", "a whole number from 1 to 100", value);
        bench_asked.repeats = (int)number;
        return true;
    case 'u':
        if (!read_number(value, 0, AMC_MAX_SUBSTEPS, &number) || number != floor(number))
            return refuse("substeps", "a whole number from 0 to 64", value);
        bench_asked.substeps = (int)number;
        return true;
    case 's':
        bench_asked.stepper = strcmp(value, "stock") == 0 ? AMC_STEPPER_STOCK : AMC_STEPPER_TUNED;
        return bench_asked.stepper == AMC_STEPPER_STOCK || strcmp(value, "tuned") == 0 ||
               refuse("stepper", "tuned or stock", value);
    case 'x':
        return read_number(value, 0.01, 10, &bench_asked.scale) ||
               refuse("scale", "from 0.01 to 10", value);
    default:
        return false;
    }
}

int bench_parse_options(int argc, char **argv) {
    static const bench_option options[] = {
        {"help", false, 'h'},    {"only", true, 'o'},
        {"engines", true, 'e'},  {"check", false, 'c'},
        {"list", false, 'l'},    {"repeats", true, 'r'},
        {"stepper", true, 's'},  {"scale", true, 'x'},
        {"substeps", true, 'u'}, {0},
    };
    return bench_read_options(argc, argv, options, take);
}

static bool matches(const char *patterns, const char *name) {
    if (!patterns) return true;
    for (const char *rest = patterns; *rest; rest += strspn(rest, ",")) {
        char pattern[256];
        size_t length = strcspn(rest, ",");
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, rest);
        if (bench_matches_pattern(pattern, name)) return true;
        rest += length;
    }
    return false;
}

bool bench_is_chosen(const char *name) {
    return matches(bench_asked.only, name);
}

bool bench_engine_is_chosen(const char *name) {
    return matches(bench_asked.engines, name);
}

bool bench_refuse_engines(void) {
    fprintf(stderr, "amc-bench: --engines '%s' matches no engine of this build\n",
            bench_asked.engines);
    return false;
}

bool bench_refuse_choice(void) {
    fprintf(stderr, "amc-bench: --only '%s' matches nothing; --list gives the names\n",
            bench_asked.only);
    return false;
}
