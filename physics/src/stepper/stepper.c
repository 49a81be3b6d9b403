/* The tuned step, as its list of phases. docs/internals/stepper.md explains each. */
#include "stepper/stepper.h"
#include "stepper/broad_phase/pair_order.h"
#include "stepper/broad_phase/validate.h"
#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/islands.h"
#include "stepper/chipmunk/stock_step.h"
#include "stepper/solver/integrate.h"
#include "stepper/spatial_index.h"
#include "stepper/takeover.h"

#include <amc/internal/error.h>

#define KNOWN_VERSION "7.0.3"

/* Validating the broad phase costs more than a step, so assertions do it only now and then. */
enum { STEPS_BETWEEN_VALIDATIONS = 16 };

/* Checks both the headers that amc was built with, and the library that it runs with. */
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
    amc_step_scratch *scratch = amc_allocate(AMC_SCRATCH, sizeof *scratch);
    if (stepper && scratch) {
        *stepper = (amc_stepper){
            heap, space, supported, .proxies.heap = heap, .pairs.heap = heap, .scratch = scratch};
        scratch->solver.kernel = amc_kernel_avx2() ? amc_kernel_avx2() : amc_kernel_portable();
        stepper->has_shapes = supported && amc_spatial_index_install(stepper);
    }
    if (!stepper || !scratch || (supported && !stepper->has_shapes)) {
        amc_free(scratch);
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
    const amc_kernel *chosen = stepper->scratch->solver.kernel;
    stepper->scratch->solver.kernel = amc_kernel_portable();
    return stepper->scratch->solver.kernel != chosen;
}

void amc_step_scratch_clear(amc_step_scratch *scratch) {
    amc_sort_buffers_free(&scratch->sort);
    amc_narrow_phase_free(&scratch->narrow);
    amc_solver_free(&scratch->solver);
    amc_array_free(&scratch->solids_found);
}

void amc_stepper_free(amc_stepper *stepper) {
    if (!stepper) return;
    if (!stepper->adapters_freed && !check_unlocked(__func__, stepper->space)) return;
    amc_hand_back(stepper);
    amc_step_scratch_clear(stepper->scratch);
    amc_free(stepper->scratch);
    amc_free(stepper);
}

static void move_bodies(amc_stepper *stepper, double dt) {
    cpSpaceLock(stepper->space);
    amc_integrate_positions(stepper->space, dt);
    cpSpaceUnlock(stepper->space, cpFalse);
}

/* Returns false when out of memory. */
static bool run_broad_phase(amc_stepper *stepper) {
    amc_proxies *proxies = &stepper->proxies;
    amc_pairs *pairs = &stepper->pairs;
    amc_step_scratch *scratch = stepper->scratch;
    bool reactivated = amc_pairs_reactivate(pairs, proxies);
    amc_proxies_update(proxies, stepper->age);
    if (!reactivated || !amc_find_pairs(stepper) ||
        !amc_pairs_sort(pairs, proxies, &scratch->sort, stepper->space->gravity, stepper->age) ||
        !amc_pairs_cull(pairs, proxies, &scratch->narrow.culled))
        return false;
    amc_proxies_clear_moved(proxies);
    AMC_ASSERT(stepper->age % STEPS_BETWEEN_VALIDATIONS != 1 ||
               (amc_proxies_are_valid(proxies) && amc_pairs_are_valid(pairs, proxies)));
    return amc_narrow_phase_reserve(&scratch->narrow, stepper->heap, &stepper->points);
}

static void collide(amc_stepper *stepper, double dt) {
    cpSpace *space = stepper->space;
    amc_narrow_phase *narrow = &stepper->scratch->narrow;
    cpSpaceLock(space);
    amc_narrow_phase_run(narrow, &stepper->points, &stepper->pairs, &stepper->proxies, space);
    cpSpaceUnlock(space, cpFalse);

    bool any_due = amc_sleep_is_on(space) && amc_islands_count_idle_time(space, dt);
    amc_narrow_phase_link(narrow);
    if (amc_sleep_is_on(space)) amc_islands_sleep(space, any_due);

    cpSpaceLock(space);
    amc_narrow_phase_separate(narrow, &stepper->pairs, space);
    cpSpaceUnlock(space, cpFalse);
}

void amc_stepper_step_timed(amc_stepper *stepper, double dt, amc_timeline *timeline) {
    cpSpace *space = stepper->space;
    if (!stepper->supported || !amc_take_over(stepper)) {
        if (stepper->supported) amc_warn_of_fallback(stepper);
        amc_timeline_enter_part(timeline, AMC_MEASURE_STEP);
        cpSpaceStep(space, dt);
        return;
    }

    double previous_dt = space->curr_dt;
    size_t shape_count = stepper->proxies.live_count;
    space->curr_dt = dt;
    stepper->stamp = ++space->stamp;
    if (stepper->age || shape_count) stepper->age++;

    amc_timeline_enter_part(timeline, AMC_MEASURE_INTEGRATE);
    move_bodies(stepper, dt);

    amc_timeline_enter_part(timeline, AMC_MEASURE_BROAD_PHASE);
    bool tuned = run_broad_phase(stepper);

    amc_timeline_enter_part(timeline, AMC_MEASURE_NARROW_PHASE);
    if (tuned) {
        collide(stepper, dt);
    } else {
        amc_hand_back(stepper);
        amc_stock_collide(space);
    }

    amc_timeline_enter_part(timeline, AMC_MEASURE_SOLVE);
    amc_step_scratch *scratch = stepper->scratch;
    cpSpaceLock(space);
    bool solver_had_memory = amc_solver_run(&scratch->solver, space, shape_count, previous_dt);
    if (tuned) amc_narrow_phase_drop_unloaded_points(&scratch->narrow);
    amc_solver_call_handlers(&scratch->solver, space);
    if (!tuned || !solver_had_memory) amc_warn_of_fallback(stepper);
    amc_timeline_enter_part(timeline, AMC_MEASURE_STEP);
    cpSpaceUnlock(space, cpTrue);
}

void amc_stepper_step(amc_stepper *stepper, double dt) {
    if (!amc_check_given(__func__, "stepper", stepper) || dt == 0 ||
        !check_unlocked(__func__, stepper->space))
        return;
    if (!isfinite(dt)) {
        amc_log_refusal(__func__, "dt is %g; it must be finite", dt);
        return;
    }
    amc_stepper_step_timed(stepper, dt, NULL);
}

size_t amc_stepper_count_pairs(const amc_stepper *stepper) {
    return stepper->pairs.active.count;
}
