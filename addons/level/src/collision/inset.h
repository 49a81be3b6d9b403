/* Moves an outline inwards. */
#ifndef AMC_LEVEL_COLLISION_INSET_H
#define AMC_LEVEL_COLLISION_INSET_H

#include <amc/geometry.h>

/** One point becomes at most this many. */
enum { AMC_INSET_GROWTH = 3 };

/** Writes a curve that winds counter-clockwise round just those parts of a polygon which are at
 *  least `distance` inside it. The curve crosses itself, and elsewhere winds the other way or not
 *  at all. Returns the number of its points. */
size_t amc_inset_outline(const amc_vec2 *points, size_t count, double distance, amc_vec2 *curve);

#endif
