/* A program tells its tool what happens through the *status* file, a line at a time.
 * docs/internals/harness.md lists the lines. */
#ifndef AMC_HARNESS_STATUS_H
#define AMC_HARNESS_STATUS_H

#include <amc/base.h>

/* Creates the file, which stays open until the process ends. Returns false if it exists already,
 * since another process of the same run then has it. */
bool amc_status_open(const char *path);

/* Writes a line, with a question mark for each control character. It takes no lock and no memory,
 * and the line outlives a crash, so any thread may call it, even one that is crashing. */
void amc_status_say(const char *format, ...) AMC_PRINTF(1, 2);

#endif
