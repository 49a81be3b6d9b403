/* Errors and notes. A call that fails changes nothing, returns false or a null handle, and logs one
 * line that names the function, the field and what is allowed.
 *
 * Any thread may call these functions, and they need no Application. */
#ifndef AMC_LOG_H
#define AMC_LOG_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** This says how serious a line is. No level stops the run; amc_fail does that. */
typedef enum amc_log_level { AMC_LOG_NOTE, AMC_LOG_WARNING, AMC_LOG_ERROR } amc_log_level;

/** A log hook is given one line at a time, without a newline or control characters. It runs on
 *  whichever thread logs, but never on two at once. It may read the world, and call amc_stop or
 *  amc_fail, but calls that change the world are refused. */
typedef void amc_log_hook(amc_log_level level, const char *line, void *user);

/** Replaces the log hook of the whole process. Null restores the default, amc_log_to_stderr. */
void amc_log_set_hook(amc_log_hook *hook, void *user);

/** Prints a line on stderr, but a repeated error only the 10th time, the 100th, and so on. A hook
 *  calls this for the lines that it leaves to amc. A closed pipe raises no signal. */
void amc_log_to_stderr(amc_log_level level, const char *line);

/** Formats a line of your own as printf does, and logs it. A line is cut at 1,023 bytes. */
void amc_log(amc_log_level level, const char *format, ...) AMC_PRINTF(2, 3);

/** Returns the last error that was logged on this thread, or "" if there has been none. The next
 *  error overwrites it. */
const char *amc_last_error(void);

AMC_END_DECLS

#endif
