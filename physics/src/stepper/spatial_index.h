/* Stands in for a space's two spatial indexes. Through it Chipmunk tells the stepper of every shape
 * that is added, removed, reindexed, put to sleep or woken, and makes its queries. */
#ifndef AMC_STEPPER_SPATIAL_INDEX_H
#define AMC_STEPPER_SPATIAL_INDEX_H

#include "stepper/chipmunk/custom_index.h"
#include "stepper/state.h"

/* Moves the space's shapes into proxies. False, with nothing changed, when out of memory. */
bool amc_spatial_index_install(amc_stepper *stepper);

/* Gives the space trees of Chipmunk's own again, and frees the proxies. */
void amc_spatial_index_uninstall(amc_stepper *stepper);

/* The stepper whose index the space has, or null. */
static inline amc_stepper *amc_stepper_of(const cpSpace *space) {
    return amc_custom_index_owner(space);
}

#endif
