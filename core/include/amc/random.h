/* Repeatable random numbers. */
#ifndef AMC_RANDOM_H
#define AMC_RANDOM_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** From `low` up to but not including `high`. Physics-thread hooks draw from one stream and the
 *  main thread from another, both set by the run's seed. Refused in draw hooks. */
double amc_random(double low, double high);

/** From `low` to `high`, both included. */
int amc_random_int(int low, int high);

/** Restarts the calling side's stream. */
bool amc_random_seed(uint64_t seed);

/** A stream of your own, for any thread: `amc_rng rng = {seed};`. Needs no Application. */
typedef struct amc_rng {
    uint64_t state;
} amc_rng;

uint64_t amc_rng_bits(amc_rng *rng);
double amc_rng_range(amc_rng *rng, double low, double high);
int amc_rng_int(amc_rng *rng, int low, int high);

AMC_END_DECLS

#endif
