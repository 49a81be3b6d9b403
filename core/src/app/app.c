/* Opening and closing an Application. */
#include "app/app.h"

#include "app/harness.h"
#include "app/registry.h"
#include "app/report.h"
#include "app/snapshots.h"
#include "app/time_travel.h"
#include "context/settings.h"

enum { STATUS_OK, STATUS_FAILED };

/* amc_close returns this after an amc_open that did not open anything. */
static _Thread_local int unopened_status = STATUS_FAILED;

static void free_game(amc_app *app) {
    size_t lent_blocks = atomic_load_explicit(&app->game->lent_blocks, memory_order_relaxed);
    amc_game_free(app->game);
    if (!lent_blocks) AMC_ASSERT(!app->heap.regions.first);
}

static void destroy(amc_app *app) {
    amc_addons_free(app);
    amc_recording_close(app);
    /* The snapshots go before the display, since they may hold its resources. */
    amc_time_travel_close(app);
    amc_snapshot_store_free(app->snapshots);
    if (app->display) app->display->destroy(app->display);
    amc_saves_free(&app->saves);
    amc_paths_release(&app->paths);
    amc_registry_remove(app);
    amc_queue_free(&app->inbox.posts);
    if (app->game) free_game(app);
    amc_ticker_destroy(&app->ticker);
    amc_profile_free(&app->profile);
    amc_heap_destroy(&app->heap);
    amc_interrupt_watch interrupts = app->interrupts;
    free(app);
    amc_bind_thread((amc_binding){0});
    /* This comes last, because it may call the log hook. */
    amc_interrupt_watch_end(&interrupts);
}

static amc_app *create(const amc_app_desc *desc, const amc_time_source *time) {
    amc_app *app = calloc(1, sizeof *app);
    if (!app) return NULL;
    app->desc = *desc;
    app->hz_chosen = desc->settings.hz > 0;
    app->opened_at = amc_now(time);
    amc_heap_init(&app->heap, amc_heap_is_watched());

    amc_context *context = &app->context;
    *context =
        (amc_context){amc_settings_with_defaults(desc->settings), .time = time, .heap = &app->heap};
    context->main_side.timeline = &app->profile.frames;
    context->tick_side.timeline = &app->profile.ticks;
    context->main_side.stalls.state = context->settings.seed ^ (uint64_t)app->opened_at;
    context->tick_side.stalls.state = amc_rng_bits(&context->main_side.stalls);

    amc_game *game = app->game = amc_game_new(context, app);
    bool has_ticker = amc_ticker_init(&app->ticker, context, game ? &game->handoff : NULL,
                                      game ? &game->tick : NULL, &app->profile);
    app->inbox.cap = context->settings.max_commands;
    if (!game || !has_ticker || !amc_registry_add(app)) {
        destroy(app);
        return NULL;
    }
    if (!context->settings.no_signal_handlers) amc_interrupt_watch_begin(&app->interrupts);
    return app;
}

static amc_player *player_of(const amc_app *app) {
    return app->session ? app->session->player : NULL;
}

/* Whether there is a window is known only once `initialize` has had its chance to open one. */
static void settle_settings(amc_app *app) {
    amc_settings *settings = &app->context.settings;
    settings->headless = !app->display || !app->display->has_window;
    if (!settings->headless) app->window_thread = amc_this_thread_mark();
    if (settings->clock == AMC_CLOCK_DEFAULT)
        settings->clock = settings->headless ? AMC_CLOCK_LOCKSTEP : AMC_CLOCK_REAL;
    if (settings->screenshot && !app->display)
        amc_fail("amc: no screenshot for %s: this program has no renderer", settings->screenshot);
    if (player_of(app)) amc_player_settle(player_of(app), &app->game->input.state.window_size);
}

static void choose_source(amc_app *app) {
    app->pacer = (amc_pacer){&app->context, app->context.settings.headless ? NULL : app->display,
                             &app->interrupts, &app->ticker.main_wake};
    amc_live_source_init(&app->live, &app->ticker, &app->pacer, &app->game->clock, &app->inbox);
    app->source = &app->live.source;
    if (player_of(app)) app->source = amc_player_source(player_of(app), app->source, &app->ticker);
    app->ticker.gated = app->source->is_gated;
}

bool amc_open_on(const amc_app_desc *desc, const amc_time_source *time) {
    const char *function = "amc_open";
    unopened_status = STATUS_FAILED;
    if (amc_current_context())
        return amc_refuse(function, "this thread already has an open Application; close it, or set "
                                    "it aside with amc_app_switch");
    if (!amc_check_given(function, "desc", desc)) return false;

    amc_app_desc parsed = *desc;
    if (!amc_parse_options(&parsed, &unopened_status)) return false;
    unopened_status = STATUS_FAILED;
    if (!amc_settings_check(function, &parsed.settings)) return false;

    amc_settings_apply_batch(&parsed.settings);
    bool is_harnessed = amc_harness_claim(&parsed.settings);
    amc_app *app = create(&parsed, time);
    if (!app) return amc_out_of_memory(function);
    const amc_settings *settings = &app->context.settings;
    if (!amc_paths_claim(&app->paths, settings) || !amc_recording_open(app) ||
        !amc_profile_open(&app->profile, time, settings, parsed.name, app->opened_at,
                          is_harnessed)) {
        destroy(app);
        return false;
    }
    amc_bind_thread((amc_binding){&app->context});
    if (is_harnessed) amc_harness_attach(app);

    if (desc->initialize) desc->initialize(desc->user);
    amc_reset_note_first_scene(app->game);
    settle_settings(app);
    choose_source(app);
    amc_recording_start(app);
    amc_harness_start(app);
    amc_time_travel_open(app);
    amc_frame_commit(app);
    app->context.phase = AMC_PHASE_IDLE;
    amc_snapshots_flush(app);
    return true;
}

bool amc_open(const amc_app_desc *desc) {
    return amc_open_on(desc, &amc_system_time);
}

static bool take_screenshot(amc_app *app) {
    const char *path = app->context.settings.screenshot;
    if (!path || !app->display) return true;
    amc_phase outer = amc_app_begin_drawing(app);
    bool written = amc_paths_may_write(&app->paths, AMC_PATH_SCREENSHOT) &&
                   app->display->screenshot(app->display, path);
    amc_app_end_drawing(app, outer);
    return written;
}

static bool write_report(amc_app *app) {
    const char *path = app->context.settings.report;
    return !path || (amc_paths_may_write(&app->paths, AMC_PATH_REPORT) &&
                     amc_report_save(amc_report_build(app), path));
}

static void clean_up(amc_app *app) {
    amc_world *world = &app->game->world;
    if (app->desc.closing) app->desc.closing(app->desc.user);
    amc_world_sweep(world, app->ticker.joined);
    for (amc_node *manager; (manager = amc_live_node(world->managers.first));) {
        amc_node_remove(world, manager);
        amc_world_sweep(world, app->ticker.joined);
    }
    if (app->desc.cleanup) app->desc.cleanup(app->desc.user);
}

int amc_close(void) {
    if (!amc_current_context()) return unopened_status;
    amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app) return STATUS_FAILED;
    amc_context *context = &app->context;
    if (!amc_context_is_idle(context)) {
        amc_log_refusal(__func__, "it cannot be called from a hook; use amc_stop");
        return STATUS_FAILED;
    }

    amc_snapshots_flush(app);
    if (!context->main_side.stopping) context->main_side.stopping = context->stop_requested = true;
    context->phase = AMC_PHASE_CLOSING;
    amc_harness_stop(app);
    amc_registry_close_mailbox(app);
    amc_frame_commit(app);
    app->source->before_stop(app->source);
    amc_ticker_stop(&app->ticker);

    /* This comes before the last sync, so that it shows the last frame and not the tick after. */
    bool written = take_screenshot(app);
    amc_frame_sync(app, amc_now(context->time));
    amc_recording_take(app, AMC_RECORD_END);
    amc_frame_deliver_events(app);
    if (!write_report(app)) written = false;
    if (!amc_harness_write_report(app)) written = false;
    clean_up(app);
    amc_recording_finish(app);
    amc_harness_detach(app);
    if (!amc_profile_close(&app->profile)) written = false;

    bool failed = amc_context_has_failed(context) || !written;
    destroy(app);
    return failed ? STATUS_FAILED : STATUS_OK;
}

int amc_run(const amc_app_desc *desc) {
    if (!amc_open(desc)) return unopened_status;
    while (amc_frame()) continue;
    return amc_close();
}

amc_settings amc_app_settings(void) {
    const amc_context *context = amc_context_get(__func__, AMC_READ);
    return context ? context->settings : (amc_settings){0};
}
