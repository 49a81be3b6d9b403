/* The ranks of a run, and the messages between them. platform/mpi.c implements it, and only that
 * file needs MPI. One thread at a time may use a network. An error in it ends every rank. */
#ifndef AMC_BATCH_NETWORK_H
#define AMC_BATCH_NETWORK_H

#include <amc/batch.h>

#include <math.h>

typedef enum amc_message_kind {
    /** Rank 0 sends a round's shared bytes before the first job that it gives a rank. */
    AMC_MESSAGE_SHARED,
    /** Rank 0 sends a job with its input, and only to a rank that has a free thread. */
    AMC_MESSAGE_JOB,
    /** A rank answers every job with one result, whose payload is the task's bytes. */
    AMC_MESSAGE_RESULT,
    /** Rank 0 lets a rank go, between rounds. */
    AMC_MESSAGE_DISMISSAL
} amc_message_kind;

/** A header crosses as it lies in memory, since every rank runs the same program. */
typedef struct amc_message_header {
    uint64_t index, seed;
    /** The payload has so many bytes. */
    uint32_t size;
    /** These are an amc_message_kind, and for a result an amc_job_state and an amc_stop_cause. */
    uint32_t kind, state, stop_cause;
} amc_message_header;

typedef struct amc_message {
    amc_message_header header;
    int sender;
    /** The receiver frees this. It is null if the size is zero. */
    void *payload;
} amc_message;

typedef struct amc_network {
    int rank, ranks;
    /** Starts to send, and does not wait. The payload must last until it has been sent, and then
     *  `block` is freed. Messages to one rank arrive in order. */
    void (*send)(int rank, amc_message_header header, const void *payload, void *block);
    /** Helps the messages on their way, and returns whether any is still being sent. */
    bool (*is_sending)(void);
    /** Waits until every message has been sent. */
    void (*flush)(void);
    /** Takes a message if one has come. */
    bool (*receive)(amc_message *message);
    /** Returns whether the MPI that the program started lets the calling thread use it. */
    bool (*allows_this_thread)(void);
    /** Every rank calls these together. The first returns how many of its machine's cores are this
     *  rank's. The second returns every rank's value, in an array that lasts until `leave`. */
    int (*share_cores)(void);
    const int *(*gather)(int value);
    void (*leave)(void);
} amc_network;

/** Joins the other ranks, or returns null if there is none or MPI has been finalised. It starts MPI
 *  only if `may_start` is set. If the program ends MPI or exits first, `on_end` is called then. */
const amc_network *amc_mpi_join(bool may_start, void (*on_end)(void));

/** Returns how many seconds to sleep before asking for a message again, when none has come or gone
 *  for `quiet` seconds. MPI's own waits spin, and would take a core from the jobs.
 *
 *  With pauses of sqrt(k t), a silence of length T has 2 sqrt(T / k) polls, and its end is noticed
 *  sqrt(k T) / 2 late on average. If a poll costs c, the sum of the two is least at k = 4 c. */
static inline double amc_poll_interval(double quiet) {
    const double poll_cost = 6e-6, shortest = 20e-6, longest = 10e-3;
    return fmin(fmax(sqrt(4 * poll_cost * quiet), shortest), longest);
}

#endif
