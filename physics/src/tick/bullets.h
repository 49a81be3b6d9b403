/* Keeping bullets from passing through things, without sub-steps. Those do their own sweeps.
 *
 * A step moves every body first and looks for contacts afterwards, so a fast body can cross a thin
 * one unseen. Before the step, therefore, a circle inside each of a bullet's colliders is swept
 * along the bullet's coming move, which is its *path*. Each shape that the circle would meet is an
 * *impact*, and the impacts of all bullets are taken in order of time.
 *
 * A sensor, or a shape whose contact a hook may reject, is *probed*: the bullet is put there for a
 * moment, and the contact is begun outside the step. If the contact is not solid, the bullet flies
 * on.
 *
 * At anything solid the bullet is set back by the distance that it may not travel. The step then
 * leaves it overlapping a little, with its velocity intact, and the usual contact takes over. */
#ifndef AMC_TICK_BULLETS_H
#define AMC_TICK_BULLETS_H

#include <amc/internal/array.h>

#include <chipmunk/chipmunk.h>

#include <stdint.h>

/* A path is the move of one awake bullet in one step. */
typedef struct amc_bullet_path {
    struct amc_sim_body *bullet;
    /* The bullet was swept at this velocity, and the step is to move it by `travel`. */
    cpVect velocity, travel;
    bool stopped;
} amc_bullet_path;

/* An impact is a meeting of a bullet's shape with another, if nothing stops the bullet first. */
typedef struct amc_impact {
    /* This share of the step has passed by then. `order` counts the impacts found, and breaks a
     * tie. */
    double time;
    uint32_t order;
    /* This is the index of the bullet's path. */
    uint32_t path;
    cpShape *own, *other;
    /* The swept circle starts here, in the world's coordinates. */
    cpVect center;
    double radius;
    /* The other shape moves by `other_shift` at once, and then goes at this velocity. */
    cpVect other_shift, other_velocity;
    /* The other shape is of a bullet that has stopped, and `time` has been corrected for that. */
    bool revised;
    /* A hook has added this to the other body's velocity and spin. */
    cpVect added_velocity;
    double added_spin;
} amc_impact;

/* These arrays are rebuilt in each sweep, so they are scratch. */
typedef struct amc_bullets {
    AMC_ARRAY(amc_bullet_path) paths;
    AMC_ARRAY(amc_impact) impacts;
} amc_bullets;

struct amc_physics_world;

/* Call this right before the step. It may run `pre_solve` hooks. */
void amc_bullets_sweep(struct amc_physics_world *sim);
void amc_bullets_free(amc_bullets *bullets);

#endif
