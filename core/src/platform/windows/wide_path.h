/* Paths as Windows takes them, and its errors as errno has them. */
#ifndef AMC_PLATFORM_WINDOWS_WIDE_PATH_H
#define AMC_PLATFORM_WINDOWS_WIDE_PATH_H

#include "platform/files.h"

#include <wchar.h>

/* No path is longer than this many UTF-16 units, with its terminator. */
enum { AMC_WIDE_PATH_UNITS = 32768 };

typedef struct amc_wide_path {
    /* This is what the spelling alone shows: a device such as NUL, a pipe, or else a file. */
    amc_path_type type;
    wchar_t text[AMC_WIDE_PATH_UNITS];
} amc_wide_path;

/* Makes a UTF-8 path absolute, in the form to which the limit of 260 characters does not apply.
 * Returns zero, or an errno. */
int amc_wide_path_make(amc_wide_path *wide, const char *path);

/* Returns GetLastError as an errno, or as one of the errors of <amc/internal/file.h>. */
int amc_last_file_error(void);

#endif
