/* How close to its deadline an unloaded tick starts, and what the waiting costs. */
#include "benchmarks.h"
#include "platform/clocks.h"
#include "runtime.h"

#include <amc/core.h>

#include <inttypes.h>
#include <stdio.h>

enum { SECONDS = 3, MAX_TICKS = 1000 * SECONDS };

/* Each offset is the wall clock at a tick's start less that tick's simulated time, in microseconds.
 * Only the physics thread touches these until the trial ends. */
static struct {
    double offsets[MAX_TICKS];
    size_t count;
} starts;

static void note_start(amc_tick *tick) {
    double due = (double)amc_tick_number(tick) * amc_tick_dt(tick);
    if (starts.count < MAX_TICKS) starts.offsets[starts.count++] = (amc_wall_seconds() - due) * 1e6;
}

static void watch_starts(const amc_scene *scene) {
    (void)scene;
    starts.count = 0;
    amc_manager_add(&(amc_manager_desc){.id = "starts", .refresh = note_start});
}

/* Returns how far the median offset moved between the second quarter of the run, which is past the
 * warm-up, and the last quarter. */
static double drift_us(void) {
    size_t quarter = starts.count / 4;
    if (!quarter) return (double)NAN;
    return bench_summarize(starts.offsets + 3 * quarter, quarter).p50 -
           bench_summarize(starts.offsets + quarter, quarter).p50;
}

static bench_summary bare_sleep_us(int hz) {
    double lateness[MAX_TICKS];
    int count = hz * SECONDS;
    double origin = amc_wall_seconds();
    for (int i = 0; i < count; i++) {
        double deadline = origin + (double)(i + 1) / hz;
        bench_sleep_until(deadline);
        lateness[i] = (amc_wall_seconds() - deadline) * 1e6;
    }
    return bench_summarize(lateness, (size_t)count);
}

static bool time_ticks(int hz, bool precise, bench_summary baseline) {
    amc_outcome outcome;
    amc_trial trial = bench_small_pile(SECONDS);
    trial.app.settings.hz = hz;
    trial.app.settings.precise = precise;
    trial.dress = watch_starts;
    if (!bench_trial(&trial, &outcome)) return false;

    bench_row("", precise ? "amc --precise" : "amc",
              bench_summary_of(&outcome, AMC_MEASURE_TICK_LATE, 1e6), baseline);
    printf("%26s drift %+.0f us, %" PRIu64 " dropped\n", "", drift_us(), outcome.dropped_ticks);
    return true;
}

bool bench_pacing(void) {
    static const int rates[] = {60, 240, 1000};
    bench_table("Lateness without load: pile, 500 bodies", "us");
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char subject[16];
        snprintf(subject, sizeof subject, "%d Hz", rates[i]);
        bench_summary baseline = bare_sleep_us(rates[i]);
        bench_row(subject, "bare sleep", baseline, baseline);
        if (!time_ticks(rates[i], false, baseline)) return false;
        if (rates[i] == 240 && !time_ticks(rates[i], true, baseline)) return false;
    }
    return true;
}

static bool print_share_of_core(const char *subject, const amc_trial *trial) {
    amc_outcome outcome;
    if (!bench_trial(trial, &outcome)) return false;
    printf("%-40s %6.2f%%\n", subject, 100 * outcome.cpu_seconds / outcome.seconds);
    return true;
}

static void start_paused(const amc_scene *scene) {
    (void)scene;
    amc_set_paused(true);
}

bool bench_idle(void) {
    amc_trial plain = bench_small_pile(2);
    plain.bodies = 1;
    plain.app.settings.hz = 240;
    amc_trial precise = plain;
    precise.app.settings.precise = true;

    amc_trial paused = bench_small_pile(2);
    paused.dress = start_paused;
    amc_trial paused_in_lockstep = paused;
    paused_in_lockstep.app.settings.clock = AMC_CLOCK_LOCKSTEP;

    puts("\nThe whole process's share of one core");
    return print_share_of_core("one body at 240 Hz", &plain) &&
           print_share_of_core("one body at 240 Hz, --precise", &precise) &&
           print_share_of_core("500 bodies paused, real clock", &paused) &&
           print_share_of_core("500 bodies paused, lockstep", &paused_in_lockstep);
}
