/* Each edge moves to its left. That takes one from the winding number of the strip which the edge
 * passes over, provided that the curve goes back to a convex corner between the two edges there. */
#include "collision/inset.h"

static amc_vec2 left_of(amc_vec2 v) {
    return amc_v2(-v.y, v.x);
}

/* `in` and `out` are the directions of the two edges, at the length of the inset. */
static size_t pass_corner(amc_vec2 corner, amc_vec2 in, amc_vec2 out, amc_vec2 *curve) {
    amc_vec2 first = amc_vec2_add(corner, left_of(in)), last = amc_vec2_add(corner, left_of(out));
    double cross = amc_vec2_cross(in, out), dot = amc_vec2_dot(in, out);
    if (cross > 0) {
        curve[0] = first;
        curve[1] = corner;
        curve[2] = last;
        return 3;
    }
    if (dot >= 0) {
        /* The edges meet after tan(turn / 2) of their directions. */
        curve[0] = amc_vec2_add(first, amc_vec2_scale(in, -cross / (amc_vec2_dot(in, in) + dot)));
        return 1;
    }
    /* At a sharp notch they would meet far away, so the corner is cut square. */
    curve[0] = amc_vec2_add(first, in);
    curve[1] = amc_vec2_sub(last, out);
    return 2;
}

/* Returns the direction of the edge from one point to the next, which is zero if they coincide. */
static amc_vec2 direction_of(amc_vec2 from, amc_vec2 to, double length) {
    return amc_vec2_scale(amc_vec2_normalize(amc_vec2_sub(to, from)), length);
}

size_t amc_inset_outline(const amc_vec2 *points, size_t count, bool backwards, double distance,
                         amc_vec2 *curve) {
    size_t step = backwards ? count - 1 : 1, length = 0;
    amc_vec2 in = {0, 0};
    /* The first lap only finds the direction in which the outline comes back to its start. */
    for (int lap = 0; lap < 2; lap++) {
        for (size_t i = 0, at = 0; i < count; i++, at = (at + step) % count) {
            amc_vec2 out = direction_of(points[at], points[(at + step) % count], distance);
            if (amc_vec2_length(out) < distance / 2) continue;
            if (lap) length += pass_corner(points[at], in, out, curve + length);
            in = out;
        }
    }
    return length;
}
