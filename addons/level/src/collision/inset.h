/* Moves an outline inwards. */
#ifndef AMC_LEVEL_COLLISION_INSET_H
#define AMC_LEVEL_COLLISION_INSET_H

#include <amc/geometry.h>

/** One point becomes at most this many. */
enum { AMC_INSET_GROWTH = 3 };

/** Follows a polygon forwards or backwards, and takes the parts that it then winds
 * counter-clockwise round. It writes a curve that winds so round just what is at least `distance`
 * inside those, and returns the number of its points. The curve crosses itself. */
size_t amc_inset_outline(const amc_vec2 *points, size_t count, bool backwards, double distance,
                         amc_vec2 *curve);

#endif
