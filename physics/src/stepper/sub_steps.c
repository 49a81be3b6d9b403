/* A step with sub-steps, as its list of phases. docs/internals/sub-steps.md explains each. */
#include "stepper/body_passes.h"
#include "stepper/chipmunk/islands.h"
#include "stepper/chipmunk/stock_step.h"
#include "stepper/collision/continuous.h"
#include "stepper/solver/integrate.h"
#include "stepper/steps.h"
#include "stepper/takeover.h"

/* Returns false when out of memory. */
static bool find_candidates(amc_stepper *stepper, double dt) {
    amc_proxies *proxies = &stepper->proxies;
    amc_proxies_shrink_some(proxies, stepper->age);
    /* If the broad phase starts afresh, it forgets the boxes that shapes sweep, and is run again.
     */
    do {
        if (!amc_pairs_reactivate(&stepper->pairs, proxies) ||
            !amc_shape_states_begin_step(&stepper->states, proxies, dt) ||
            !amc_bodies_check(stepper) || !amc_run_broad_phase(stepper))
            return false;
    } while (proxies->any_edited);
    return true;
}

/* Returns false when out of memory, with no handler called. */
static bool find_contacts(amc_collision *collision) {
    if (!amc_collision_begin(collision)) return false;
    amc_recycle_contacts(collision, 0, collision->narrow->culled.candidates.count);
    amc_collide_pairs(collision, 0, collision->lists->to_collide.count);
    return amc_collision_reserve(collision);
}

static void update_graph(const amc_stepper *stepper, amc_collision *collision) {
    cpSpace *space = collision->space;
    cpSpaceLock(space);
    amc_collision_admit(collision);
    cpSpaceUnlock(space, cpFalse);

    amc_narrow_phase_link(collision->narrow);
    if (amc_sleep_is_on(space) && stepper->last_solve.has_kinematic_end)
        amc_islands_wake_held(space);
    if (amc_sleep_is_on(space) && stepper->any_due_to_sleep) {
        amc_islands_sleep(space);
        amc_collision_drop_sleepers(collision);
    }

    cpSpaceLock(space);
    amc_narrow_phase_separate(collision->narrow, collision->pairs, space);
    cpSpaceUnlock(space, cpFalse);
    amc_collision_adopt_woken(collision);
}

/* For lack of memory, the rest of the step is Chipmunk's method, which can do without. */
static void finish_without_memory(amc_stepper *stepper, bool has_contacts, double previous_dt) {
    cpSpace *space = stepper->space;
    size_t shape_count = stepper->proxies.live_count;
    amc_warn_of_fallback(stepper);
    amc_hand_back(stepper);
    amc_collision_lists_free(&stepper->scratch->lists);
    if (!has_contacts) amc_stock_collide(space);
    cpSpaceLock(space);
    amc_solver_run(&stepper->scratch->solver, space, shape_count, previous_dt);
    amc_integrate_positions(space, space->curr_dt);
    amc_call_post_solve(space, true, true);
    cpSpaceUnlock(space, cpTrue);
}

void amc_run_sub_steps(amc_stepper *stepper, double previous_dt, amc_timeline *timeline) {
    cpSpace *space = stepper->space;
    amc_step_scratch *scratch = stepper->scratch;
    double dt = space->curr_dt;
    amc_collision collision = {space,
                               &stepper->proxies,
                               &stepper->pairs,
                               &scratch->narrow,
                               &stepper->states,
                               &stepper->contacts,
                               &scratch->lists,
                               dt,
                               space->collisionSlop,
                               1.0 / stepper->substeps,
                               stepper->age};

    amc_timeline_enter_part(timeline, AMC_MEASURE_BROAD_PHASE);
    bool has_contacts = find_candidates(stepper, dt);
    amc_timeline_enter_part(timeline, AMC_MEASURE_NARROW_PHASE);
    has_contacts = has_contacts && find_contacts(&collision);
    if (has_contacts) update_graph(stepper, &collision);

    amc_timeline_enter_part(timeline, AMC_MEASURE_SOLVE);
    amc_schedule steps = amc_schedule_for(space, stepper->substeps);
    collision.sweeps_again = has_contacts && amc_continuous_is_needed(&collision);
    cpSpaceLock(space);
    if (!has_contacts || collision.out_of_memory ||
        !amc_soft_solver_run(&scratch->soft, &collision, &steps, &stepper->last_solve)) {
        cpSpaceUnlock(space, cpFalse);
        finish_without_memory(stepper, has_contacts, previous_dt);
        return;
    }

    amc_timeline_enter_part(timeline, AMC_MEASURE_CONTINUOUS);
    bool has_pairs = amc_continuous_run(&collision);

    amc_timeline_enter_part(timeline, AMC_MEASURE_INTEGRATE);
    amc_bodies_move(stepper, &steps);

    amc_timeline_enter_part(timeline, AMC_MEASURE_NARROW_PHASE);
    amc_collision_report_overlaps(&collision);
    amc_timeline_enter_part(timeline, AMC_MEASURE_SOLVE);
    amc_call_post_solve(space, scratch->soft.joints.has_post_solve, scratch->soft.has_post_solve);
    amc_timeline_enter_part(timeline, AMC_MEASURE_STEP);
    if (collision.out_of_memory) amc_warn_of_fallback(stepper);
    if (!has_pairs) amc_hand_back(stepper);
    cpSpaceUnlock(space, cpTrue);
}
