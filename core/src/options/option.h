/* One option: reading its value from text, and describing it. */
#ifndef AMC_OPTIONS_OPTION_H
#define AMC_OPTIONS_OPTION_H

#include <amc/options.h>

/* Sets the option's target, or logs "program: --name …" and leaves it. A flag takes no text. */
bool amc_option_set(const char *program, const amc_option *option, const char *text);

/* Its entry in --help, on stdout. */
void amc_option_print(const amc_option *option, bool with_default);

/* Returns the first of `count` options whose name is the `length` bytes at `name`, or null. */
const amc_option *amc_option_find(const amc_option *options, size_t count, const char *name,
                                  size_t length);

#endif
