/* The last phase of a cycle. */
#ifndef AMC_TICK_PUBLISH_H
#define AMC_TICK_PUBLISH_H

#include <amc/internal/simulation.h>

/* This is amc_simulation's `publish`. */
void amc_publish(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                 amc_progress *progress);

/* This is the simulation's `finish_hash`, and so runs on the main thread. */
uint64_t amc_finish_hash(const amc_simulation *simulation, unsigned buffer);

#endif
