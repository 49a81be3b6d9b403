#include "body/joint_change.h"

#include <amc/internal/error.h>

/* An anchor further than this many times a body's own size leaves Chipmunk a singular matrix. */
static const double LONGEST_LEVER = 1e6;

bool amc_check_anchor(const char *function, const char *field, const amc_joint_end *end,
                      amc_vec2 anchor) {
    if (end->body) {
        const amc_mass *mass = &end->body->mass;
        double limit = fmin(AMC_MAX_COORDINATE, LONGEST_LEVER * sqrt(mass->moment / mass->mass));
        if (amc_vec2_length(amc_vec2_sub(anchor, mass->center)) > limit) {
            return amc_refuse(function, "%s is (%g, %g); it must be within %g of its body", field,
                              anchor.x, anchor.y, limit);
        }
    }
    return amc_check_vector(function, field, anchor, AMC_MAX_COORDINATE);
}

bool amc_check_anchors(const char *function, const amc_shared_joint *joint,
                       const amc_vec2 anchors[2]) {
    return amc_check_anchor(function, "anchor_a", &joint->ends[0], anchors[0]) &&
           amc_check_anchor(function, "anchor_b", &joint->ends[1], anchors[1]);
}

/* `types` is the set of types that have the `property`. */
static bool check_has(const char *function, amc_joint_type type, unsigned types,
                      const char *property) {
    return types >> type & 1 || amc_refuse(function, "this type of joint has no %s", property);
}

bool amc_joint_change_check(const char *function, const amc_joint_change *change) {
    amc_joint_type type = change->shared->desc.type;
    switch (change->operation) {
    case AMC_JOINT_SET_RATE:
        return check_has(function, type, AMC_JOINTS_OF(MOTOR), "rate") &&
               amc_check_magnitude(function, "rate", change->number, AMC_MAX_SPEED);
    case AMC_JOINT_SET_TARGET:
        return check_has(function, type, AMC_JOINTS_WITH_LENGTH | AMC_JOINTS_WITH_ANGLE,
                         "target") &&
               amc_check_range(function, "target", change->number,
                               amc_joint_is_angular(type) ? -AMC_MAX_COORDINATE : 0,
                               AMC_MAX_COORDINATE);
    case AMC_JOINT_SET_ANCHORS:
        return check_has(function, type, AMC_JOINTS_WITH_FREE_ANCHORS, "anchors to move") &&
               amc_check_anchors(function, change->shared, change->anchors);
    case AMC_JOINT_SET_MAX_FORCE:
        return amc_check_range(function, "max_force", change->number, 0, HUGE_VAL);
    case AMC_JOINT_ADD:
        /* An add is checked by its descriptor. */
        break;
    }
    return true;
}
