#include "measure.h"

#include "platform/clocks.h"
#include "trial/output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double bench_cpu_time(void) {
    return amc_thread_cpu_seconds();
}

double bench_wall_time(void) {
    return amc_wall_seconds();
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double nearest_rank(const double *sorted, size_t count, double fraction) {
    return sorted[(size_t)ceil(fraction * (double)count) - 1];
}

bench_summary bench_summarize(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += samples[i];
    return (bench_summary){sum / (double)count, nearest_rank(samples, count, 0.5),
                           nearest_rank(samples, count, 0.99)};
}

bench_range bench_range_of(const double *figures, int count) {
    double sorted[BENCH_MAX_REPEATS];
    memcpy(sorted, figures, (size_t)count * sizeof *figures);
    double median = bench_summarize(sorted, (size_t)count).p50;
    int decimals = median < 0.1 ? 4 : 2;
    bench_range range;
    snprintf(range.text, sizeof range.text, count > 1 ? "%.*f (%.*f-%.*f)" : "%.*f", decimals,
             median, decimals, sorted[0], decimals, sorted[count - 1]);
    return range;
}

bool bench_flush(void) {
    return amc_output_flush("amc-bench");
}

void bench_table(const char *title, const char *unit) {
    printf("\n%s\n%-24s %-14s %10s %10s %10s %8s\n", title, "", unit, "mean", "p50", "p99",
           "speed");
}

double bench_row(const char *subject, const char *variant, bench_summary figure,
                 bench_summary baseline) {
    double speed = baseline.p50 / figure.p50;
    printf("%-24s %-14s %10.3f %10.3f %10.3f %7.2fx\n", subject, variant, figure.mean, figure.p50,
           figure.p99, speed);
    fflush(stdout);
    return speed;
}
