/* Vectors and transforms. amc measures in world units, seconds and radians, with y up. These
 * functions need no Application, and work on any thread. */
#ifndef AMC_GEOMETRY_H
#define AMC_GEOMETRY_H

#include <amc/maths.h>

#include <math.h>

AMC_BEGIN_DECLS

#define AMC_PI 3.14159265358979323846

/** No coordinate, angle or scale that amc accepts is larger in magnitude. */
#define AMC_MAX_COORDINATE 1e9

typedef struct amc_vec2 {
    double x, y;
} amc_vec2;

/** An upright rectangle, given by its corners of least and greatest x and y. */
typedef struct amc_bounds {
    amc_vec2 min, max;
} amc_bounds;

/** A transform scales a point, then turns it counter-clockwise, and then moves it. */
typedef struct amc_transform {
    amc_vec2 position;
    double angle;
    amc_vec2 scale;
} amc_transform;

static inline amc_vec2 amc_v2(double x, double y) {
    amc_vec2 v = {x, y};
    return v;
}

static inline amc_vec2 amc_vec2_add(amc_vec2 a, amc_vec2 b) {
    return amc_v2(a.x + b.x, a.y + b.y);
}

static inline amc_vec2 amc_vec2_sub(amc_vec2 a, amc_vec2 b) {
    return amc_v2(a.x - b.x, a.y - b.y);
}

static inline amc_vec2 amc_vec2_scale(amc_vec2 v, double factor) {
    return amc_v2(v.x * factor, v.y * factor);
}

static inline double amc_vec2_dot(amc_vec2 a, amc_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/** Returns the z of the cross product, which is positive if `b` points to the left of `a`. */
static inline double amc_vec2_cross(amc_vec2 a, amc_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double amc_vec2_length(amc_vec2 v) {
    return sqrt(amc_vec2_dot(v, v));
}

/** Returns the vector of length 1 in the same direction. The zero vector stays zero. */
static inline amc_vec2 amc_vec2_normalize(amc_vec2 v) {
    double length = amc_vec2_length(v);
    return length > 0 ? amc_v2(v.x / length, v.y / length) : v;
}

/** Returns the point that is `fraction` of the way from `from` to `to`. */
static inline amc_vec2 amc_vec2_lerp(amc_vec2 from, amc_vec2 to, double fraction) {
    return amc_vec2_add(from, amc_vec2_scale(amc_vec2_sub(to, from), fraction));
}

/** Turns a vector counter-clockwise by an angle in radians. */
static inline amc_vec2 amc_vec2_rotate(amc_vec2 v, double angle) {
    double s, c;
    amc_sin_cos(angle, &s, &c);
    return amc_v2(c * v.x - s * v.y, s * v.x + c * v.y);
}

/** Takes a point from a transform's own coordinates to those that the transform is in. */
static inline amc_vec2 amc_transform_point(amc_transform transform, amc_vec2 local) {
    amc_vec2 scaled = amc_v2(local.x * transform.scale.x, local.y * transform.scale.y);
    return amc_vec2_add(transform.position, amc_vec2_rotate(scaled, transform.angle));
}

AMC_END_DECLS

#endif
