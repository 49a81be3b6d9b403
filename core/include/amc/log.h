/* Errors and notes. A call that fails changes nothing, returns false or a null handle, and logs one
 * line that names the function, the field and what is allowed. */
#ifndef AMC_LOG_H
#define AMC_LOG_H

#include <amc/base.h>

AMC_BEGIN_DECLS

typedef enum amc_log_level { AMC_LOG_NOTE, AMC_LOG_WARNING, AMC_LOG_ERROR } amc_log_level;

/** Gets one line, without a newline or control characters. Called on whichever thread logs, one
 *  call at a time. It may read, stop or fail, but calls that change the world are refused. */
typedef void amc_log_hook(amc_log_level level, const char *line, void *user);

/** Replaces the hook of the whole process. Null restores the default, which writes to stderr, and
 *  repeats an error only the 10th time, the 100th, and so on. */
void amc_log_set_hook(amc_log_hook *hook, void *user);

/** Sends a line of your own through the hook. Any thread. Lines are cut at 1,023 bytes. */
void amc_log(amc_log_level level, const char *format, ...) AMC_PRINTF(2, 3);

/** The last error logged on this thread, or "". */
const char *amc_last_error(void);

AMC_END_DECLS

#endif
