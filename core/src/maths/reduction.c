/* This file reduces any angle, by Payne and Hanek's method.
 *
 * An angle is m * 2^e with a whole m of 53 bits, and only the fraction of angle / 2π matters. The
 * first e bits of 1/2π add whole turns and are skipped. The next 192 are multiplied by m in integer
 * arithmetic, and the bits after those would add less than 2^-139 turns. No double is nearer to a
 * multiple of π/2 than 2^-64 turns (the nearest is 6381956970095103 * 2^797), so even then the
 * remainder has 75 good bits. */
#include "reduction.h"

enum { WORDS = 6, STEP_SHIFT = 26, LEADING_ZEROS = 64 };

/* These are the words of floor(2^1184 / 2π), the most significant first, after two words of zeros
 * that serve a negative e. */
static const uint32_t turns_per_radian[] = {
    0x00000000, 0x00000000, 0x28BE60DB, 0x9391054A, 0x7F09D5F4, 0x7D4D3770, 0x36D8A566, 0x4F10E410,
    0x7F9458EA, 0xF7AEF158, 0x6DC91B8E, 0x909374B8, 0x01924BBA, 0x82746487, 0x3F877AC7, 0x2C4A69CF,
    0xBA208D7D, 0x4BAED121, 0x3A671C09, 0xAD17DF90, 0x4E64758E, 0x60D4CE7D, 0x272117E2, 0xEF7E4A0E,
    0xC7FE25FF, 0xF7816603, 0xFBCBC462, 0xD6829B47, 0xDB4D9FB3, 0xC9F2C26D, 0xD3D18FD9, 0xA797FA8B,
    0x5D49EEB1, 0xFAF97C5E, 0xCF41CE7D, 0xE294A4BA, 0x9AFED7EC, 0x47E35742, 0x1580CC11,
};

/* Returns the 32 bits that follow the first `skipped` of turns_per_radian. */
static uint64_t word_after(unsigned skipped) {
    const uint32_t *words = &turns_per_radian[skipped / 32];
    return ((uint64_t)words[0] << 32 | words[1]) << skipped % 32 >> 32;
}

/* Stores the fraction of |angle| / 2π, with its most significant word first. */
static void fraction_of_turn(double angle, uint32_t fraction[WORDS]) {
    uint64_t bits = amc_double_bits(fabs(angle));
    uint64_t m_low = bits & 0xFFFFFFFFu, m_high = (bits >> 32 & 0xFFFFFu) | 0x100000u;
    int e = (int)(bits >> AMC_FRACTION_BITS) - AMC_EXPONENT_BIAS - AMC_FRACTION_BITS;
    uint64_t carry = 0;
    for (int i = WORDS - 1; i >= 0; i--) {
        uint64_t word = word_after((unsigned)(LEADING_ZEROS + e + 32 * i));
        uint64_t column = m_low * word + (carry & 0xFFFFFFFFu);
        fraction[i] = (uint32_t)column;
        carry = (carry >> 32) + (column >> 32) + m_high * word;
    }
}

amc_reduced_angle amc_reduce_angle_exactly(double angle) {
    uint32_t fraction[WORDS];
    fraction_of_turn(angle, fraction);

    /* The first six bits count steps, and the others are a part of a step. */
    double unit = 1.0 / (1 << STEP_SHIFT);
    amc_whole steps = amc_nearest_whole(fraction[0] * unit);
    amc_double_double part = {fraction[0] * unit - steps.value, 0};
    for (int i = 1; i < WORDS; i++) {
        unit *= 0x1p-32;
        amc_double_double sum = amc_exact_sum(part.head, fraction[i] * unit);
        part = (amc_double_double){sum.head, part.tail + sum.tail};
    }

    double leading = amc_leading_half(part.head), rest = (part.head - leading) + part.tail;
    double head = leading * AMC_STEP_HIGH;
    double tail = rest * AMC_STEP_HIGH + part.head * (AMC_STEP_MIDDLE + AMC_STEP_LOW);
    if (angle < 0) return (amc_reduced_angle){0u - steps.low_bits, {-head, -tail}};
    return (amc_reduced_angle){steps.low_bits, {head, tail}};
}
