/* What the second thread buys: each side is spared the other's load, and the two overlap. */
#include "benchmarks.h"
#include "runtime.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct pair {
    amc_outcome one, two;
} pair;

/* Prints one measure of the same trial on one thread and on two. */
static bool compare(amc_trial trial, const char *subject, amc_measure measure, pair *found) {
    trial.app.settings.single_thread = true;
    if (!bench_trial(&trial, &found->one)) return false;
    trial.app.settings.single_thread = false;
    if (!bench_trial(&trial, &found->two)) return false;

    bench_summary baseline = bench_summary_of(&found->one, measure, 1e3);
    bench_row(subject, "one thread", baseline, baseline);
    bench_row("", "two threads", bench_summary_of(&found->two, measure, 1e3), baseline);
    return true;
}

static double frames_a_second(const amc_outcome *outcome) {
    return 1 / outcome->measures[AMC_MEASURE_FRAME_INTERVAL].mean;
}

bool bench_isolation(void) {
    pair found;
    amc_trial trial = bench_small_pile(5);
    trial.load.frame_ms = 100;
    bench_table("Frames of 100 ms: pile, 500 bodies, 60 Hz", "ms");
    if (!compare(trial, "tick lateness", AMC_MEASURE_TICK_LATE, &found)) return false;
    printf("p99 lateness is %.0f times lower; %" PRIu64 " ticks dropped, against %" PRIu64 "\n",
           found.one.measures[AMC_MEASURE_TICK_LATE].p99 /
               found.two.measures[AMC_MEASURE_TICK_LATE].p99,
           found.two.dropped_ticks, found.one.dropped_ticks);

    trial = bench_small_pile(3);
    trial.load.tick_ms = 50;
    bench_table("Ticks of 50 ms: pile, 500 bodies, 60 frames a second", "ms");
    if (!compare(trial, "frame interval", AMC_MEASURE_FRAME_INTERVAL, &found)) return false;
    printf("%.1f%% of the frames ran, against %.1f%%\n", frames_a_second(&found.two) / 60 * 100,
           frames_a_second(&found.one) / 60 * 100);
    return true;
}

bool bench_overlap(void) {
    const double side_ms = 4;
    amc_trial trial = bench_small_pile(5);
    trial.app.settings.clock = AMC_CLOCK_LOCKSTEP;

    /* The scene's own cost is part of the tick's load. */
    pair found;
    if (!bench_trial(&trial, &found.one)) return false;
    trial.load.frame_ms = side_ms;
    trial.load.tick_ms = side_ms - found.one.measures[AMC_MEASURE_TICK].mean * 1e3;

    bench_table("Lockstep with 4 ms on each side: pile, 500 bodies", "ms");
    if (!compare(trial, "frame and tick", AMC_MEASURE_FRAME_INTERVAL, &found)) return false;
    printf("two threads finish %.2f times faster\n", found.one.seconds / found.two.seconds);
    return true;
}
