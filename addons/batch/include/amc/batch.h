/* Many independent jobs, run on all cores, and over all ranks when mpirun starts the program.
 *
 * A job is a function from input bytes and a seed to output bytes. A process has one batch at a
 * time, which it opens, gives any number of rounds of jobs, and closes. No call needs an
 * Application. docs/batch.md has an example and the rules. */
#ifndef AMC_BATCH_H
#define AMC_BATCH_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** A job's input, its output and a round's shared bytes may each be this large. */
#define AMC_BATCH_MAX_BYTES ((size_t)1 << 30)
/** A round may have this many jobs. */
#define AMC_BATCH_MAX_JOBS 100000000
/** A process may run this many jobs at once. */
#define AMC_BATCH_MAX_THREADS 4096

/** These bytes may be copied to another process, so they must hold no pointers. A copy is aligned
 *  for any type. */
typedef struct amc_bytes {
    const void *data;
    size_t size;
} amc_bytes;

/** This is what a job is given. It and its bytes last for the call. */
typedef struct amc_job {
    /** This is the job's place in its round, from zero. */
    size_t index;
    uint64_t seed;
    /** These are the job's own bytes, and those that all jobs of the round share. */
    amc_bytes input, shared;
    /** This is the batch's `user`, as the process that runs the job gave it. */
    void *user;
    /** This belongs to the batch. */
    struct amc_task *task;
} amc_job;

/** A job function returns whether it succeeded. It runs on the batch's threads, several at once,
 *  with 8 MiB of stack and no Application open. It must close any Application that it opens. */
typedef bool amc_job_function(const amc_job *job);

/** Adds bytes to the end of the job's output. If they do not fit, it fails the job and returns
 *  false. */
bool amc_job_write(const amc_job *job, const void *data, size_t size);

/** Fails the job, whatever it goes on to return, and returns false. The reason is formatted as by
 *  printf, and cut at 1,023 bytes. The first reason is kept. */
bool amc_job_fail(const amc_job *job, const char *format, ...) AMC_PRINTF(2, 3);

/** This tells how far a round has come. */
typedef struct amc_batch_progress {
    /** Of the round's `count` jobs, so many have finished, and so many of those have failed. */
    size_t count, finished, failed;
    /** So many jobs can run at once, on so many ranks. Without MPI there is one rank. */
    int threads, ranks;
    /** The round has taken so long, and should take so much longer. `seconds_left` is negative
     *  until a job has finished. */
    double seconds, seconds_left;
} amc_batch_progress;

/** This describes a batch. Only `job` is required. */
typedef struct amc_batch_desc {
    amc_job_function *job;
    /** Each process runs so many jobs at once. Zero means one for each core that it may use, and
     *  the ranks of a machine then divide its cores among them. */
    int threads;
    /** This takes the place of the progress line on stderr. It runs inside amc_batch_run, on the
     *  caller's thread, ten times a second and once more when the round ends. */
    void (*progress)(const amc_batch_progress *progress, void *user);
    /** This is passed to `progress`, and to every job. */
    void *user;
    /** This turns the progress line off. */
    bool quiet;
    /** This keeps all jobs in this process, even if it is a rank. */
    bool no_mpi;
    /** This leaves SIGINT, SIGTERM and the signals of a crash alone. */
    bool no_signal_handlers;
} amc_batch_desc;

/** Starts the threads. Returns false if this process has nothing more to do, and amc_batch_close
 *  then gives the status for `main`. That is so after an error, and on every rank but 0, where this
 *  call runs jobs until rank 0 closes its batch. Call it before opening a window or writing a file,
 *  since every rank runs what comes before it. */
bool amc_batch_open(const amc_batch_desc *desc);

/** This describes a round of jobs. What it points to must not change until the round ends. */
typedef struct amc_round_desc {
    /** The round has so many jobs, which may be none. */
    size_t count;
    /** This is an array of `count` inputs, each of `input_size` bytes. It may be left out. */
    const void *inputs;
    size_t input_size;
    /** This takes the place of `inputs` where they differ in size. It has `count` entries. */
    const amc_bytes *varied_inputs;
    /** Every job is given these bytes. They are sent to a rank once in a round. */
    amc_bytes shared;
    /** Each job's seed is made from this and its index, and no two of a round are the same. */
    uint64_t seed;
    /** This takes the place of `seed`, and gives each of the `count` jobs a seed of your choice. */
    const uint64_t *seeds;
} amc_round_desc;

/** This says what became of a job. One is skipped if the batch stopped before it started. */
typedef enum amc_job_state { AMC_JOB_SKIPPED, AMC_JOB_DONE, AMC_JOB_FAILED } amc_job_state;

/** This is the result of one job. */
typedef struct amc_job_result {
    amc_job_state state;
    uint64_t seed;
    /** This is what the job wrote, aligned for any type. It is empty unless the job is done. */
    amc_bytes output;
    /** This says why the job failed, and is "" if it did not. */
    const char *error;
} amc_job_result;

/** These are the results of a round. They last until the next amc_batch_run returns, so they can be
 *  its inputs, or until the batch closes. */
typedef struct amc_round_result {
    /** This has `count` entries, in the order of the jobs. It is null if the round was refused. */
    const amc_job_result *jobs;
    /** `count` is the sum of the other three. */
    size_t count, done, failed, skipped;
    /** This is set once the batch has stopped, for either reason: amc_batch_stop or a signal. */
    bool stopped;
    /** This is set if SIGINT or SIGTERM has come since the batch opened. */
    bool interrupted;
} amc_round_result;

/** Runs a round, waits for it, and fills in `result`. Returns whether every job is done. It logs
 *  failed jobs with their index and seed. Any thread may call it, but only one at a time, and not
 *  from a job or the progress hook. */
bool amc_batch_run(const amc_round_desc *round, amc_round_result *result);

/** Stops the batch as Ctrl-C does: the jobs that are running finish, and no other starts, in this
 *  round or a later one. Any thread may call it at any time, and so may the progress hook. In a job
 *  it stops the whole batch, whichever rank the job is on. */
void amc_batch_stop(void);

/** Ends the threads, lets the other ranks go, and frees the results. Returns the status for `main`,
 *  which is 1 if amc_batch_open met an error, and otherwise 0. Call it on the thread that opened
 *  the batch. During a round it is refused, and returns 1. */
int amc_batch_close(void);

AMC_END_DECLS

#endif
