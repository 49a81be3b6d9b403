/* What tests read and set of their own process. A failure fails the test. */
#ifndef AMC_TESTS_PLATFORM_THIS_PROCESS_H
#define AMC_TESTS_PLATFORM_THIS_PROCESS_H

#include <stdbool.h>

int count_threads(void);

/* Returns whether debuggers show the calling thread under that name. */
bool thread_is_named(const char *name);

/* Confines the calling thread and the programs that it starts to one processor, or frees them. */
void use_one_processor(bool confined);

/* Sets LC_NUMERIC to a locale whose decimal separator is FOREIGN_SEPARATOR. The working folder must
 * be the scratch folder. Returns false if there is no such locale. */
bool enter_foreign_locale(void);

#ifdef _WIN32
#define FOREIGN_SEPARATOR ","
#else
/* This is the Arabic decimal separator. A library that copes with a comma may still fail on a
 * separator of two bytes. */
#define FOREIGN_SEPARATOR "\xd9\xab"
#endif

#endif
