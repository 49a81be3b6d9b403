/* The tuned step, as its list of phases. docs/stepper.md explains each. */
#include "stepper/stepper.h"
#include "stepper/broad_phase/pair_order.h"
#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/islands.h"
#include "stepper/solver/integrate.h"
#include "stepper/spatial_index.h"
#include "stepper/takeover.h"

#include <amc/internal/error.h>

#define KNOWN_VERSION "7.0.3"

/* Both the headers that amc was built with, and the library that it runs with. */
static bool chipmunk_is_known(void) {
    return CP_VERSION_MAJOR * 10000 + CP_VERSION_MINOR * 100 + CP_VERSION_RELEASE == 70003 &&
           strcmp(cpVersionString, KNOWN_VERSION) == 0;
}

static bool check_unlocked(const char *function, cpSpace *space) {
    return !cpSpaceIsLocked(space) ||
           amc_refuse(function, "the space is in a step or a query; use a post-step callback");
}

amc_stepper *amc_stepper_new_on(amc_heap *heap, cpSpace *space) {
    const char *function = "amc_stepper_new";
    if (!amc_check_given(function, "space", space) || !check_unlocked(function, space)) return NULL;
    bool supported = chipmunk_is_known();
    if (supported && amc_stepper_of(space)) {
        amc_log_refusal(function, "the space has a stepper already; free that one first");
        return NULL;
    }
    amc_stepper *stepper = amc_allocate(heap, sizeof *stepper);
    if (stepper) {
        stepper->space = space;
        stepper->supported = supported;
        stepper->solver.kernel = amc_kernel_avx2() ? amc_kernel_avx2() : amc_kernel_portable();
        stepper->has_index = supported && amc_index_install(stepper);
    }
    if (!stepper || (supported && !stepper->has_index)) {
        amc_free(stepper);
        amc_out_of_memory(function);
        return NULL;
    }
    if (!supported)
        amc_log(AMC_LOG_NOTE,
                "the tuned step needs Chipmunk " KNOWN_VERSION
                "; with %s, cpSpaceStep is used instead",
                cpVersionString);
    return stepper;
}

amc_stepper *amc_stepper_new(cpSpace *space) {
    return amc_stepper_new_on(AMC_SCRATCH, space);
}

bool amc_stepper_use_portable_kernel(amc_stepper *stepper) {
    const amc_kernel *chosen = stepper->solver.kernel;
    stepper->solver.kernel = amc_kernel_portable();
    return stepper->solver.kernel != chosen;
}

void amc_stepper_free(amc_stepper *stepper) {
    if (!stepper) return;
    if (!stepper->index_replaced && !check_unlocked(__func__, stepper->space)) return;
    amc_hand_back(stepper);
    amc_solver_free(&stepper->solver);
    amc_free(stepper);
}

static void move_bodies(amc_stepper *stepper, double dt) {
    cpSpaceLock(stepper->space);
    amc_integrate_positions(stepper->space, dt);
    cpSpaceUnlock(stepper->space, cpFalse);
}

static bool find_close_pairs(amc_stepper *stepper) {
    bool roused = amc_pairs_rouse(&stepper->pairs, &stepper->proxies);
    amc_proxies_follow_bodies(&stepper->proxies, stepper->age);
    if (!roused || !amc_find_pairs(stepper) ||
        !amc_pairs_order(&stepper->pairs, &stepper->proxies, stepper->space->gravity,
                         stepper->age) ||
        !amc_pairs_sift(&stepper->pairs, &stepper->proxies))
        return false;
    amc_proxies_forget_changes(&stepper->proxies);
    return amc_narrow_phase_reserve(&stepper->narrow, &stepper->pairs);
}

static void collide(amc_stepper *stepper, double dt) {
    cpSpace *space = stepper->space;
    cpSpaceLock(space);
    amc_narrow_phase_run(&stepper->narrow, &stepper->pairs, &stepper->proxies, space);
    cpSpaceUnlock(space, cpFalse);

    bool any_due = amc_sleep_is_on(space) && amc_sleep_count_idle_time(space, dt);
    amc_narrow_phase_connect(&stepper->narrow);
    if (amc_sleep_is_on(space)) amc_sleep_idle_bodies(space, any_due);

    cpSpaceLock(space);
    amc_narrow_phase_separate(&stepper->narrow, &stepper->pairs, space);
    cpSpaceUnlock(space, cpFalse);
}

void amc_stepper_step(amc_stepper *stepper, double dt) {
    if (!amc_check_given(__func__, "stepper", stepper) || dt == 0) return;
    cpSpace *space = stepper->space;
    if (!check_unlocked(__func__, space)) return;
    if (!isfinite(dt)) {
        amc_log_refusal(__func__, "dt is %g; it must be finite", dt);
        return;
    }
    if (!stepper->supported || !amc_take_over(stepper)) {
        if (stepper->supported) amc_warn_of_fallback(stepper);
        cpSpaceStep(space, dt);
        return;
    }

    double previous_dt = space->curr_dt;
    size_t shape_count = stepper->proxies.live_count;
    size_t failures = amc_array_failures;
    space->curr_dt = dt;
    stepper->stamp = ++space->stamp;
    if (stepper->age || shape_count) stepper->age++;

    move_bodies(stepper, dt);
    if (find_close_pairs(stepper))
        collide(stepper, dt);
    else
        amc_hand_back_and_collide(stepper);

    cpSpaceLock(space);
    amc_solver_run(&stepper->solver, space, shape_count, previous_dt);
    amc_narrow_phase_drop_unloaded_points(&stepper->narrow);
    amc_solver_call_handlers(&stepper->solver, space);
    if (amc_array_failures != failures) amc_warn_of_fallback(stepper);
    cpSpaceUnlock(space, cpTrue);
}
