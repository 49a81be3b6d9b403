/* Manifolds of shapes that are near each other, whether or not they touch. Chipmunk's binary does
 * none of the arithmetic, except for a polygon of the user's own making that is not convex. */
#ifndef AMC_STEPPER_COLLISION_PROXIMITY_H
#define AMC_STEPPER_COLLISION_PROXIMITY_H

#include "stepper/narrow_phase/manifold.h"

/* Finds the manifold of two convex shapes, in the order of their cpShapeType, unless they are more
 * than `margin` apart. Two facing edges give both their points, the nearer first, however far apart
 * the second is. */
void amc_proximity_find(const cpShape *a, const cpShape *b, double margin, amc_manifold *found);

/* Corrects or drops a manifold that lies on the end of a segment which a neighbour covers. */
void amc_proximity_heed_neighbours(const cpShape *a, const cpShape *b, double margin,
                                   amc_manifold *found);

/* This says how two shapes meet, where that could trip a body that slides over a seam. */
typedef enum amc_cornering {
    AMC_ON_A_FACE,
    /* They are sharp and face each other along next to nothing, or the normal leaves a corner of
     * one that is not dynamic. */
    AMC_AT_A_CORNER,
    /* Moreover they are barely in each other's way. */
    AMC_CLIPPING
} amc_cornering;

/* `move` is how the shapes move against each other, and `width` is what counts as next to
 * nothing. */
amc_cornering amc_proximity_cornering(const cpShape *a, const cpShape *b, const amc_manifold *found,
                                      cpVect move, double width);

/* Returns how far apart the surfaces are at a point, which is negative in an overlap. */
static inline double amc_separation_at(const amc_manifold *found, int point) {
    return cpvdot(cpvsub(found->points[point].on_b, found->points[point].on_a), found->normal);
}

typedef struct amc_disc {
    cpVect centre;
    double radius;
} amc_disc;

/* Returns a circle inside a shape, about the mean of its corners. */
amc_disc amc_inner_circle(const cpShape *shape);

/* Returns how far the furthest corner of a shape's core is from its body's centre of mass. */
double amc_shape_reach(const cpShape *shape);

#endif
