/* Movers: bodies of type AMC_BODY_MOVER, for characters. docs/movers.md is their guide.
 *
 * A mover is steered by setting its velocity, on either thread. That velocity is its own: the
 * motion of the ground that it rides is added to it. Up is against gravity. Where the
 * PhysicsManager has none, as in a view from above, everything is a wall. */
#ifndef AMC_MOVER_H
#define AMC_MOVER_H

#include <amc/body.h>

AMC_BEGIN_DECLS

/** This is a solid shape that a mover touches. It is all zero if there is none. */
typedef struct amc_mover_contact {
    /** The shape is this one of this body's, which may since have been removed. The handles
     *  are null for a spawned body that has no Controlee yet. */
    amc_body body;
    amc_controlee controlee;
    size_t shape;
    /** This unit vector points out of the shape. */
    amc_vec2 normal;
} amc_mover_contact;

/** This says what a mover's last move found. It is all zero before the first. */
typedef struct amc_mover_state {
    /** Ground is what it can stand on, a ceiling is the same upside down, and the rest is wall. */
    bool on_ground, on_wall, on_ceiling;
    /** It is inside something solid and has no way out, as between a lift and a ceiling. */
    bool crushed;
    amc_mover_contact ground, wall, ceiling;
    /** The ground carries it along at this velocity, in units a second. */
    amc_vec2 ground_velocity;
} amc_mover_state;

/** Returns a mover's state in the tick that this frame sees. Call it from the main thread. It fails
 *  unless the body is a mover. */
amc_mover_state amc_body_mover(amc_body body);

/** Lets a mover fall through the one-way shapes that it stands on, and does nothing on other
 *  ground. Call it from the main thread. It fails unless the body is a mover. */
bool amc_body_drop_through(amc_body body);

/** These do the same in a physics-thread hook. A mover moves after each tick's `refresh` hooks. */
amc_mover_state amc_tick_mover(const amc_tick *tick, amc_body body);
bool amc_tick_drop_through(amc_tick *tick, amc_body body);

AMC_END_DECLS

#endif
