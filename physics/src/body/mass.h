/* A body's mass, moment and centre of mass. amc works them out itself, so that Chipmunk is never
 * given a mass that it cannot use. */
#ifndef AMC_BODY_MASS_H
#define AMC_BODY_MASS_H

#include "body/collider.h"

#define AMC_MIN_MASS 1e-6
#define AMC_MAX_MASS 1e12

typedef struct amc_mass {
    /* The moment of inertia is about `center`, which is in the body's own coordinates. */
    double mass, moment;
    amc_vec2 center;
} amc_mass;

/* This adds up the masses of a body's colliders. A zeroed one is empty. */
typedef struct amc_mass_sum {
    amc_mass solid;
    /* Sensors, shapes that are switched off and segments with no radius have no mass. They decide
     * how a body turns only if it has nothing else. */
    amc_mass weightless;
} amc_mass_sum;

void amc_mass_sum_add(amc_mass_sum *sum, const amc_collider *collider, double density);

/* Returns the body's mass, within amc's limits. If `given_mass` is zero, the densities decide
 * it. */
amc_mass amc_mass_sum_result(const amc_mass_sum *sum, double given_mass);

#endif
