/* Checking changes to a body, and sending them to the physics thread. */
#include "physics.h"

static bool send(const char *function, amc_body_change change) {
    amc_body_change *command =
        amc_command_push(function, amc_current_app(), amc_apply_body_change, sizeof change);
    if (command) *command = change;
    return command != NULL;
}

bool amc_body_teleport(const char *function, amc_app *app, amc_node *node, const amc_vec2 *position,
                       const double *angle) {
    amc_body_record *record = node->tick_object;
    amc_mirror *mirror = amc_mirror_of(app);
    amc_view *view = amc_view_of(mirror, record);
    if (position) {
        if (!send(function, (amc_body_change){record, AMC_SET_POSITION, .vector = *position}))
            return false;
        view->motion.pose.position = view->previous.position = view->oldest.position = *position;
        view->drawn->position = *position;
        record->moved_by = amc_app_open_commit(app);
    }
    if (angle) {
        if (!send(function, (amc_body_change){record, AMC_SET_ANGLE, .number = *angle}))
            return false;
        view->motion.pose.angle = view->previous.angle = view->oldest.angle = *angle;
        view->drawn->angle = *angle;
        record->turned_by = amc_app_open_commit(app);
    }
    view->awaited = true;
    amc_indexes_note(mirror, view);
    return true;
}

static amc_body_record *get_movable(const char *function, amc_body body) {
    amc_body_record *record = amc_body_get(function, body, AMC_COMMAND);
    if (!record || record->type != AMC_BODY_STATIC) return record;
    amc_log_refusal(function, "the body is static; make it kinematic to move it");
    return NULL;
}

static amc_body_record *get_of_type(const char *function, amc_body body, amc_body_type type) {
    amc_body_record *record = amc_body_get(function, body, AMC_COMMAND);
    if (!record || record->type == type) return record;
    amc_log_refusal(function, "the body must be %s",
                    type == AMC_BODY_DYNAMIC ? "dynamic" : "kinematic");
    return NULL;
}

bool amc_body_set_velocity(amc_body body, amc_vec2 velocity) {
    amc_body_record *record = get_movable(__func__, body);
    return record && amc_check_vector(__func__, "velocity", velocity, AMC_MAX_SPEED) &&
           send(__func__, (amc_body_change){record, AMC_SET_VELOCITY, .vector = velocity});
}

static bool set_speed(const char *function, const char *field, amc_body body, amc_body_verb verb,
                      double speed) {
    amc_body_record *record = get_movable(function, body);
    return record && amc_check_magnitude(function, field, speed, AMC_MAX_SPEED) &&
           send(function, (amc_body_change){record, verb, .number = speed});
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

static bool check_impulse(const char *function, const amc_body_record *record, amc_vec2 impulse) {
    return amc_check_vector(function, "impulse", impulse, record->mass.mass * AMC_MAX_SPEED);
}

bool amc_body_apply_impulse(amc_body body, amc_vec2 impulse) {
    amc_body_record *record = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return record && check_impulse(__func__, record, impulse) &&
           send(__func__, (amc_body_change){record, AMC_PUSH, .vector = impulse});
}

bool amc_body_apply_impulse_at(amc_body body, amc_vec2 impulse, amc_vec2 point) {
    amc_body_record *record = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return record && check_impulse(__func__, record, impulse) &&
           amc_check_vector(__func__, "point", point, AMC_MAX_COORDINATE) &&
           send(__func__,
                (amc_body_change){record, AMC_PUSH_AT, .vector = impulse, .point = point});
}

bool amc_body_set_force(amc_body body, amc_vec2 force) {
    amc_body_record *record = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return record && amc_check_vector(__func__, "force", force, AMC_MAX_FORCE) &&
           send(__func__, (amc_body_change){record, AMC_SET_FORCE, .vector = force});
}

bool amc_body_set_torque(amc_body body, double torque) {
    amc_body_record *record = get_of_type(__func__, body, AMC_BODY_DYNAMIC);
    return record && amc_check_magnitude(__func__, "torque", torque, AMC_MAX_FORCE) &&
           send(__func__, (amc_body_change){record, AMC_SET_TORQUE, .number = torque});
}

bool amc_body_move_to(amc_body body, amc_vec2 position, double angle, double seconds) {
    amc_body_record *record = get_of_type(__func__, body, AMC_BODY_KINEMATIC);
    return record && amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(__func__, "angle", angle, AMC_MAX_COORDINATE) &&
           amc_check_range(__func__, "seconds", seconds, 0, 1e9) &&
           send(__func__, (amc_body_change){record, AMC_MOVE_TO, .vector = position,
                                            .number = angle, .seconds = seconds});
}

bool amc_body_set_type(amc_body body, amc_body_type type) {
    amc_body_record *record = amc_body_get(__func__, body, AMC_COMMAND);
    if (!record || !amc_check_body_type(__func__, type)) return false;
    if (type == record->type) return true;
    if (!amc_joints_allow_type(__func__, record, type) ||
        !send(__func__, (amc_body_change){record, AMC_SET_TYPE, .type = type})) {
        return false;
    }
    record->type = type;
    return true;
}

bool amc_body_set_filter(amc_body body, amc_filter filter) {
    amc_body_record *record = amc_body_get(__func__, body, AMC_COMMAND);
    filter = amc_filter_with_default(filter);
    if (!record || !send(__func__, (amc_body_change){record, AMC_SET_FILTER, .filter = filter}))
        return false;
    for (uint32_t i = 0; i < record->piece_count; i++) record->pieces[i].filter = filter;
    amc_mirror *mirror = amc_mirror_of(amc_current_app());
    amc_indexes_note(mirror, amc_view_of(mirror, record));
    return true;
}
