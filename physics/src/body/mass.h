/* What a body weighs. amc works it out, so that Chipmunk never meets a mass that it cannot use. */
#ifndef AMC_BODY_MASS_H
#define AMC_BODY_MASS_H

#include "body/piece.h"

#define AMC_MIN_MASS 1e-6
#define AMC_MAX_MASS 1e12

typedef struct amc_mass {
    /* The moment is about the centre. */
    double mass, moment;
    amc_vec2 center;
} amc_mass;

/* A zeroed one is empty. */
typedef struct amc_scales {
    amc_mass solid;
    /* Sensors and bare segments, which decide how a body turns if it has nothing else. */
    amc_mass weightless;
} amc_scales;

void amc_scales_add(amc_scales *scales, const amc_piece *piece, double density);

/* `given_mass` is zero to go by the densities. */
amc_mass amc_scales_read(const amc_scales *scales, double given_mass);

#endif
