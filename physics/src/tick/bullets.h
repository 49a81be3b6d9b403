/* Keeping fast bodies from passing through things. Physics thread.
 *
 * A step moves every body first and looks for contacts after. So before it, a circle inside each of
 * a bullet's pieces is swept along the coming move, and what it would meet is taken in order.
 *
 * A sensor, or a shape whose contact a hook rejects, gets its contact there and then, and the
 * bullet flies on. At anything else the bullet is set back by what it may not travel: the step then
 * leaves it overlapping a little, with its velocity intact, and the usual contact takes over. */
#ifndef AMC_TICK_BULLETS_H
#define AMC_TICK_BULLETS_H

#include <amc/internal/array.h>

#include <chipmunk/chipmunk.h>

#include <stdint.h>

/* One awake bullet, in one step. */
typedef struct amc_flight {
    struct amc_resident *bullet;
    /* The velocity with which it was swept, and how far the step is to move it. */
    cpVect velocity, travel;
    bool stopped;
} amc_flight;

/* A shape that a bullet would meet. */
typedef struct amc_impact {
    /* The part of the step that has passed by then, and a count that settles a tie. */
    double time;
    uint32_t order;
    uint32_t flight;
    cpShape *own, *other;
    /* The circle that was swept, where it starts. */
    cpVect center;
    double radius;
    /* The other shape moves by `other_shift` at once, and then goes at this velocity. */
    cpVect other_shift, other_velocity;
    /* The other is a bullet that has stopped, and this allows for that. */
    bool revised;
    /* A hook has added this to the other body's velocity and spin. */
    cpVect kick;
    double spin_kick;
} amc_impact;

/* Scratch for one sweep. */
typedef struct amc_bullets {
    AMC_ARRAY(amc_flight) flights;
    AMC_ARRAY(amc_impact) impacts;
} amc_bullets;

struct amc_engine;

void amc_bullets_sweep(struct amc_engine *engine);
void amc_bullets_free(amc_bullets *bullets);

#endif
