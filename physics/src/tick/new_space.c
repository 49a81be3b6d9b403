#include "tick/new_space.h"

#include "stepper/chipmunk/own_space.h"
#include "stepper/stepper.h"

#include <amc/internal/error.h>
#include <amc/internal/system.h>

/* The first space of a process prints a banner, behind a flag that has no lock. */
static void make_first_space(void) {
    cpSpaceFree(cpSpaceNew());
}

bool amc_new_space_make(const char *function, amc_heap *heap, const amc_physics_desc *desc,
                        const amc_settings *settings, amc_new_space *made) {
    static atomic_bool banner_printed;
    amc_call_once_silently(&banner_printed, make_first_space);

    cpSpace *space = amc_space_new(heap);
    if (!space) return amc_out_of_memory(function);
    cpSpaceSetGravity(space, amc_to_cpv(desc->gravity));
    cpSpaceSetDamping(space, amc_exp(-desc->drag));
    cpSpaceSetIterations(space, desc->iterations ? desc->iterations : 10);
    cpSpaceSetCollisionSlop(space, amc_slop_of(desc));
    cpSpaceSetIdleSpeedThreshold(space, desc->sleep_speed);
    if (desc->sleep_after > 0) cpSpaceSetSleepTimeThreshold(space, desc->sleep_after);

    *made = (amc_new_space){space};
    if (settings->stepper == AMC_STEPPER_STOCK) return true;
    made->stepper = amc_stepper_new_on(heap, space);
    int substeps = settings->substeps ? settings->substeps : desc->substeps;
    if (made->stepper) return amc_stepper_set_substeps(made->stepper, substeps < 0 ? 0 : substeps);
    amc_space_free(space);
    return amc_out_of_memory(function);
}

void amc_new_space_free(amc_new_space made) {
    amc_stepper_free(made.stepper);
    amc_space_free(made.space);
}
