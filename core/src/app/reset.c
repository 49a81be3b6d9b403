/* amc_reset ends one episode and begins the next, in the same Application. */
#include "animator/animator.h"
#include "app/snapshots.h"

/* The Managers that have a class are the libraries', and stay. */
static void remove_everything(amc_world *world) {
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        if (!manager->node.class) amc_node_remove(world, &manager->node);
        AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees)
            amc_node_remove(world, &controlee->node);
    }
}

/* Runs a cycle without a tick, after which nothing of the old episode is on its way. No other
 * cycle may be running. */
static void clean_up(amc_app *app) {
    amc_game *game = app->game;
    game->tick.is_resetting = true;
    amc_frame_run_cycle(app);
    game->tick.is_resetting = false;
    amc_frame_sync(app, amc_timeline_now(&app->profile.frames));
    amc_frame_deliver_tick_events(app);
    amc_world_sweep(&game->world, false);
}

/* The space is replaced only once the old episode's last hooks have run, so that none of them can
 * change the new one. The same cycle tells the ticks that the pause is over. */
static void start_ticks_afresh(const char *function, amc_app *app) {
    amc_game *game = app->game;
    amc_simulation *simulation = game->handoff.simulation;
    game->clock.paused = false;
    if (simulation && simulation->manager && !simulation->reset(simulation, function))
        amc_fail("amc: the episode is gone, but the space could not be replaced");
    clean_up(app);
}

/* The gate is shut, so the main thread may write the tick's fields. */
static void begin_episode(amc_game *game, uint64_t seed) {
    game->episode = (amc_episode){game->frames, game->handoff.seen.tick, .seed = seed};
    game->tick.ticks_before = game->episode.ticks_before;
    game->world.context->settings.seed = game->random.state = seed;
    amc_tick_restart_random(&game->tick);
    game->clock.steps_taken = game->tick.clock.steps_taken = game->clock.single_steps;
    /* A scene that is built again must meet its first tick as soon as the first scene did. */
    game->commits_early = game->had_scene_at_first;

    /* The ticks forget the presses and releases that came after the last of them. */
    amc_input_begin_tick(&game->tick.input);
    amc_input_end_tick(&game->tick.input);
}

/* The Managers that stay become as new. Generated ids start again after them, since the profiler
 * keeps a timer for every id that it has seen. */
static void renew_managers(amc_world *world) {
    world->last_generated_id = 0;
    world->serials_before = world->last_serial;
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        world->serials_before--;
        manager->paused = false;
        /* An animator's clock is a sum of dt, whose rounding would show in the next tweens. */
        amc_animator_free(manager->animator);
        manager->animator = NULL;
    }
}

static bool reaches_the_ticks(const amc_manager_node *manager) {
    AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees) {
        AMC_EACH_LIVE (amc_control_node, control, controlee->controls) {
            if (control->node.tick_object) return true;
        }
    }
    return manager->node.tick_object != NULL;
}

void amc_reset_note_first_scene(amc_game *game) {
    AMC_EACH_LIVE (amc_manager_node, manager, game->world.managers)
        game->had_scene_at_first = game->had_scene_at_first || reaches_the_ticks(manager);
}

bool amc_reset(uint64_t seed) {
    amc_app *app = amc_app_get_steppable(__func__);
    if (!app) return false;
    amc_context *context = &app->context;
    amc_snapshots_flush(app);
    amc_ticker_await(&app->ticker);
    if (context->main_side.stopping || app->game->tick.progress.last) return false;

    context->phase = AMC_PHASE_RESETTING;
    remove_everything(&app->game->world);
    clean_up(app);
    /* A hook that stopped the run may have left objects that only closing can clean up. */
    if (!context->main_side.stopping) {
        start_ticks_afresh(__func__, app);
        begin_episode(app->game, seed);
        renew_managers(&app->game->world);
        if (app->display && app->display->reset) app->display->reset(app->display);
    }
    context->phase = AMC_PHASE_IDLE;
    return !context->main_side.stopping;
}
