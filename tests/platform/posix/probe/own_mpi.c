/* amc-batch-own-mpi starts MPI itself, and uses it between two batches. It never closes the second,
 * so only MPI_Finalize can let the other ranks go. */
#include <amc/batch.h>

#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

static bool square(const amc_job *job) {
    size_t result = job->index * job->index;
    return amc_job_write(job, &result, sizeof result);
}

static void note_ranks(const amc_batch_progress *progress, void *ranks) {
    *(int *)ranks = progress->ranks;
}

static void *run_round(void *ranks) {
    amc_round_result result;
    if (!amc_batch_run(&(amc_round_desc){.count = 10}, &result)) return NULL;
    printf("%zu on %d ranks\n", *(const size_t *)result.jobs[9].output.data, *(int *)ranks);
    return NULL;
}

int main(void) {
    int level, rank, sum, ranks = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    amc_batch_desc desc = {square, .threads = 1, .progress = note_ranks, .user = &ranks};
    if (amc_batch_open(&desc)) {
        pthread_t other;
        if (pthread_create(&other, NULL, run_round, &ranks) == 0) pthread_join(other, NULL);
        run_round(&ranks);
    }
    int status = amc_batch_close();

    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) printf("the ranks add up to %d\n", sum);
    if (amc_batch_open(&desc)) run_round(&ranks);
    MPI_Finalize();
    return status;
}
