/* From the frame to the ticks. Main thread, but for the `apply_` functions. */
#include "app/app.h"
#include "loop/agent.h"

#include <string.h>

typedef struct retirement {
    void (*retire)(amc_tick *tick, void *physics_side);
    void *physics_side;
} retirement;

/* Counted against the tick that this frame saw, and not against the other thread's latest
 * progress, so that a replay refuses the same commands. */
bool amc_commands_have_room(const amc_app *app, size_t size) {
    const amc_ticker *ticker = &app->ticker;
    uint64_t waiting = ticker->commands.pushed - ticker->seen.commands_taken;
    return !waiting || waiting + amc_queue_weight(size) <= app->settings.max_commands;
}

void *amc_command_push_uncapped(amc_app *app, amc_queue_call *call, size_t size) {
    return amc_queue_push(&app->ticker.commands, app->ticker.open_commit, call, size);
}

void *amc_command_push(const char *function, amc_app *app, amc_queue_call *call, size_t size) {
    if (!amc_app_get(function, AMC_COMMAND)) return NULL;
    if (!amc_commands_have_room(app, size)) {
        amc_log_refusal(function, "the command queue is full; max_commands is %zu",
                        app->settings.max_commands);
        return NULL;
    }
    void *payload = amc_command_push_uncapped(app, call, size);
    if (!payload) amc_out_of_memory(function);
    return payload;
}

static void apply_retirement(void *tick, const void *payload, size_t size) {
    (void)size;
    const retirement *command = payload;
    command->retire(tick, command->physics_side);
}

bool amc_commands_send_removals(amc_app *app) {
    for (amc_node *node = app->world.first_removed; node; node = node->next_removed) {
        if (!node->physics_side || node->retired_by) continue;
        retirement *command = amc_command_push_uncapped(app, apply_retirement, sizeof *command);
        if (!command) return false;
        *command = (retirement){node->has_agent ? amc_agent_detach : node->class->retire,
                                node->physics_side};
        node->retired_by = app->ticker.open_commit;
    }
    return true;
}

static void apply_game_time(void *context, const void *payload, size_t size) {
    amc_tick *tick = context;
    memcpy(&tick->game_time, payload, size);
}

static bool send_game_time(amc_app *app) {
    const amc_game_time *time = &app->game_time;
    amc_game_time *sent = &app->ticker.sent_time;
    if (time->paused == sent->paused && time->scale == sent->scale &&
        time->single_steps == sent->single_steps)
        return true;
    amc_game_time *command = amc_command_push_uncapped(app, apply_game_time, sizeof *command);
    if (command) *command = *sent = *time;
    return command != NULL;
}

void amc_ticker_commit(amc_app *app) {
    amc_ticker *ticker = &app->ticker;
    if (!ticker->simulation) return;

    bool sent = send_game_time(app) && amc_input_forward(app) && amc_agents_send_inputs(app) &&
                amc_commands_send_removals(app);
    if (!sent) amc_fail("amc: out of memory for the frame's commands");

    amc_stall_point(app);
    amc_queue_publish(&ticker->commands);
    amc_stall_point(app);
    atomic_store_explicit(&ticker->commits, ticker->open_commit++, memory_order_release);
    if (!ticker->started) amc_ticker_start(ticker);
}
