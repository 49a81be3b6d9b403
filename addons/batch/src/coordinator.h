/* Rank 0's part. Its own threads take their jobs from the round. The thread that calls
 * amc_batch_run runs no job, and so is always free to give one to any other rank that has a free
 * thread, and to report progress. No rank is given a job ahead of time, so a long job delays no
 * other. */
#ifndef AMC_BATCH_COORDINATOR_H
#define AMC_BATCH_COORDINATOR_H

#include "platform/network.h"
#include "pool.h"
#include "round.h"

typedef struct amc_coordinator {
    amc_pool *pool;
    /** This is null if there is no other rank. */
    const amc_network *network;
    /** The other ranks have so many threads. */
    size_t remote_threads;
    /** This stack holds a rank's number once for each of its threads that is free. */
    int *free_threads;
    size_t free_count;
    /** This says for each rank whether it has this round's shared bytes. */
    bool *has_shared;
} amc_coordinator;

/** `threads` gives each rank's, and is unused without a network. It logs why if it fails. The
 *  coordinator must be freed even then, and a zeroed one may be. */
bool amc_coordinator_init(amc_coordinator *coordinator, amc_pool *pool, const amc_network *network,
                          const int *threads);

/** Lets the other ranks go, and frees the rest. */
void amc_coordinator_free(amc_coordinator *coordinator);

/** Returns when the round is over. */
void amc_coordinator_run(amc_coordinator *coordinator, amc_round *round,
                         const amc_batch_desc *desc);

#endif
