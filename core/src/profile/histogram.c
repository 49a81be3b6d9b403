#include "profile/histogram.h"

#include <math.h>

static int64_t get(const _Atomic int64_t *number) {
    return atomic_load_explicit(number, memory_order_relaxed);
}

static void set(_Atomic int64_t *number, int64_t value) {
    atomic_store_explicit(number, value, memory_order_relaxed);
}

/* With one writer, no locked instruction is needed. */
static void add(_Atomic int64_t *number, int64_t amount) {
    set(number, get(number) + amount);
}

static int bucket_of(amc_time duration) {
    int shift = 63 - AMC_BUCKET_BITS - __builtin_clzll((uint64_t)duration | 1U << AMC_BUCKET_BITS);
    int bucket = (shift << AMC_BUCKET_BITS) + (int)(duration >> shift);
    return bucket < AMC_BUCKETS ? bucket : AMC_BUCKETS - 1;
}

static amc_time middle_of(int bucket) {
    int shift = (bucket >> AMC_BUCKET_BITS) - 1;
    if (shift <= 0) return bucket;
    return (amc_time)(2 * (bucket - (shift << AMC_BUCKET_BITS)) + 1) << (shift - 1);
}

void amc_histogram_add(amc_histogram *histogram, amc_time duration) {
    if (duration < 0) duration = 0;
    if (!get(&histogram->count) || duration < get(&histogram->min)) set(&histogram->min, duration);
    if (duration > get(&histogram->max)) set(&histogram->max, duration);
    add(&histogram->buckets[bucket_of(duration)], 1);
    add(&histogram->total, duration);
    add(&histogram->count, 1);
}

void amc_histogram_clear(amc_histogram *histogram) {
    set(&histogram->count, 0);
    set(&histogram->total, 0);
    set(&histogram->min, 0);
    set(&histogram->max, 0);
    for (int i = 0; i < AMC_BUCKETS; i++) set(&histogram->buckets[i], 0);
}

double amc_histogram_percentile(const amc_histogram *histogram, double fraction) {
    int64_t count = get(&histogram->count), rank = (int64_t)ceil(fraction * (double)count);
    amc_time min = get(&histogram->min), max = get(&histogram->max), found = max;
    if (rank <= 1) return amc_time_to_seconds(min);

    int64_t passed = 0;
    for (int i = bucket_of(min); rank < count && i < AMC_BUCKETS - 1; i++) {
        passed += get(&histogram->buckets[i]);
        if (passed < rank) continue;
        found = middle_of(i);
        break;
    }
    /* The extremes are exact, and so is a cost that never varies. */
    return amc_time_to_seconds(found < min ? min : found > max ? max : found);
}

void amc_histogram_summarize(const amc_histogram *histogram, amc_timing *timing) {
    int64_t count = get(&histogram->count);
    timing->count = (uint64_t)count;
    timing->mean = count ? amc_time_to_seconds(get(&histogram->total)) / (double)count : 0;
    timing->p50 = amc_histogram_percentile(histogram, 0.5);
    timing->p99 = amc_histogram_percentile(histogram, 0.99);
    timing->max = amc_time_to_seconds(get(&histogram->max));
}
