/* Only the main side knows the bindings. It works out each action from the sources, and each commit
 * tells the ticks what is left of the frame's presses, and where the action now stands. So the two
 * sides cannot disagree, whenever a binding changes.
 *
 * Releases are never sent. Each side owes itself one for each press that it has shown, and pays it
 * once the action is up, whether a key, a pause, a menu or a new binding is the reason. */
#ifndef AMC_INPUT_ACTIONS_H
#define AMC_INPUT_ACTIONS_H

#include "input/sources.h"

#include <amc/action.h>
#include <amc/internal/table.h>

/* This is an action as one side sees it. */
typedef struct amc_action_state {
    bool held;
    double value;
    int presses, releases;
    bool owes_release;
} amc_action_state;

/* This is what a commit tells the ticks of an action. */
typedef struct amc_action_change {
    bool held;
    double value;
    int presses;
} amc_action_change;

/* An action lasts as long as its Application. */
typedef struct amc_action {
    /* This is constant, so both threads read it. */
    const char *name;

    /* These belong to the main thread. */
    amc_action_desc binding;
    amc_action_state in_frame;
    /* A release was owed as the frame began. */
    bool owed_release;
    /* The ticks were last told this `held` and `value`, and have had these of the frame's presses.
     */
    amc_action_change sent;

    /* This belongs to the physics thread. */
    amc_action_state in_tick;
} amc_action;

/* Each side has a set of the actions that it knows. A zeroed one is empty. */
typedef struct amc_actions {
    amc_table by_name;
    AMC_ARRAY(amc_action *) all;
} amc_actions;

/* Returns null if the set has no action of that name. */
amc_action *amc_actions_find(const amc_actions *actions, const char *name);

/* The functions from here to amc_action_take_change are for the main side. */

/* Logs an error for a name or a binding that is not allowed. */
bool amc_action_check(const char *function, const char *name, const amc_action_desc *desc);

/* Makes an action with no sources, or returns null when out of memory. The second undoes that. */
amc_action *amc_actions_create(amc_heap *heap, amc_actions *actions, const char *name);
void amc_actions_remove_newest(amc_actions *actions);

/* Brings `held` and `value` up to date, with no edge. */
void amc_action_evaluate(amc_action *action, const amc_sources *sources);

/* A frame calls the first before its events, the second for each source that an event has just
 * pressed or released, and the third after them all. */
void amc_actions_begin_frame(amc_actions *actions);
void amc_actions_follow(amc_actions *actions, const amc_sources *sources, amc_input_source source,
                        bool may_press);
void amc_actions_settle(amc_actions *actions, const amc_sources *sources, bool had_events);

/* Updates the actions of a source that has just been consumed or swallowed. If that took any of the
 * source's presses, they lose theirs. */
void amc_actions_hide(amc_actions *actions, const amc_sources *sources, amc_input_source source,
                      bool took_presses);

/* Gives what the ticks have not been told, and returns false if that is nothing. */
bool amc_action_take_change(amc_action *action, amc_action_change *change);

/* These are for the tick side. The first returns false when out of memory. */
bool amc_tick_actions_add(amc_heap *heap, amc_actions *actions, amc_action *action);
void amc_tick_action_apply(amc_action *action, amc_action_change change);
void amc_tick_actions_begin(amc_actions *actions);
void amc_tick_actions_end(amc_actions *actions);

/* The main side's set owns the actions. */
void amc_actions_free(amc_actions *actions, bool owns_them);

#endif
