#include "collision/hull.h"

#include <stdlib.h>
#include <string.h>

int amc_compare_points(const void *first, const void *second) {
    const amc_vec2 *a = first, *b = second;
    if (a->x != b->x) return a->x < b->x ? -1 : 1;
    return (a->y > b->y) - (a->y < b->y);
}

/* Appends a point, in place of those after the first `kept` that would not then turn left. */
static size_t wrap(amc_vec2 *hull, size_t count, size_t kept, amc_vec2 point) {
    while (count > kept && amc_vec2_cross(amc_vec2_sub(hull[count - 1], hull[count - 2]),
                                          amc_vec2_sub(point, hull[count - 1])) <= 0) {
        count--;
    }
    hull[count] = point;
    return count + 1;
}

/* This is Andrew's monotone chain. */
size_t amc_convex_hull(amc_vec2 *points, size_t count) {
    amc_vec2 hull[2 * AMC_MAX_POLYGON_POINTS] = {0};
    qsort(points, count, sizeof *points, amc_compare_points);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) length = wrap(hull, length, 1, points[i]);
    size_t lower = length;
    for (size_t i = count - 1; i-- > 0;) length = wrap(hull, length, lower, points[i]);
    /* The last point is the first again. Rounding can put a point of a sliver on both sides. */
    length = length - 1 <= count ? length - 1 : 0;
    memcpy(points, hull, length * sizeof *points);
    return length;
}

double amc_signed_area(const amc_vec2 *points, size_t count) {
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        twice += amc_vec2_cross(amc_vec2_sub(points[i - 1], points[0]),
                                amc_vec2_sub(points[i], points[0]));
    }
    return twice / 2;
}
