/* Controls: the behaviours of a Controlee. A Control can have hooks on both threads, and amc copies
 * what must cross between them.
 *
 * Call these functions from the main thread. amc/tick.h has those for the physics-thread hooks. */
#ifndef AMC_CONTROL_H
#define AMC_CONTROL_H

#include <amc/geometry.h>
#include <amc/handles.h>

AMC_BEGIN_DECLS

struct cpArbiter;

/** This reports that two shapes began or ceased to touch. An end names the same shapes as its
 *  begin. */
typedef struct amc_contact {
    /** The other shape belongs to this Controlee, which can be read but may have been removed. The
     *  handle is null if that shape is not amc's. */
    amc_controlee other;
    /** These are indexes into the shapes that this body and the other one were given. */
    size_t shape, other_shape;
    /** This is set if either shape is a sensor. */
    bool sensor;
    /** The shapes met at this point in the world, and the normal points from this body to the
     *  other. Both are zero in an end. */
    amc_vec2 point, normal;
    /** The first step of the contact applied this impulse, in mass × units a second. It is zero for
     *  a sensor and in an end. */
    double impulse;
    /** The contact began or ended in the tick of this number. */
    uint64_t tick;
} amc_contact;

/** This describes a Control for amc_control_add. Any field may be left out. */
typedef struct amc_control_desc {
    /** amc_control_find and the profiler know this kind of Control by this name. It is copied, and
     *  has at most 255 bytes. */
    const char *name;
    /** amc_control_data returns this data, or amc's copy of it. It belongs to the main thread. */
    amc_data data;

    /* The following hooks run on the main thread. */

    /** This runs inside amc_control_add. */
    void (*initialize)(amc_control self);
    /** This runs in every frame that updates its Controlee's Manager. `dt` is in seconds. */
    void (*update)(amc_control self, double dt);
    /** This runs for every picture in which its Controlee is visible. */
    void (*draw)(amc_control self);
    /** This runs exactly once, after the Control has been removed and `detach` has run. */
    void (*cleanup)(amc_control self);
    /** This receives each message from amc_tick_send. `bytes` lasts for the call. */
    void (*message)(amc_control self, const void *bytes, size_t size);
    /** This runs when a shape of the Controlee's body begins to touch another. */
    void (*contact_begin)(amc_control self, const amc_contact *contact);
    /** This runs when two shapes that touched have parted. Each begin gets its end, for as long as
     *  this Control lives. */
    void (*contact_end)(amc_control self, const amc_contact *contact);

    /* The following hooks run on the physics thread. They need the PhysicsManager, as do the
     * contact hooks above and the blocks below. */

    /** This runs on the tick that takes the Control's addition. */
    void (*attach)(amc_tick *tick);
    /** This runs on the tick that takes the Control's removal. */
    void (*detach)(amc_tick *tick);
    /** This runs once in each tick, before the step. Controls are refreshed in the order added. */
    void (*refresh)(amc_tick *tick);
    /** This receives each message from amc_control_send, before that tick's `refresh`. `bytes`
     *  lasts for the call. */
    void (*receive)(amc_tick *tick, const void *bytes, size_t size);
    /** This runs inside the step for each contact of the Controlee's body, before it is solved.
     *  Returning false rejects the contact for this step. The arbiter has this body's shape first,
     *  and Chipmunk allows nothing to be added or removed here. */
    bool (*pre_solve)(amc_tick *tick, struct cpArbiter *arbiter);
    /** This runs after a contact has been solved, under the same rules as `pre_solve`. */
    void (*post_solve)(amc_tick *tick, struct cpArbiter *arbiter);
    /** This runs when two shapes part, whether or not their contact was rejected, under the same
     *  rules as `pre_solve`. */
    void (*separate)(amc_tick *tick, struct cpArbiter *arbiter);

    /* The following fields give the size and first value of each block. A block is always copied,
     * and never borrowed. */

    /** The main thread writes this block and ticks read it. It has at most AMC_MAX_MESSAGE_SIZE
     *  bytes. */
    amc_data input;
    /** Ticks write this block and the main thread reads it. */
    amc_data state;
    /** This block is the physics thread's own, and stays at one address. */
    amc_data local;
} amc_control_desc;

/** Adds a Control to a Controlee, and runs its `initialize`. `desc` must not be null. */
amc_control amc_control_add(amc_controlee owner, const amc_control_desc *desc);

/** Removes a Control. Its updates and events end at once. Its cleanup comes at the end of the frame
 *  or, if it has a physics side, in the first frame that sees it detached. */
bool amc_control_remove(amc_control control);

/** Returns the Controlee's first live Control of that name. If there is none it returns the null
 *  handle, and logs no error. "machine" finds a state machine, unless a Control of your own has
 *  that name. Bodies, joints and sprites are not found, since they have handles of their own. */
amc_control amc_control_find(amc_controlee owner, const char *name);

/** Returns whether the Control is live. A null, removed or stale handle logs no error. */
bool amc_control_is_alive(amc_control control);

/** Returns the Controlee that the Control belongs to. */
amc_controlee amc_control_owner(amc_control control);

/** Returns the data that the Control's descriptor gave it. */
void *amc_control_data(amc_control control);

/** Copies a new value into the Control's `input` block. The last value of a frame reaches the
 *  physics thread with that frame's commands. Fails unless `size` is the size of the block. */
bool amc_control_set_input(amc_control control, const void *value, size_t size);

/** Returns the Control's `state` block, as of the tick that this frame sees. Fails if it has no
 *  such block. */
const void *amc_control_state(amc_control control);

/** Copies a message for the Control's `receive` hook, which gets it exactly once and in order with
 *  every other command. Fails if it has no such hook, past AMC_MAX_MESSAGE_SIZE bytes, or when the
 *  command queue is full. */
bool amc_control_send(amc_control control, const void *bytes, size_t size);

AMC_END_DECLS

#endif
