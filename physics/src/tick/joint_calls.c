/* The checked calls on joints, for physics-thread hooks. */
#include "tick/joints.h"
#include "tick/physics_world.h"

#include <amc/internal/error.h>
#include <amc/tick_body.h>

static amc_shared_joint *get(const char *function, const amc_tick *tick, amc_joint joint) {
    if (!amc_tick_check(function, tick)) return NULL;
    amc_shared_joint *shared = amc_find_joint(amc_physics_world_of(tick), joint);
    if (!shared)
        amc_log_refusal(function, joint.id ? "the joint is not in the space" : "the joint is null");
    return shared;
}

bool amc_tick_joint_is_alive(const amc_tick *tick, amc_joint joint) {
    return amc_tick_check(__func__, tick) && amc_find_joint(amc_physics_world_of(tick), joint);
}

static bool apply(const char *function, amc_tick *tick, amc_joint joint, amc_joint_change change) {
    change.shared = get(function, tick, joint);
    if (!change.shared || !amc_joint_change_check(function, &change)) return false;
    amc_apply_joint_change(tick, &change, sizeof change);
    return true;
}

bool amc_tick_joint_set_rate(amc_tick *tick, amc_joint joint, double rate) {
    return apply(__func__, tick, joint, (amc_joint_change){AMC_JOINT_SET_RATE, rate});
}

bool amc_tick_joint_set_target(amc_tick *tick, amc_joint joint, double target) {
    return apply(__func__, tick, joint, (amc_joint_change){AMC_JOINT_SET_TARGET, target});
}

bool amc_tick_joint_set_max_force(amc_tick *tick, amc_joint joint, double max_force) {
    return apply(__func__, tick, joint, (amc_joint_change){AMC_JOINT_SET_MAX_FORCE, max_force});
}

double amc_tick_joint_force(const amc_tick *tick, amc_joint joint) {
    const amc_shared_joint *shared = get(__func__, tick, joint);
    /* fmin also takes the place of a NaN, which a diverging step can leave here. */
    return shared ? fmin(amc_joint_force(shared, amc_tick_timestep(tick)), AMC_MAX_FORCE) : 0;
}
