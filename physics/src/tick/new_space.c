#include "tick/new_space.h"

#include "stepper/chipmunk/space.h"
#include "stepper/stepper.h"

#include <amc/internal/error.h>
#include <amc/internal/system.h>

/* The first space of a process prints a banner, behind a flag that has no lock. */
static void make_first_space(void) {
    cpSpaceFree(cpSpaceNew());
}

bool amc_new_space_make(const char *function, amc_heap *heap, const amc_physics_desc *desc,
                        amc_stepper_mode mode, amc_new_space *made) {
    static atomic_bool banner_printed;
    amc_call_once_silently(&banner_printed, make_first_space);

    cpSpace *space = amc_space_new(heap);
    if (!space) return amc_out_of_memory(function);
    cpSpaceSetGravity(space, amc_to_cpv(desc->gravity));
    cpSpaceSetDamping(space, amc_exp(-desc->drag));
    cpSpaceSetIterations(space, desc->iterations ? desc->iterations : 10);
    cpSpaceSetCollisionSlop(space, desc->slop > 0 ? desc->slop : AMC_DEFAULT_SLOP);
    cpSpaceSetIdleSpeedThreshold(space, desc->sleep_speed);
    if (desc->sleep_after > 0) cpSpaceSetSleepTimeThreshold(space, desc->sleep_after);

    *made =
        (amc_new_space){space, mode == AMC_STEPPER_TUNED ? amc_stepper_new_on(heap, space) : NULL};
    if (made->stepper || mode != AMC_STEPPER_TUNED) return true;
    amc_space_free(space);
    return amc_out_of_memory(function);
}

void amc_new_space_free(amc_new_space made) {
    amc_stepper_free(made.stepper);
    amc_space_free(made.space);
}
