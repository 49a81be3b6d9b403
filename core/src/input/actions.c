#include "input/actions.h"

#include <amc/internal/error.h>

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 255 };

static const double LARGEST_DEAD_ZONE = 0.5;

amc_action *amc_actions_find(const amc_actions *actions, const char *name) {
    const amc_table_entry *entry = amc_table_find(&actions->by_name, name, strlen(name));
    return entry ? entry->value : NULL;
}

bool amc_action_check(const char *function, const char *name, const amc_action_desc *desc) {
    if (!amc_check_given(function, "name", name) ||
        !amc_check_range(function, "the length of name", (double)strlen(name), 1, LONGEST_NAME))
        return false;
    for (size_t i = 0; i < AMC_COUNT_OF(desc->sources); i++) {
        char field[16];
        snprintf(field, sizeof field, "sources[%d]", (int)i);
        if (!amc_source_check(function, field, desc->sources[i])) return false;
    }
    return amc_check_range(function, "dead_zone", desc->dead_zone, 0, LARGEST_DEAD_ZONE);
}

/* Returns the set's copy of the name, or null when out of memory. */
static const char *add(amc_heap *heap, amc_actions *actions, const char *name, amc_action *action) {
    if (!amc_array_reserve(heap, &actions->all, actions->all.count + 1)) return NULL;
    amc_table_entry *entry = amc_table_insert(heap, &actions->by_name, name, strlen(name));
    if (!entry) return NULL;
    entry->value = actions->all.items[actions->all.count++] = action;
    return entry->key;
}

amc_action *amc_actions_create(amc_heap *heap, amc_actions *actions, const char *name) {
    amc_action *action = amc_allocate(heap, sizeof *action);
    if (action) action->name = add(heap, actions, name, action);
    if (action && action->name) return action;
    amc_free(action);
    return NULL;
}

void amc_actions_remove_newest(amc_actions *actions) {
    amc_action *action = actions->all.items[--actions->all.count];
    amc_table_remove(&actions->by_name,
                     amc_table_find(&actions->by_name, action->name, strlen(action->name)));
    amc_free(action);
}

void amc_actions_free(amc_actions *actions, bool owns_them) {
    amc_table_free(&actions->by_name, owns_them ? amc_free : NULL);
    amc_array_free(&actions->all);
}

/* Between two presses the action must have been up, so a press pays any release that is owed. */
static void press(amc_action_state *state) {
    state->presses++;
    state->releases += state->owes_release;
    state->owes_release = true;
}

static void release_if_up(amc_action_state *state) {
    if (state->held || !state->owes_release) return;
    state->releases++;
    state->owes_release = false;
}

static bool has_source(const amc_action *action, amc_input_source source) {
    for (size_t i = 0; source && i < AMC_COUNT_OF(action->binding.sources); i++) {
        if (action->binding.sources[i] == source) return true;
    }
    return false;
}

static double value_of(const amc_sources *sources, amc_input_source source, double dead_zone) {
    if (amc_source_is_button(source)) return sources->held[source];
    if (sources->swallowed[amc_source_index(source)]) return 0;
    return (amc_source_tilt(sources, source) - dead_zone) / (1 - dead_zone);
}

void amc_action_evaluate(amc_action *action, const amc_sources *sources) {
    amc_action_state *state = &action->in_frame;
    state->held = false;
    state->value = 0;
    for (size_t i = 0; i < AMC_COUNT_OF(action->binding.sources); i++) {
        amc_input_source source = action->binding.sources[i];
        if (!source) continue;
        double value = value_of(sources, source, action->binding.dead_zone);
        state->held |= sources->held[amc_source_index(source)];
        if (value > state->value) state->value = value;
    }
}

void amc_actions_begin_frame(amc_actions *actions) {
    for (size_t i = 0; i < actions->all.count; i++) {
        amc_action *action = actions->all.items[i];
        action->in_frame.presses = action->in_frame.releases = action->sent.presses = 0;
        action->owed_release = action->in_frame.owes_release;
    }
}

void amc_actions_follow(amc_actions *actions, const amc_sources *sources, amc_input_source source,
                        bool may_press) {
    for (size_t i = 0; i < actions->all.count; i++) {
        amc_action *action = actions->all.items[i];
        if (!has_source(action, source)) continue;
        bool was_held = action->in_frame.held;
        amc_action_evaluate(action, sources);
        if (may_press && action->in_frame.held && !was_held) press(&action->in_frame);
    }
}

void amc_actions_settle(amc_actions *actions, const amc_sources *sources, bool had_events) {
    for (size_t i = 0; i < actions->all.count; i++) {
        if (had_events) amc_action_evaluate(actions->all.items[i], sources);
        release_if_up(&actions->all.items[i]->in_frame);
    }
}

/* The releases of the presses go with them. That of an earlier frame's press stays. */
static void take_presses(amc_action *action) {
    amc_action_state *state = &action->in_frame;
    if (!state->presses) return;
    state->presses = action->sent.presses = 0;
    state->releases = action->owed_release;
    state->owes_release = false;
}

void amc_actions_hide(amc_actions *actions, const amc_sources *sources, amc_input_source source,
                      bool took_presses) {
    for (size_t i = 0; i < actions->all.count; i++) {
        amc_action *action = actions->all.items[i];
        if (!has_source(action, source)) continue;
        if (took_presses) take_presses(action);
        amc_action_evaluate(action, sources);
    }
}

bool amc_action_take_change(amc_action *action, amc_action_change *change) {
    const amc_action_state *state = &action->in_frame;
    amc_action_change before = action->sent;
    action->sent = (amc_action_change){state->held, state->value, state->presses};
    *change = (amc_action_change){state->held, state->value, state->presses - before.presses};
    return change->presses || state->held != before.held || state->value != before.value;
}

bool amc_tick_actions_add(amc_heap *heap, amc_actions *actions, amc_action *action) {
    return add(heap, actions, action->name, action) != NULL;
}

void amc_tick_action_apply(amc_action *action, amc_action_change change) {
    action->in_tick.held = change.held;
    action->in_tick.value = change.value;
    for (int i = 0; i < change.presses; i++) press(&action->in_tick);
}

void amc_tick_actions_begin(amc_actions *actions) {
    for (size_t i = 0; i < actions->all.count; i++) release_if_up(&actions->all.items[i]->in_tick);
}

void amc_tick_actions_end(amc_actions *actions) {
    for (size_t i = 0; i < actions->all.count; i++)
        actions->all.items[i]->in_tick.presses = actions->all.items[i]->in_tick.releases = 0;
}
