/* The phases of a cycle, which core calls in turn. */
#ifndef AMC_TICK_CYCLE_H
#define AMC_TICK_CYCLE_H

#include <amc/internal/simulation.h>

/* Fills in those hooks of a simulation that the physics thread calls. */
void amc_install_cycle(amc_simulation *simulation);

#endif
