/* The process: its identity, its standard streams and its locale. Any thread may call these. */
#ifndef AMC_PLATFORM_PROCESS_H
#define AMC_PLATFORM_PROCESS_H

#include <amc/base.h>

/* Returns an id that is never zero, and that differs in a forked child. */
int64_t amc_process_id(void);

/* Returns the executable's name, without its folder or ".exe". It lasts as long as the process. */
const char *amc_process_name(void);

/* Prints a line of text, and a newline, on stderr. If that is a closed pipe or a file at its size
 * limit, the line is lost and the process goes on. */
void amc_print_on_stderr(const char *line);

/* This is a thread's locale, put aside. */
typedef struct amc_saved_locale {
    void *handle;
} amc_saved_locale;

/* Puts the calling thread in the "C" locale, and returns the locale to go back to. No hook may run
 * in between, since hooks expect the program's locale. Other threads keep theirs. */
amc_saved_locale amc_c_locale_enter(void);
void amc_c_locale_leave(amc_saved_locale outer);

#endif
