/* Repeatable random numbers.
 *
 * An Application has two streams, both set by the run's seed: one for the main thread, and one for
 * physics-thread hooks. The amc_random calls use the stream of the side that calls them. They are
 * refused in draw hooks, which do not run in every frame. */
#ifndef AMC_RANDOM_H
#define AMC_RANDOM_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** Returns a number from `low` up to but not including `high`. Fails unless the range is finite. */
double amc_random(double low, double high);

/** Returns a whole number from `low` to `high`, both included. If `high` is below `low`, it logs an
 *  error and returns `low`. */
int amc_random_int(int low, int high);

/** Restarts the calling side's stream from a seed. */
bool amc_random_seed(uint64_t seed);

/** This is a stream of your own, which works on any thread and needs no Application. Any number is
 *  a good seed: `amc_rng rng = {seed};`. */
typedef struct amc_rng {
    uint64_t state;
} amc_rng;

/** Returns the stream's next 64 random bits. */
uint64_t amc_rng_bits(amc_rng *rng);

/** Returns a number from `low` up to but not including `high`. */
double amc_rng_range(amc_rng *rng, double low, double high);

/** Returns a whole number from `low` to `high`, both included, or `low` if `high` is below it. */
int amc_rng_int(amc_rng *rng, int low, int high);

AMC_END_DECLS

#endif
