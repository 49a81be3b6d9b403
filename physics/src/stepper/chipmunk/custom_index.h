/* What it takes to give a space spatial indexes of a class that Chipmunk does not define.
 *
 * A space has two spatial indexes: one for its awake shapes, and one for those that are static or
 * asleep. Chipmunk calls them through a table of functions, and tells them less than the stepper
 * needs to know. The functions here work out the rest. */
#ifndef AMC_STEPPER_CHIPMUNK_CUSTOM_INDEX_H
#define AMC_STEPPER_CHIPMUNK_CUSTOM_INDEX_H

#include "stepper/chipmunk/internals.h"

/* This begins each such spatial index, which must come from malloc, since Chipmunk may free it. */
typedef struct amc_custom_index {
    cpSpatialIndex base;
    void *owner;
    /* This is set if Chipmunk frees the spatial index, as cpSpaceUseSpatialHash does. */
    bool *destroyed;
} amc_custom_index;

/* This must be the class's `destroy`, by which amc_custom_index_owner recognises it. */
void amc_custom_index_destroy(cpSpatialIndex *spatial);

/* Returns null if the space has spatial indexes of any other class. */
void *amc_custom_index_owner(const cpSpace *space);

/* Chipmunk's trees ask for the box of each shape that they take in or reindex, and
 * amc_space_watch_statics relies on that. So a custom spatial index must call this at those times.
 */
void amc_custom_index_announce(const cpSpatialIndex *spatial, void *shape);

/* Chipmunk also removes a shape from one spatial index to insert it in the other. This returns
 * whether a shape that is being removed is leaving the space instead. */
bool amc_custom_index_is_leaving(cpShape *shape);

/* Returns the radius of a segment query, given the subject that the space passed along with it. */
double amc_custom_index_ray_radius(const void *subject);

#endif
