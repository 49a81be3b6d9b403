/* Checking each change to a body, and sending it to the physics thread as a command. */
#include "cache/body_cache.h"
#include "cache/query_forest.h"
#include "frame/body.h"
#include "frame/joint.h"
#include "frame/physics.h"
#include "handoff/commands.h"

#include <amc/internal/error.h>

static bool queue(const char *function, amc_app *app, amc_body_change change) {
    amc_body_change *command =
        amc_command_push(function, app, amc_apply_body_change, sizeof change);
    if (command) *command = change;
    return command != NULL;
}

/* A public function whose access has been allowed ends with this. */
static bool send(const char *function, amc_body_change change) {
    return queue(function, amc_current_app(), change);
}

bool amc_body_teleport(const char *function, amc_app *app, amc_node *node, const amc_vec2 *position,
                       const double *angle) {
    amc_shared_body *shared = node->tick_object;
    amc_body_cache *cache = amc_body_cache_of(app);
    amc_cached_body *cached = amc_cached_body_of(cache, shared);
    if (position) {
        if (!queue(function, app, (amc_body_change){shared, AMC_SET_POSITION, .vector = *position}))
            return false;
        cached->motion.pose.position = cached->previous.position = cached->oldest.position =
            *position;
        cached->drawn->position = *position;
        shared->moved_by = amc_app_open_commit(app);
    }
    if (angle) {
        if (!queue(function, app, (amc_body_change){shared, AMC_SET_ANGLE, .number = *angle}))
            return false;
        cached->motion.pose.angle = cached->previous.angle = cached->oldest.angle = *angle;
        cached->drawn->angle = *angle;
        shared->turned_by = amc_app_open_commit(app);
    }
    cached->teleport_pending = true;
    amc_query_forests_update(cache, cached);
    return true;
}

static amc_shared_body *get_movable(const char *function, amc_body body) {
    amc_shared_body *shared = amc_body_get(function, body, AMC_COMMAND);
    if (!shared || shared->type != AMC_BODY_STATIC) return shared;
    amc_log_refusal(function, "the body is static; make it kinematic to move it");
    return NULL;
}

static amc_shared_body *get_of_type(const char *function, amc_body body, amc_body_type type) {
    amc_shared_body *shared = amc_body_get(function, body, AMC_COMMAND);
    if (!shared || shared->type == type) return shared;
    amc_log_refusal(function, "the body must be %s",
                    type == AMC_BODY_DYNAMIC ? "dynamic" : "kinematic");
    return NULL;
}

bool amc_body_set_velocity(amc_body body, amc_vec2 velocity) {
    amc_shared_body *shared = get_movable(__func__, body);
    return shared && amc_check_vector(__func__, "velocity", velocity, AMC_MAX_SPEED) &&
           send(__func__, (amc_body_change){shared, AMC_SET_VELOCITY, .vector = velocity});
}

static bool set_speed(const char *function, const char *field, amc_body body,
                      amc_body_operation operation, double speed) {
    amc_shared_body *shared = get_movable(function, body);
    return shared && amc_check_magnitude(function, field, speed, AMC_MAX_SPEED) &&
           send(function, (amc_body_change){shared, operation, .number = speed});
}

bool amc_body_set_velocity_x(amc_body body, double velocity) {
    return set_speed(__func__, "velocity", body, AMC_SET_VELOCITY_X, velocity);
}

bool amc_body_set_velocity_y(amc_body body, double velocity) {
    return set_speed(__func__, "velocity", body, AMC_SET_VELOCITY_Y, velocity);
}

bool amc_body_set_angular_velocity(amc_body body, double angular_velocity) {
    return set_speed(__func__, "angular_velocity", body, AMC_SET_SPIN, angular_velocity);
}

static bool check_impulse(const char *function, const amc_shared_body *shared, amc_vec2 impulse) {
    return amc_check_vector(function, "impulse", impulse, shared->mass.mass * AMC_MAX_SPEED);
}

bool amc_body_apply_impulse(amc_body body, amc_vec2 impulse) {
    amc_shared_body *shared = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return shared && check_impulse(__func__, shared, impulse) &&
           send(__func__, (amc_body_change){shared, AMC_APPLY_IMPULSE, .vector = impulse});
}

bool amc_body_apply_impulse_at(amc_body body, amc_vec2 impulse, amc_vec2 point) {
    amc_shared_body *shared = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return shared && check_impulse(__func__, shared, impulse) &&
           amc_check_vector(__func__, "point", point, AMC_MAX_COORDINATE) &&
           send(__func__,
                (amc_body_change){shared, AMC_APPLY_IMPULSE_AT, .vector = impulse, .point = point});
}

bool amc_body_set_force(amc_body body, amc_vec2 force) {
    amc_shared_body *shared = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return shared && amc_check_vector(__func__, "force", force, AMC_MAX_FORCE) &&
           send(__func__, (amc_body_change){shared, AMC_SET_FORCE, .vector = force});
}

bool amc_body_set_torque(amc_body body, double torque) {
    amc_shared_body *shared = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return shared && amc_check_magnitude(__func__, "torque", torque, AMC_MAX_FORCE) &&
           send(__func__, (amc_body_change){shared, AMC_SET_TORQUE, .number = torque});
}

bool amc_body_move_to(amc_body body, amc_vec2 position, double angle, double seconds) {
    amc_shared_body *shared = get_of_type(__func__, body, AMC_BODY_KINEMATIC);
    return shared && amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(__func__, "angle", angle, AMC_MAX_COORDINATE) &&
           amc_check_range(__func__, "seconds", seconds, 0, 1e9) &&
           send(__func__, (amc_body_change){shared, AMC_MOVE_TO, .vector = position,
                                            .number = angle, .seconds = seconds});
}

bool amc_body_set_type(amc_body body, amc_body_type type) {
    amc_shared_body *shared = amc_body_get(__func__, body, AMC_COMMAND);
    if (!shared || !amc_check_body_type(__func__, type)) return false;
    if (type == shared->type) return true;
    if (!amc_joints_allow_type(__func__, shared, type) ||
        !send(__func__, (amc_body_change){shared, AMC_SET_TYPE, .type = type})) {
        return false;
    }
    shared->type = type;
    return true;
}

bool amc_body_set_filter(amc_body body, amc_filter filter) {
    amc_shared_body *shared = amc_body_get(__func__, body, AMC_COMMAND);
    if (!shared) return false;
    amc_app *app = amc_current_app();
    filter = amc_filter_with_default(filter);
    if (!queue(__func__, app, (amc_body_change){shared, AMC_SET_FILTER, .filter = filter}))
        return false;
    for (uint32_t i = 0; i < shared->collider_count; i++) shared->colliders[i].filter = filter;
    amc_body_cache *cache = amc_body_cache_of(app);
    amc_query_forests_update(cache, amc_cached_body_of(cache, shared));
    return true;
}
