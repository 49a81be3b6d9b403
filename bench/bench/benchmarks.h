/* Every benchmark prints its own tables, and returns false when it could not run. */
#ifndef AMC_BENCH_BENCHMARKS_H
#define AMC_BENCH_BENCHMARKS_H

#include <stdbool.h>

bool bench_step(void);
bool bench_recording(void);

#endif
