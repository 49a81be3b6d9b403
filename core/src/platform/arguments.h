/* The command line, split into options by the C library's getopt_long. */
#ifndef AMC_PLATFORM_ARGUMENTS_H
#define AMC_PLATFORM_ARGUMENTS_H

#include <amc/options.h>

/* A program's own options and the shared ones may number this many together. */
/* This leaves a program 238 options of its own, so it must grow with each one that amc adds. */
enum { AMC_MAX_OPTIONS = 258 };

/* Takes one word that starts with a dash. `is_valid` is false if that is no known option, or if it
 * has a value that it should not or lacks one that it should. Otherwise `value` is the option's
 * value, or null for a flag, and lasts as long as `argv`. Returns false to stop. */
typedef bool amc_option_visitor(void *user, const char *word, bool is_valid, const char *value);

/* Visits the options in `argv`, in order. Returns false if the visitor stopped it. Otherwise it
 * sets `*rest` to the first argument that is not an option, or to null. Any thread may call it. */
bool amc_arguments_visit(int argc, char **argv, const amc_option *options, size_t count,
                         amc_option_visitor *visit, void *user, const char **rest);

/* Windows gives `main` its arguments in a legacy code page, which loses most characters. If `*argv`
 * holds those arguments, or the last few of them, this points it at a UTF-8 copy that lasts as long
 * as the process. It leaves any other alone, and returns false if memory ran out. Any thread may
 * call it. */
bool amc_arguments_to_utf8(int *argc, char ***argv);

#endif
