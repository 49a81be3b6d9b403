/* Keeps single-precision boxes exact enough far from the origin.
 *
 * A test for overlap needs only the order of coordinates. So each axis may be passed through a map
 * that keeps that order, and cuts out the long empty stretches between clusters of shapes. However
 * far out and far apart the clusters are, they then lie side by side around zero. */
#ifndef AMC_STEPPER_BROAD_PHASE_AXIS_MAP_H
#define AMC_STEPPER_BROAD_PHASE_AXIS_MAP_H

#include <amc/internal/array.h>

/* A span moves the stretch from `low` to `high` so that it begins at `start`, where the span before
 * it ends. */
typedef struct amc_axis_span {
    double low, high, start;
} amc_axis_span;

/* The spans are in order, and the first and last go on without end. */
typedef AMC_ARRAY(amc_axis_span) amc_axis_map;

/* Fits the map to the sides of all the shapes, so that shapes of `size` can be told apart. It sorts
 * `sides`, which must be finite and not empty. Returns false when out of memory. */
bool amc_axis_map_fit(amc_heap *heap, amc_axis_map *map, double *sides, size_t count, double size);

/* Returns where a coordinate lies after mapping. The map must have been fitted. */
double amc_axis_map_apply(const amc_axis_map *map, double coordinate);

/* Undoes a fitted map. `outward` is -1 or 1, and the result errs only in that direction. */
double amc_axis_map_invert(const amc_axis_map *map, double mapped, double outward);

#endif
