/* Stopping bodies that have *diverged*: their numbers have left amc's limits, or are not finite.
 * Such a body is put back at rest where it last was, so that the rest of the simulation can go on.
 *
 * Every cycle ends with a check of the active bodies, and Chipmunk's method moves them by the
 * velocities that a step starts with. So a diverged velocity is caught before it is integrated into
 * a position. Sub-steps move a body at once, but never so far that its position is not finite. */
#include "tick/divergence.h"

#include "handoff/events.h"
#include "stepper/chipmunk/body_motion.h"
#include "tick/activity.h"
#include "tick/physics_world.h"

#include <amc/internal/assertion.h>

void amc_stop_diverged(amc_physics_world *sim, amc_sim_body *sim_body, amc_published_body *entry) {
    AMC_ASSERT(sim_body->active);
    if (cpSpaceIsLocked(sim->space)) {
        /* Inside a step its pose is still finite, and cannot be put back until later. */
        amc_cp_body_stop(sim_body->cp);
    } else {
        amc_cp_body_stop_at(sim_body->cp, sim_body->motion.pose);
        amc_shared_body_set_position(sim_body->shared, amc_to_cpv(sim_body->motion.pose.position));
        cpSpaceReindexShapesForBody(sim->space, sim_body->cp);
    }
    amc_cp_body_read(sim_body->cp, &entry->motion, &entry->sleeping);
    if (!sim_body->diverged) amc_send_event(sim, amc_deliver_divergence, sim_body->shared);
    sim_body->diverged = sim->any_diverged = true;
}

static bool is_within_limits(const cpBody *body) {
    amc_published_body entry;
    return amc_cp_body_read(body, &entry.motion, &entry.sleeping);
}

static void check(amc_physics_world *sim, amc_sim_body *sim_body) {
    if (!is_within_limits(sim_body->cp)) amc_stop_diverged(sim, sim_body, &(amc_published_body){0});
}

void amc_check_finite(amc_physics_world *sim, const cpBody *body) {
    amc_sim_body *sim_body = amc_activate_body(sim, body);
    if (sim_body) check(sim, sim_body);
}

void amc_check_finite_now_and_later(amc_physics_world *sim, amc_sim_body *sim_body) {
    amc_request_finite_check(sim, sim_body);
    check(sim, sim_body);
}

void amc_request_finite_check(amc_physics_world *sim, amc_sim_body *sim_body) {
    amc_activate(sim, sim_body);
    sim_body->needs_finite_check = sim->any_needs_finite_check = true;
}

void amc_run_finite_checks(amc_physics_world *sim) {
    if (!sim->any_needs_finite_check) return;
    for (size_t i = 0; i < sim->active.count; i++) {
        amc_sim_body *sim_body = amc_active_at(sim, i);
        if (sim_body->needs_finite_check) check(sim, sim_body);
        sim_body->needs_finite_check = false;
    }
    sim->any_needs_finite_check = false;
}

static void stop_if_non_finite(cpBody *body, void *unused) {
    (void)unused;
    if (!is_within_limits(body)) amc_cp_body_stop(body);
}

/* An infinite impulse times a zero inverse mass spoils the velocity even of a static body. */
void amc_stop_spread_of_divergence(amc_physics_world *sim) {
    cpBody *world = cpSpaceGetStaticBody(sim->space);
    if (!is_within_limits(world)) amc_cp_body_stop_at(world, (amc_pose){0});
    if (sim->any_diverged) cpSpaceEachBody(sim->space, stop_if_non_finite, NULL);
    sim->any_diverged = false;
}
