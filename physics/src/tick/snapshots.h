/* The physics world's part in snapshots. The main thread calls these, while no cycle runs. */
#ifndef AMC_TICK_SNAPSHOTS_H
#define AMC_TICK_SNAPSHOTS_H

#include <amc/internal/simulation.h>

/* Sets the three hooks of a simulation that serve snapshots. */
void amc_install_snapshots(amc_simulation *simulation);

#endif
