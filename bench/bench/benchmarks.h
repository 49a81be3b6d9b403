/* Every benchmark prints its own tables, and returns false when it could not run or missed a
 * limit. */
#ifndef AMC_BENCH_BENCHMARKS_H
#define AMC_BENCH_BENCHMARKS_H

#include <stdbool.h>

bool bench_step(void);
bool bench_step_small(void);
bool bench_step_large(void);
bool bench_step_capacity(void);
bool bench_scenes(void);
bool bench_growth(void);
bool bench_recording(void);
bool bench_sprites(void);
bool bench_tweens(void);
bool bench_snapshots(void);
bool bench_movers(void);
bool bench_lua(void);
bool bench_tiles(void);
bool bench_worlds(void);
bool bench_snapshot_tiles(void);

bool bench_isolation(void);
bool bench_overlap(void);
bool bench_pacing(void);
bool bench_idle(void);
bool bench_handoff(void);
bool bench_memory(void);
bool bench_timing(void);
bool bench_queries(void);

#endif
