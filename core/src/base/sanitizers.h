/* This header tells the heap which sanitizer amc is built with, if any. */
#ifndef AMC_BASE_SANITIZERS_H
#define AMC_BASE_SANITIZERS_H

#include <stdbool.h>

/* GCC defines macros for its sanitizers, and Clang has features. */
#ifdef __has_feature
#define AMC_HAS_FEATURE(name) __has_feature(name)
#else
#define AMC_HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_THREAD__) || AMC_HAS_FEATURE(thread_sanitizer)
#define AMC_SANITIZED true

void AnnotateIgnoreSyncBegin(const char *file, int line);
void AnnotateIgnoreSyncEnd(const char *file, int line);
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

/* Makes ThreadSanitizer ignore the calling thread's locks and accesses, or heed them again. It
 * would otherwise take the heap's lock as ordering all else that the threads do, and miss races. */
static inline void amc_hide_from_race_detector(bool hidden) {
    (hidden ? AnnotateIgnoreSyncBegin : AnnotateIgnoreSyncEnd)(__FILE__, __LINE__);
    (hidden ? AnnotateIgnoreWritesBegin : AnnotateIgnoreWritesEnd)(__FILE__, __LINE__);
}
#else
#if defined(__SANITIZE_ADDRESS__) || AMC_HAS_FEATURE(address_sanitizer)
#define AMC_SANITIZED true
#else
#define AMC_SANITIZED false
#endif

static inline void amc_hide_from_race_detector(bool hidden) {
    (void)hidden;
}
#endif

#endif
