#include "loop/pacer.h"

#include "app/app.h"

static const double DEFAULT_FPS = 60;

/* Seconds. Lockstep makes up for this much lateness by skipping pictures, though never for longer
 * than the gap. */
static const double LOCKSTEP_DEBT = 0.25, LONGEST_PICTURE_GAP = 0.1;

static bool has_window(const amc_app *app) {
    return app->display && app->display->has_window;
}

/* Such a run keeps its speed by skipping pictures, where one on the real clock has longer frames.
 */
static bool must_run_every_frame(const amc_app *app) {
    return app->settings.clock == AMC_CLOCK_LOCKSTEP || app->player;
}

/* Seconds between pictures; zero for no cap. */
static double picture_period(const amc_app *app) {
    double fps = app->settings.fps;
    if (fps > 0) return 1 / fps;
    if (fps < 0 && !(has_window(app) && app->display->minimized)) return 0;
    return 1 / (has_window(app) && app->display->refresh_hz > 0 ? app->display->refresh_hz
                                                                : DEFAULT_FPS);
}

/* Seconds between frames; zero to run flat out. */
static double frame_period(const amc_app *app) {
    bool paused = amc_game_is_halted(app);
    if (app->player && !has_window(app)) return 0;
    if (app->settings.clock == AMC_CLOCK_REAL)
        return app->player ? app->player->current.dt : picture_period(app);
    if (has_window(app)) return 1 / (app->settings.hz * (paused ? 1 : app->game_time.scale));
    /* A paused program waits for something from outside, and gains nothing by hurrying. */
    return paused ? 1 / DEFAULT_FPS : 0;
}

amc_time amc_pacer_wait(amc_app *app) {
    amc_schedule *frames = &app->pacer.frames;
    double period = frame_period(app);
    amc_time now = amc_now(app);
    if (app->frames) amc_schedule_advance(frames, period);

    double debt = must_run_every_frame(app) && period > 0 ? LOCKSTEP_DEBT : period;
    amc_time deadline = amc_schedule_deadline(frames);
    if (!app->frames || amc_time_to_seconds(now - deadline) >= debt) {
        *frames = (amc_schedule){.origin = now, .period = period};
        return now;
    }
    while (now < deadline && !amc_signal_watch_fired(&app->signals)) {
        app->time->wait(app->time, &app->bell, deadline, 0);
        now = amc_now(app);
    }
    return now;
}

bool amc_pacer_takes_picture(amc_app *app) {
    if (!has_window(app) || app->display->minimized) return false;
    if (!must_run_every_frame(app)) return true;

    amc_pacer *pacer = &app->pacer;
    amc_time now = amc_now(app), deadline = amc_schedule_deadline(&pacer->frames);
    amc_time frame = amc_time_from_seconds(pacer->frames.period);
    amc_time picture = amc_time_from_seconds(picture_period(app));
    if (deadline + frame / 2 < pacer->next_picture) return false;
    bool behind = now > deadline + frame;
    if (behind && amc_time_to_seconds(now - pacer->last_picture) < LONGEST_PICTURE_GAP)
        return false;

    pacer->last_picture = now;
    pacer->next_picture =
        (pacer->next_picture > deadline - picture ? pacer->next_picture : deadline) + picture;
    return true;
}
