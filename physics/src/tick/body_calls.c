/* The checked calls on bodies and their shapes, for physics-thread hooks. */
#include "body/shared_mover.h"
#include "grid/grid.h"
#include "tick/body_changes.h"
#include "tick/divergence.h"
#include "tick/physics_world.h"
#include "tick/shape_changes.h"
#include "tick/sim_bodies.h"

#include <amc/internal/error.h>
#include <amc/tick_body.h>

/* Returns the body of a handle, with finite numbers, or logs why it cannot and returns null. */
static amc_shared_body *get(const char *function, const amc_tick *tick, amc_body body) {
    if (!amc_tick_check(function, tick)) return NULL;
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_shared_body *shared = amc_find_body(sim, body);
    if (shared)
        amc_check_finite(sim, shared->cp);
    else
        amc_log_refusal(function, body.id ? "the body is not in the space" : "the body is null");
    return shared;
}

amc_body amc_tick_own_body(const amc_tick *tick) {
    const amc_shared_body *shared =
        amc_tick_check(__func__, tick) ? amc_require_own_body(__func__, tick) : NULL;
    return (amc_body){shared ? shared->tick_node->id : 0};
}

bool amc_tick_body_is_alive(const amc_tick *tick, amc_body body) {
    return amc_tick_check(__func__, tick) && amc_find_body(amc_physics_world_of(tick), body);
}

static amc_motion motion_of(const char *function, const amc_tick *tick, amc_body body) {
    const amc_shared_body *shared = get(function, tick, body);
    amc_motion motion;
    return shared && amc_read_motion(shared, &motion) ? motion : (amc_motion){0};
}

amc_vec2 amc_tick_position(const amc_tick *tick, amc_body body) {
    return motion_of(__func__, tick, body).pose.position;
}

double amc_tick_angle(const amc_tick *tick, amc_body body) {
    return motion_of(__func__, tick, body).pose.angle;
}

amc_vec2 amc_tick_velocity(const amc_tick *tick, amc_body body) {
    return motion_of(__func__, tick, body).velocity;
}

double amc_tick_angular_velocity(const amc_tick *tick, amc_body body) {
    return motion_of(__func__, tick, body).spin;
}

double amc_tick_mass(const amc_tick *tick, amc_body body) {
    const amc_shared_body *shared = get(__func__, tick, body);
    return shared ? shared->mass.mass : 0;
}

amc_mover_state amc_tick_mover(const amc_tick *tick, amc_body body) {
    const amc_shared_body *shared = get(__func__, tick, body);
    return shared && amc_check_is_mover(__func__, amc_type_now(amc_physics_world_of(tick), shared))
               ? shared->mover->last.state
               : (amc_mover_state){0};
}

uint32_t amc_tick_grid_cell(const amc_tick *tick, amc_body grid, amc_cell cell) {
    const amc_shared_body *shared = get(__func__, tick, grid);
    return shared && amc_check_is_grid(__func__, shared)
               ? amc_grid_view_get(&shared->grid->tick, cell)
               : 0;
}

static bool apply(const char *function, amc_tick *tick, amc_body body, amc_body_change change) {
    change.shared = get(function, tick, body);
    if (!change.shared) return false;
    amc_physics_world *sim = amc_physics_world_of(tick);
    if (!amc_body_change_check(function, &change, amc_type_now(sim, change.shared))) return false;
    amc_change_body(sim, &change);
    return true;
}

bool amc_tick_set_velocity(amc_tick *tick, amc_body body, amc_vec2 velocity) {
    return apply(__func__, tick, body, (amc_body_change){AMC_SET_VELOCITY, .vector = velocity});
}

bool amc_tick_set_angular_velocity(amc_tick *tick, amc_body body, double angular_velocity) {
    return apply(__func__, tick, body, (amc_body_change){AMC_SET_SPIN, .number = angular_velocity});
}

bool amc_tick_apply_impulse(amc_tick *tick, amc_body body, amc_vec2 impulse) {
    return apply(__func__, tick, body, (amc_body_change){AMC_APPLY_IMPULSE, .vector = impulse});
}

bool amc_tick_apply_impulse_at(amc_tick *tick, amc_body body, amc_vec2 impulse, amc_vec2 point) {
    return apply(__func__, tick, body,
                 (amc_body_change){AMC_APPLY_IMPULSE_AT, .vector = impulse, .point = point});
}

bool amc_tick_apply_force(amc_tick *tick, amc_body body, amc_vec2 force) {
    return apply(__func__, tick, body, (amc_body_change){AMC_APPLY_FORCE, .vector = force});
}

bool amc_tick_apply_torque(amc_tick *tick, amc_body body, double torque) {
    return apply(__func__, tick, body, (amc_body_change){AMC_APPLY_TORQUE, .number = torque});
}

bool amc_tick_set_gravity_scale(amc_tick *tick, amc_body body, double scale) {
    return apply(__func__, tick, body, (amc_body_change){AMC_SET_GRAVITY_SCALE, .number = scale});
}

bool amc_tick_set_drag(amc_tick *tick, amc_body body, double drag) {
    return apply(__func__, tick, body, (amc_body_change){AMC_SET_DRAG, .number = drag});
}

bool amc_tick_drop_through(amc_tick *tick, amc_body body) {
    return apply(__func__, tick, body, (amc_body_change){AMC_DROP_THROUGH});
}

bool amc_tick_set_shape_enabled(amc_tick *tick, amc_body body, size_t index, bool enabled) {
    amc_shared_body *shared = get(__func__, tick, body);
    amc_shape_change change;
    return shared && amc_shape_change_enable(__func__, shared, index, enabled, &change) &&
           amc_change_shapes_for_hook(__func__, amc_physics_world_of(tick), &change);
}

bool amc_tick_set_shape_filter(amc_tick *tick, amc_body body, size_t index, amc_filter filter) {
    amc_shared_body *shared = get(__func__, tick, body);
    amc_shape_change change;
    return shared && amc_shape_change_refilter(__func__, shared, index, filter, &change) &&
           amc_change_shapes_for_hook(__func__, amc_physics_world_of(tick), &change);
}

bool amc_tick_set_shape(amc_tick *tick, amc_body body, size_t index, amc_shape shape) {
    amc_shared_body *shared = get(__func__, tick, body);
    amc_shape_change change;
    return shared && amc_shape_change_replace(__func__, shared, index, &shape, &change) &&
           amc_change_shapes_for_hook(__func__, amc_physics_world_of(tick), &change);
}
