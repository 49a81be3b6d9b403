/* Controls: the behaviours of a Controlee, each with a side on either thread. */
#ifndef AMC_CONTROL_H
#define AMC_CONTROL_H

#include <amc/geometry.h>
#include <amc/handles.h>

AMC_BEGIN_DECLS

struct cpArbiter;

/** Two shapes began or ceased to touch. An end repeats the shapes of its begin. */
typedef struct amc_contact {
    /** Can be read, but may have been removed. Null if the other shape is not amc's. */
    amc_controlee other;
    /** Indexes into the shapes that each body was given. */
    size_t shape, other_shape;
    /** Whether either shape is a sensor. */
    bool sensor;
    /** In the world; the normal points from this body to the other. Zero in an end. */
    amc_vec2 point, normal;
    /** What the first step of the contact took, in mass × units/s. Zero for sensors and ends. */
    double impulse;
    uint64_t tick;
} amc_contact;

typedef struct amc_control_desc {
    /** Names this kind of Control, for amc_control_find and for profiles. Copied. */
    const char *name;
    amc_data data;

    /* Main thread. */

    /** Inside amc_control_add. */
    void (*initialize)(amc_control self);
    void (*update)(amc_control self, double dt);
    /** Every picture, while its Controlee is visible. */
    void (*draw)(amc_control self);
    /** Exactly once, and after `detach`. */
    void (*cleanup)(amc_control self);
    /** From amc_tick_send. `bytes` lasts for the call. */
    void (*message)(amc_control self, const void *bytes, size_t size);
    /** For the Controlee's body. Each begin gets its end, for as long as this Control lives. */
    void (*contact_begin)(amc_control self, const amc_contact *contact);
    void (*contact_end)(amc_control self, const amc_contact *contact);

    /* Physics thread. These, the contact hooks and the blocks need the PhysicsManager. */

    /** On the tick that takes the add, and on the one that takes the removal. */
    void (*attach)(amc_tick *tick);
    void (*detach)(amc_tick *tick);
    /** Once a tick before the step, in the order added. */
    void (*refresh)(amc_tick *tick);
    /** From amc_control_send, before that tick's refresh. `bytes` lasts for the call. */
    void (*receive)(amc_tick *tick, const void *bytes, size_t size);
    /** Inside the step, where Chipmunk allows no adding or removing. The arbiter has this body's
     *  shape first. False from `pre_solve` rejects the contact for this step. */
    bool (*pre_solve)(amc_tick *tick, struct cpArbiter *arbiter);
    void (*post_solve)(amc_tick *tick, struct cpArbiter *arbiter);
    /** When the shapes part, whether the contact was rejected or not. */
    void (*separate)(amc_tick *tick, struct cpArbiter *arbiter);

    /* Blocks: sizes and first values. They are copied, never borrowed. */

    /** Written by main, read by ticks. */
    amc_data input;
    /** Written by ticks, read by main. */
    amc_data state;
    /** The physics side's own, at a stable address. */
    amc_data local;
} amc_control_desc;

amc_control amc_control_add(amc_controlee owner, const amc_control_desc *desc);

/** Updates and events end at once. Cleanup comes at the end of the frame or, if the Control has a
 *  physics side, in the first frame that sees it detached. */
bool amc_control_remove(amc_control control);

/** The Controlee's first live Control of that name; or null, without an error. "machine" finds a
 *  state machine, unless a Control of your own has that name. Bodies, joints and sprites are not
 *  found, since they have handles of their own. */
amc_control amc_control_find(amc_controlee owner, const char *name);

/** False, without an error, for a null, removed or stale handle. */
bool amc_control_is_alive(amc_control control);

amc_controlee amc_control_owner(amc_control control);
void *amc_control_data(amc_control control);

/** Copies a new value for the `input` block, whose size it must have. The frame's last one goes
 * with its commands. */
bool amc_control_set_input(amc_control control, const void *value, size_t size);

/** The `state` block, as of the tick that this frame sees. */
const void *amc_control_state(amc_control control);

/** Copies a message for its `receive` hook: exactly once, in order with every other command. Fails
 *  past AMC_MAX_MESSAGE_SIZE or when the command queue is full. */
bool amc_control_send(amc_control control, const void *bytes, size_t size);

AMC_END_DECLS

#endif
