#include "measure.h"

#include "trial/clocks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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
