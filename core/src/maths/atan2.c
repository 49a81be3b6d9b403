/* This file computes the arctangent of y/x, in the right quadrant.
 *
 * Symmetry leaves atan(a/b) with 0 <= a <= b, to be added to or taken from 0, π/2 or π. With c the
 * nearest multiple of 1/16 to a/b,
 *
 *     atan(a/b) = atan c + atan u,    u = (a - c b) / (b + c a),    |u| <= 1/32
 *
 * where atan c comes from a table and atan u from its Taylor series, cut off below 2^-63 u. Since u
 * can be the whole result, it is found to about 75 bits: the numerator is exact, and the quotient
 * is corrected by its remainder. The whole error is below 0.51 ulp. */
#include "arithmetic.h"

#include <amc/maths.h>

/* Entry j is atan(j/16). Its head is the nearest multiple of 2^-50, as in `octants`, so that two
 * heads add exactly. */
static const amc_double_double arctangents[] = {
    {0, 0},
    {0x1.ff55bb72cfep-5, -0x1.639269b0da47ep-53},
    {0x1.fd5ba9aac2f8p-4, -0x1.239a6ed0cec18p-52},
    {0x1.7b97b4bce5bp-3, 0x1.1347b0b4f881dp-54},
    {0x1.f5b75f92c80ep-3, -0x1.4ea9238610a08p-54},
    {0x1.362773707ebdp-2, -0x1.0cb1d2a25b397p-52},
    {0x1.6f61941e4defp-2, 0x1.1ce2a8c848b74p-55},
    {0x1.a64eec3cc24p-2, -0x1.a49bd836a17p-53},
    {0x1.dac670561bb5p-2, -0x1.2ea406ee84d0fp-55},
    {0x1.0657e94db30dp-1, -0x1.d5b495f6349e6p-56},
    {0x1.1e00babdefebp-1, 0x1.f9b5c835e1666p-52},
    {0x1.345f01cce37b8p-1, 0x1.a204226f8e22p-52},
    {0x1.4978fa3269eep-1, 0x1.2483350fe548bp-53},
    {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.700a7c578463p-1, 0x1.e73cb2da55211p-52},
    {0x1.819d0b7158a5p-1, -0x1.9bf76229d3b91p-52},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

/* The angle of a point above the x axis is axis + direction * atan(a/b). */
typedef struct octant {
    amc_double_double axis;
    double direction;
} octant;

/* The first index is whether x is negative, and the second is whether |y| > |x|. The axes are at 0,
 * π/2, π and π/2. */
static const octant octants[2][2] = {
    {{{0, 0}, 1}, {{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54}, -1}},
    {{{0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53}, -1},
     {{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54}, 1}},
};

/* Returns u, with a head of at most 26 bits. Since c has only four bits, its products with the
 * parts of a and b are exact. */
static amc_double_double reduced_tangent(double a, double b, double c) {
    double a_leading = amc_leading_half(a), b_leading = amc_leading_half(b);
    double numerator = (a - c * b_leading) - c * (b - b_leading);
    double denominator = b + c * a, reciprocal = 1 / denominator;
    double leading = amc_leading_half(denominator);
    double rest = ((b - leading) + c * a_leading) + c * (a - a_leading);
    double u = amc_leading_half(numerator * reciprocal);
    return (amc_double_double){u, ((numerator - u * leading) - u * rest) * reciprocal};
}

/* The arguments must have 0 <= a <= b, with `a` finite and `b` above zero. */
static double angle_in(const octant *where, double a, double b) {
    double ratio = a / b;
    if (ratio < 0x1p-60) return where->axis.head + (where->axis.tail + where->direction * ratio);
    if (b < 0x1p-500 || b > 0x1p500) {
        /* Scaling keeps every intermediate value clear of overflow and underflow. */
        double scale = b < 1 ? 0x1p600 : 0x1p-600;
        a *= scale;
        b *= scale;
    }

    amc_whole j = amc_nearest_whole(ratio * 16);
    amc_double_double known = arctangents[j.low_bits];
    amc_double_double tangent = reduced_tangent(a, b, j.value / 16);
    double u = tangent.head + tangent.tail, u2 = u * u, u4 = u2 * u2;
    double series =
        (-1.0 / 3 + u2 * (1.0 / 5)) + u4 * ((-1.0 / 7 + u2 * (1.0 / 9)) + u4 * (-1.0 / 11));

    amc_double_double large = amc_exact_sum(where->axis.head + where->direction * known.head,
                                            where->direction * tangent.head);
    double small = (known.tail + tangent.tail) + u * u2 * series;
    return large.head + ((large.tail + where->axis.tail) + where->direction * small);
}

double amc_atan2(double y, double x) {
    if (isunordered(x, y)) return amc_canonical_nan();
    double width = fabs(x), height = fabs(y);
    double a = width < height ? width : height, b = height < width ? width : height;
    /* C puts two infinities on the diagonal, and two zeros on the x axis. */
    if (a > DBL_MAX) a = b = 1;
    if (b == 0) b = 1;
    return copysign(angle_in(&octants[amc_has_sign_bit(x)][height > width], a, b), y);
}
