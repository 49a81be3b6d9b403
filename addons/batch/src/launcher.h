/* Finds out whether this process is one of several ranks, and joins the others. */
#ifndef AMC_BATCH_LAUNCHER_H
#define AMC_BATCH_LAUNCHER_H

#include "platform/network.h"

/** Returns the network, or null if this process is on its own. Where a launcher has started ranks
 *  that cannot join, rank 0 warns, and the others get `is_spare`, so the work is not done twice.
 *  `on_end` is as for amc_mpi_join. */
const amc_network *amc_launcher_join(void (*on_end)(void), bool *is_spare);

#endif
