#ifndef AMC_LEVEL_PROGRAM_EXTENT_H
#define AMC_LEVEL_PROGRAM_EXTENT_H

#include <amc/level.h>

/** Returns a box round all that there is to see of a level: its cells, also where the offset of a
 *  layer has moved them, and its objects, which an infinite map may have without any cells. */
amc_bounds extent_of(amc_manager level);

#endif
