#include "stepper/broad_phase/axis_map.h"

#include <amc/internal/assertion.h>
#include <amc/internal/sort.h>

#include <float.h>
#include <math.h>

/* These three lengths are multiples of a shape's size. Across the longest extent, a float resolves
 * a sixteenth of a shape. The margin is how far a cluster can travel before it needs a new map. */
#define LONGEST_EXTENT 0x1p21
#define WIDEST_MARGIN 0x1p16
#define NARROWEST_MARGIN 4.0

static int compare_sides(const void *a, const void *b) {
    return AMC_ORDER(*(const double *)a, *(const double *)b);
}

static double extent_with(double margin, const double *sides, size_t count) {
    double extent = 2 * margin;
    for (size_t i = 1; i < count; i++) extent += fmin(sides[i] - sides[i - 1], 2 * margin);
    return extent;
}

bool amc_axis_map_fit(amc_heap *heap, amc_axis_map *map, double *sides, size_t count, double size) {
    AMC_ASSERT(count > 0 && size > 0);
    amc_sort(sides, count, sizeof *sides, compare_sides);
    double margin = WIDEST_MARGIN * size;
    while (margin > NARROWEST_MARGIN * size &&
           extent_with(margin, sides, count) > LONGEST_EXTENT * size)
        margin /= 4;

    map->count = 0;
    double start = -extent_with(margin, sides, count) / 2;
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && sides[last + 1] - sides[last] <= 2 * margin) last++;
        amc_axis_span span = {sides[first] - margin, sides[last] + margin, start};
        if (!amc_array_push(heap, map, span)) return false;
        /* This rounds as amc_axis_map_apply does, so the order holds from one span to the next. */
        start += span.high - span.low;
    }
    return true;
}

/* Returns the last span that begins at or before a value, or else the first span. */
static const amc_axis_span *span_at(const amc_axis_map *map, double value, bool is_mapped) {
    const amc_axis_span *span = map->items;
    for (size_t count = map->count; count > 1; count -= count / 2) {
        const amc_axis_span *middle = span + count / 2;
        if ((is_mapped ? middle->start : middle->low) <= value) span = middle;
    }
    return span;
}

double amc_axis_map_apply(const amc_axis_map *map, double coordinate) {
    const amc_axis_span *span = span_at(map, coordinate, false);
    if (coordinate > span->high && span + 1 < map->items + map->count) coordinate = span->high;
    return span->start + (coordinate - span->low);
}

double amc_axis_map_invert(const amc_axis_map *map, double mapped, double outward) {
    const amc_axis_span *span = span_at(map, mapped, true);
    double rounding = 4 * DBL_EPSILON * (fabs(span->low) + fabs(span->start) + fabs(mapped));
    return span->low + (mapped - span->start) + outward * rounding;
}
