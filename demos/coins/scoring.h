/* Scoring plays episodes as the jobs of amc::batch, on every core and every rank. */
#ifndef COINS_SCORING_H
#define COINS_SCORING_H

#include "brain.h"

#include <amc/batch.h>

typedef struct score {
    int coins, ticks;
} score;

/* This is the batch's job, which plays one episode. */
bool scoring_job(const amc_job *job);

typedef enum scoring_outcome { SCORED, SCORING_STOPPED, SCORING_FAILED } scoring_outcome;

/* Plays every brain on every map. The score of brain `b` on map `m` is `scores[b * map_count + m]`.
 * A failure has been logged. */
scoring_outcome scoring_run(const brain *brains, int brain_count, const uint64_t *maps,
                            int map_count, score *scores);

#endif
