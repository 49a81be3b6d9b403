/* Every amc header includes this one, for the version and for the linkage of its declarations. */
#ifndef AMC_BASE_H
#define AMC_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AMC_VERSION "1.1.0"
#define AMC_VERSION_MAJOR 1
#define AMC_VERSION_MINOR 1
#define AMC_VERSION_PATCH 0

/* A shared library exports what is declared between AMC_BEGIN_DECLS and AMC_END_DECLS, and hides
 * everything else. */
/* clang-format off */
#if defined(__cplusplus) && defined(_WIN32)
#define AMC_BEGIN_DECLS extern "C" {
#define AMC_END_DECLS }
#elif defined(__cplusplus)
#define AMC_BEGIN_DECLS _Pragma("GCC visibility push(default)") extern "C" {
#define AMC_END_DECLS } _Pragma("GCC visibility pop")
#elif defined(_WIN32)
#define AMC_BEGIN_DECLS
#define AMC_END_DECLS
#else
#define AMC_BEGIN_DECLS _Pragma("GCC visibility push(default)")
#define AMC_END_DECLS _Pragma("GCC visibility pop")
#endif
/* clang-format on */

/* The compiler checks the arguments of a function with this mark. amc takes ISO C's formats on
 * every platform, where MinGW's GCC would otherwise check for Microsoft's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define AMC_PRINTF(format_index, first_index) \
    __attribute__((format(gnu_printf, format_index, first_index)))
#else
#define AMC_PRINTF(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))
#endif

#endif
