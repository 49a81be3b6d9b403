/* A parser holds the options of one command line, and what they have been set to. */
#ifndef AMC_OPTIONS_PARSER_H
#define AMC_OPTIONS_PARSER_H

#include "platform/arguments.h"

/* Every program has this many options of amc's. */
enum { AMC_SHARED_OPTIONS = 20 };

typedef struct amc_parser {
    const char *program;
    /* The command line can give these. The program's own come first, and `given` says which of them
     * all it has. */
    amc_option options[AMC_MAX_OPTIONS];
    bool given[AMC_MAX_OPTIONS];
    size_t own_count, count;
    /* These are amc's options, with any that one of the program's own has replaced. */
    amc_option shared[AMC_SHARED_OPTIONS];

    amc_settings settings;
    /* These targets differ in type or meaning from their settings, and are negative until given. */
    int clock, stepper, substeps;
    double fps;
    bool help, version;
} amc_parser;

/* Applies the orders of the tool that runs the program, after the command line if there is one.
 * Returns false if there is nothing to run, which the tool has then been told or has asked for. */
bool amc_parser_take_orders(amc_parser *p, bool has_arguments);

#endif
