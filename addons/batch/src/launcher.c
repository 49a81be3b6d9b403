#include "launcher.h"

#include <amc/log.h>

#include <stdlib.h>

/* `ranks` is 1 without a launcher, and 0 if the launcher does not say how many there are. */
typedef struct launch {
    long rank, ranks;
} launch;

/* MPI has no call that tells this before it is started, which takes a third of a second. These are
 * the variables of Open MPI's mpirun, of MPICH's, and of any launcher that speaks PMIx. */
static launch read_launch(void) {
    static const char *const names[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                           {"PMI_RANK", "PMI_SIZE"},
                                           {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *rank = getenv(names[i][0]), *ranks = getenv(names[i][1]);
        if (rank && *rank)
            return (launch){strtol(rank, NULL, 10), ranks ? strtol(ranks, NULL, 10) : 0};
    }
    return (launch){.ranks = 1};
}

const amc_network *amc_launcher_join(void (*on_end)(void), bool *is_spare) {
    launch started = read_launch();
    *is_spare = false;
#ifdef AMC_HAVE_MPI
    const amc_network *network = amc_mpi_join(started.ranks != 1, on_end);
    if (network) return network;
    const char *cause = "MPI has been finalised, or is not the launcher's own";
#else
    (void)on_end;
    const char *cause = "amc::batch was built without MPI";
#endif
    *is_spare = started.rank > 0;
    if (started.rank == 0 && started.ranks > 1) {
        amc_log(AMC_LOG_WARNING, "amc_batch_open: %s, so the first of %ld ranks runs every job",
                cause, started.ranks);
    }
    return NULL;
}
