#include <amc/stepper.h>

#include "base/error.h"

#include <stdlib.h>

struct amc_stepper {
    cpSpace *space;
};

amc_stepper *amc_stepper_new(cpSpace *space) {
    if (!amc_check_given(__func__, "space", space)) return NULL;
    amc_stepper *stepper = calloc(1, sizeof *stepper);
    if (!stepper) {
        amc_out_of_memory(__func__);
        return NULL;
    }
    stepper->space = space;
    return stepper;
}

void amc_stepper_step(amc_stepper *stepper, double dt) {
    cpSpaceStep(stepper->space, dt);
}

void amc_stepper_free(amc_stepper *stepper) {
    free(stepper);
}
