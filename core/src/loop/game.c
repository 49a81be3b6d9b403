#include "loop/game.h"

amc_game *amc_game_new(amc_context *context, amc_app *app) {
    amc_game *game = amc_allocate(context->heap, sizeof *game);
    if (!game) return NULL;
    amc_world_init(&game->world, context, &game->handoff, app);
    game->input.state.heap = context->heap;
    game->episode.seed = game->random.state = context->settings.seed;
    game->clock.scale = 1;
    game->tick.context = context;
    game->tick.handoff = &game->handoff;

    context->world = &game->world;
    context->main_side.random = &game->random;
    context->tick_side.random = &game->tick.random;
    return game;
}

void amc_game_free(amc_game *game) {
    amc_simulation *simulation = game->handoff.simulation;
    if (simulation) simulation->destroy(simulation);
    amc_handoff_free(&game->handoff);
    amc_tick_input_free(&game->tick.input);
    amc_input_free(&game->input);
    amc_world_free(&game->world);
    amc_free(game);
}

void amc_game_attach(amc_game *game, amc_simulation *simulation) {
    amc_tick *tick = &game->tick;
    const amc_context *context = tick->context;
    amc_handoff_open(&game->handoff, context->heap, simulation, context->settings.max_commands);

    /* The ticks start unpaused, and the first commit tells them if they should not be. */
    uint64_t steps = game->clock.steps_taken;
    tick->clock = game->sent_clock =
        (amc_game_clock){.scale = 1, .single_steps = steps, .steps_taken = steps};
    amc_game_attach_input(game);
    amc_tick_restart_random(tick);
}
