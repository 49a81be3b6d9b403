/* Rank 0's part in a round. The thread that calls amc_batch_run runs no job itself, so it is always
 * free to report progress. */
#ifndef AMC_BATCH_COORDINATOR_H
#define AMC_BATCH_COORDINATOR_H

#include "pool.h"
#include "round.h"

/** Returns when the round is over. */
void amc_coordinate(amc_round *round, amc_pool *pool, const amc_batch_desc *desc);

#endif
