/* Bodies, from a physics-thread hook. Use Chipmunk itself on what these return; docs/physics.md
 * lists the few calls that stay amc's. */
#ifndef AMC_PHYSICS_TICK_H
#define AMC_PHYSICS_TICK_H

#include <amc/body.h>

#include <chipmunk/chipmunk.h>

#if !CP_USE_DOUBLES
#error "amc needs a Chipmunk2D that uses doubles"
#endif

AMC_BEGIN_DECLS

cpSpace *amc_tick_space(const amc_tick *tick);

/** The body of the Control's Controlee. If it has none on this tick, that is an error, and the
 * result is a stand-in outside the space, so that Chipmunk is not given a null. */
cpBody *amc_tick_body(const amc_tick *tick);
bool amc_tick_has_body(const amc_tick *tick);

/** Null, without an error, if that body is not in the space on this tick. */
cpBody *amc_tick_find_body(const amc_tick *tick, amc_body body);

/** Null for a shape that is not amc's, and for a spawned one until main has adopted it. */
amc_controlee amc_tick_shape_owner(const amc_tick *tick, const cpShape *shape);

/** Moves any of amc's bodies without a streak, and wakes what it leaves and meets. Not from
 *  `pre_solve` or `post_solve`. */
bool amc_tick_teleport(amc_tick *tick, cpBody *body, cpVect position, double angle);

typedef struct amc_spawn_desc {
    amc_vec2 position;
    double angle;
    amc_body_desc body;
    /** For the new Controlee, as in its descriptor; `data` is at most AMC_MAX_MESSAGE_SIZE. */
    amc_data data;
    /** Main thread, in the first frame that sees this tick: give it a sprite and Controls here. */
    void (*adopt)(amc_controlee spawned);
} amc_spawn_desc;

/** Adds a body after this tick's step. Main gives it a Controlee in the caller's Manager; if that
 *  has been removed by then, so is the body. */
bool amc_tick_spawn(amc_tick *tick, const amc_spawn_desc *desc);

/** Removes one of amc's bodies after this tick's step; main then removes its Controlee. Until that
 *  lands, its Controls get no `refresh`, and their other hooks get a body that is in no space. */
bool amc_tick_remove(amc_tick *tick, cpBody *body);

static inline cpVect amc_to_cpv(amc_vec2 v) {
    return cpv(v.x, v.y);
}

static inline amc_vec2 amc_from_cpv(cpVect v) {
    return amc_v2(v.x, v.y);
}

AMC_END_DECLS

#endif
