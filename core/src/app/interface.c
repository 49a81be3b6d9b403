/* The Application's half of core's private interface, which <amc/internal/app.h> introduces. */
#include "app/app.h"
#include "app/time_travel.h"
#include "profile/overlay.h"

#include <amc/internal/error.h>

static amc_app *app_of(amc_context *context) {
    _Static_assert(offsetof(amc_app, context) == 0, "an Application begins with its context");
    return (amc_app *)context;
}

amc_app *amc_app_get(const char *function, amc_access access) {
    return app_of(amc_context_get(function, access));
}

amc_app *amc_app_get_idle(const char *function) {
    amc_app *app = amc_app_get(function, AMC_READ);
    if (!app || amc_app_is_idle(app)) return app;
    amc_log_refusal(function, "it cannot be called from a hook");
    return NULL;
}

amc_app *amc_current_app(void) {
    return app_of(amc_current_context());
}

amc_world *amc_app_world(amc_app *app) {
    return app->context.world;
}

amc_heap *amc_app_heap(const amc_app *app) {
    return app->context.heap;
}

const amc_app_desc *amc_app_descriptor(const amc_app *app) {
    return &app->desc;
}

const amc_settings *amc_app_settings_in_force(const amc_app *app) {
    return &app->context.settings;
}

uint64_t amc_app_frame(const amc_app *app) {
    return app->game->frames;
}

amc_phase amc_app_phase(const amc_app *app) {
    return app->context.phase;
}

bool amc_app_is_idle(const amc_app *app) {
    return amc_context_is_idle(&app->context);
}

bool amc_app_is_emptying(const amc_app *app) {
    return app->context.phase == AMC_PHASE_RESETTING || app->context.phase == AMC_PHASE_CLOSING;
}

amc_phase amc_app_begin_drawing(amc_app *app) {
    amc_phase outer = app->context.phase;
    app->context.phase = AMC_PHASE_DRAWING;
    return outer;
}

void amc_app_end_drawing(amc_app *app, amc_phase outer) {
    AMC_ASSERT(app->context.phase == AMC_PHASE_DRAWING);
    app->context.phase = outer;
}

/* These are for the simulation. */

amc_tick *amc_app_attach_simulation(amc_app *app, amc_simulation *simulation) {
    amc_game_attach(app->game, simulation);
    return &app->game->tick;
}

amc_simulation *amc_app_simulation(const amc_app *app) {
    return app->game->handoff.simulation;
}

bool amc_app_accepts_hz(const amc_app *app, double hz) {
    return app->hz_chosen || hz == app->context.settings.hz ||
           app->context.phase == AMC_PHASE_INITIALIZING;
}

void amc_app_prefer_hz(amc_app *app, double hz) {
    if (!app->hz_chosen && app->context.phase == AMC_PHASE_INITIALIZING)
        app->context.settings.hz = hz;
}

const amc_progress *amc_app_progress(const amc_app *app) {
    return &app->game->handoff.seen;
}

uint64_t amc_app_open_commit(const amc_app *app) {
    return app->game->handoff.open_commit;
}

void amc_app_choose_early_commit(amc_app *app, bool is_early) {
    /* Version 1 of the recordings comes from a release that had no early commits. */
    const amc_player *player = app->session ? app->session->player : NULL;
    if (!amc_app_is_idle(app) || (player && player->reader.version == 1)) return;
    app->game->commits_early = is_early && app->context.settings.clock == AMC_CLOCK_LOCKSTEP;
}

void *amc_command_push(const char *function, amc_app *app, amc_queue_call *call, size_t size) {
    return amc_handoff_push(function, &app->game->handoff, call, size);
}

void *amc_command_push_uncapped(amc_app *app, amc_queue_call *call, size_t size) {
    return amc_handoff_push_uncapped(&app->game->handoff, call, size);
}

/* These are for the display. */

void amc_app_attach_display(amc_app *app, amc_display *display, amc_vec2 window_size) {
    AMC_ASSERT(!app->display && !app->source);
    app->display = display;
    app->game->input.devices.state.window_size = app->game->input.state.window_size = window_size;
}

amc_display *amc_app_display(const amc_app *app) {
    return app->display;
}

amc_vec2 amc_app_window_size(const amc_app *app) {
    return app->game->input.state.window_size;
}

bool amc_app_feed_input(const char *function, amc_app *app, const amc_input_event *event) {
    amc_input *input = app->travel ? &app->travel->transport.input : &app->game->input;
    return amc_input_feed_device(function, input, event);
}

bool amc_app_wants_text(const amc_app *app) {
    return app->text_demand.seconds_left > 0 ||
           atomic_load_explicit(&app->text_demand.was_asked, memory_order_relaxed);
}

void amc_app_request_stop(amc_app *app) {
    app->context.stop_requested = true;
}

void amc_app_paint_overlay(const amc_app *app, amc_vec2 size, const amc_painter *painter,
                           amc_overlay_text *text) {
    /* The bar is no part of the game, so the screenshot that closing takes leaves it out. */
    if (app->travel && !app->context.main_side.stopping)
        amc_transport_paint(&app->travel->transport, size, painter, text);
    if (!app->profile.overlay_shown) return;
    double dt = 1 / app->context.settings.hz, frame_period = app->pacer.frames.period;
    amc_overlay_facts facts = {
        .tick_budget = app->ticker.started ? dt / app->game->clock.scale : 0,
        /* Uncapped frames have no budget of their own. */
        .frame_budget = frame_period > 0 ? frame_period : dt,
        .seen = &app->game->handoff.seen,
        .window_size = amc_app_window_size(app),
    };
    amc_overlay_paint(&app->profile, facts, painter, text);
}
