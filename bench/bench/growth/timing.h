/* Times one case at two sizes. */
#ifndef AMC_BENCH_GROWTH_TIMING_H
#define AMC_BENCH_GROWTH_TIMING_H

#include "growth.h"

/* A case is ended once its runs have taken this many seconds of CPU time. */
enum { GROWTH_MAX_SECONDS = 30 };

typedef enum growth_ending { GROWTH_MEASURED, GROWTH_TIMED_OUT, GROWTH_FAILED } growth_ending;

/* Gives the least CPU time, in seconds, that the case took at each size. It runs in a process of
 * its own, so that no case inherits the heap that another left. A ratio over `limit` is given more
 * tries, since noise only ever adds time. */
growth_ending growth_time(const growth_case *subject, const size_t sizes[2], double limit,
                          double seconds[2]);

#endif
