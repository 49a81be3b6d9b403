/* Assertions check invariants. They run only in a build with AMC_ASSERTIONS, such as the sanitizer
 * presets, so a release build never aborts. An assertion is for what amc's own code guarantees:
 * what a user or a file can get wrong is refused through error.h. */
#ifndef AMC_INTERNAL_ASSERTION_H
#define AMC_INTERNAL_ASSERTION_H

#include <amc/base.h>

#ifndef AMC_ASSERTIONS
#define AMC_ASSERTIONS 0
#endif

AMC_BEGIN_DECLS

#if AMC_ASSERTIONS
/* Prints the place and the condition on stderr, and aborts. */
_Noreturn void amc_assertion_failed(const char *file, int line, const char *condition);

#define AMC_ASSERT(condition) \
    ((condition) ? (void)0 : amc_assertion_failed(__FILE__, __LINE__, #condition))
#else
/* The condition is still compiled, so that it cannot go stale, but it is never evaluated. */
#define AMC_ASSERT(condition) ((void)(0 && (condition)))
#endif

AMC_END_DECLS

#endif
