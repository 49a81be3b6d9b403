/* This header has the tick side of core, as the physics library sees it. */
#ifndef AMC_INTERNAL_TICK_H
#define AMC_INTERNAL_TICK_H

#include <amc/internal/simulation.h>

AMC_BEGIN_DECLS

/* A Control's tick side is the part of it that runs on the physics thread: its hooks there, and its
 * three blocks. A Manager with a `refresh` has one too. The main thread makes and frees it, and
 * from its `attach` to its `detach` it belongs to the physics thread. Only core writes it. */
typedef struct amc_control_tick_side {
    /* The fields down to `first_contact` are constant. */
    const amc_kind *kind;
    /* Only the main thread may follow this pointer. */
    amc_node *node;
    amc_controlee controlee;
    amc_manager manager;
    /* This is the tick side of its Controlee, or null if it belongs to a Manager. */
    amc_controlee_tick_side *owner;
    size_t input_size, state_size;
    /* This is the serial of the latest contact when it was added. It hears only of later ones. */
    uint64_t first_contact;

    /* The physics thread uses these blocks. */
    void *input, *state, *local;
    /* The first three links are in the tick's lists, and the last is in its owner's `listeners`. */
    amc_link attached, refresher, publisher, listener;

    /* The main thread keeps its own copies of the two blocks that cross. */
    void *main_input, *main_state;
    /* While its input waits to be sent, it is in the world's `changed_inputs` by this link. */
    amc_link changed;
    bool input_changed;
    /* The main thread keeps it in its Controlee node's `listeners` by this link. */
    amc_link main_listener;
} amc_control_tick_side;

/* Returns the tick while the tick side runs on the calling thread, and otherwise null. It is for
 * callbacks from Chipmunk, which carry no pointer of amc's. */
amc_tick *amc_current_tick(void);

/* Returns whether this is the tick of a user's hook that is running, and logs an error if not. */
bool amc_tick_check(const char *function, const amc_tick *tick);

amc_heap *amc_tick_heap(const amc_tick *tick);
amc_simulation *amc_tick_simulation(const amc_tick *tick);

/* Returns what amc_tick_number would, without a check. */
uint64_t amc_tick_in_episode(const amc_tick *tick);

/* Returns the length of a tick in seconds. Unlike amc_tick_dt, it works outside users' hooks. */
double amc_tick_timestep(const amc_tick *tick);

/* Returns the Control whose hook is running, or null between hooks. */
const amc_control_tick_side *amc_tick_running(const amc_tick *tick);

/* Each call of a Control's hook goes between these two. */
void amc_tick_enter_hook(amc_tick *tick, const amc_control_tick_side *control, amc_hook hook);
void amc_tick_leave_hook(amc_tick *tick);

amc_timeline *amc_tick_timeline(const amc_tick *tick);

/* Starts the physics thread's random stream again from the run's seed. */
void amc_tick_restart_random(amc_tick *tick);

/* Queues an event for the main thread, and returns its payload to be filled in. When out of memory
 * it fails the run and returns null. */
void *amc_event_push(amc_tick *tick, amc_queue_call *call, size_t size);

/* Does the same for an event that a user asked for, but logs an error and returns null once this
 * cycle has queued `max_events`. */
void *amc_event_push_capped(const char *function, amc_tick *tick, amc_queue_call *call,
                            size_t size);

AMC_END_DECLS

#endif
