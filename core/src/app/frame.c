/* One frame of the main thread. */
#include "loop/agent.h"
#include "world/node.h"

/* Seconds. After a suspend or a breakpoint, the game goes on from where it was. */
static const double LONGEST_DT = 0.25;

/* Returns the frame's dt. */
static double begin_frame(amc_app *app, amc_time now) {
    amc_profile_begin_frame(app, now);
    double dt = 1 / app->settings.hz;
    if (!app->frames) {
        app->first_frame_at = app->drawn.moved_at = now;
    } else if (app->settings.clock == AMC_CLOCK_REAL) {
        dt = amc_time_to_seconds(now - app->frame_began_at);
    }
    if (app->settings.clock == AMC_CLOCK_REAL) dt = fmin(dt, LONGEST_DT);
    app->frame_began_at = now;
    app->elapsed = now - app->first_frame_at;
    if (app->player) {
        dt = app->player->current.dt;
        app->elapsed = app->player->current.elapsed;
    }
    app->frames++;
    app->seconds += dt;
    return dt;
}

static bool has_reached_its_end(const amc_app *app) {
    const amc_settings *settings = &app->settings;
    if (settings->frames && app->frames >= settings->frames) return true;
    double elapsed = settings->clock == AMC_CLOCK_REAL ? amc_time_to_seconds(app->elapsed)
                                                       : (double)app->frames / settings->hz;
    return settings->seconds > 0 && elapsed >= settings->seconds;
}

static void poll_input(amc_app *app) {
    if (app->display && app->display->has_window) app->display->poll(app->display);
    amc_player_feed_input(app);
    amc_input_begin_frame(&app->input);
    bool told_to_stop =
        !app->player && atomic_load_explicit(&app->inbox.stop, memory_order_acquire);
    if (app->stop_requested || told_to_stop || amc_signal_watch_fired(&app->signals) ||
        has_reached_its_end(app)) {
        app->stopping = app->stop_requested = true;
    }
}

/* Only in lockstep, in a replay or on one thread is there anything to wait for. */
static void await_ticks(amc_app *app, amc_time now) {
    amc_profile_frame_phase(app, AMC_MEASURE_TICK_WAIT);
    amc_ticker_run_due(&app->ticker, now);
    amc_player_run_cycles(app);
    amc_ticker_await(&app->ticker);
}

void amc_frame_sync(amc_app *app, amc_time now) {
    amc_profile_frame_phase(app, AMC_MEASURE_SYNC);
    amc_ticker *ticker = &app->ticker;
    if (!ticker->started) return;

    unsigned buffer = 0;
    amc_stall_point(app);
    bool fresh = amc_double_buffer_acquire(&ticker->handoff, &buffer);
    if (fresh) {
        ticker->seen = ticker->snapshots[buffer].progress;
        amc_stall_point(app);
        amc_agents_read_states(&ticker->snapshots[buffer]);
    }

    if (app->settings.clock == AMC_CLOCK_LOCKSTEP || ticker->joined) {
        app->drawn.tick = (double)ticker->seen.tick;
    } else if (app->player) {
        app->drawn.tick = fmin(app->player->current.drawn_tick, (double)ticker->seen.tick);
    } else {
        amc_drawn_time_advance(&app->drawn, &ticker->seen, now, app->settings.margin);
    }
    ticker->simulation->sync(ticker->simulation, fresh ? &buffer : NULL, &ticker->seen,
                             app->drawn.tick);

    amc_stall_point(app);
    if (fresh) amc_double_buffer_release(&ticker->handoff);
    if (ticker->seen.last) app->stopping = true;
}

/* In lockstep, frame N sees tick N − 1, and tick N then overlaps it with the commands of the frames
 * before. */
static void release_gated_tick(amc_app *app) {
    amc_ticker *ticker = &app->ticker;
    if (!ticker->gated || ticker->seen.last) return;
    amc_profile_frame_phase(app, AMC_MEASURE_TICK_WAIT);
    if (app->settings.clock == AMC_CLOCK_LOCKSTEP) {
        amc_ticker_order(ticker, ticker->open_commit - 1);
    } else {
        amc_player_run_ahead(app);
    }
}

void amc_frame_deliver_events(amc_app *app) {
    amc_profile_frame_phase(app, AMC_MEASURE_EVENTS);
    amc_ticker *ticker = &app->ticker;
    amc_stall_point(app);
    /* Posts first, so that what an event's hook posts waits a frame whether or not it is recorded.
     */
    amc_inbox_deliver(app);
    amc_queue_drain(&ticker->events, ticker->joined ? UINT64_MAX : ticker->seen.cycle, app);
}

/* The dt of the Managers that pause with the game, or a negative number if they stand still. */
static double take_game_dt(amc_app *app, double dt) {
    app->began_halted = amc_game_is_halted(app);
    if (app->began_halted) return -1;
    if (app->game_time.paused) {
        app->steps_taken++;
        return 1 / app->settings.hz;
    }
    return app->settings.clock == AMC_CLOCK_REAL ? dt * app->game_time.scale : dt;
}

static void update(amc_app *app, double dt, double game_dt) {
    amc_profile_frame_phase(app, AMC_MEASURE_UPDATE);
    uint64_t newest = app->world.last_serial;
    if (app->desc.update) app->desc.update(app->desc.user, dt);
    amc_world_update(app, dt, game_dt, newest);
    if (app->display && app->display->updated) app->display->updated(app->display);
}

static void commit(amc_app *app) {
    amc_profile_frame_phase(app, AMC_MEASURE_COMMIT);
    amc_world_sweep(app);
    amc_ticker_commit(app);
    amc_player_run_ahead(app);
}

static void draw(amc_app *app) {
    if (!amc_pacer_takes_picture(app)) return;
    app->phase = AMC_PHASE_DRAWING;
    amc_profile_frame_phase(app, AMC_MEASURE_DRAW);
    app->display->draw(app->display);
    amc_profile_frame_phase(app, AMC_MEASURE_PRESENT);
    app->display->present(app->display);
}

bool amc_frame(void) {
    amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app) return false;
    if (!amc_app_is_idle(app)) return amc_refuse(__func__, "it cannot be called from a hook");
    if (app->stopping || !amc_player_advance(app)) return false;

    amc_time now = amc_pacer_wait(app);
    app->phase = AMC_PHASE_UPDATING;
    double dt = begin_frame(app, now), game_dt = take_game_dt(app, dt);
    poll_input(app);

    await_ticks(app, now);
    amc_frame_sync(app, now);
    amc_tape_frame(app, dt);
    release_gated_tick(app);

    amc_frame_deliver_events(app);
    update(app, dt, game_dt);
    commit(app);
    draw(app);

    amc_profile_end_frame(app);
    app->phase = AMC_PHASE_IDLE;
    return !app->stopping;
}
