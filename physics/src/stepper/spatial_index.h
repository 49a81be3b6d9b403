/* Two *adapters* stand in for a space's two spatial indexes. Through them Chipmunk tells the broad
 * phase of every shape that is added, removed, reindexed, put to sleep or woken, so nothing has to
 * be rescanned. The space's queries go through them too. */
#ifndef AMC_STEPPER_SPATIAL_INDEX_H
#define AMC_STEPPER_SPATIAL_INDEX_H

#include "stepper/chipmunk/custom_index.h"
#include "stepper/state.h"

/* Moves the space's shapes into proxies. Returns false, with nothing changed, when out of
 * memory. */
bool amc_spatial_index_install(amc_stepper *stepper);

/* Gives the space trees of Chipmunk's own again, and frees the proxies. */
void amc_spatial_index_uninstall(amc_stepper *stepper);

/* Returns the stepper whose adapters the space has, or null. */
static inline amc_stepper *amc_stepper_of(const cpSpace *space) {
    return amc_custom_index_owner(space);
}

#endif
