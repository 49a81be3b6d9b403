/* Chipmunk's objects, as a hook on the physics thread sees them, and adding and removing bodies
 * there. amc/tick_body.h has checked calls that need no Chipmunk. Each function takes the `tick`
 * that the hook was given. Outside that hook it logs an error, and returns null or false.
 *
 * Call Chipmunk itself on what these return. docs/physics.md lists the few Chipmunk calls that a
 * hook must leave to amc. */
#ifndef AMC_PHYSICS_TICK_H
#define AMC_PHYSICS_TICK_H

#include <amc/body.h>

#include <chipmunk/chipmunk.h>

#if !CP_USE_DOUBLES
#error "amc needs a Chipmunk2D that uses doubles"
#endif

AMC_BEGIN_DECLS

/** Returns the space. A reset replaces it, so do not keep the pointer from tick to tick. */
cpSpace *amc_tick_space(const amc_tick *tick);

/** Returns the body of the running Control's Controlee. If there is none on this tick, it logs an
 *  error and returns a placeholder that is in no space, so that Chipmunk is not given a null. */
cpBody *amc_tick_body(const amc_tick *tick);

/** Returns whether the running Control's Controlee has a body on this tick. */
bool amc_tick_has_body(const amc_tick *tick);

/** Returns the Chipmunk body of a handle. It returns null, and logs nothing, if that body is not in
 *  the space on this tick. */
cpBody *amc_tick_find_body(const amc_tick *tick, amc_body body);

/** Returns the Controlee that a shape belongs to. The handle is null for a shape that is not amc's,
 *  and for one of a spawned body that the main thread has not yet given a Controlee. */
amc_controlee amc_tick_shape_owner(const amc_tick *tick, const cpShape *shape);

/** Moves any of amc's bodies to a position and an angle in radians, and wakes what it leaves and
 *  what it meets. The move is drawn as a jump. It fails while the space is locked, which it is in
 *  `pre_solve`, in `post_solve` and in a query's callback. */
bool amc_tick_teleport(amc_tick *tick, cpBody *body, cpVect position, double angle);

/** This describes a body for amc_tick_spawn. */
typedef struct amc_spawn_desc {
    /** The body's origin starts at this point of the world. */
    amc_vec2 position;
    /** The body starts at this angle, in radians. */
    double angle;
    amc_body_desc body;
    /** The new Controlee gets this as its descriptor's `data`. Its size is at most
     *  AMC_MAX_MESSAGE_SIZE. */
    amc_data data;
    /** The main thread calls this, if it is set, in the first frame that sees this tick. Give the
     *  new Controlee its sprite and its Controls here. */
    void (*adopt)(amc_controlee spawned);
} amc_spawn_desc;

/** Adds a body after this tick's step. The main thread then gives it a Controlee in the caller's
 *  Manager, or removes it if that Manager has gone. It fails for a bad descriptor, and once this
 *  tick has sent `max_events` events. */
bool amc_tick_spawn(amc_tick *tick, const amc_spawn_desc *desc);

/** Removes one of amc's bodies after this tick's step, and the main thread then removes its
 *  Controlee. In between, that Controlee's Controls get no `refresh`, and their other hooks get a
 *  body that is in no space. It fails for a body that is not amc's, or that has left the space. */
bool amc_tick_remove(amc_tick *tick, cpBody *body);

/** Converts one of amc's vectors to Chipmunk's type, on any thread. */
static inline cpVect amc_to_cpv(amc_vec2 v) {
    return cpv(v.x, v.y);
}

/** Converts one of Chipmunk's vectors to amc's type, on any thread. */
static inline amc_vec2 amc_from_cpv(cpVect v) {
    return amc_v2(v.x, v.y);
}

AMC_END_DECLS

#endif
