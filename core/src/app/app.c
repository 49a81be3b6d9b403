/* Opening and closing an Application. */
#include "app/settings.h"
#include "world/node.h"

enum { STATUS_OK, STATUS_FAILED };

/* What amc_close returns after an amc_open that did not open anything. */
static _Thread_local int unopened_status = STATUS_FAILED;

static amc_app *create(const amc_app_desc *desc, const amc_time_source *time) {
    amc_app *app = calloc(1, sizeof *app);
    if (!app) return NULL;
    app->desc = *desc;
    app->hz_chosen = desc->settings.hz > 0;
    app->settings = amc_settings_with_defaults(desc->settings);
    app->time = time;
    app->opened_at = amc_now(app);
    app->game_time.scale = 1;
    app->random.state = app->settings.seed;
    app->stalls.state = app->settings.seed ^ (uint64_t)app->opened_at;
    sem_init(&app->bell, 0, 0);
    amc_world_init(&app->world);
    if (!app->settings.no_signal_handlers) amc_signal_watch_begin(&app->signals);
    return app;
}

static void destroy(amc_app *app) {
    if (app->display) app->display->destroy(app->display);
    amc_ticker_free(&app->ticker);
    amc_tape_free(app);
    amc_paths_release(&app->paths);
    amc_queue_free(&app->inbox.posts);
    amc_input_free(&app->input);
    amc_world_free(&app->world);
    sem_destroy(&app->bell);
    amc_signal_watch signals = app->signals;
    free(app);
    amc_here.app = NULL;
    /* This comes last, because it may call the log hook. */
    amc_signal_watch_end(&signals);
}

/* Whether there is a window is known only once `initialize` has had its chance to open one. */
static void settle_settings(amc_app *app) {
    amc_settings *settings = &app->settings;
    settings->headless = !app->display || !app->display->has_window;
    if (settings->clock == AMC_CLOCK_DEFAULT)
        settings->clock = settings->headless ? AMC_CLOCK_LOCKSTEP : AMC_CLOCK_REAL;
    if (settings->screenshot && !app->display)
        amc_fail("amc: no screenshot for %s: this program has no renderer", settings->screenshot);
}

bool amc_open_on(const amc_app_desc *desc, const amc_time_source *time) {
    const char *function = "amc_open";
    unopened_status = STATUS_FAILED;
    if (amc_here.app) return amc_refuse(function, "this thread already has an open Application");
    if (!amc_check_given(function, "desc", desc)) return false;

    amc_app_desc parsed = *desc;
    if (!amc_parse_options(&parsed, &unopened_status)) return false;
    unopened_status = STATUS_FAILED;
    if (!amc_settings_check(function, &parsed.settings)) return false;

    amc_app *app = create(&parsed, time);
    if (!app) return amc_out_of_memory(function);
    if (!amc_paths_claim(&app->paths, &app->settings) || !amc_tape_open(app, &parsed) ||
        !amc_profile_open(app)) {
        destroy(app);
        return false;
    }
    amc_inbox_open(&app->inbox, app->settings.max_commands);
    amc_here.app = app;
    if (desc->initialize) desc->initialize(desc->user);
    settle_settings(app);
    amc_tape_start(app);
    amc_ticker_commit(app);
    app->phase = AMC_PHASE_IDLE;
    return true;
}

bool amc_open(const amc_app_desc *desc) {
    return amc_open_on(desc, &amc_system_time);
}

static bool take_screenshot(amc_app *app) {
    const char *path = app->settings.screenshot;
    if (!path || !app->display) return true;
    app->phase = AMC_PHASE_DRAWING;
    return amc_paths_may_write(&app->paths, AMC_PATH_SCREENSHOT) &&
           app->display->screenshot(app->display, path);
}

static bool write_report(const amc_app *app) {
    const char *path = app->settings.report;
    return !path ||
           (amc_paths_may_write(&app->paths, AMC_PATH_REPORT) && amc_report_write(app, path));
}

static void clean_up(amc_app *app) {
    if (app->desc.closing) app->desc.closing(app->desc.user);
    amc_world_sweep(app);
    for (amc_node *manager; (manager = amc_live_node(app->world.managers.first));) {
        amc_node_remove(app, manager);
        amc_world_sweep(app);
    }
    if (app->desc.cleanup) app->desc.cleanup(app->desc.user);
}

int amc_close(void) {
    if (!amc_here.app) return unopened_status;
    amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app) return STATUS_FAILED;
    if (!amc_app_is_idle(app)) {
        amc_log_refusal(__func__, "it cannot be called from a hook; use amc_stop");
        return STATUS_FAILED;
    }

    if (!app->stopping) app->stopping = app->stop_requested = true;
    app->phase = AMC_PHASE_CLOSING;
    amc_inbox_close(&app->inbox);
    amc_ticker_commit(app);
    amc_player_run_last_cycles(app);
    amc_ticker_stop(&app->ticker);
    /* Before the last sync, so that it shows the last frame and not the tick after. */
    bool written = take_screenshot(app);

    app->phase = AMC_PHASE_CLOSING;
    amc_frame_sync(app, amc_now(app));
    app->ticker.seen.dropped_ticks = app->ticker.tick.progress.dropped_ticks;
    amc_tape_end(app);
    amc_frame_deliver_events(app);
    if (!write_report(app)) written = false;
    clean_up(app);
    if (!amc_profile_close(app)) written = false;

    bool failed = atomic_load_explicit(&app->failed, memory_order_relaxed) || !written;
    destroy(app);
    return failed ? STATUS_FAILED : STATUS_OK;
}

int amc_run(const amc_app_desc *desc) {
    if (!amc_open(desc)) return unopened_status;
    while (amc_frame()) continue;
    return amc_close();
}

amc_settings amc_app_settings(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    return app ? app->settings : (amc_settings){0};
}
