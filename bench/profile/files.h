/* Tries every file of a study before it starts. amc tries only those of one run, as that run opens,
 * and it does not know of the page. */
#ifndef AMC_PROFILE_FILES_H
#define AMC_PROFILE_FILES_H

#include <amc/options.h>

/* Logs an error and returns false if a path cannot be written, or if two lead to one file. It
 * leaves every file as it was. `html` and `baseline` may be null. */
bool try_files(const amc_settings *settings, const char *html, const char *baseline);

/* Logs the error that is in errno, and returns false. */
bool cannot_write(const char *path);

#endif
