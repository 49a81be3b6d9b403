/* Makes a measuring program's own output fail as amc's files do: with an error and status 1. */
#ifndef AMC_TRIAL_OUTPUT_H
#define AMC_TRIAL_OUTPUT_H

#include <stdbool.h>

/* Flushes stdout. If anything printed was lost, says so once on stderr and returns false. */
bool amc_output_flush(const char *program);

#endif
