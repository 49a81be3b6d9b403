/* The options with which amc-stress runs under a sanitizer. */
#include "stress.h"

#ifdef __SANITIZE_THREAD__
/* Stops at the first race, so that the round that is blamed is the one that had it. */
const char *__tsan_default_options(void);
const char *__tsan_default_options(void) {
    return "halt_on_error=1";
}
#endif
