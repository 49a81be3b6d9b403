/* The public calls of <amc/clock.h>. */
#include "app/app.h"

#include <amc/clock.h>

bool amc_set_paused(bool paused) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app) return false;
    app->game->clock.paused = paused;
    if (!paused) app->game->clock.steps_taken = app->game->clock.single_steps;
    return true;
}

bool amc_is_paused(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    return app && app->game->clock.paused;
}

bool amc_single_step(void) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app) return false;
    app->game->clock.paused = true;
    app->game->clock.single_steps++;
    return true;
}

bool amc_set_time_scale(double scale) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app || !amc_check_range(__func__, "scale", scale, 0.01, 100)) return false;
    app->game->clock.scale = scale;
    return true;
}

double amc_time_scale(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    return app ? app->game->clock.scale : 1;
}

amc_status amc_app_status(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app) return (amc_status){0};
    amc_game *game = app->game;
    const amc_progress *seen = &game->handoff.seen;
    return (amc_status){
        .frames = game->frames - game->episode.frames_before,
        .ticks = seen->tick - game->episode.ticks_before,
        .dropped_ticks = seen->dropped_ticks,
        .state_hash = amc_handoff_seen_hash(&game->handoff),
        .seconds = game->episode.seconds,
        .bodies = seen->bodies,
        .sprites = app->display ? app->display->sprites : 0,
        .draw_calls = app->display ? app->display->draw_calls : 0,
        .interrupted = amc_interrupt_watch_fired(&app->interrupts),
    };
}
