#ifndef COINS_REFUSE_H
#define COINS_REFUSE_H

#include <amc/log.h>

#define PROGRAM_NAME "amc-coins"

/* Logs an error, which is formatted as by printf, and gives false. */
#define REFUSE(...) (amc_log(AMC_LOG_ERROR, PROGRAM_NAME ": " __VA_ARGS__), false)

#endif
