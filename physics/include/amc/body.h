/* Bodies, as the main thread sees them. Lengths are in world units, times in seconds, and angles in
 * radians counter-clockwise.
 *
 * Call these functions from the main thread. A change lands on the tick that takes this frame's
 * commands. On a stale handle, a value out of range or a full command queue, a function logs why,
 * and returns false, zero or a null handle. */
#ifndef AMC_BODY_H
#define AMC_BODY_H

#include <amc/handles.h>
#include <amc/shape.h>

AMC_BEGIN_DECLS

/** No part of a velocity may be set past this, in units or radians a second. A body that the
 *  simulation takes past twice this has diverged, and is stopped with a warning. */
#define AMC_MAX_SPEED 1e6

/** This is a handle to a body, and a zeroed one is null. A body is the PhysicsControl of its
 *  Controlee: in each frame it moves the Controlee to a pose interpolated between two ticks. */
typedef struct amc_body {
    uint64_t id;
} amc_body;

typedef enum amc_body_type {
    /** A dynamic body is moved by gravity, forces, joints and contacts. */
    AMC_BODY_DYNAMIC,
    /** A kinematic body moves only as it is told to. It pushes dynamic bodies, and nothing pushes
     *  it. */
    AMC_BODY_KINEMATIC,
    /** A static body moves only when it is teleported, and costs nothing in a tick. */
    AMC_BODY_STATIC,
    /** A mover is a character: it falls, walks at the velocity that it is given, and stops at what
     *  is solid. It never turns by itself, and joints and contacts take it for kinematic. See
     *  amc/mover.h. */
    AMC_BODY_MOVER
} amc_body_type;

/** This describes how a mover walks. Any field may be left out. */
typedef struct amc_mover_desc {
    /** It stands on slopes up to this many radians, from 0.001 to 1.5, and slides down steeper
     *  ones. The default is 50 degrees. */
    double max_slope;
    /** It walks up and down steps that are at most this high. By default it climbs none. */
    double step_height;
    /** It pushes dynamic bodies with at most this force. The default would speed the mover itself
     *  up by 30 of its own lengths a second, in each second. */
    double push_force;
} amc_mover_desc;

/** This describes a body for amc_body_add or amc_tick_spawn. Everything that it points to is
 *  copied. */
typedef struct amc_body_desc {
    amc_body_type type;
    /** The body's shapes are `shape`, if it is set, and then `shapes`. It may have none. */
    amc_shape shape;
    const amc_shape *shapes;
    size_t shape_count;
    /** A shape that has no material of its own gets this one. */
    amc_material material;
    /** A shape that has no filter of its own gets this one. */
    amc_filter filter;
    /** The mass runs from 1e-6 to 1e12. By default it comes from the solid shapes' areas and
     *  densities, or is 1 if they have no area. */
    double mass;
    /** If this is set, no contact, joint or torque turns the body. */
    bool fixed_rotation;
    /** A bullet is swept along its path, so that it cannot pass through anything between two ticks.
     *  Its segments and chains need a radius. */
    bool bullet;
    /** The body starts with this velocity, in units a second. A static body cannot have one. */
    amc_vec2 velocity;
    /** The body starts turning at this many radians a second. A static body cannot turn. */
    double angular_velocity;
    /** Gravity acts this many times as strongly on the body, within ±1e3. The default is 1. */
    double gravity_scale;
    /** If this is set, the gravity scale starts at zero. */
    bool no_gravity;
    /** The body has this drag on top of the PhysicsManager's, from 0 to 500. */
    double drag;
    /** This is only for a body of type AMC_BODY_MOVER. */
    amc_mover_desc mover;
} amc_body_desc;

/** Gives a Controlee a body, at the Controlee's position and angle. It fails without a
 *  PhysicsManager, and if the Controlee has a body already or has a parent. */
amc_body amc_body_add(amc_controlee owner, const amc_body_desc *desc);

/** Removes a body and its joints. The Controlee stays. */
bool amc_body_remove(amc_body body);

/** Returns a Controlee's body, or a null handle, with no error, if it has none. The body of a
 *  removed Controlee can still be read until that Controlee's cleanup. */
amc_body amc_body_of(amc_controlee controlee);

/** Returns the Controlee that a body belongs to. */
amc_controlee amc_body_owner(amc_body body);

/** Returns false, and logs nothing, if the handle is null or stale, or the body was removed. */
bool amc_body_is_alive(amc_body body);

/** Returns where the body's origin is in the tick that this frame sees. A teleport shows here at
 *  once. For where the body is drawn, ask its Controlee. */
amc_vec2 amc_body_position(amc_body body);

/** Returns the body's angle in the tick that this frame sees. A teleport shows here at once. */
double amc_body_angle(amc_body body);

/** Returns the body's velocity in the tick that this frame sees, in units a second. */
amc_vec2 amc_body_velocity(amc_body body);

/** Returns how fast the body turns in the tick that this frame sees, in radians a second. */
double amc_body_angular_velocity(amc_body body);

/** Returns whether the body sleeps in the tick that this frame sees. */
bool amc_body_is_sleeping(amc_body body);

/** Converts a point of the world to the body's own coordinates, as a joint's anchor needs. It uses
 *  the pose that amc_body_position and amc_body_angle give. */
amc_vec2 amc_body_to_local(amc_body body, amc_vec2 world);

/** Converts a point in the body's own coordinates to the world's, at that same pose. */
amc_vec2 amc_body_to_world(amc_body body, amc_vec2 local);

/** Returns the mass that the body has when it is dynamic, whatever its type is now. */
double amc_body_mass(amc_body body);

/** Returns the type that the body was last given, or AMC_BODY_STATIC for a bad handle. */
amc_body_type amc_body_type_of(amc_body body);

/** Sets the velocity, in units a second, and ends any amc_body_move_to. It fails for a static
 *  body. */
bool amc_body_set_velocity(amc_body body, amc_vec2 velocity);

/** Sets how fast the body turns, in radians a second, and ends any amc_body_move_to. It fails for a
 *  static body or a mover. */
bool amc_body_set_angular_velocity(amc_body body, double angular_velocity);

/** Does as amc_body_set_velocity for x alone, and leaves y as the tick finds it. Setting y again
 *  from amc_body_velocity, which is a tick or two old, would undo what gravity has done since. */
bool amc_body_set_velocity_x(amc_body body, double velocity);

/** Does as amc_body_set_velocity for y alone, and leaves x as the tick finds it. */
bool amc_body_set_velocity_y(amc_body body, double velocity);

/** Pushes a body once, at its centre of mass. An impulse is a mass × units a second. It fails
 *  unless the body is dynamic or a mover. */
bool amc_body_apply_impulse(amc_body body, amc_vec2 impulse);

/** Pushes a body once, at a point of the world, which may also turn it. It fails unless the body is
 *  dynamic. */
bool amc_body_apply_impulse_at(amc_body body, amc_vec2 impulse, amc_vec2 point);

/** Sets a force that acts at the centre of mass on every tick until it is set to zero, so the frame
 *  rate does not matter. A force is a mass × units a second squared. It fails unless the body is
 *  dynamic. */
bool amc_body_set_force(amc_body body, amc_vec2 force);

/** Sets a torque that acts on every tick until it is set to zero. It fails unless the body is
 *  dynamic. */
bool amc_body_set_torque(amc_body body, double torque);

/** Moves a body steadily to a pose, carrying and pushing what it meets, and stops it there. The
 *  move takes at least one tick. It fails unless the body is kinematic. */
bool amc_body_move_to(amc_body body, amc_vec2 position, double angle, double seconds);

/** Changes the body's type. A body stops as it becomes kinematic or static. Becoming static ends
 *  its contacts, and those that still hold begin again. It fails if one of the body's joints would
 *  be left with nothing to move. Only a body that was added as a mover can become one again. */
bool amc_body_set_type(amc_body body, amc_body_type type);

/** Gives all of the body's shapes one filter, including those that had their own. */
bool amc_body_set_filter(amc_body body, amc_filter filter);

/** Sets how strongly gravity acts on a dynamic body or a mover, within ±1e3. Zero is a real value
 *  here. It replaces any velocity function that a hook has given the body. */
bool amc_body_set_gravity_scale(amc_body body, double scale);

/** Sets the drag that a dynamic body or a mover has on top of the PhysicsManager's, from 0 to 500.
 *  It too replaces a velocity function. */
bool amc_body_set_drag(amc_body body, double drag);

/* The three functions below change one shape, whose index counts the descriptor's `shape`, if it
 * was set, and then its `shapes`. The body keeps its motion and its mass, and queries see the
 * change at once. */

/** Switches a shape on or off. While it is off, it touches nothing and no query finds it. */
bool amc_body_set_shape_enabled(amc_body body, size_t index, bool enabled);

/** Gives one shape a filter. */
bool amc_body_set_shape_filter(amc_body body, size_t index, amc_filter filter);

/** Replaces a shape. The new one has the old one's material and filter, unless it gives its own.
 *  Neither may be a chain. */
bool amc_body_set_shape(amc_body body, size_t index, amc_shape shape);

AMC_END_DECLS

#endif
