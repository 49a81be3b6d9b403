/* Convex hulls of a few points, and what else a polygon's points tell. */
#ifndef AMC_LEVEL_COLLISION_HULL_H
#define AMC_LEVEL_COLLISION_HULL_H

#include <amc/shape.h>

/** Orders two amc_vec2 by x and then by y, for qsort. */
int amc_compare_points(const void *first, const void *second);

/** Replaces from 2 to AMC_MAX_POLYGON_POINTS points by the corners of their hull, counter-clockwise
 *  from the least. Returns how many those are. */
size_t amc_convex_hull(amc_vec2 *points, size_t count);

/** Returns a polygon's area, which is negative if it winds clockwise. */
double amc_signed_area(const amc_vec2 *points, size_t count);

#endif
