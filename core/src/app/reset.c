/* amc_reset ends one episode and begins the next, in the same Application. */
#include "animator/animator.h"
#include "app/app.h"

/* The Managers that have a class are the libraries', and stay. */
static void remove_everything(amc_world *world) {
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        if (!manager->node.class) amc_node_remove(world, &manager->node);
        AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees)
            amc_node_remove(world, &controlee->node);
    }
}

/* Runs a cycle without a tick, after which nothing of the old episode is on its way. */
static void clean_up(amc_app *app) {
    amc_game *game = app->game;
    amc_ticker_await(&app->ticker);
    game->tick.is_resetting = true;
    amc_frame_run_cycle(app);
    game->tick.is_resetting = false;
    amc_frame_sync(app, amc_timeline_now(&app->profile.frames));
    amc_frame_deliver_tick_events(app);
    amc_world_sweep(&game->world, false);
}

/* The gate is shut, so the main thread may write the tick's fields. */
static void begin_episode(amc_game *game, uint64_t seed) {
    game->episode = (amc_episode){game->frames, game->handoff.seen.tick};
    game->tick.ticks_before = game->episode.ticks_before;
    game->world.context->settings.seed = game->random.state = seed;
    amc_tick_restart_random(&game->tick);
    game->clock.paused = false;
    game->clock.steps_taken = game->clock.single_steps;

    /* An animator's clock is a sum of every dt, whose rounding would show in the next tweens. */
    AMC_EACH_LIVE (amc_manager_node, manager, game->world.managers) {
        amc_animator_free(manager->animator);
        manager->animator = NULL;
    }
}

bool amc_reset(uint64_t seed) {
    amc_app *app = amc_app_get_steppable(__func__);
    if (!app) return false;
    amc_context *context = &app->context;
    amc_simulation *simulation = app->game->handoff.simulation;
    amc_ticker_await(&app->ticker);
    if (context->main_side.stopping || app->game->tick.progress.last) return false;
    if (simulation && simulation->manager && !simulation->reset(simulation, __func__)) return false;

    context->phase = AMC_PHASE_RESETTING;
    remove_everything(&app->game->world);
    clean_up(app);
    /* A hook that stopped the run may have left objects that only closing can clean up. */
    if (!app->game->world.first_removed) begin_episode(app->game, seed);
    context->phase = AMC_PHASE_IDLE;
    return !context->main_side.stopping;
}
