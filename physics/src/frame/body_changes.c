/* Checking each change to a body, and sending it to the physics thread as a command. */
#include "body/shared_mover.h"
#include "cache/body_cache.h"
#include "cache/query_forest.h"
#include "frame/body.h"
#include "frame/joint.h"
#include "frame/physics.h"
#include "handoff/commands.h"

static bool queue(const char *function, amc_app *app, amc_body_change change) {
    amc_body_change *command =
        amc_command_push(function, app, amc_apply_body_change, sizeof change);
    if (command) *command = change;
    return command != NULL;
}

/* This is the whole of most public functions. */
static bool send(const char *function, amc_body body, amc_body_change change) {
    change.shared = amc_body_get(function, body, AMC_COMMAND);
    return change.shared && amc_body_change_check(function, &change, change.shared->type) &&
           queue(function, amc_current_app(), change);
}

bool amc_body_teleport(const char *function, amc_app *app, amc_node *node, const amc_vec2 *position,
                       const double *angle) {
    amc_shared_body *shared = node->tick_object;
    amc_body_cache *cache = amc_body_cache_of(app);
    amc_cached_body *cached = amc_cached_body_of(cache, shared);
    if (position) {
        if (!queue(function, app,
                   (amc_body_change){AMC_SET_POSITION, .shared = shared, .vector = *position}))
            return false;
        cached->motion.pose.position = cached->previous.position = cached->oldest.position =
            *position;
        cached->drawn->position = *position;
        shared->moved_by = amc_app_open_commit(app);
    }
    if (angle) {
        if (!queue(function, app,
                   (amc_body_change){AMC_SET_ANGLE, .shared = shared, .number = *angle}))
            return false;
        cached->motion.pose.angle = cached->previous.angle = cached->oldest.angle = *angle;
        cached->drawn->angle = *angle;
        shared->turned_by = amc_app_open_commit(app);
    }
    cached->teleport_pending = true;
    amc_query_forests_update(cache, cached);
    return true;
}

bool amc_body_set_velocity(amc_body body, amc_vec2 velocity) {
    return send(__func__, body, (amc_body_change){AMC_SET_VELOCITY, .vector = velocity});
}

bool amc_body_set_velocity_x(amc_body body, double velocity) {
    return send(__func__, body, (amc_body_change){AMC_SET_VELOCITY_X, .number = velocity});
}

bool amc_body_set_velocity_y(amc_body body, double velocity) {
    return send(__func__, body, (amc_body_change){AMC_SET_VELOCITY_Y, .number = velocity});
}

bool amc_body_set_angular_velocity(amc_body body, double angular_velocity) {
    return send(__func__, body, (amc_body_change){AMC_SET_SPIN, .number = angular_velocity});
}

bool amc_body_apply_impulse(amc_body body, amc_vec2 impulse) {
    return send(__func__, body, (amc_body_change){AMC_APPLY_IMPULSE, .vector = impulse});
}

bool amc_body_apply_impulse_at(amc_body body, amc_vec2 impulse, amc_vec2 point) {
    return send(__func__, body,
                (amc_body_change){AMC_APPLY_IMPULSE_AT, .vector = impulse, .point = point});
}

bool amc_body_set_force(amc_body body, amc_vec2 force) {
    return send(__func__, body, (amc_body_change){AMC_SET_FORCE, .vector = force});
}

bool amc_body_set_torque(amc_body body, double torque) {
    return send(__func__, body, (amc_body_change){AMC_SET_TORQUE, .number = torque});
}

bool amc_body_move_to(amc_body body, amc_vec2 position, double angle, double seconds) {
    return send(
        __func__, body,
        (amc_body_change){AMC_MOVE_TO, .vector = position, .number = angle, .seconds = seconds});
}

bool amc_body_set_gravity_scale(amc_body body, double scale) {
    return send(__func__, body, (amc_body_change){AMC_SET_GRAVITY_SCALE, .number = scale});
}

bool amc_body_set_drag(amc_body body, double drag) {
    return send(__func__, body, (amc_body_change){AMC_SET_DRAG, .number = drag});
}

bool amc_body_drop_through(amc_body body) {
    return send(__func__, body, (amc_body_change){AMC_DROP_THROUGH});
}

amc_mover_state amc_body_mover(amc_body body) {
    const amc_shared_body *shared = amc_body_get(__func__, body, AMC_READ);
    return shared && amc_check_is_mover(__func__, shared->type) ? shared->mover->seen
                                                                : (amc_mover_state){0};
}

bool amc_body_set_type(amc_body body, amc_body_type type) {
    amc_shared_body *shared = amc_body_get(__func__, body, AMC_COMMAND);
    amc_body_change change = {AMC_SET_TYPE, type, shared};
    if (!shared || !amc_body_change_check(__func__, &change, shared->type)) return false;
    if (type == shared->type) return true;
    if (!amc_joints_allow_type(__func__, shared, type) ||
        !queue(__func__, amc_current_app(), change))
        return false;
    shared->type = type;
    return true;
}
