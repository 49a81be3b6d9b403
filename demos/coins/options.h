/* The command line. */
#ifndef COINS_OPTIONS_H
#define COINS_OPTIONS_H

#include <amc/options.h>

enum { DEFAULT_GENERATIONS = 40, DEFAULT_POPULATION = 64 };

/* What the user left out is zero, since a checkpoint may then supply it. */
typedef struct options {
    int generations, population, threads;
    bool has_seed;
    uint64_t seed;
    const char *csv, *save, *resume, *watch;
    /* The window plays so many times as fast as life. */
    double speed;
    /* These are the shared options, which are the window's alone. */
    amc_settings window;
} options;

/* Returns false if the program should exit at once with `*status`. */
bool options_parse(options *self, int argc, char **argv, int *status);

#endif
