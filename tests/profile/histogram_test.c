#include "support/check.h"

#include "profile/histogram.h"

#include <amc/random.h>

#include <math.h>
#include <stdlib.h>

static amc_histogram histogram;

static int clear(void **state) {
    (void)state;
    amc_histogram_clear(&histogram);
    return 0;
}

static int ascending(const void *left, const void *right) {
    amc_time a = *(const amc_time *)left, b = *(const amc_time *)right;
    return (a > b) - (a < b);
}

static void percentiles_are_within_two_percent_from_nanoseconds_to_an_hour(void **state) {
    enum { COUNT = 5000 };
    static amc_time samples[COUNT];
    amc_rng rng = {5};
    for (size_t i = 0; i < COUNT; i++) {
        samples[i] = (amc_time)exp(amc_rng_range(&rng, 0, log(3600e9)));
        amc_histogram_add(&histogram, samples[i]);
    }
    qsort(samples, COUNT, sizeof *samples, ascending);
    for (size_t i = 0; i < COUNT; i++) {
        double exact = amc_time_to_seconds(samples[i]);
        assert_near(amc_histogram_percentile(&histogram, ((double)i + 0.5) / COUNT), exact,
                    0.02 * exact);
    }
    (void)state;
}

static void the_mean_and_the_extremes_are_exact(void **state) {
    (void)state;
    for (int i = 0; i < 99; i++) amc_histogram_add(&histogram, 1234567);
    amc_histogram_add(&histogram, 7654321);
    amc_timing timing;
    amc_histogram_summarize(&histogram, &timing);
    assert_int_equal(timing.count, 100);
    assert_near(timing.mean, (99 * 1234567e-9 + 7654321e-9) / 100, 1e-15);
    assert_near(timing.p99, 1234567e-9, 0.02 * 1234567e-9);
    assert_near(timing.max, 7654321e-9, 1e-15);
    assert_near(amc_histogram_percentile(&histogram, 0), 1234567e-9, 1e-15);
    assert_near(amc_histogram_percentile(&histogram, 1), 7654321e-9, 1e-15);
}

static void durations_off_either_end_are_kept(void **state) {
    (void)state;
    const amc_time day = 86400 * AMC_SECOND;
    amc_histogram_add(&histogram, -5);
    for (int i = 0; i < 3; i++) amc_histogram_add(&histogram, day);
    assert_near(amc_histogram_percentile(&histogram, 0.25), 0, 0);
    assert_near(amc_histogram_percentile(&histogram, 0.5), 86400, 0);
}

static void an_empty_one_reads_as_zero(void **state) {
    (void)state;
    amc_timing timing;
    amc_histogram_summarize(&histogram, &timing);
    assert_near(timing.mean + timing.p50 + timing.p99 + timing.max, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(percentiles_are_within_two_percent_from_nanoseconds_to_an_hour,
                               clear),
        cmocka_unit_test_setup(the_mean_and_the_extremes_are_exact, clear),
        cmocka_unit_test_setup(durations_off_either_end_are_kept, clear),
        cmocka_unit_test_setup(an_empty_one_reads_as_zero, clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
