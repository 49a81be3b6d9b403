/* Checked calls on bodies and joints, for physics-thread hooks. They take the handles that the main
 * thread has, act at once, and never abort.
 *
 * Unless its comment says otherwise, each does what its namesake in amc/body.h or amc/joint.h does,
 * within the same limits. Outside the hook that was given the tick, or for an object that is not in
 * the space on this tick, a function logs why and returns false or zero. */
#ifndef AMC_TICK_BODY_H
#define AMC_TICK_BODY_H

#include <amc/joint.h>

AMC_BEGIN_DECLS

/** Returns the body of the running Control's Controlee. It fails if there is none. */
amc_body amc_tick_own_body(const amc_tick *tick);

/** Returns whether a body is in the space on this tick, and logs nothing if it is not. */
bool amc_tick_body_is_alive(const amc_tick *tick, amc_body body);

amc_vec2 amc_tick_position(const amc_tick *tick, amc_body body);
double amc_tick_angle(const amc_tick *tick, amc_body body);
amc_vec2 amc_tick_velocity(const amc_tick *tick, amc_body body);
double amc_tick_angular_velocity(const amc_tick *tick, amc_body body);
double amc_tick_mass(const amc_tick *tick, amc_body body);

bool amc_tick_set_velocity(amc_tick *tick, amc_body body, amc_vec2 velocity);
bool amc_tick_set_angular_velocity(amc_tick *tick, amc_body body, double angular_velocity);
bool amc_tick_apply_impulse(amc_tick *tick, amc_body body, amc_vec2 impulse);
bool amc_tick_apply_impulse_at(amc_tick *tick, amc_body body, amc_vec2 impulse, amc_vec2 point);
bool amc_tick_set_gravity_scale(amc_tick *tick, amc_body body, double scale);
bool amc_tick_set_drag(amc_tick *tick, amc_body body, double drag);

/** Adds a force at the centre of mass of a dynamic body, for one step. */
bool amc_tick_apply_force(amc_tick *tick, amc_body body, amc_vec2 force);

/** Adds a torque to a dynamic body, for one step. */
bool amc_tick_apply_torque(amc_tick *tick, amc_body body, double torque);

/** These three fail in `pre_solve` and `post_solve`. The main thread's queries see the change with
 *  this tick. */
bool amc_tick_set_shape_enabled(amc_tick *tick, amc_body body, size_t index, bool enabled);
bool amc_tick_set_shape_filter(amc_tick *tick, amc_body body, size_t index, amc_filter filter);
bool amc_tick_set_shape(amc_tick *tick, amc_body body, size_t index, amc_shape shape);

/** Returns whether a joint is in the space on this tick, and logs nothing if it is not. */
bool amc_tick_joint_is_alive(const amc_tick *tick, amc_joint joint);

bool amc_tick_joint_set_rate(amc_tick *tick, amc_joint joint, double rate);
bool amc_tick_joint_set_target(amc_tick *tick, amc_joint joint, double target);
bool amc_tick_joint_set_max_force(amc_tick *tick, amc_joint joint, double max_force);

/** Returns the size of the force with which a joint pulled in the last step, or of the torque for
 *  the types that act on the angle. This is what `break_force` is compared with. */
double amc_tick_joint_force(const amc_tick *tick, amc_joint joint);

AMC_END_DECLS

#endif
