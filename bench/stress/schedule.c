/* Sharing the time among the scenarios, and checking that rounds leave nothing behind. */
#include "board.h"
#include "platform/clocks.h"
#include "platform/paths.h"

const char *const SCENARIO_NAMES[] = {"handoff",   "churn", "flood",  "stalls", "monkey",
                                      "lifecycle", "scale", "rewind", NULL};
static stress_scenario *const SCENARIOS[SCENARIO_COUNT] = {
    stress_handoff, stress_churn,     stress_flood, stress_stalls,
    stress_monkey,  stress_lifecycle, stress_scale, stress_rewind};

static size_t open_file_count(void) {
    size_t count = 0;
    CHECK(bench_count_open_files(&count), "cannot count the open files");
    return count;
}

/* Returns how much of its allotted rounds or time a scenario has had. At 1 it has had them all. */
static double share_had(const run_plan *plan, int scenario) {
    const tally *had = &board->tallies[scenario];
    if (plan->rounds) return (double)had->rounds / (double)plan->rounds;
    return had->seconds / plan->seconds * (plan->scenario < 0 ? SCENARIO_COUNT : 1);
}

static int most_deserving(const run_plan *plan) {
    if (plan->scenario >= 0) return plan->scenario;
    int best = 0;
    for (int i = 1; i < SCENARIO_COUNT; i++) {
        if (share_had(plan, i) < share_had(plan, best)) best = i;
    }
    return best;
}

static void run_round(const run_plan *plan, int scenario) {
    tally *had = &board->tallies[scenario];
    stress_round round = plan->first;
    round.seed += had->rounds;
    round.rng.state = mix(round.seed, scenario);
    board->scenario = scenario;
    board->seed = round.seed;

    double began = amc_wall_seconds();
    forbid_errors();
    SCENARIOS[scenario](&round);
    rely_on_recording(false);
    had->seconds += amc_wall_seconds() - began;
    had->rounds++;
}

void run_rounds(const run_plan *plan) {
    size_t files = open_file_count();
    for (int next; !board->interrupted && share_had(plan, next = most_deserving(plan)) < 1;) {
        run_round(plan, next);
        CHECK(open_file_count() == files, "the round left a file open");

        /* Libraries set some memory aside for good the first time that they are used. */
        board->heap_last = amc_profile_memory();
        if (board->tallies[next].rounds == 1) board->heap_warm = board->heap_last;
        CHECK(board->heap_last <= board->heap_warm + HEAP_SLACK,
              "the heap between rounds has grown from %zu to %zu bytes", board->heap_warm,
              board->heap_last);
    }
    board->finished = true;
}
