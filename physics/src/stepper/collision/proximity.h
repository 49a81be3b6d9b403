/* Manifolds of shapes that are near each other, whether or not they touch. Chipmunk's binary does
 * none of the arithmetic, except for a polygon of the user's own making that is not convex. */
#ifndef AMC_STEPPER_COLLISION_PROXIMITY_H
#define AMC_STEPPER_COLLISION_PROXIMITY_H

#include "stepper/narrow_phase/manifold.h"

/* Finds the manifold of two convex shapes, in the order of their cpShapeType, unless they are more
 * than `margin` apart. Two facing edges give both their points, the nearer first, however far apart
 * the second is. */
void amc_proximity_find(const cpShape *a, const cpShape *b, double margin, amc_manifold *found);

/* Corrects or drops a manifold that lies where a neighbour covers a shape: on the end of a segment,
 * or off the faces of a faced polygon. */
void amc_proximity_heed_neighbours(const cpShape *a, const cpShape *b, double margin,
                                   amc_manifold *found);

/* Gives a manifold of two hulls both of its points, the nearer first, if it has any. */
void amc_proximity_take_both_ends(amc_manifold *found);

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

/* Returns whether a shape is a circle, or a segment without length, and gives it as a disc. */
static inline bool amc_as_disc(const cpShape *shape, amc_disc *disc) {
    const cpCircleShape *circle = (const cpCircleShape *)shape;
    const cpSegmentShape *segment = (const cpSegmentShape *)shape;
    if (shape->klass->type == CP_POLY_SHAPE) return false;
    bool is_circle = shape->klass->type == CP_CIRCLE_SHAPE;
    *disc = is_circle ? (amc_disc){circle->tc, circle->r} : (amc_disc){segment->ta, segment->r};
    return is_circle || cpveql(segment->ta, segment->tb);
}

/* Returns a circle inside a shape, about the mean of its corners. */
amc_disc amc_inner_circle(const cpShape *shape);

/* Returns the radius by which a shape's core is grown. */
double amc_shape_radius(const cpShape *shape);

/* Returns how far the furthest corner of a shape's core is from its body's centre of mass. */
double amc_shape_reach(const cpShape *shape);

#endif
