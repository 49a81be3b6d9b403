/* This file computes the natural logarithm, with a relative error below 2^-66.
 *
 * The argument is written as 2^k z, with z within 1/128 of 1 + j/64 and 0 <= j < 64. A table gives
 * a short number c near 1/z, and its logarithm. Then
 *
 *     ln x = k ln 2 - ln c + ln(1 + r),    r = c z - 1,    |r| < 1/96
 *
 * and ln(1 + r) comes from its Taylor series, up to r^10. The leading bits of everything up to
 * r²/2 are added exactly, so the error is that of rounding the terms from r³/3 on. Around x = 1,
 * k is 0 and c is 1, so nothing cancels and a tiny logarithm is as accurate as any other. */
#include "logarithm.h"

#include <amc/maths.h>

enum { INDEX_BITS = 6, INTERVALS = 1 << INDEX_BITS };

typedef struct interval {
    /* This is the multiple of 2^-8 nearest to 1 / (1 + j/64) if that keeps |r| <= 2^-7 throughout
     * the interval, and otherwise the nearest multiple of 2^-7. Either way r fits in a double. */
    double c;
    /* This is -ln c. Its head is the nearest multiple of 2^-42. */
    amc_double_double logarithm;
} interval;

static const interval intervals[INTERVALS] = {
    {256 / 256.0, {0, 0}},
    {252 / 256.0, {0x1.020565893p-6, 0x1.611d27c8e8417p-44}},
    {248 / 256.0, {0x1.0415d89e78p-5, -0x1.dddc7f461c516p-44}},
    {244 / 256.0, {0x1.894aa149f8p-5, 0x1.9a19a8be97661p-44}},
    {241 / 256.0, {0x1.eea31c0068p-5, 0x1.c3dd83606d891p-44}},
    {238 / 256.0, {0x1.2aa04a447p-4, 0x1.7a48ba8b1cb41p-44}},
    {234 / 256.0, {0x1.700d30aeacp-4, 0x1.c1e8da99ded32p-49}},
    {230 / 256.0, {0x1.b6ac88dad4p-4, 0x1.b1bdff50225c7p-44}},
    {228 / 256.0, {0x1.da72763844p-4, 0x1.a89401fa71733p-46}},
    {224 / 256.0, {0x1.1178e8227ep-3, 0x1.1ef78ce2d07f2p-45}},
    {222 / 256.0, {0x1.23d712a49cp-3, 0x1.00d238fd3df5cp-46}},
    {218 / 256.0, {0x1.4913d8333cp-3, -0x1.53e43558124c4p-44}},
    {216 / 256.0, {0x1.5bf406b544p-3, -0x1.27023eb68981cp-46}},
    {213 / 256.0, {0x1.7898d85444p-3, 0x1.8e67be3dbaf3fp-44}},
    {210 / 256.0, {0x1.95a5adcf7p-3, 0x1.7f22858a0ff6fp-47}},
    {208 / 256.0, {0x1.a93ed3c8aep-3, -0x1.8724350562169p-45}},
    {205 / 256.0, {0x1.c6ffbc6fp-3, 0x1.ee138d3a69d43p-44}},
    {202 / 256.0, {0x1.e530effe72p-3, -0x1.fdbdbb13f7c18p-44}},
    {200 / 256.0, {0x1.f991c6cb3cp-3, -0x1.90d04cd7cc834p-44}},
    {198 / 256.0, {0x1.07138604d6p-2, -0x1.e76324e912b17p-44}},
    {195 / 256.0, {0x1.16b5ccbadp-2, -0x1.23299042d74bfp-44}},
    {193 / 256.0, {0x1.214456d0ecp-2, -0x1.caf0428b728a3p-44}},
    {190 / 256.0, {0x1.314f1e1d36p-2, -0x1.8e27ad3213cb8p-45}},
    {188 / 256.0, {0x1.3c25277333p-2, 0x1.83b54b606bd5cp-46}},
    {186 / 256.0, {0x1.4718dc271cp-2, 0x1.06c18fb4c14c5p-44}},
    {184 / 256.0, {0x1.522ae0738ap-2, 0x1.ebe708164c759p-45}},
    {182 / 256.0, {0x1.5d5bddf596p-2, -0x1.a0b2a08a465dcp-47}},
    {180 / 256.0, {0x1.68ac83e9c7p-2, -0x1.7af966c548a3p-44}},
    {178 / 256.0, {0x1.741d876c68p-2, -0x1.13a7b5b11cfa7p-44}},
    {176 / 256.0, {0x1.7fafa3bd81p-2, 0x1.46fb79bf6d4cbp-44}},
    {174 / 256.0, {0x1.8b639a88b3p-2, -0x1.05ae1e5e7047p-45}},
    {172 / 256.0, {0x1.973a343135p-2, 0x1.ab73b16bf4984p-44}},
    {171 / 256.0, {0x1.9d32bea15fp-2, -0x1.6279e10d0c0bp-45}},
    {169 / 256.0, {0x1.a93ed3c8aep-2, -0x1.8724350562169p-44}},
    {167 / 256.0, {0x1.b56fa04463p-2, -0x1.bdab6b49ef99bp-44}},
    {166 / 256.0, {0x1.bb9611b80ep-2, 0x1.7d85bf40a666dp-45}},
    {164 / 256.0, {0x1.c7ff9c7455p-2, 0x1.324911f56db29p-44}},
    {162 / 256.0, {0x1.d490246dfp-2, -0x1.652280b2c4c2cp-44}},
    {161 / 256.0, {0x1.dae75484c9p-2, 0x1.856f4a7c8e7a6p-44}},
    {159 / 256.0, {0x1.e7b42c3ddbp-2, -0x1.465505372bd08p-45}},
    {158 / 256.0, {0x1.ee2a156b41p-2, 0x1.f27f45a470251p-45}},
    {156 / 256.0, {0x1.fb358af7a5p-2, -0x1.def40b87d36d9p-44}},
    {155 / 256.0, {0x1.00e5ae5b208p-1, -0x1.53ba3b1727b1cp-47}},
    {153 / 256.0, {0x1.078bf0533c8p-1, -0x1.4bf6edf090501p-44}},
    {152 / 256.0, {0x1.0ae76e2d058p-1, -0x1.82de51de06076p-44}},
    {150 / 256.0, {0x1.11af823c758p-1, 0x1.53cdc223111a7p-44}},
    {149 / 256.0, {0x1.151c3f6f298p-1, -0x1.edd97a293ae49p-45}},
    {148 / 256.0, {0x1.188ee40f24p-1, -0x1.accec41d52e6cp-44}},
    {146 / 256.0, {0x1.1f8635fc618p-1, -0x1.a7242c9fe81d3p-45}},
    {145 / 256.0, {0x1.230b0d8becp-1, -0x1.b40fe646de661p-44}},
    {144 / 256.0, {0x1.269621134d8p-1, 0x1.c93c1df5bb3b6p-44}},
    {142 / 256.0, {0x1.2dbf557b0ep-1, -0x1.7a6e507b9dc11p-46}},
    {141 / 256.0, {0x1.315da443408p-1, -0x1.74e93c5a0ed9cp-45}},
    {140 / 256.0, {0x1.35028ad9d9p-1, -0x1.bd1f01ab60655p-44}},
    {139 / 256.0, {0x1.38ae2171978p-1, -0x1.18b7abb5569a4p-45}},
    {138 / 256.0, {0x1.3c6080c36cp-1, -0x1.2b7367cfe13c2p-47}},
    {137 / 256.0, {0x1.4019c2125c8p-1, 0x1.498c367879c5ap-44}},
    {135 / 256.0, {0x1.47a1527e8ap-1, 0x1.69a4a83594fabp-44}},
    {134 / 256.0, {0x1.4b6fd6f971p-1, -0x1.f047750959d5fp-44}},
    {133 / 256.0, {0x1.4f45a835a5p-1, -0x1.e6c516d93b8fbp-45}},
    {132 / 256.0, {0x1.5322e268678p-1, 0x1.5ccc45d257531p-47}},
    {131 / 256.0, {0x1.5707a26bb9p-1, -0x1.cccfe80199f84p-44}},
    {130 / 256.0, {0x1.5af405c3648p-1, 0x1.dfa63ac10c9fbp-45}},
    {129 / 256.0, {0x1.5ee82aa2418p-1, 0x1.202380cda46bep-45}},
};

/* The head is the nearest multiple of 2^-42, so k times it plus a head from the table is exact. */
static const amc_double_double ln_2 = {0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45};

amc_double_double amc_precise_logarithm(double x) {
    int bias = AMC_EXPONENT_BIAS;
    if (x < DBL_MIN) {
        x *= 0x1p52;
        bias += 52;
    }
    /* Adding half an interval rounds j, and carries into the exponent where j would be 64. */
    const int index_shift = AMC_FRACTION_BITS - INDEX_BITS;
    uint64_t bits = amc_double_bits(x), rounded = bits + ((uint64_t)1 << (index_shift - 1));
    uint64_t exponent = rounded >> AMC_FRACTION_BITS;
    const interval *nearest = &intervals[(rounded >> index_shift) % INTERVALS];
    double k = (int)exponent - bias;
    double z = amc_double_from_bits(bits - ((exponent - AMC_EXPONENT_BIAS) << AMC_FRACTION_BITS));

    double z_leading = amc_leading_half(z);
    double r = (nearest->c * z_leading - 1) + nearest->c * (z - z_leading);
    double r2 = r * r, r4 = r2 * r2, r_leading = amc_leading_half(r);
    double high_terms = (1.0 / 7 - r * (1.0 / 8)) + r2 * (1.0 / 9 - r * (1.0 / 10));
    double series = 1.0 / 3 + ((r * (-1.0 / 4) + r2 * (1.0 / 5 - r * (1.0 / 6))) + r4 * high_terms);

    amc_double_double linear = amc_exact_sum(k * ln_2.head + nearest->logarithm.head, r);
    amc_double_double quadratic = amc_exact_sum(linear.head, -0.5 * r_leading * r_leading);
    double tails = (k * ln_2.tail + nearest->logarithm.tail) + (linear.tail + quadratic.tail);
    double small = (tails - 0.5 * (r - r_leading) * (r + r_leading)) + r * r2 * series;
    double head = amc_leading_half(quadratic.head + small);
    return (amc_double_double){head, (quadratic.head - head) + small};
}

double amc_ln(double x) {
    if (x == 0) return -HUGE_VAL;
    if (!(x > 0)) return amc_canonical_nan();
    if (!amc_is_finite(x)) return x;
    amc_double_double logarithm = amc_precise_logarithm(x);
    return logarithm.head + logarithm.tail;
}
