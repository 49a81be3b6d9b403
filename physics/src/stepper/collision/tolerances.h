/* The lengths by which the sub-steps judge contacts. Each is a multiple of the space's slop, so no
 * unit of length is built in. */
#ifndef AMC_STEPPER_COLLISION_TOLERANCES_H
#define AMC_STEPPER_COLLISION_TOLERANCES_H

/* Surfaces that are this near touch, so that rounding does not decide for a box that was put
 * exactly on the floor. */
#define AMC_TOUCHING_GAP 0.01

/* Shapes that touch go on touching until they are this far apart. */
#define AMC_PARTING_GAP 1.0

/* A gap up to this wide is judged by the speed at which it closes. Shapes that move further than
 * this in a step are swept, if one is a bullet or is not dynamic. */
#define AMC_SPECULATIVE_GAP 2.0

/* Two dynamic shapes are swept too, once they move by this many times the smaller inner radius. */
#define AMC_SWEPT_RADII 2.0

/* Shapes that would overlap by less than this only graze each other, and a sweep lets them. */
#define AMC_GRAZING_DEPTH 0.5

/* A corner that is in the way by less than this many grazing depths is passed, as the side of the
 * next tile is by a box that has sunk a little into the floor. */
#define AMC_CLIPPING_DEPTHS 4.0

/* Shapes that meet deep in each other are pushed apart as if they overlapped by no more than this,
 * or than this share of the smaller inner radius. */
#define AMC_FELT_DEPTH 10.0
#define AMC_FELT_SHARE 0.25

/* A contact's points are kept until its shapes have moved this far against each other. */
#define AMC_RECYCLING_DISTANCE 0.5

#endif
