/* Bodies, from the main thread. A change lands on the tick that takes this frame's commands, and
 * fails on a stale handle, a value out of range, or a full command queue. */
#ifndef AMC_BODY_H
#define AMC_BODY_H

#include <amc/handles.h>
#include <amc/shape.h>

AMC_BEGIN_DECLS

/** In units or radians a second. A body that the simulation takes past it has diverged. */
#define AMC_MAX_SPEED 1e6

/** The PhysicsControl: it keeps its Controlee at the body's interpolated pose. */
typedef struct amc_body {
    uint64_t id;
} amc_body;

typedef enum amc_body_type {
    AMC_BODY_DYNAMIC,
    /** Moves as it is told, and nothing pushes it. */
    AMC_BODY_KINEMATIC,
    AMC_BODY_STATIC
} amc_body_type;

typedef struct amc_body_desc {
    amc_body_type type;
    /** The body's shapes are `shape`, if it is set, and then `shapes`. It may have none. */
    amc_shape shape;
    const amc_shape *shapes;
    size_t shape_count;
    /** For the shapes that do not give their own. */
    amc_material material;
    amc_filter filter;
    /** From 1e-6 to 1e12. Default: from the shapes' areas and densities, or 1 if they have none. */
    double mass;
    bool fixed_rotation;
    /** Swept along its path, so that it cannot pass through anything between two ticks. */
    bool bullet;
    amc_vec2 velocity;
    double angular_velocity;
} amc_body_desc;

/** At the Controlee's pose. A Controlee has at most one body, and then no parent. */
amc_body amc_body_add(amc_controlee owner, const amc_body_desc *desc);

/** Takes its joints along, and leaves the Controlee. */
bool amc_body_remove(amc_body body);

/** Null, without an error, if it has none. A removed Controlee's can be read until cleanup. */
amc_body amc_body_of(amc_controlee controlee);
amc_controlee amc_body_owner(amc_body body);

/** False, without an error, for a null, removed or stale handle. */
bool amc_body_is_alive(amc_body body);

/** As simulated in the tick that this frame sees; the Controlee has the drawn pose. A teleport
 *  shows at once. */
amc_vec2 amc_body_position(amc_body body);
double amc_body_angle(amc_body body);
amc_vec2 amc_body_velocity(amc_body body);
double amc_body_angular_velocity(amc_body body);
bool amc_body_is_sleeping(amc_body body);

/** Between the world's coordinates and its own, at that pose: as for a joint's anchors. */
amc_vec2 amc_body_to_local(amc_body body, amc_vec2 world);
amc_vec2 amc_body_to_world(amc_body body, amc_vec2 local);

/** What it weighs when it is dynamic. */
double amc_body_mass(amc_body body);
amc_body_type amc_body_type_of(amc_body body);

/** Not for static bodies. */
bool amc_body_set_velocity(amc_body body, amc_vec2 velocity);
bool amc_body_set_angular_velocity(amc_body body, double angular_velocity);

/** These leave the other axis as the tick finds it. Setting it again from amc_body_velocity, which
 * is a tick or two old, would undo what gravity has done since. */
bool amc_body_set_velocity_x(amc_body body, double velocity);
bool amc_body_set_velocity_y(amc_body body, double velocity);

/** Pushes a dynamic body once (mass × units/s): at its centre of mass, or at a point of the world.
 */
bool amc_body_apply_impulse(amc_body body, amc_vec2 impulse);
bool amc_body_apply_impulse_at(amc_body body, amc_vec2 impulse, amc_vec2 point);

/** Pushes a dynamic body on every tick until it is set to zero, so the frame rate does not matter.
 */
bool amc_body_set_force(amc_body body, amc_vec2 force);
bool amc_body_set_torque(amc_body body, double torque);

/** Glides a kinematic body to a pose, carrying and pushing what it meets, and stops it there. It
 *  takes at least one tick. */
bool amc_body_move_to(amc_body body, amc_vec2 position, double angle, double seconds);

/** A body stops as it becomes kinematic or static. Becoming static ends its contacts, and those
 * that still hold begin again. Fails if one of its joints would be left with nothing to move. */
bool amc_body_set_type(amc_body body, amc_body_type type);

/** For all of its shapes. */
bool amc_body_set_filter(amc_body body, amc_filter filter);

AMC_END_DECLS

#endif
