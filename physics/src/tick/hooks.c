/* The functions of <amc/physics_tick.h>, which users' physics-thread hooks call. */
#include "handoff/events.h"
#include "stepper/chipmunk/body_motion.h"
#include "stepper/chipmunk/waking.h"
#include "tick/activity.h"
#include "tick/divergence.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"
#include "tick/wake_and_teleport.h"

#include <amc/internal/bytes.h>
#include <amc/internal/error.h>
#include <amc/mailbox.h>

cpSpace *amc_tick_space(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? amc_physics_world_of(tick)->space : NULL;
}

/* Returns the cpBody for a hook, which may then do anything to it. One that has left the space is
 * returned as it is. */
static cpBody *expose_to_hook(amc_physics_world *sim, const amc_shared_body *shared) {
    amc_sim_body *sim_body = amc_sim_body_of(sim, shared->cp);
    if (!sim_body) return shared->cp;
    sim_body->exposed = true;
    amc_check_finite_now_and_later(sim, sim_body);
    amc_prepare_to_wake(shared->cp);
    return shared->cp;
}

bool amc_tick_has_body(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) && amc_own_body(tick);
}

cpBody *amc_tick_body(const amc_tick *tick) {
    if (!amc_tick_check(__func__, tick)) return NULL;
    amc_physics_world *sim = amc_physics_world_of(tick);
    const amc_shared_body *shared = amc_require_own_body(__func__, tick);
    if (shared) return expose_to_hook(sim, shared);
    amc_cp_body_stop_at(sim->placeholder_body, (amc_pose){0});
    return sim->placeholder_body;
}

cpBody *amc_tick_find_body(const amc_tick *tick, amc_body body) {
    if (!amc_tick_check(__func__, tick)) return NULL;
    amc_physics_world *sim = amc_physics_world_of(tick);
    const amc_shared_body *shared = amc_find_body(sim, body);
    return shared ? expose_to_hook(sim, shared) : NULL;
}

amc_controlee amc_tick_shape_owner(const amc_tick *tick, const cpShape *shape) {
    amc_shared_body *shared;
    if (amc_tick_check(__func__, tick) && shape &&
        amc_collider_of(amc_physics_world_of(tick), shape, &shared))
        return (amc_controlee){shared->tick_node ? shared->tick_node->owner->id : 0};
    return (amc_controlee){0};
}

static bool check_pose(const char *function, amc_pose pose) {
    return amc_check_vector(function, "position", pose.position, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(function, "angle", pose.angle, AMC_MAX_COORDINATE);
}

static amc_sim_body *get_sim_body(const char *function, amc_physics_world *sim,
                                  const cpBody *body) {
    if (!amc_check_given(function, "body", body)) return NULL;
    amc_sim_body *sim_body = amc_activate_body(sim, body);
    if (!sim_body) amc_log_refusal(function, "the body is not amc's, or has left the space");
    return sim_body;
}

bool amc_tick_teleport(amc_tick *tick, cpBody *body, cpVect position, double angle) {
    amc_pose pose = {amc_from_cpv(position), angle};
    if (!amc_tick_check(__func__, tick)) return false;
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_sim_body *sim_body = get_sim_body(__func__, sim, body);
    if (!sim_body || !check_pose(__func__, pose)) return false;
    if (!amc_check_can_rearrange(__func__, sim, body)) return false;
    amc_check_finite(sim, body);
    amc_teleport(sim, sim_body, &pose.position, &pose.angle);
    return true;
}

bool amc_tick_remove(amc_tick *tick, cpBody *body) {
    if (!amc_tick_check(__func__, tick)) return false;
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_sim_body *sim_body = get_sim_body(__func__, sim, body);
    if (sim_body) sim_body->removed_by_hook = sim->any_removed_by_hook = true;
    return sim_body != NULL;
}

bool amc_tick_spawn(amc_tick *tick, const amc_spawn_desc *desc) {
    if (!amc_tick_check(__func__, tick) || !amc_check_given(__func__, "desc", desc)) return false;
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_pose pose = {desc->position, desc->angle};
    if (!check_pose(__func__, pose) ||
        !amc_check_size(__func__, "data.size", desc->data.size, AMC_MAX_MESSAGE_SIZE)) {
        return false;
    }
    if (!amc_array_reserve(sim->heap, &sim->spawned, sim->spawned.count + 1))
        return amc_out_of_memory(__func__);
    amc_shared_body *shared =
        amc_shared_body_new(__func__, sim->heap, &desc->body, pose, sim->has_substeps);
    if (!shared) return false;
    amc_spawn_event *event =
        amc_event_push_capped(__func__, tick, amc_deliver_spawn, sizeof *event + desc->data.size);
    if (!event) {
        amc_shared_body_free(shared);
        return false;
    }

    *event = (amc_spawn_event){.shared = shared,
                               .motion = {pose, desc->body.velocity, desc->body.angular_velocity},
                               .manager = amc_tick_running(tick)->manager,
                               .resets = sim->resets,
                               .adopt = desc->adopt,
                               .data = desc->data};
    amc_copy_bytes(event->bytes, desc->data.bytes, desc->data.size);
    if (desc->data.size) event->data.bytes = event->bytes;
    sim->spawned.items[sim->spawned.count++] = shared;
    return true;
}
