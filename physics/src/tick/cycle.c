/* The phases of a cycle. Core first runs the frame's commands, and then calls `commands_applied`.
 * Unless the game is paused it runs the `refresh` hooks and calls `step`. It ends with `collect`
 * and amc_publish. */
#include "tick/cycle.h"

#include "handoff/events.h"
#include "stepper/stepper.h"
#include "tick/activity.h"
#include "tick/body_type.h"
#include "tick/bullets.h"
#include "tick/contacts.h"
#include "tick/divergence.h"
#include "tick/drives.h"
#include "tick/grids.h"
#include "tick/movers.h"
#include "tick/physics_world.h"
#include "tick/publish.h"
#include "tick/removal.h"
#include "tick/shape_changes.h"
#include "tick/sim_bodies.h"

/* Finishes the work that the commands left to be done in one pass. */
static void commands_applied(amc_simulation *simulation, amc_tick *tick) {
    (void)tick;
    amc_physics_world *sim = amc_physics_world_behind(simulation);
    amc_remove_queued_constraints(sim);
    amc_make_pending_static(sim);
    amc_remove_pending(sim);
    amc_rebalance_after_adds(sim);
    amc_run_finite_checks(sim);
}

static void step(amc_simulation *simulation, amc_tick *tick) {
    amc_physics_world *sim = amc_physics_world_behind(simulation);
    sim->timestep = amc_tick_timestep(tick);
    amc_run_finite_checks(sim);
    amc_drives_apply(sim);
    if (sim->grids.first) amc_grids_begin_step(sim);
    size_t replaced_shapes = sim->replaced_shapes.count ? amc_remove_replaced_shapes(sim) : 0;
    amc_timeline *timeline = amc_tick_timeline(tick);
    if (sim->movers.first) {
        amc_timeline_enter_part(timeline, AMC_MEASURE_CONTINUOUS);
        amc_movers_begin_step(sim);
    }
    if (!sim->has_substeps) {
        amc_timeline_enter_part(timeline, AMC_MEASURE_CONTINUOUS);
        amc_bullets_sweep(sim);
    }
    if (sim->stepper) {
        amc_stepper_step_timed(sim->stepper, sim->timestep, timeline);
    } else {
        amc_timeline_enter_part(timeline, AMC_MEASURE_STEP);
        cpSpaceStep(sim->space, sim->timestep);
    }
    if (sim->movers.first) amc_movers_end_step(sim);
    amc_contacts_end_step(sim);
    amc_grids_end_step(sim);
    if (replaced_shapes) amc_free_replaced_shapes(sim, replaced_shapes);
}

static void announce_hook_removals(amc_physics_world *sim) {
    for (size_t i = 0; i < sim->active.count; i++) {
        amc_sim_body *sim_body = amc_active_at(sim, i);
        if (!sim_body->removed_by_hook) continue;
        sim_body->remove_pending = sim->any_remove_pending = true;
        amc_controlee_tick_side *owner = amc_owner_tick_side(sim_body->shared);
        if (owner) owner->removed_by_hook = true;
        amc_send_event(sim, amc_deliver_removal, sim_body->shared);
    }
    sim->any_removed_by_hook = false;
}

/* Carries out the removals and spawns that this cycle's hooks asked for. */
static void collect(amc_simulation *simulation, amc_tick *tick) {
    (void)tick;
    amc_physics_world *sim = amc_physics_world_behind(simulation);
    /* A removal runs `separate` hooks, which may remove more. */
    do {
        if (sim->any_removed_by_hook) announce_hook_removals(sim);
        amc_remove_pending(sim);
    } while (sim->any_removed_by_hook);

    for (size_t i = 0; i < sim->spawned.count; i++) amc_sim_body_add(sim, sim->spawned.items[i]);
    sim->spawned.count = 0;
}

static void finish(amc_simulation *simulation, amc_tick *tick) {
    (void)tick;
    amc_remove_all(amc_physics_world_behind(simulation));
}

void amc_install_cycle(amc_simulation *simulation) {
    simulation->commands_applied = commands_applied;
    simulation->step = step;
    simulation->collect = collect;
    simulation->publish = amc_publish;
    simulation->listeners_changed = amc_on_listeners_changed;
    simulation->finish = finish;
}
