/* Chosen arguments, whose results are checked bit for bit. No expected value comes from a C
 * library: each is either fixed by the C standard, or the double nearest to a value computed to
 * 1500 bits. */
#include "support/check.h"

#include <amc/internal/array.h>
#include <amc/internal/bytes.h>
#include <amc/maths.h>

#include <errno.h>
#include <float.h>
#include <math.h>

#define PI 0x1.921fb54442d18p+1
#define INF HUGE_VAL
#define LEAST 0x1p-1074

#define CANONICAL_NAN amc_double_from_bits(0x7FF8000000000000u)
/* This NaN has a sign and a payload, which no result may inherit. */
#define OTHER_NAN amc_double_from_bits(0xFFF8000000000123u)

static bool same_bits(double a, double b) {
    return amc_double_bits(a) == amc_double_bits(b);
}

static void expect_sin_cos(double angle, double sine, double cosine) {
    double s, c;
    amc_sin_cos(angle, &s, &c);
    if (!same_bits(s, sine) || !same_bits(c, cosine))
        fail_msg("sin_cos(%a) is %a and %a, not %a and %a", angle, s, c, sine, cosine);
    assert_true(same_bits(amc_sin(angle), sine));
    assert_true(same_bits(amc_cos(angle), cosine));
}

static void expect_atan2(double y, double x, double expected) {
    if (!same_bits(amc_atan2(y, x), expected))
        fail_msg("atan2(%a, %a) is %a, not %a", y, x, amc_atan2(y, x), expected);
}

static void expect_exp(double exponent, double expected) {
    if (!same_bits(amc_exp(exponent), expected))
        fail_msg("exp(%a) is %a, not %a", exponent, amc_exp(exponent), expected);
}

static void expect_ln(double x, double expected) {
    if (!same_bits(amc_ln(x), expected)) fail_msg("ln(%a) is %a, not %a", x, amc_ln(x), expected);
}

static void expect_pow(double base, double exponent, double expected) {
    if (!same_bits(amc_pow(base, exponent), expected))
        fail_msg("pow(%a, %a) is %a, not %a", base, exponent, amc_pow(base, exponent), expected);
}

/* Each row is an angle, its sine and its cosine. */
static void expect_angles(const double (*rows)[3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        expect_sin_cos(rows[i][0], rows[i][1], rows[i][2]);
        expect_sin_cos(-rows[i][0], -rows[i][1], rows[i][2]);
    }
}

static void tiny_angles_keep_their_value_and_sign(void **state) {
    (void)state;
    static const double rows[][3] = {{0, 0, 1}, {LEAST, LEAST, 1}, {0x1p-27, 0x1p-27, 1}};
    expect_angles(rows, AMC_COUNT_OF(rows));
}

static void angles_near_multiples_of_a_right_angle_lose_no_bits(void **state) {
    (void)state;
    /* The last is the nearest of all doubles to such a multiple. */
    static const double rows[][3] = {
        {PI / 2, 1, 0x1.1a62633145c07p-54},
        {PI, 0x1.1a62633145c07p-53, -1},
        {2 * PI, -0x1.1a62633145c07p-52, 1},
        {0x1.6c6cbc45dc8dep+5, 1, -0x1.6d61b58c99c43p-61},
        {355, -0x1.f9bd0307d1de3p-16, -0x1.fffffffc18e4cp-1},
        {0x1.921fb54445f5cp+1, -0x1.921dcb3b399d7p-38, -1},
        {0x1.7f7ede5c8b9c6p+20, 0x1.fffffffff705ep-1, -0x1.7f8213d8e1b41p-19},
        {0x1.39c6fd67805a7p+19, 0x1.988efe18ff83fp-54, -1},
        {0x1.b951f1572eba5p+27, -0x1.f54f5227a4e84p-56, 1},
        {0x1.5cba89af1f855p+52, 0x1.b5ebde2aae00bp-54, -1},
        {0x1.98742fb527d64p+350, -1, 0x1.4ac4ecc98aba6p-53},
        {0x1.6ac5b262ca1ffp+849, 1, -0x1.14ae72e6ba22fp-61},
    };
    expect_angles(rows, AMC_COUNT_OF(rows));
}

static void huge_angles_lose_no_bits(void **state) {
    (void)state;
    /* The exponents are close enough together to use every stored word of 1/2π. */
    static const double rows[][3] = {
        {0x1.fffffffffffffp+21, 0x1.f34428f866358p-1, 0x1.c5e944d1f8011p-3},
        {0x1p+22, 0x1.f34428f9492a2p-1, 0x1.c5e944c25ddfcp-3},
        {1e9, 0x1.1778cae83c69bp-1, 0x1.acff8c7364234p-1},
        {1e22, -0x1.b453ab76bf397p-1, 0x1.0be2cef01c8f4p-1},
        {0x1.2265b1f236ebp+128, -0x1.e3c6d5613f83bp-1, 0x1.4f491e1067a93p-2},
        {0x1.d8f16ad9ac27cp+192, -0x1.5f3e724e0de71p-2, -0x1.e0f003260d4c9p-1},
        {0x1.c386bbc204f8ap+256, 0x1.784766d2e4e1p-1, 0x1.5b3703081d75dp-1},
        {0x1.414c3423c5fd7p+320, 0x1.1c2c5b17a2cd9p-3, 0x1.fb0c144707fbfp-1},
        {0x1.7ed4d57859cdep+384, -0x1.4083fdd1543f1p-2, -0x1.e645e3e3d7e26p-1},
        {0x1.7311d8af1ca2p+448, -0x1.4a40f51df8073p-1, -0x1.873ff802600f7p-1},
        {0x1.a6cecc0c25cedp+512, 0x1.c6037a263d0e7p-1, -0x1.d95a42d6e25e7p-2},
        {0x1.c9e9c606b7f32p+576, 0x1.670c3ea3b19fcp-3, 0x1.f811fa36fbcc9p-1},
        {0x1.18072e8f9c859p+640, 0x1.eb06988782333p-1, 0x1.22166a5db64c2p-2},
        {0x1.0741c7bc960dap+704, -0x1.23a521350674bp-1, 0x1.a4d13861ae8d5p-1},
        {0x1.d5f4b3ac79505p+768, -0x1.fd6ded3b60d32p-2, -0x1.bc25042e7f9b1p-1},
        {0x1.6ec9d2937021cp+832, 0x1.a1182baba5b49p-1, -0x1.28f1e21ebb37bp-1},
        {0x1.c324c9988c8e2p+896, -0x1.4c4a92b0e4f63p-2, 0x1.e44afc295338ap-1},
        {0x1.008a05b644434p+960, 0x1.3cfac606ad2f1p-1, -0x1.92145ba7631bdp-1},
        {DBL_MAX, 0x1.452fc98b34e97p-8, -0x1.fffe62ecfab75p-1},
    };
    expect_angles(rows, AMC_COUNT_OF(rows));
}

static void atan2_follows_c_for_zeros_and_infinities(void **state) {
    (void)state;
    const double three_quarters = 0x1.2d97c7f3321d2p+1;
    const double xs[] = {-INF, -DBL_MAX, -LEAST, -0.0, 0, LEAST, DBL_MAX, INF};
    /* Each row is a y, and then its angle with each of the xs. */
    const double rows[][1 + AMC_COUNT_OF(xs)] = {
        {0, PI, PI, PI, PI, 0, 0, 0, 0},
        {LEAST, PI, PI, three_quarters, PI / 2, PI / 2, PI / 4, 0, 0},
        {DBL_MAX, PI, three_quarters, PI / 2, PI / 2, PI / 2, PI / 2, PI / 4, 0},
        {INF, three_quarters, PI / 2, PI / 2, PI / 2, PI / 2, PI / 2, PI / 2, PI / 4},
    };
    for (size_t i = 0; i < AMC_COUNT_OF(rows); i++) {
        for (size_t j = 0; j < AMC_COUNT_OF(xs); j++) {
            expect_atan2(rows[i][0], xs[j], rows[i][1 + j]);
            expect_atan2(-rows[i][0], xs[j], -rows[i][1 + j]);
        }
    }
}

static void exp_is_right_up_to_overflow_and_down_through_the_subnormals(void **state) {
    (void)state;
    static const double rows[][2] = {
        {0, 1},
        {-0.0, 1},
        {LEAST, 1},
        {INF, INF},
        {-INF, 0},
        {DBL_MAX, INF},
        {-DBL_MAX, 0},
        {1, 0x1.5bf0a8b145769p+1},
        {0x1.62e42fefa39efp+9, 0x1.fffffffffff2ap+1023},
        {0x1.62e42fefa39fp+9, INF},
        {-0x1.6232bdd7abcd3p+9, 0x0.ffffffffffe7cp-1022},
        {-0x1.6232bdd7abcd2p+9, 0x1.000000000007cp-1022},
        {-709, 0x0.8bfe55de02338p-1022},
        {-730, 0x0.00000001c7ea3p-1022},
        {-0x1.74910d52d3052p+9, 0},
        {-0x1.74910d52d3051p+9, LEAST},
    };
    for (size_t i = 0; i < AMC_COUNT_OF(rows); i++) expect_exp(rows[i][0], rows[i][1]);
}

static void ln_is_right_near_one_and_at_both_ends(void **state) {
    (void)state;
    const double rows[][2] = {
        {1, 0},
        {0, -INF},
        {-0.0, -INF},
        {INF, INF},
        {-LEAST, CANONICAL_NAN},
        {-INF, CANONICAL_NAN},
        {OTHER_NAN, CANONICAL_NAN},
        {0x1.0000000000001p+0, 0x1.fffffffffffffp-53},
        {0x1.fffffffffffffp-1, -0x1p-53},
        {0x1.5bf0a8b145769p+1, 1},
        {10, 0x1.26bb1bbb55516p+1},
        {LEAST, -0x1.74385446d71c3p+9},
        {DBL_MIN, -0x1.6232bdd7abcd2p+9},
        {DBL_MAX, 0x1.62e42fefa39efp+9},
    };
    for (size_t i = 0; i < AMC_COUNT_OF(rows); i++) expect_ln(rows[i][0], rows[i][1]);
}

static void pow_follows_c_for_zeros_infinities_and_negative_bases(void **state) {
    (void)state;
    const double none = CANONICAL_NAN, last_odd = 0x1p53 - 1;
    const double exponents[] = {-INF, -3, -2, -0.5, -0.0, 0, 0.5, 2, 3, last_odd, DBL_MAX, INF};
    /* Each row is a base, and then its power with each of the exponents. */
    const double rows[][1 + AMC_COUNT_OF(exponents)] = {
        {-INF, 0, -0.0, 0, 0, 1, 1, INF, INF, -INF, -INF, INF, INF},
        {-4, 0, -1 / 64.0, 1 / 16.0, none, 1, 1, none, 16, -64, -INF, INF, INF},
        {-1, 1, -1, 1, none, 1, 1, none, 1, -1, -1, 1, 1},
        {-0.25, INF, -64, 16, none, 1, 1, none, 1 / 16.0, -1 / 64.0, -0.0, 0, 0},
        {-0.0, INF, -INF, INF, INF, 1, 1, 0, 0, -0.0, -0.0, 0, 0},
        {0, INF, INF, INF, INF, 1, 1, 0, 0, 0, 0, 0, 0},
        {LEAST, INF, INF, INF, 0x1p537, 1, 1, 0x1p-537, 0, 0, 0, 0, 0},
        {0.25, INF, 64, 16, 2, 1, 1, 0.5, 1 / 16.0, 1 / 64.0, 0, 0, 0},
        {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
        {4, 0, 1 / 64.0, 1 / 16.0, 0.5, 1, 1, 2, 16, 64, INF, INF, INF},
        {INF, 0, 0, 0, 0, 1, 1, INF, INF, INF, INF, INF, INF},
        {OTHER_NAN, none, none, none, none, 1, 1, none, none, none, none, none, none},
    };
    for (size_t i = 0; i < AMC_COUNT_OF(rows); i++)
        for (size_t j = 0; j < AMC_COUNT_OF(exponents); j++)
            expect_pow(rows[i][0], exponents[j], rows[i][1 + j]);
}

static void whole_powers_that_a_double_holds_are_exact(void **state) {
    (void)state;
    for (int base = -100; base <= 100; base++) {
        double power = base;
        for (int n = 1; n < 53 && fabs(power) < 0x1p53; n++) {
            expect_pow(base, n, power);
            power *= base;
        }
    }
    double power_of_two = LEAST;
    for (int n = -1074; n <= 1024; n++) {
        expect_pow(2, n, power_of_two);
        power_of_two *= 2;
    }
    expect_pow(10, 22, 1e22);
    expect_pow(DBL_MAX, 1, DBL_MAX);
}

static void extreme_powers_lose_no_bits(void **state) {
    (void)state;
    /* Each row is a base, an exponent and the power. */
    static const double rows[][3] = {
        {0x1.0000000000001p+0, 0x1p+61, 0x1.9476504ba839ap+738},
        {0x1.fffffffffffffp-1, 0x1p+62, 0x1.44109edb2088fp-739},
        {-0x1.0000000000001p+0, 0x1.fffffffffffffp+52, -0x1.d8e64b8d4ddaap+2},
        {1.0078, 91000, 0x1.096007220690cp+1020},
        {0.9961, 181000, 0x1.86dca7906f70dp-1021},
        {10, 308, 0x1.1ccf385ebc8ap+1023},
        {10, 309, INF},
        {10, -308, 0x0.730d67819e8d2p-1022},
        {10, -323, 0x0.0000000000002p-1022},
        {10, -324, 0},
        {-3, -661, -0x0.00000050ff184p-1022},
        {DBL_MAX, -1, 0x0.4p-1022},
    };
    for (size_t i = 0; i < AMC_COUNT_OF(rows); i++) expect_pow(rows[i][0], rows[i][1], rows[i][2]);
}

static void every_nan_result_has_the_same_bits(void **state) {
    (void)state;
    expect_sin_cos(OTHER_NAN, CANONICAL_NAN, CANONICAL_NAN);
    expect_sin_cos(INF, CANONICAL_NAN, CANONICAL_NAN);
    expect_sin_cos(-INF, CANONICAL_NAN, CANONICAL_NAN);
    expect_exp(OTHER_NAN, CANONICAL_NAN);
    const double others[] = {-INF, -1, 0, 2, INF, OTHER_NAN};
    for (size_t i = 0; i < AMC_COUNT_OF(others); i++) {
        expect_atan2(OTHER_NAN, others[i], CANONICAL_NAN);
        expect_atan2(others[i], OTHER_NAN, CANONICAL_NAN);
        expect_pow(others[i], OTHER_NAN, CANONICAL_NAN);
    }
    expect_pow(1, OTHER_NAN, 1);
}

static void domain_and_range_errors_leave_errno_alone(void **state) {
    (void)state;
    errno = 0;
    expect_sin_cos(INF, CANONICAL_NAN, CANONICAL_NAN);
    expect_atan2(LEAST, DBL_MAX, 0);
    expect_exp(1000, INF);
    expect_ln(-1, CANONICAL_NAN);
    expect_pow(0, -1, INF);
    expect_pow(-1, 0.5, CANONICAL_NAN);
    assert_int_equal(errno, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_angles_keep_their_value_and_sign),
        cmocka_unit_test(angles_near_multiples_of_a_right_angle_lose_no_bits),
        cmocka_unit_test(huge_angles_lose_no_bits),
        cmocka_unit_test(atan2_follows_c_for_zeros_and_infinities),
        cmocka_unit_test(exp_is_right_up_to_overflow_and_down_through_the_subnormals),
        cmocka_unit_test(ln_is_right_near_one_and_at_both_ends),
        cmocka_unit_test(pow_follows_c_for_zeros_infinities_and_negative_bases),
        cmocka_unit_test(whole_powers_that_a_double_holds_are_exact),
        cmocka_unit_test(extreme_powers_lose_no_bits),
        cmocka_unit_test(every_nan_result_has_the_same_bits),
        cmocka_unit_test(domain_and_range_errors_leave_errno_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
