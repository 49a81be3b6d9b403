/* One frame of the main thread, in either of its two orders: that of amc_frame, whose tick overlaps
 * its updates, and that of amc_step, whose tick comes before them. */
#include "app/harness.h"
#include "app/snapshots.h"
#include "app/time_travel.h"
#include "profile/overlay.h"
#include "world/tick_side.h"

static void enter_phase(amc_app *app, amc_measure phase) {
    amc_timeline_enter(&app->profile.frames, phase);
}

static void begin(amc_app *app, amc_time now) {
    amc_game *game = app->game;
    if (!amc_timeline_is_idle(&app->profile.frames)) {
        uint64_t commit = game->handoff.open_commit + app->context.offsets.commits;
        amc_profile_begin_frame(&app->profile, now, app->ticker.started ? commit : 0);
    }
    app->frame_time = app->source->begin(app->source, now);
    game->frames++;
    app->seconds += app->frame_time.dt;
    game->episode.seconds += app->frame_time.dt;
}

/* Returns the dt of the Managers that pause with the game, or a negative number if they stand
 * still.
 */
static double take_game_dt(amc_game *game, const amc_settings *settings, double dt) {
    game->began_halted = amc_game_is_halted(&game->clock);
    if (game->began_halted) return -1;
    if (game->clock.paused) {
        game->clock.steps_taken++;
        return 1 / settings->hz;
    }
    return settings->clock == AMC_CLOCK_REAL ? dt * game->clock.scale : dt;
}

static bool has_reached_its_end(const amc_app *app) {
    const amc_settings *settings = &app->context.settings;
    uint64_t frames = amc_frames_in_run(app);
    if (settings->frames && frames >= settings->frames) return true;
    double elapsed = settings->clock == AMC_CLOCK_REAL
                         ? amc_time_to_seconds(app->frame_time.elapsed)
                         : (double)frames / settings->hz;
    return settings->seconds > 0 && elapsed >= settings->seconds;
}

/* The demand outlasts the asking by a tick and a quarter of a second, since the hook that asks may
 * not run in every frame. */
static void poll_window(amc_app *app) {
    amc_text_demand *demand = &app->text_demand;
    bool was_asked = atomic_exchange_explicit(&demand->was_asked, false, memory_order_relaxed);
    demand->seconds_left =
        was_asked ? 0.25 + 1 / app->context.settings.hz : demand->seconds_left - app->frame_time.dt;
    app->display->poll(app->display);
}

static void poll_input(amc_app *app) {
    amc_context *context = &app->context;
    if (!context->settings.headless) poll_window(app);
    app->source->supply_input(app->source, &app->game->input);
    amc_game_begin_input(app->game);

    if (context->stop_requested || amc_interrupt_watch_fired(&app->interrupts) ||
        has_reached_its_end(app))
        context->main_side.stopping = context->stop_requested = true;
}

static void await_ticks(amc_app *app, amc_time now) {
    enter_phase(app, AMC_MEASURE_TICK_WAIT);
    app->source->before_sync(app->source, now);
}

static void take_publication(amc_app *app, amc_time now) {
    amc_handoff *handoff = &app->game->handoff;
    unsigned buffer = 0;
    amc_stall_point(&app->context);
    bool fresh = amc_double_buffer_acquire(&handoff->buffers, &buffer);
    if (fresh) {
        AMC_ASSERT(handoff->publications[buffer].progress.cycle > handoff->seen.cycle);
        handoff->seen = handoff->publications[buffer].progress;
        handoff->seen_buffer = buffer;
        amc_stall_point(&app->context);
        amc_tick_sides_read_states(&handoff->publications[buffer]);
    }

    app->game->drawn_tick =
        app->ticker.joined ? (double)handoff->seen.tick : app->source->drawn_tick(app->source, now);
    handoff->simulation->sync(handoff->simulation, fresh ? &buffer : NULL, &handoff->seen,
                              app->game->drawn_tick);
    amc_stall_point(&app->context);
    if (fresh) amc_double_buffer_release(&handoff->buffers);
}

void amc_frame_sync(amc_app *app, amc_time now) {
    enter_phase(app, AMC_MEASURE_SYNC);
    if (app->ticker.started) take_publication(app, now);
    amc_progress *seen = &app->game->handoff.seen;
    seen->dropped_ticks = app->source->dropped_ticks(app->source);
    if (seen->last) app->context.main_side.stopping = true;
    amc_profile_synced(&app->profile, seen->cycle + app->context.offsets.cycles);
}

static void release_gated_tick(amc_app *app) {
    if (!app->ticker.started || !app->ticker.gated || app->game->handoff.seen.last) return;
    enter_phase(app, AMC_MEASURE_TICK_WAIT);
    app->source->after_sync(app->source);
}

static void deliver_post(void *user, const void *bytes, size_t size) {
    amc_app *app = user;
    amc_time_hook(&app->game->world, NULL, AMC_HOOK_MAIL);
    app->desc.mail(app->desc.user, bytes, size);
    amc_time_no_hook(&app->game->world);
}

/* A session has already taken the posts from the source. */
static void deliver_mail(amc_app *app) {
    enter_phase(app, AMC_MEASURE_EVENTS);
    amc_post_receiver mail = {app->desc.mail ? deliver_post : NULL, app};
    if (app->session) {
        amc_frame_record_pass_posts(&app->session->happened, mail);
    } else {
        app->source->supply_posts(app->source, mail);
    }
}

void amc_frame_deliver_tick_events(amc_app *app) {
    enter_phase(app, AMC_MEASURE_EVENTS);
    amc_stall_point(&app->context);
    amc_handoff *handoff = &app->game->handoff;
    amc_queue_drain(&handoff->events, app->ticker.joined ? UINT64_MAX : handoff->seen.cycle, app);
}

/* Posts go first, so that what an event's hook posts waits a frame whether or not the run is
 * recorded. */
void amc_frame_deliver_events(amc_app *app) {
    deliver_mail(app);
    amc_frame_deliver_tick_events(app);
}

static void update(amc_app *app, double dt, double game_dt) {
    enter_phase(app, AMC_MEASURE_UPDATE);
    amc_world *world = &app->game->world;
    uint64_t newest = world->last_serial;
    if (app->desc.update) {
        amc_time_hook(world, NULL, AMC_HOOK_UPDATE);
        app->desc.update(app->desc.user, dt);
        amc_time_no_hook(world);
    }
    amc_display *display = app->display;
    amc_world_update(world, dt, game_dt, newest);
    if (display && display->before_late_updates) display->before_late_updates(display, dt);
    amc_world_late_update(world, dt, game_dt, newest);
    amc_timeline_run_load(&app->profile.frames, AMC_HOOK_UPDATE, dt);
    if (display && display->updated) display->updated(display);
    amc_addons_late_update(app);
}

void amc_frame_commit(amc_app *app) {
    if (!app->game->handoff.simulation) return;
    amc_game_commit(app->game);
    if (!app->ticker.started) amc_ticker_start(&app->ticker);
}

void amc_frame_run_cycle(amc_app *app) {
    enter_phase(app, AMC_MEASURE_COMMIT);
    amc_frame_commit(app);
    enter_phase(app, AMC_MEASURE_TICK_WAIT);
    if (!amc_ticker_can_run_more(&app->ticker)) return;
    amc_ticker_order(&app->ticker, app->game->handoff.open_commit - 1);
    amc_ticker_await(&app->ticker);
}

static void commit_early(amc_app *app) {
    if (app->game->commits_early) amc_frame_commit(app);
    app->game->commits_early = false;
}

static void sweep(amc_app *app) {
    enter_phase(app, AMC_MEASURE_COMMIT);
    amc_world_sweep(&app->game->world, false);
}

static void draw(amc_app *app, bool in_window) {
    if (!app->display) return;
    bool offscreen = app->context.settings.headless && amc_harness_wants_pictures(app);
    if (!offscreen && !in_window) return;
    app->context.phase = AMC_PHASE_DRAWING;
    enter_phase(app, AMC_MEASURE_DRAW);
    if (offscreen) {
        app->display->draw_offscreen(app->display);
        return;
    }
    app->display->draw(app->display);
    enter_phase(app, AMC_MEASURE_PRESENT);
    app->display->present(app->display);
}

static bool was_down(const amc_sources *input, amc_button button) {
    return input->held[button] || input->releases[button];
}

static void end_profile(amc_app *app) {
    const amc_game *game = app->game;
    amc_progress seen = amc_seen_in_run(app);
    double drawn_tick = game->drawn_tick + (double)(int64_t)app->context.offsets.ticks;
    amc_frame_outcome outcome = {amc_frames_in_run(app), &seen, drawn_tick,
                                 app->context.settings.headless, amc_game_is_halted(&game->clock)};
    amc_profile_end_frame(&app->profile, &outcome);
}

static void end(amc_app *app) {
    const amc_game *game = app->game;
    if (!amc_timeline_is_idle(&app->profile.frames)) end_profile(app);
    const amc_sources *input = &game->input.state.sources;
    bool shifted = was_down(input, AMC_KEY_LEFT_SHIFT) || was_down(input, AMC_KEY_RIGHT_SHIFT);
    for (int i = 0; i < input->presses[AMC_KEY_F3]; i++) amc_overlay_press(&app->profile, shifted);
}

static void run_frame(amc_app *app) {
    amc_time now = amc_pacer_wait(&app->pacer, app->source);
    app->context.phase = AMC_PHASE_UPDATING;
    commit_early(app);
    begin(app, now);
    double dt = app->frame_time.dt, game_dt = take_game_dt(app->game, &app->context.settings, dt);
    poll_input(app);
    await_ticks(app, now);
    amc_frame_sync(app, now);
    amc_recording_take(app, AMC_RECORD_FRAME);
    release_gated_tick(app);
    amc_frame_deliver_events(app);
    update(app, dt, game_dt);
    sweep(app);
    amc_frame_commit(app);
    app->source->after_commit(app->source);
    draw(app, amc_pacer_takes_picture(&app->pacer, app->source));
}

/* The record is written before the tick, so that a replay has the input of a tick that crashed.
 * What the updates ask for waits for the next frame's commit, which an ordinary frame therefore
 * makes early. */
static void run_stepped_frame(amc_app *app) {
    amc_time now = amc_timeline_now(&app->profile.frames);
    app->context.phase = AMC_PHASE_UPDATING;
    begin(app, now);
    double dt = app->frame_time.dt, game_dt = take_game_dt(app->game, &app->context.settings, dt);
    poll_input(app);
    amc_recording_take(app, AMC_RECORD_FRAME);
    deliver_mail(app);
    amc_frame_run_cycle(app);
    amc_frame_sync(app, now);
    amc_frame_deliver_tick_events(app);
    update(app, dt, game_dt);
    sweep(app);
    app->game->commits_early = true;
    bool is_due = amc_pacer_picture_is_due(&app->pacer);
    draw(app, is_due);
    if (is_due) amc_pacer_note_picture(&app->pacer);
}

/* Runs one frame in the given order. Returns false once the Application has stopped. */
static bool advance(amc_app *app, void (*run)(amc_app *app)) {
    amc_context *context = &app->context;
    /* A hook that ran between the frames may have asked for a snapshot. */
    amc_snapshots_flush(app);
    if (context->main_side.stopping || !app->source->advance(app->source)) {
        context->main_side.stopping = true;
        return false;
    }
    if (app->harness) amc_harness_before_frame(app);
    run(app);
    end(app);
    context->phase = AMC_PHASE_IDLE;
    amc_snapshots_flush(app);
    if (app->harness) amc_harness_after_frame(app);
    return !context->main_side.stopping;
}

/* Returns what amc_frame and amc_step do. */
static bool leave_frames(amc_app *app) {
    if (app->travel) amc_time_travel_after_frames(app);
    return !app->context.main_side.stopping;
}

bool amc_frame(void) {
    amc_app *app = amc_app_get_idle(__func__);
    return app && advance(app, run_frame) && leave_frames(app);
}

amc_app *amc_app_get_steppable(const char *function) {
    amc_app *app = amc_app_get_idle(function);
    if (!app || app->context.settings.clock == AMC_CLOCK_LOCKSTEP) return app;
    amc_log_refusal(function, "it needs lockstep; set `settings.clock` to AMC_CLOCK_LOCKSTEP, "
                              "or give a tool the option --clock lockstep");
    return NULL;
}

bool amc_step(uint64_t ticks) {
    amc_app *app = amc_app_get_steppable(__func__);
    if (!app) return false;
    for (; ticks && advance(app, run_stepped_frame); ticks--) continue;
    return leave_frames(app);
}
