/* This file carries the frames' input to the ticks. The `apply_` functions run on the physics
 * thread, and the rest on the main thread. */
#include "loop/game.h"

#include <string.h>

static const char OUT_OF_MEMORY[] = "amc: out of memory for the frame's input";

typedef struct forwarded_event {
    amc_input_event event;
    bool has_edge;
} forwarded_event;

typedef struct forwarded_change {
    amc_action *action;
    amc_action_change change;
} forwarded_change;

static void apply_event(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick *tick = context;
    const forwarded_event *command = payload;
    if (!amc_tick_input_apply(&tick->input, &command->event, command->has_edge))
        amc_fail(OUT_OF_MEMORY);
}

static void apply_swallow(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick_input_swallow(&((amc_tick *)context)->input, *(const amc_button *)payload);
}

static void apply_new_action(void *context, const void *payload, size_t size) {
    (void)size;
    amc_input_state *state = &((amc_tick *)context)->input.state;
    if (!amc_tick_actions_add(state->heap, &state->actions, *(amc_action *const *)payload))
        amc_fail(OUT_OF_MEMORY);
}

static void apply_action_change(void *context, const void *payload, size_t size) {
    (void)context, (void)size;
    const forwarded_change *command = payload;
    amc_tick_action_apply(command->action, command->change);
}

/* Returns false when out of memory. Without a simulation there is nobody to tell. */
static bool send(amc_game *game, amc_queue_call *call, const void *payload, size_t size) {
    if (!game->handoff.simulation) return true;
    void *command = amc_handoff_push_uncapped(&game->handoff, call, size);
    if (command) memcpy(command, payload, size);
    return command != NULL;
}

static bool send_events(amc_game *game, bool paused) {
    amc_input *input = &game->input;
    for (size_t i = 0; i < input->current.count; i++) {
        const amc_input_event *event = &input->current.items[i];
        if (event->type == AMC_INPUT_RESIZE) continue;
        bool consumed = event->type != AMC_INPUT_TEXT && input->consumed[event->button];
        forwarded_event command = {*event, !paused && !consumed};
        if (amc_input_event_make_public(&command.event)) command.has_edge = false;
        if (!send(game, apply_event, &command, sizeof command)) return false;
    }
    input->current.count = 0;
    return true;
}

static bool send_new_swallows(amc_game *game) {
    amc_input *input = &game->input;
    for (amc_button button = 0; button < AMC_BUTTON_COUNT; button++) {
        if (input->newly_swallowed[button] && !send(game, apply_swallow, &button, sizeof button))
            return false;
        input->newly_swallowed[button] = false;
    }
    input->has_newly_swallowed = false;
    return true;
}

static bool send_swallows(amc_game *game) {
    return !game->input.has_newly_swallowed || send_new_swallows(game);
}

static bool send_action_changes(amc_game *game, bool paused) {
    const amc_actions *actions = &game->input.state.actions;
    for (size_t i = 0; i < actions->all.count; i++) {
        forwarded_change command = {actions->all.items[i]};
        if (!amc_action_take_change(command.action, &command.change)) continue;
        if (paused) command.change.presses = 0;
        if (!send(game, apply_action_change, &command, sizeof command)) return false;
    }
    return true;
}

void amc_game_attach_input(amc_game *game) {
    const amc_actions *actions = &game->input.state.actions;
    amc_tick_input_start(&game->tick.input, &game->input.state);
    for (size_t i = 0; i < actions->all.count; i++) {
        if (send(game, apply_new_action, &actions->all.items[i], sizeof(amc_action *))) continue;
        amc_fail(OUT_OF_MEMORY);
        return;
    }
}

amc_action *amc_game_add_action(amc_game *game, const char *name) {
    amc_input_state *state = &game->input.state;
    amc_action *action = amc_actions_create(state->heap, &state->actions, name);
    if (!action || send(game, apply_new_action, &action, sizeof action)) return action;
    amc_actions_remove_newest(&state->actions);
    return NULL;
}

void amc_game_begin_input(amc_game *game) {
    /* What was swallowed between frames must reach the ticks before this frame's events do. */
    bool sent = send_swallows(game);
    if (!amc_input_begin_frame(&game->input) || !sent) amc_fail(OUT_OF_MEMORY);
}

bool amc_game_send_input(amc_game *game) {
    /* The frame decides whether an event has an edge, because the tick that resumes may apply
     * paused frames' commits too. The key that resumes the game has no edge for the ticks
     * either. */
    bool paused = game->began_halted || amc_game_is_halted(&game->clock);
    return send_events(game, paused) && send_swallows(game) && send_action_changes(game, paused);
}
