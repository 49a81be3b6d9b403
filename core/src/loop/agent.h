/* An agent is the physics side of a Control or Manager: its hooks there, and its three blocks.
 * Main makes it and frees it; from `attach` to `detach` it is the physics thread's. */
#ifndef AMC_LOOP_AGENT_H
#define AMC_LOOP_AGENT_H

#include "loop/ticker.h"

typedef struct amc_agent {
    /* Constant. */
    const amc_kind *kind;
    /* Only the main thread may follow this one. */
    amc_node *node;
    amc_controlee controlee;
    amc_manager manager;
    /* Null for a Manager's. */
    amc_presence *presence;
    size_t input_size, state_size;
    /* `contacts_begun` when it was added: it gets the ends of later contacts only. */
    uint64_t first_contact;

    /* The physics thread's. */
    void *input, *state, *local;
    amc_link attached, refresher, publisher, listener;

    /* The main thread's copies. */
    void *main_input, *main_state;
    amc_link changed;
    bool input_changed;
    /* The main thread keeps it in its Controlee's `listeners` by this link. */
    amc_link main_listener;
} amc_agent;

bool amc_agent_is_needed(const amc_control_desc *desc);

/* Main thread. Makes a node's agent from the blocks of `desc` and queues its attach. */
bool amc_agent_create(const char *function, amc_app *app, amc_node *node, const amc_kind *kind,
                      const amc_control_desc *desc);

/* Main thread, at the removal. */
void amc_agent_drop_input(amc_app *app, amc_agent *agent);

/* Main thread, at the commit. False when out of memory. */
bool amc_agents_send_inputs(amc_app *app);

/* Physics thread. */
void amc_agent_detach(amc_tick *tick, void *physics_side);
void amc_agents_refresh(amc_tick *tick);
void amc_agents_detach_all(amc_tick *tick);
void amc_agents_write_states(amc_tick *tick, amc_snapshot *snapshot);

/* Main thread, while it holds the snapshot. */
void amc_agents_read_states(const amc_snapshot *snapshot);

#endif
