/* Seeded arguments over each function's whole domain. They are made from integers by exact steps,
 * so they are the same on every target. */
#include "support/check.h"

#include <amc/internal/hash.h>
#include <amc/maths.h>
#include <amc/random.h>

#include <math.h>

enum { SAMPLES = 20000 };

/* MinGW's sin and cos know only 66 bits of π, so they are no reference for angles that are hard to
 * reduce. There, the pinned hash and the true values in cases_test.c check those angles. */
#ifdef __MINGW32__
#define LIBM_REDUCES_EXACTLY false
#else
#define LIBM_REDUCES_EXACTLY true
#endif

/* A span is `centre` plus a number whose binary exponent is from `lowest` to `highest`. */
typedef struct span {
    int lowest, highest;
    bool either_sign;
    double centre;
} span;

/* A sweep has either the two unary functions and one span, or the two binary ones and two spans. */
typedef struct sweep {
    const char *name;
    double (*unary)(double), (*libm_unary)(double);
    double (*binary)(double, double), (*libm_binary)(double, double);
    span first, second;
    /* The angles are large, or near a multiple of π/2. */
    bool hard_to_reduce;
} sweep;

#define UNARY(function) .name = #function, .unary = amc_##function, .libm_unary = function
#define BINARY(function) .name = #function, .binary = amc_##function, .libm_binary = function

static const sweep sweeps[] = {
    {UNARY(sin), .first = {-1074, -20, true}},
    {UNARY(sin), .first = {-30, 0, true}},
    {UNARY(sin), .first = {-4, 2, true}},
    {UNARY(sin), .first = {3, 24, true}, .hard_to_reduce = true},
    {UNARY(sin), .first = {-51, -10, true, 0x1.921fb54442d18p+1}, .hard_to_reduce = true},
    {UNARY(sin), .first = {25, 1023, true}, .hard_to_reduce = true},
    {UNARY(cos), .first = {-1074, -20, true}},
    {UNARY(cos), .first = {-30, 0, true}},
    {UNARY(cos), .first = {-4, 2, true}},
    {UNARY(cos), .first = {3, 24, true}, .hard_to_reduce = true},
    {UNARY(cos), .first = {-52, -10, true, 0x1.921fb54442d18p+0}, .hard_to_reduce = true},
    {UNARY(cos), .first = {25, 1023, true}, .hard_to_reduce = true},
    {BINARY(atan2), .first = {-2, 2, true}, .second = {-2, 2, true}},
    {BINARY(atan2), .first = {-40, 40, true}, .second = {-40, 40, true}},
    {BINARY(atan2), .first = {-1074, 1023, true}, .second = {-1074, 1023, true}},
    {BINARY(atan2), .first = {-1074, -1010, true}, .second = {-1074, -1010, true}},
    {BINARY(atan2), .first = {1016, 1023, true}, .second = {1016, 1023, true}},
    {UNARY(exp), .first = {-1074, 1023, true}},
    {UNARY(exp), .first = {-56, 0, true}},
    {UNARY(exp), .first = {0, 9, true}},
    {UNARY(exp), .first = {-4, 1, true, 708}},
    {UNARY(exp), .first = {-4, 5, true, -708}},
    {BINARY(pow), .first = {-4, 4}, .second = {-8, 4, true}},
    {BINARY(pow), .first = {-2, 1}, .second = {5, 10, true}},
    {BINARY(pow), .first = {-1074, 1023}, .second = {-4, 0, true}},
    {BINARY(pow), .first = {-1074, 1023, true}, .second = {-1074, 1023, true}},
    {BINARY(pow), .first = {-9, -6, true, 1}, .second = {10, 16, true}},
    {BINARY(pow), .first = {-52, -30, true, 1}, .second = {20, 45, true}},
    {"ln", amc_ln, log, .first = {-1074, 1023, true}},
    {"ln", amc_ln, log, .first = {-4, 4}},
    {"ln", amc_ln, log, .first = {-52, -2, true, 1}},
};

enum { SWEEPS = sizeof sweeps / sizeof *sweeps };

static double draw(amc_rng *rng, span from) {
    const uint64_t leading_one = (uint64_t)1 << 52;
    uint64_t bits = amc_rng_bits(rng) % leading_one;
    int field = amc_rng_int(rng, from.lowest, from.highest) + 1023;
    bits = field > 0 ? bits | (uint64_t)field << 52 : (bits | leading_one) >> (1 - field);
    if (from.either_sign) bits |= amc_rng_bits(rng) >> 63 << 63;
    return from.centre + amc_double_from_bits(bits);
}

static double result_of(const sweep *which, double first, double second) {
    return which->unary ? which->unary(first) : which->binary(first, second);
}

/* Counts the steps from one double to the other. Opposite signs are far apart, even for zeros. */
static uint64_t ulps_between(double a, double b) {
    uint64_t a_bits = amc_double_bits(a), b_bits = amc_double_bits(b);
    if (isunordered(a, a) && isunordered(b, b)) return 0;
    return a_bits > b_bits ? a_bits - b_bits : b_bits - a_bits;
}

static void results_are_within_two_ulps_of_the_c_library(void **state) {
    (void)state;
    for (const sweep *each = sweeps; each < sweeps + SWEEPS; each++) {
        if (each->hard_to_reduce && !LIBM_REDUCES_EXACTLY) continue;
        amc_rng rng = {(uint64_t)(each - sweeps)};
        for (int i = 0; i < SAMPLES; i++) {
            double first = draw(&rng, each->first), second = draw(&rng, each->second);
            double result = result_of(each, first, second);
            double libm = each->unary ? each->libm_unary(first) : each->libm_binary(first, second);
            if (ulps_between(result, libm) > 2)
                fail_msg("%s of %a (and %a) is %a, not %a", each->name, first, second, result,
                         libm);
        }
    }
}

/* Recordings depend on these bits. A target that gives another hash is built wrongly, most likely
 * with multiplies and adds fused. */
static void results_have_the_same_bits_on_every_target(void **state) {
    (void)state;
    uint64_t hash = 0;
    for (const sweep *each = sweeps; each < sweeps + SWEEPS; each++) {
        amc_rng rng = {(uint64_t)(each - sweeps)};
        for (int i = 0; i < SAMPLES; i++) {
            double first = draw(&rng, each->first), second = draw(&rng, each->second);
            hash = amc_hash_double(hash, result_of(each, first, second));
        }
    }
    assert_int_equal(hash, 0x251FA1DB8BECAA06u);
}

static void sine_and_cosine_together_equal_the_separate_calls(void **state) {
    (void)state;
    for (const sweep *each = sweeps; each < sweeps + SWEEPS; each++) {
        if (each->unary != amc_sin && each->unary != amc_cos) continue;
        amc_rng rng = {(uint64_t)(each - sweeps)};
        for (int i = 0; i < SAMPLES; i++) {
            double angle = draw(&rng, each->first), sine, cosine;
            amc_sin_cos(angle, &sine, &cosine);
            assert_int_equal(amc_double_bits(sine), amc_double_bits(amc_sin(angle)));
            assert_int_equal(amc_double_bits(cosine), amc_double_bits(amc_cos(angle)));
        }
    }
}

static void powers_with_a_simple_answer_are_exact(void **state) {
    (void)state;
    amc_rng rng = {1};
    for (int i = 0; i < SAMPLES; i++) {
        double any = draw(&rng, (span){-1074, 1023, true});
        assert_int_equal(amc_double_bits(amc_pow(any, 1)), amc_double_bits(any));
        double root = amc_rng_int(&rng, 1, 1 << 26) / 1024.0;
        assert_int_equal(amc_double_bits(amc_pow(-root, 2)), amc_double_bits(root * root));
        assert_int_equal(amc_double_bits(amc_pow(root * root, 0.5)), amc_double_bits(root));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_within_two_ulps_of_the_c_library),
        cmocka_unit_test(results_have_the_same_bits_on_every_target),
        cmocka_unit_test(sine_and_cosine_together_equal_the_separate_calls),
        cmocka_unit_test(powers_with_a_simple_answer_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
