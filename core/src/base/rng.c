#include <amc/random.h>

/* This is the SplitMix64 generator, for which every state, zero included, is a good seed. */
uint64_t amc_rng_bits(amc_rng *rng) {
    uint64_t bits = rng->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

double amc_rng_range(amc_rng *rng, double low, double high) {
    double fraction = (double)(amc_rng_bits(rng) >> 11) * 0x1p-53;
    double value = low + fraction * (high - low);
    /* Rounding can land on the end that is left out. */
    return value == high ? low : value;
}

int amc_rng_int(amc_rng *rng, int low, int high) {
    if (high <= low) return low;
    uint64_t choices = (uint64_t)((int64_t)high - low) + 1;
    return (int)(low + (int64_t)(amc_rng_bits(rng) % choices));
}
