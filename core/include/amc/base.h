/* What every amc header needs: the version, and C linkage under C++. */
#ifndef AMC_BASE_H
#define AMC_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AMC_VERSION "1.0.0"
#define AMC_VERSION_MAJOR 1
#define AMC_VERSION_MINOR 0
#define AMC_VERSION_PATCH 0

/* clang-format off */
#ifdef __cplusplus
#define AMC_BEGIN_DECLS extern "C" {
#define AMC_END_DECLS }
#else
#define AMC_BEGIN_DECLS
#define AMC_END_DECLS
#endif
/* clang-format on */

#define AMC_PRINTF(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

#endif
