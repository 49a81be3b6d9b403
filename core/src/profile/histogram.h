/* A histogram holds a distribution of durations in fixed memory. A zeroed one is empty.
 *
 * Each doubling is cut into 32 buckets, so a bucket's middle is within 1/64 of anything in it. One
 * thread writes; any other may read meanwhile, and is then off by at most the samples in flight. */
#ifndef AMC_PROFILE_HISTOGRAM_H
#define AMC_PROFILE_HISTOGRAM_H

#include <amc/internal/time.h>
#include <amc/profile.h>

#include <stdatomic.h>

/* The last bucket takes everything from 73 minutes up. */
enum { AMC_BUCKET_BITS = 5, AMC_BUCKETS = 38 << AMC_BUCKET_BITS };

typedef struct amc_histogram {
    _Atomic int64_t count, total, min, max;
    _Atomic int64_t buckets[AMC_BUCKETS];
} amc_histogram;

/* Only the writing thread may call these two. A negative duration counts as zero. */
void amc_histogram_add(amc_histogram *histogram, amc_time duration);
void amc_histogram_clear(amc_histogram *histogram);

/* Returns a percentile in seconds, by nearest rank, or zero if the histogram is empty. */
double amc_histogram_percentile(const amc_histogram *histogram, double fraction);

/* Sets the timing's count, mean, percentiles and maximum, and leaves its other fields. */
void amc_histogram_summarize(const amc_histogram *histogram, amc_timing *timing);

#endif
