/* Timing, percentiles and table rows, for every benchmark. */
#ifndef AMC_BENCH_MEASURE_H
#define AMC_BENCH_MEASURE_H

#include <stdbool.h>
#include <stddef.h>

/* Both clocks count seconds. The first counts only the calling thread's work, so other programs
 * barely disturb it. */
double bench_cpu_time(void);
double bench_wall_time(void);

typedef struct bench_summary {
    double mean, p50, p99;
} bench_summary;

/* Sorts the samples, of which there must be at least one. */
bench_summary bench_summarize(double *samples, size_t count);

enum { BENCH_MAX_REPEATS = 100 };

typedef struct bench_range {
    char text[48];
} bench_range;

/* Writes the figures of repeated runs as "median (least-most)". */
bench_range bench_range_of(const double *figures, int count);

/* Flushes the rows printed so far. Prints an error and returns false if they could not be
 * written. */
bool bench_flush(void);

/* Starts a table. `unit` heads the figures, which the rows print as they are given. */
void bench_table(const char *title, const char *unit);

/* Prints a row that ends with the baseline's p50 divided by the variant's, and returns that ratio.
 * Above 1, the variant is the faster. A baseline's own row passes the same summary twice. */
double bench_row(const char *subject, const char *variant, bench_summary figure,
                 bench_summary baseline);

#endif
