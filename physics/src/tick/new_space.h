/* Making a space. The main thread does it, so that a failure can be refused to the caller. */
#ifndef AMC_TICK_NEW_SPACE_H
#define AMC_TICK_NEW_SPACE_H

#include "handoff/commands.h"

#include <amc/physics_manager.h>

/* amc sets this slop, in world units, since Chipmunk's own default suits bodies measured in pixels.
 */
#define AMC_DEFAULT_SLOP 0.01

/* `desc` has been checked. When out of memory this logs an error and returns false. */
bool amc_new_space_make(const char *function, amc_heap *heap, const amc_physics_desc *desc,
                        const amc_settings *settings, amc_new_space *made);

/* Either thread may free a space, which must hold none of amc's bodies. */
void amc_new_space_free(amc_new_space made);

#endif
