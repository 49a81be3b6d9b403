/* The run as a whole. The rounds run in a worker process, so that a crash, a hang or a sanitizer's
 * report is told like any other failure; the board is the memory that it shares with its parent. */
#ifndef AMC_STRESS_BOARD_H
#define AMC_STRESS_BOARD_H

#include "platform/paths.h"
#include "stress.h"

#include <stdatomic.h>

enum { SCENARIO_COUNT = 7 };

extern const char *const SCENARIO_NAMES[SCENARIO_COUNT + 1];

typedef struct run_plan {
    double seconds;
    /* Of each scenario, in place of `seconds`. */
    uint64_t rounds;
    /* Negative for all of them. */
    int scenario;
    /* Each scenario's first round. Those after it have the seeds that follow. */
    stress_round first;
} run_plan;

typedef struct tally {
    uint64_t rounds;
    double seconds;
    _Atomic uint64_t operations, checks;
} tally;

/* The files that rounds may write, in a temporary folder. */
typedef struct scratch {
    char folder[BENCH_PATH_SIZE - 16], recording[BENCH_PATH_SIZE], picture[BENCH_PATH_SIZE];
} scratch;

typedef struct run_board {
    scratch files;
    tally tallies[SCENARIO_COUNT];
    /* The round that is running, or ran last. */
    _Atomic int scenario;
    uint64_t seed;
    bool relies_on_recording;
    /* Every round passed, so a failure from here on is not the last one's alone. */
    bool finished;
    atomic_bool interrupted;
    /* Between rounds: once every scenario had run, and at the end. */
    size_t heap_warm, heap_last;
} run_board;

extern run_board *board;

/* Returns only if every round passes. */
void run_rounds(const run_plan *plan);

/* The same in a worker process. False, with the cause printed, if it fails. */
bool supervise_rounds(const run_plan *plan);

#endif
