#include "options.h"

#include "measure.h"

#include <fnmatch.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bench_options bench_asked = {.scale = 1};

void bench_print_options(void) {
    puts("\nFor growth, step and scenes:\n"
         "  --only A,B     run only these cases or scenes; * matches any text\n"
         "  --list         print their names, and run nothing\n"
         "  --repeats N    measure each this many times\n"
         "For scenes:\n"
         "  --engines A,B  run only these of Box2D, stock, tuned and matched\n"
         "For growth:\n"
         "  --stepper S    tuned (the default) or stock\n"
         "  --scale X      multiply every N by this\n"
         "  --check        run each case once at a small size, and time nothing");
}

static bool refuse(const char *option, const char *allowed) {
    fprintf(stderr, "amc-bench: --%s must be %s, not '%s'\n", option, allowed, optarg);
    return false;
}

static bool read_number(double min, double max, double *number) {
    char *end;
    *number = strtod(optarg, &end);
    return end != optarg && !*end && *number >= min && *number <= max;
}

static bool take(int option) {
    double repeats;
    switch (option) {
    case 'o':
        bench_asked.only = optarg;
        return true;
    case 'e':
        bench_asked.engines = optarg;
        return true;
    case 'c':
        bench_asked.check = true;
        return true;
    case 'l':
        bench_asked.list = true;
        return true;
    case 'r':
        if (!read_number(1, BENCH_MAX_REPEATS, &repeats) || repeats != floor(repeats))
            return refuse("repeats", "a whole number from 1 to 100");
        bench_asked.repeats = (int)repeats;
        return true;
    case 's':
        bench_asked.stepper = strcmp(optarg, "stock") == 0 ? AMC_STEPPER_STOCK : AMC_STEPPER_TUNED;
        return bench_asked.stepper == AMC_STEPPER_STOCK || strcmp(optarg, "tuned") == 0 ||
               refuse("stepper", "tuned or stock");
    case 'x':
        return read_number(0.01, 10, &bench_asked.scale) || refuse("scale", "from 0.01 to 10");
    default:
        return false;
    }
}

bool bench_parse_options(int argc, char **argv, bool *help) {
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"only", required_argument, NULL, 'o'},
        {"engines", required_argument, NULL, 'e'},
        {"check", no_argument, NULL, 'c'},
        {"list", no_argument, NULL, 'l'},
        {"repeats", required_argument, NULL, 'r'},
        {"stepper", required_argument, NULL, 's'},
        {"scale", required_argument, NULL, 'x'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'h')
            *help = true;
        else if (!take(option))
            return false;
    }
    return true;
}

static bool matches(const char *patterns, const char *name) {
    if (!patterns) return true;
    for (const char *rest = patterns; *rest; rest += strspn(rest, ",")) {
        char pattern[256];
        size_t length = strcspn(rest, ",");
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, rest);
        if (fnmatch(pattern, name, FNM_CASEFOLD) == 0) return true;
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
