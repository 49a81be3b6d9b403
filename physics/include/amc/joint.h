/* Chipmunk's ten joints, from the main thread. */
#ifndef AMC_JOINT_H
#define AMC_JOINT_H

#include <amc/body.h>

AMC_BEGIN_DECLS

typedef struct amc_joint {
    uint64_t id;
} amc_joint;

/** Each takes the fields that it names, and refuses the others. Angles are b's less a's. */
typedef enum amc_joint_type {
    /** Holds the anchors together. */
    AMC_JOINT_PIVOT,
    /** Holds the anchors `length` apart. */
    AMC_JOINT_PIN,
    /** Holds the anchors from `min` to `max` apart. */
    AMC_JOINT_SLIDE,
    /** Holds `anchor_b` on the line from `anchor_a` to `groove_end`. */
    AMC_JOINT_GROOVE,
    /** Pulls the anchors to `length` apart, with `stiffness` and `damping`. */
    AMC_JOINT_SPRING,
    /** Turns towards `angle`, with `stiffness` and `damping`. */
    AMC_JOINT_ROTARY_SPRING,
    /** Holds the angle from `min` to `max`. */
    AMC_JOINT_ROTARY_LIMIT,
    /** Turns one way only, in clicks of `ratchet` radians that start from `angle`. */
    AMC_JOINT_RATCHET,
    /** Holds b's angle × `ratio` at a's plus `angle`. */
    AMC_JOINT_GEAR,
    /** Turns b against a at `rate` radians a second, counter-clockwise. */
    AMC_JOINT_MOTOR
} amc_joint_type;

typedef struct amc_joint_desc {
    amc_joint_type type;
    /** Null is the world. One must be dynamic and, for the last five types, free to turn. */
    amc_body a, b;
    /** In each body's own coordinates: see amc_body_to_local. Default: its origin. */
    amc_vec2 anchor_a, anchor_b;
    amc_vec2 groove_end;
    /** Default: as far apart as the anchors start. amc_joint_set_target can make it zero. */
    double length;
    double min, max, angle, stiffness, damping, ratchet, ratio, rate;
    /** The most that it pulls with, and the fastest that it closes a gap. Default: no limit. */
    double max_force, max_speed;
    /** Lets the two bodies collide with each other. The world's bodies always do. */
    bool collide;
    /** Past this force or torque the joint breaks, and is removed. Default: never. */
    double break_force;
    /** Main thread, just before that removal. */
    void (*broken)(amc_joint self, void *user);
    void *user;
} amc_joint_desc;

/** It is removed when either body is. */
amc_joint amc_joint_add(const amc_joint_desc *desc);
bool amc_joint_remove(amc_joint joint);

/** False, without an error, for a null, removed, broken or stale handle. */
bool amc_joint_is_alive(amc_joint joint);

/** Of a motor. */
bool amc_joint_set_rate(amc_joint joint, double rate);

/** The `length` of a pin or spring; the `angle` of a rotary spring, ratchet or gear. */
bool amc_joint_set_target(amc_joint joint, double target);

/** Of a pivot, pin, slide or spring. A pivot to the world with a moving anchor drags a body. */
bool amc_joint_set_anchors(amc_joint joint, amc_vec2 anchor_a, amc_vec2 anchor_b);

/** Here zero is a real value, and INFINITY lifts the limit. */
bool amc_joint_set_max_force(amc_joint joint, double max_force);

AMC_END_DECLS

#endif
