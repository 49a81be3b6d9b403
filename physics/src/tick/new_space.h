/* Making a space. The main thread does it, so that a failure can be refused to the caller. */
#ifndef AMC_TICK_NEW_SPACE_H
#define AMC_TICK_NEW_SPACE_H

#include "handoff/commands.h"

#include <amc/physics_manager.h>

/* Returns the slop in world units. amc has a default of its own, since Chipmunk's suits bodies that
 * are measured in pixels. */
static inline double amc_slop_of(const amc_physics_desc *desc) {
    return desc->slop > 0 ? desc->slop : 0.01;
}

/* `desc` has been checked. When out of memory this logs an error and returns false. */
bool amc_new_space_make(const char *function, amc_heap *heap, const amc_physics_desc *desc,
                        const amc_settings *settings, amc_new_space *made);

/* Either thread may free a space, which must hold none of amc's bodies. */
void amc_new_space_free(amc_new_space made);

#endif
