#include "app/app.h"

bool amc_set_paused(bool paused) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app) return false;
    app->game_time.paused = paused;
    if (!paused) app->steps_taken = app->game_time.single_steps;
    return true;
}

bool amc_is_paused(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    return app && app->game_time.paused;
}

bool amc_single_step(void) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app) return false;
    app->game_time.paused = true;
    app->game_time.single_steps++;
    return true;
}

bool amc_set_time_scale(double scale) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app || !amc_check_range(__func__, "scale", scale, 0.01, 100)) return false;
    app->game_time.scale = scale;
    return true;
}

double amc_time_scale(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    return app ? app->game_time.scale : 1;
}

amc_status amc_app_status(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app) return (amc_status){0};
    const amc_progress *seen = &app->ticker.seen;
    return (amc_status){
        .frames = app->frames,
        .ticks = seen->tick,
        .dropped_ticks = seen->dropped_ticks,
        .state_hash = seen->state_hash,
        .seconds = app->seconds,
        .bodies = seen->bodies,
        .sprites = app->display ? app->display->sprites : 0,
        .draw_calls = app->display ? app->display->draw_calls : 0,
        .interrupted = amc_signal_watch_fired(&app->signals),
    };
}
