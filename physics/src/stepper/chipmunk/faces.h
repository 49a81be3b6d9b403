/* A *faced polygon* is one convex piece of a larger solid. Its *faces* are the stretches of its
 * edges that lie on that solid's outline. The rest of its edges are hidden by its neighbours. */
#ifndef AMC_STEPPER_CHIPMUNK_FACES_H
#define AMC_STEPPER_CHIPMUNK_FACES_H

#include <amc/geometry.h>

/* A point that is within this many units of a face is on it. */
#define AMC_ON_FACE_TOLERANCE 1e-5

/* A face is in its body's coordinates, and runs anticlockwise round the solid. */
typedef struct amc_face {
    amc_vec2 ends[2];
    /* This unit vector points out of the solid. */
    amc_vec2 normal;
    /* At a convex corner, the outline leaves that end along this unit vector. Where it goes
     * straight on or turns outwards, this is zero. */
    amc_vec2 onward[2];
    /* The outline goes straight on for at least so many units past each end. This is zero unless
     * the polygon is elastic and its space has sub-steps. */
    double runs_on[2];
} amc_face;

typedef struct amc_face_list {
    const amc_face *items;
    uint32_t count;
    /* The polygon is one-way, so what is deep in it is meant to pass through. */
    bool is_one_way;
} amc_face_list;

/* Returns how far a point is in front of a face, as y, and along it from its first end, as x. */
static inline amc_vec2 amc_face_coordinates(const amc_face *face, amc_vec2 point) {
    amc_vec2 offset = amc_vec2_sub(point, face->ends[0]);
    return amc_v2(amc_vec2_cross(face->normal, offset), amc_vec2_dot(face->normal, offset));
}

static inline double amc_face_length(const amc_face *face) {
    return amc_face_coordinates(face, face->ends[1]).x;
}

/* Returns whether a face meets the stretch between two points of its polygon's edge. */
static inline bool amc_face_touches(const amc_face *face, amc_vec2 from, amc_vec2 to) {
    amc_vec2 a = amc_face_coordinates(face, from), b = amc_face_coordinates(face, to);
    if (fabs(a.y) > AMC_ON_FACE_TOLERANCE) a = b;
    if (fabs(b.y) > AMC_ON_FACE_TOLERANCE) b = a;
    return fabs(a.y) <= AMC_ON_FACE_TOLERANCE && fmax(a.x, b.x) >= -AMC_ON_FACE_TOLERANCE &&
           fmin(a.x, b.x) <= amc_face_length(face) + AMC_ON_FACE_TOLERANCE;
}

#endif
