/* Makes a measuring program's own output fail as amc's files do: with an error and status 1. */
#ifndef AMC_TRIAL_OUTPUT_H
#define AMC_TRIAL_OUTPUT_H

#include <stdbool.h>

/* From now on, a closed pipe or a limit on file size fails a write, and does not end the process.
 */
void amc_output_ignore_signals(void);

/* Flushes stdout. If anything printed was lost, says so once on stderr and returns false. */
bool amc_output_flush(const char *program);

#endif
