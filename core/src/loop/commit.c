/* This file makes a frame's commit. apply_clock runs on the physics thread, and the rest on the
 * main thread. */
#include "loop/game.h"
#include "world/tick_side.h"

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

void amc_game_commit(amc_game *game) {
    AMC_ASSERT(game->handoff.simulation && !amc_current_tick());
    bool sent = send_clock(game) && amc_game_send_input(game) &&
                amc_tick_sides_send_inputs(&game->world) && amc_world_send_removals(&game->world);
    if (!sent) amc_fail("amc: out of memory for the frame's commands");

    amc_handoff *handoff = &game->handoff;
    amc_stall_point(game->world.context);
    amc_queue_publish(&handoff->commands);
    amc_stall_point(game->world.context);
    atomic_store_explicit(&handoff->commits, handoff->open_commit++, memory_order_release);
}
