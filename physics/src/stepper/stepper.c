/* A stepper's life, and the choice between its two methods. */
#include "stepper/stepper.h"
#include "stepper/chipmunk/buffers.h"
#include "stepper/chipmunk/own_space.h"
#include "stepper/spatial_index.h"
#include "stepper/steps.h"
#include "stepper/takeover.h"

#include <amc/internal/error.h>

static bool check_unlocked(const char *function, cpSpace *space) {
    return !cpSpaceIsLocked(space) ||
           amc_refuse(function, "the space is in a step or a query; use a post-step callback");
}

static void release_scratch(void *resource) {
    amc_step_scratch *scratch = resource;
    amc_step_scratch_clear(scratch);
    for (size_t i = 0; i < AMC_COUNT_OF(scratch->adapters); i++) free(scratch->adapters[i]);
}

amc_stepper *amc_stepper_new_on(amc_heap *heap, cpSpace *space) {
    const char *function = "amc_stepper_new";
    if (!amc_check_given(function, "space", space) || !check_unlocked(function, space)) return NULL;
    bool supported = amc_chipmunk_is_known();
    if (supported && amc_stepper_of(space)) {
        amc_log_refusal(function, "the space has a stepper already; free that one first");
        return NULL;
    }
    amc_stepper *stepper = amc_allocate(heap, sizeof *stepper);
    amc_step_scratch *scratch = amc_allocate_resource(heap, sizeof *scratch, release_scratch);
    if (stepper && scratch) {
        *stepper = (amc_stepper){
            heap, space, supported, .proxies.heap = heap, .pairs.heap = heap, .scratch = scratch};
        scratch->solver.kernel = amc_kernel_avx2() ? amc_kernel_avx2() : amc_kernel_portable();
        scratch->soft.kernel =
            amc_soft_kernel_avx2() ? amc_soft_kernel_avx2() : amc_soft_kernel_portable();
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
                "the tuned step needs Chipmunk " AMC_KNOWN_CHIPMUNK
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
    stepper->scratch->soft.kernel = amc_soft_kernel_portable();
    return stepper->scratch->solver.kernel != chosen;
}

void amc_step_scratch_clear(amc_step_scratch *scratch) {
    amc_sort_buffers_free(&scratch->sort);
    amc_narrow_phase_free(&scratch->narrow);
    amc_solver_free(&scratch->solver);
    amc_collision_lists_free(&scratch->lists);
    amc_soft_solver_free(&scratch->soft);
    amc_array_free(&scratch->solids_found);
}

void amc_stepper_free(amc_stepper *stepper) {
    if (!stepper) return;
    if (!stepper->adapters_freed && !check_unlocked(__func__, stepper->space)) return;
    amc_hand_back(stepper);
    amc_free(stepper->scratch);
    amc_free(stepper);
}

bool amc_stepper_set_substeps(amc_stepper *stepper, int substeps) {
    if (!amc_check_given(__func__, "stepper", stepper) || !check_unlocked(__func__, stepper->space))
        return false;
    if (substeps < 0 || substeps > AMC_MAX_SUBSTEPS)
        return amc_refuse(__func__, "substeps is %d; it must be from 0 to %d", substeps,
                          AMC_MAX_SUBSTEPS);
    bool is_another_method = (substeps == 0) != (stepper->substeps == 0);
    stepper->substeps = substeps;
    if (!is_another_method || !stepper->has_shapes) return true;
    stepper->proxies.is_portable = substeps > 0;
    if (!stepper->has_arbiters && !stepper->proxies.live_count) return true;
    /* Each method keeps shapes and contacts in its own way. */
    amc_hand_back(stepper);
    stepper->has_shapes = amc_spatial_index_install(stepper);
    if (!stepper->has_shapes) amc_warn_of_fallback(stepper);
    return true;
}

bool amc_stepper_has_substeps(const amc_stepper *stepper) {
    return stepper && stepper->supported && stepper->substeps > 0;
}

bool amc_stepper_is_self_contained(const amc_stepper *stepper) {
    return stepper && stepper->supported && stepper->has_shapes && !stepper->adapters_freed &&
           !amc_space_has_stock_arbiters(stepper->space);
}

bool amc_stepper_save(amc_stepper *stepper) {
    if (!amc_space_save(stepper->space)) return false;
    amc_snapshot_only_start(stepper->points.previous.items, 0);
    amc_array_snapshot_items(&stepper->points.current);
    amc_contact_table_snapshot_used(&stepper->contacts);
    amc_array_snapshot_items(&stepper->pairs.active);
    amc_array_snapshot_items(&stepper->proxies.forest.nodes);
    return true;
}

void amc_stepper_set_bullet_test(amc_stepper *stepper, amc_bullet_test test) {
    stepper->states.bullets = test;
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
    space->curr_dt = dt;
    stepper->stamp = ++space->stamp;
    if (stepper->age || stepper->proxies.live_count) stepper->age++;
    if (stepper->substeps)
        amc_run_sub_steps(stepper, previous_dt, timeline);
    else
        amc_run_tuned_step(stepper, previous_dt, timeline);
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
