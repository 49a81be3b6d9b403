/* This file makes a frame's commit. The `apply_` functions run on the physics thread, and the rest
 * on the main thread. */
#include "loop/game.h"
#include "world/tick_side.h"

typedef struct forwarded_event {
    amc_input_event event;
    bool has_edge;
} forwarded_event;

static void apply_clock(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick *tick = context;
    uint64_t steps_taken = tick->clock.steps_taken;
    tick->clock = *(const amc_game_clock *)payload;
    tick->clock.steps_taken = steps_taken;
}

static bool send_clock(amc_game *game) {
    const amc_game_clock *clock = &game->clock;
    amc_game_clock *sent = &game->sent_clock;
    if (clock->paused == sent->paused && clock->scale == sent->scale &&
        clock->single_steps == sent->single_steps)
        return true;
    amc_game_clock *command =
        amc_handoff_push_uncapped(&game->handoff, apply_clock, sizeof *command);
    if (command) *command = *sent = *clock;
    return command != NULL;
}

static void apply_input_event(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick *tick = context;
    const forwarded_event *command = payload;
    amc_tick_input_apply(&tick->input, &command->event, command->has_edge);
}

static bool send_input_events(amc_game *game) {
    amc_input *input = &game->input;
    /* The frame decides whether an event has an edge, because the tick that resumes may apply
     * paused frames' commits too. The key that resumes the game has no edge for the ticks
     * either. */
    bool paused = game->began_halted || amc_game_is_halted(&game->clock);
    for (size_t i = 0; i < input->current.count; i++) {
        const amc_input_event *event = &input->current.items[i];
        if (event->type == AMC_INPUT_RESIZE) continue;
        forwarded_event *command =
            amc_handoff_push_uncapped(&game->handoff, apply_input_event, sizeof *command);
        if (!command) return false;
        *command = (forwarded_event){*event, !paused && !input->consumed[event->button]};
    }
    input->current.count = 0;
    return true;
}

void amc_game_commit(amc_game *game) {
    AMC_ASSERT(game->handoff.simulation && !amc_current_tick());
    bool sent = send_clock(game) && send_input_events(game) &&
                amc_tick_sides_send_inputs(&game->world) && amc_world_send_removals(&game->world);
    if (!sent) amc_fail("amc: out of memory for the frame's commands");

    amc_handoff *handoff = &game->handoff;
    amc_stall_point(game->world.context);
    amc_queue_publish(&handoff->commands);
    amc_stall_point(game->world.context);
    atomic_store_explicit(&handoff->commits, handoff->open_commit++, memory_order_release);
}
