/* The run as a whole. The rounds run in a worker process, so that a crash, a hang or a sanitizer's
 * report is told like any other failure; the board is the memory that it shares with its parent. */
#ifndef AMC_STRESS_BOARD_H
#define AMC_STRESS_BOARD_H

#include "platform/paths.h"
#include "stress.h"

#include <stdatomic.h>

enum { SCENARIO_COUNT = 8 };

extern const char *const SCENARIO_NAMES[SCENARIO_COUNT + 1];

typedef struct run_plan {
    double seconds;
    /* If this is not zero, each scenario runs this many rounds and `seconds` is ignored. */
    uint64_t rounds;
    /* This is the index of the one scenario to run, or negative to run them all. */
    int scenario;
    /* This is each scenario's first round. Later rounds take the seeds that follow its seed. */
    stress_round first;
} run_plan;

typedef struct tally {
    uint64_t rounds;
    double seconds;
    _Atomic uint64_t operations, checks;
    uint64_t restorable_rounds, restores, reruns;
} tally;

/* Rounds may write these files, which are in a temporary folder. */
typedef struct scratch {
    char folder[BENCH_PATH_SIZE - 16], recording[BENCH_PATH_SIZE], picture[BENCH_PATH_SIZE];
    char map[BENCH_PATH_SIZE], sheet[BENCH_PATH_SIZE];
} scratch;

typedef struct run_board {
    scratch files;
    tally tallies[SCENARIO_COUNT];
    /* These describe the round that is running, or that ran last. */
    _Atomic int scenario;
    uint64_t seed;
    bool relies_on_recording;
    /* This is set once every round has passed. A later failure is not the last round's alone. */
    bool finished;
    atomic_bool interrupted;
    /* These are the bytes of heap in use between rounds: once every scenario had run, and after the
     * latest round. */
    size_t heap_warm, heap_last;
    /* These are the same within the latest round of `rewind`, between its laps. */
    size_t rewind_heap_warm, rewind_heap_last;
} run_board;

extern run_board *board;

/* Runs the rounds in this process, and returns only if all of them pass. */
void run_rounds(const run_plan *plan);

/* Runs the rounds in a worker process. Prints the cause and returns false if one fails. */
bool supervise_rounds(const run_plan *plan);

#endif
