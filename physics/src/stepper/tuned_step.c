/* The tuned step, as its list of phases. docs/internals/stepper.md explains each. */
#include "stepper/chipmunk/islands.h"
#include "stepper/chipmunk/stock_step.h"
#include "stepper/solver/integrate.h"
#include "stepper/steps.h"
#include "stepper/takeover.h"

static void move_bodies(amc_stepper *stepper, double dt) {
    cpSpaceLock(stepper->space);
    amc_integrate_positions(stepper->space, dt);
    cpSpaceUnlock(stepper->space, cpFalse);
}

/* Returns false when out of memory. */
static bool find_candidates(amc_stepper *stepper) {
    bool reactivated = amc_pairs_reactivate(&stepper->pairs, &stepper->proxies);
    amc_proxies_update(&stepper->proxies, stepper->age);
    return reactivated && amc_run_broad_phase(stepper) &&
           amc_narrow_phase_reserve(&stepper->scratch->narrow, stepper->heap, &stepper->points);
}

static void collide(amc_stepper *stepper, double dt) {
    cpSpace *space = stepper->space;
    amc_narrow_phase *narrow = &stepper->scratch->narrow;
    cpSpaceLock(space);
    amc_narrow_phase_run(narrow, &stepper->points, &stepper->pairs, &stepper->proxies, space);
    cpSpaceUnlock(space, cpFalse);

    bool any_due = amc_sleep_is_on(space) && amc_islands_count_idle_time(space, dt);
    amc_narrow_phase_link(narrow);
    if (amc_sleep_is_on(space)) amc_islands_wake_held(space);
    if (any_due) amc_islands_sleep(space);

    cpSpaceLock(space);
    amc_narrow_phase_separate(narrow, &stepper->pairs, space);
    cpSpaceUnlock(space, cpFalse);
}

void amc_run_tuned_step(amc_stepper *stepper, double previous_dt, amc_timeline *timeline) {
    cpSpace *space = stepper->space;
    double dt = space->curr_dt;
    size_t shape_count = stepper->proxies.live_count;
    amc_timeline_enter_part(timeline, AMC_MEASURE_INTEGRATE);
    move_bodies(stepper, dt);

    amc_timeline_enter_part(timeline, AMC_MEASURE_BROAD_PHASE);
    bool tuned = find_candidates(stepper);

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
    amc_call_post_solve(space, true, scratch->solver.has_post_solve);
    if (!tuned || !solver_had_memory) amc_warn_of_fallback(stepper);
    amc_timeline_enter_part(timeline, AMC_MEASURE_STEP);
    cpSpaceUnlock(space, cpTrue);
}
