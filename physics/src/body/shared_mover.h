/* A *shared mover* is what a body that was added as a mover has beyond other bodies. It lies in the
 * block of its shared body. */
#ifndef AMC_BODY_SHARED_MOVER_H
#define AMC_BODY_SHARED_MOVER_H

#include "body/shared_body.h"

#include <amc/mover.h>

/* This is what one move leaves for the next. */
typedef struct amc_mover_memory {
    amc_mover_state state;
    /* The velocity is the mover's own, without the ground's or `momentum`. */
    amc_vec2 position, velocity;
    /* In the air it keeps this sideways velocity, of the ground that it left. */
    amc_vec2 momentum;
    /* It stands on this point of the world, and this collider of its ground's body. */
    amc_vec2 foothold;
    uint32_t ground_collider;
} amc_mover_memory;

/* A mover pushes at most so many bodies at once. */
enum { AMC_MOST_PUSHED = 4 };

/* These are the bodies that a mover pushes in one tick, by their cpBodies' user data. Each has the
 * force that has built up against whatever holds it back. */
typedef struct amc_pushes {
    cpDataPointer bodies[AMC_MOST_PUSHED];
    double efforts[AMC_MOST_PUSHED];
    size_t count;
} amc_pushes;

typedef struct amc_shared_mover {
    /* These two are constant. */
    amc_shared_body *body;
    amc_mover_desc desc;

    /* This is the main thread's copy of the state. */
    amc_mover_state seen;

    /* The rest belongs to the physics thread. While its type is AMC_BODY_MOVER, it is in the
     * physics world's `movers` by this link. */
    amc_link link;
    bool is_listed;
    /* It has been asked to drop through the ground in its next move. */
    bool will_drop;
    amc_mover_memory last;
    amc_pushes pushes;

    /* The following fields are of the tick under way. This is the result of its move so far. */
    amc_mover_memory next;
    /* The body of its last ground was here before the step. */
    amc_basis ground_start;
    /* The step sees it have this velocity. */
    amc_vec2 step_velocity;
    /* It has been moved by hand since its last move, and so stands on nothing. */
    bool was_placed;
    /* It drops in this move. A contact hook that asks during the step is asking for the next. */
    bool drops;
    /* It has made its move, and it has been sent to the end of the list to wait for its carrier. */
    bool has_moved, has_waited;
    /* Its move came near a dynamic body, and is to be made again after the step. */
    bool met_dynamic;
} amc_shared_mover;

/* Returns whether a body's type is AMC_BODY_MOVER, as the physics thread has it. */
static inline bool amc_is_mover(const amc_shared_body *shared) {
    return shared->mover && shared->mover->is_listed;
}

#endif
