/* Joints, which tie two bodies together, or one body to the world. There are ten types, one for
 * each of Chipmunk's constraints.
 *
 * Call these functions from the main thread. A change lands on the tick that takes this frame's
 * commands. On a stale handle, a value out of range or a full command queue, a function logs why,
 * and returns false or a null handle. */
#ifndef AMC_JOINT_H
#define AMC_JOINT_H

#include <amc/body.h>

AMC_BEGIN_DECLS

/** This is a handle to a joint. A zeroed one is null. */
typedef struct amc_joint {
    uint64_t id;
} amc_joint;

/** Each type reads the fields of amc_joint_desc that its comment names, and setting a field of
 *  another type is an error. "The angle" is always b's angle less a's. */
typedef enum amc_joint_type {
    /** A pivot holds `anchor_a` and `anchor_b` together. */
    AMC_JOINT_PIVOT,
    /** A pin holds the two anchors `length` apart, like a rod. */
    AMC_JOINT_PIN,
    /** A slide holds the two anchors from `min` to `max` apart, like a rope. */
    AMC_JOINT_SLIDE,
    /** A groove holds `anchor_b` on the segment from `anchor_a` to `groove_end`. */
    AMC_JOINT_GROOVE,
    /** A spring pulls the two anchors towards `length` apart, with `stiffness` and `damping`. */
    AMC_JOINT_SPRING,
    /** A rotary spring turns the angle towards `angle`, with `stiffness` and `damping`. */
    AMC_JOINT_ROTARY_SPRING,
    /** A rotary limit holds the angle between `min` and `max`. */
    AMC_JOINT_ROTARY_LIMIT,
    /** A ratchet lets the angle change one way only, in clicks of `ratchet` that start from
     *  `angle`. */
    AMC_JOINT_RATCHET,
    /** A gear holds b's angle × `ratio` at a's angle plus `angle`. */
    AMC_JOINT_GEAR,
    /** A motor changes the angle at `rate` radians a second, so a positive rate turns b
     *  counter-clockwise. */
    AMC_JOINT_MOTOR
} amc_joint_type;

/** This describes a joint for amc_joint_add. Lengths are in world units, and angles in radians. */
typedef struct amc_joint_desc {
    amc_joint_type type;
    /** The joint ties these two bodies, and a null handle stands for the world. At least one must
     *  be dynamic. For the five types that act on the angle, that one must not have
     *  `fixed_rotation`. */
    amc_body a, b;
    /** Each anchor is a point in its body's own coordinates, which amc_body_to_local gives. The
     *  default is the body's origin. */
    amc_vec2 anchor_a, anchor_b;
    /** A groove ends at this point, in a's own coordinates. */
    amc_vec2 groove_end;
    /** A pin or a spring has this length. The default is the distance between the anchors when the
     *  joint is made; for a length of zero, call amc_joint_set_target. */
    double length;
    /** amc_joint_type says which type reads each of these, and what it means there. */
    double min, max, angle, stiffness, damping, ratchet, ratio, rate;
    /** The joint pulls with at most `max_force`, which is a torque for the types that act on the
     *  angle. It closes a gap no faster than `max_speed`, in units or radians a second. By default
     *  neither has a limit. */
    double max_force, max_speed;
    /** If this is set, the two bodies still collide with each other. A joint to the world never
     *  stops a collision. */
    bool collide;
    /** Past this force or torque the joint breaks, and is removed. By default it never breaks. */
    double break_force;
    /** The main thread calls this, if it is set, just before it removes the broken joint. */
    void (*broken)(amc_joint self, void *user);
    /** `broken` is given this pointer. */
    void *user;
} amc_joint_desc;

/** Adds a joint, which lasts until it breaks, or until it or either of its bodies is removed. */
amc_joint amc_joint_add(const amc_joint_desc *desc);

/** Removes a joint, without calling `broken`. */
bool amc_joint_remove(amc_joint joint);

/** Returns false, and logs nothing, if the handle is null or stale, or the joint was removed or
 *  broke. */
bool amc_joint_is_alive(amc_joint joint);

/** Sets how fast a motor joint turns, in radians a second. It fails for any other type. */
bool amc_joint_set_rate(amc_joint joint, double rate);

/** Sets the `length` of a pin or a spring, or the `angle` of a rotary spring, a ratchet or a gear.
 *  It fails for any other type. */
bool amc_joint_set_target(amc_joint joint, double target);

/** Moves the anchors of a pivot, a pin, a slide or a spring, and fails for any other type. To drag
 *  a body, tie it to the world with a pivot and move the world's anchor. */
bool amc_joint_set_anchors(amc_joint joint, amc_vec2 anchor_a, amc_vec2 anchor_b);

/** Sets the greatest force or torque that a joint of any type pulls with. Unlike in the descriptor,
 *  zero means no force at all, and INFINITY lifts the limit. */
bool amc_joint_set_max_force(amc_joint joint, double max_force);

AMC_END_DECLS

#endif
