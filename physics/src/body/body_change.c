#include "body/body_change.h"

#include <amc/internal/error.h>

static bool check_movable(const char *function, amc_body_type type) {
    return type != AMC_BODY_STATIC ||
           amc_refuse(function, "the body is static; make it kinematic to move it");
}

static bool check_dynamic(const char *function, amc_body_type type) {
    return type == AMC_BODY_DYNAMIC || amc_refuse(function, "the body must be dynamic");
}

bool amc_check_is_mover(const char *function, amc_body_type type) {
    return type == AMC_BODY_MOVER || amc_refuse(function, "the body must be a mover");
}

static bool check_spin(const char *function, amc_body_type type, double spin) {
    if (type == AMC_BODY_MOVER) return amc_refuse(function, "a mover cannot spin; set its angle");
    return check_movable(function, type) &&
           amc_check_magnitude(function, "angular_velocity", spin, AMC_MAX_SPEED);
}

static bool check_impulse(const char *function, const amc_body_change *change) {
    return amc_check_vector(function, "impulse", change->vector,
                            change->shared->mass.mass * AMC_MAX_SPEED) &&
           amc_check_vector(function, "point", change->point, AMC_MAX_COORDINATE);
}

static bool check_move(const char *function, const amc_body_change *change, amc_body_type type) {
    return (type == AMC_BODY_KINEMATIC || amc_refuse(function, "the body must be kinematic")) &&
           amc_check_vector(function, "position", change->vector, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(function, "angle", change->number, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "seconds", change->seconds, 0, 1e9);
}

static bool check_new_type(const char *function, const amc_body_change *change) {
    return amc_check_body_type(function, change->type) &&
           amc_check_is_no_grid(function, change->shared) &&
           (change->type != AMC_BODY_MOVER || change->shared->mover ||
            amc_refuse(function, "only a body that was added as a mover can become one"));
}

bool amc_body_change_check(const char *function, const amc_body_change *change,
                           amc_body_type type) {
    switch (change->operation) {
    case AMC_SET_VELOCITY:
        return check_movable(function, type) &&
               amc_check_vector(function, "velocity", change->vector, AMC_MAX_SPEED);
    case AMC_SET_VELOCITY_X:
    case AMC_SET_VELOCITY_Y:
        return check_movable(function, type) &&
               amc_check_magnitude(function, "velocity", change->number, AMC_MAX_SPEED);
    case AMC_SET_SPIN:
        return check_spin(function, type, change->number);
    case AMC_APPLY_IMPULSE:
        return (type == AMC_BODY_MOVER || check_dynamic(function, type)) &&
               check_impulse(function, change);
    case AMC_APPLY_IMPULSE_AT:
        return check_dynamic(function, type) && check_impulse(function, change);
    case AMC_SET_FORCE:
    case AMC_APPLY_FORCE:
        return check_dynamic(function, type) &&
               amc_check_vector(function, "force", change->vector, AMC_MAX_FORCE);
    case AMC_SET_TORQUE:
    case AMC_APPLY_TORQUE:
        return check_dynamic(function, type) &&
               amc_check_magnitude(function, "torque", change->number, AMC_MAX_FORCE);
    case AMC_MOVE_TO:
        return check_move(function, change, type);
    case AMC_SET_TYPE:
        return check_new_type(function, change);
    case AMC_SET_GRAVITY_SCALE:
        return amc_check_gravity_scale(function, "scale", change->number);
    case AMC_SET_DRAG:
        return amc_check_drag(function, change->number);
    case AMC_DROP_THROUGH:
        return amc_check_is_mover(function, type);
    case AMC_SET_POSITION:
    case AMC_SET_ANGLE:
        /* Core has checked a teleport already. */
        break;
    }
    return true;
}
