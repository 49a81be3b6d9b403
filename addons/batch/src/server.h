/* The part of every rank but 0: it passes jobs from rank 0 to its pool, and results back. */
#ifndef AMC_BATCH_SERVER_H
#define AMC_BATCH_SERVER_H

#include "platform/network.h"
#include "pool.h"

typedef struct amc_server {
    amc_pool *pool;
    const amc_network *network;
    /** The pool's monitor guards these stacks. Each has room for a task for every thread. */
    amc_task *waiting, *finished;
    int waiting_count, finished_count;
    /** So many jobs have come and have not been answered. */
    int held;
    void *shared;
    size_t shared_size;
    bool is_dismissed;
} amc_server;

/** Logs why if it fails. The server must be freed even then, and a zeroed one may be. */
bool amc_server_init(amc_server *server, amc_pool *pool, const amc_network *network);
void amc_server_free(amc_server *server);

/** Returns when rank 0 lets this rank go. */
void amc_server_run(amc_server *server);

#endif
