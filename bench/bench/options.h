/* What the command line asks of the benchmarks. */
#ifndef AMC_BENCH_OPTIONS_H
#define AMC_BENCH_OPTIONS_H

#include <amc/options.h>

typedef struct bench_options {
    /* These shell patterns, separated by commas, choose cases and scenes. Null chooses them all. */
    const char *only;
    /* These patterns choose the engines that run the scenes, in the same form as `only`. */
    const char *engines;
    amc_stepper_mode stepper;
    int substeps;
    /* Zero leaves the number to each benchmark. */
    int repeats;
    /* Multiplies the N of every case of `growth`. */
    double scale;
    /* Asks for the names of the cases or scenes, in place of their figures. */
    bool list;
    /* Runs each case of `growth` or `lua` once at a small size, and times nothing. */
    bool check;
    bool help;
} bench_options;

extern bench_options bench_asked;

/* Fills bench_asked, and returns the index in `argv` of the first benchmark's name. It returns -1
 * after printing an error. */
int bench_parse_options(int argc, char **argv);
void bench_print_options(void);

/* These return whether --only chooses the named case or scene, and whether --engines chooses the
 * named engine. */
bool bench_is_chosen(const char *name);
bool bench_engine_is_chosen(const char *name);

/* These say that --only or --engines chose nothing, and return false. */
bool bench_refuse_choice(void);
bool bench_refuse_engines(void);

#endif
