#include "app/harness.h"

#include "app/report.h"
#include "app/snapshots.h"
#include "base/log.h"
#include "harness/orders.h"
#include "harness/script.h"
#include "harness/status.h"
#include "harness/trial.h"
#include "harness/watchdog.h"

#include <inttypes.h>
#include <string.h>

struct amc_harness {
    amc_watchdog watchdog;
    amc_time first_frame_at;
    bool wants_pictures;
    /* The harness ended the run, and the program did not. */
    bool has_stopped;

    /* These serve amc-profile. */
    bool is_trial, stops_at_a_drop;
    amc_trial trial;

    /* These serve amc-stress. Zero means no limit, and no samples. */
    uint64_t last_frame, frames_per_sample;
    double wall_limit;
    amc_script script;
    amc_queries queries;
    /* This is a hash of every Controlee's transform in every frame so far. */
    uint64_t digest;
    atomic_bool has_error;
};

/* There is at most one harness in a process. It is not on the heap, which it measures. */
static amc_harness only_harness;

bool amc_harness_claim(amc_settings *settings) {
    if (!amc_orders_load()) return false;
    if (amc_orders_claim()) return true;
    const char **paths[] = {&settings->screenshot, &settings->report, &settings->trace,
                            &settings->record, &settings->replay};
    for (size_t i = 0; i < AMC_COUNT_OF(paths); i++) {
        if (amc_orders_hold(*paths[i])) *paths[i] = NULL;
    }
    if (amc_order_text("set.headless")) settings->headless = true;
    amc_status_say("another");
    return false;
}

/* This runs on whichever thread logs an error. */
static void note_error(const char *line) {
    amc_harness *harness = &only_harness;
    if (atomic_exchange_explicit(&harness->has_error, true, memory_order_relaxed)) return;
    amc_status_say("error %" PRIu64 " %s",
                   atomic_load_explicit(&harness->watchdog.frame, memory_order_relaxed), line);
}

static void set_stage(amc_harness *harness, const char *stage) {
    atomic_store_explicit(&harness->watchdog.stage, stage, memory_order_relaxed);
}

void amc_harness_attach(amc_app *app) {
    amc_harness *harness = &only_harness;
    harness->watchdog.profile = &app->profile;
    set_stage(harness, "in initialize");
    int error = amc_watchdog_start(&harness->watchdog);
    if (error) {
        amc_fail("amc: cannot start the tool's watchdog: %s", strerror(error));
        return;
    }
    app->harness = harness;
    harness->wants_pictures = amc_order_text("pictures");
    harness->is_trial = amc_order_text("warm-up");
    harness->stops_at_a_drop = amc_order_text("stop-at-a-drop");
    harness->last_frame = (uint64_t)amc_order_number("last-frame");
    harness->frames_per_sample = (uint64_t)amc_order_number("sample-every");
    harness->wall_limit = amc_order_number("wall-limit");
    if (harness->is_trial) {
        amc_trial_begin(&harness->trial, &app->profile);
    } else {
        amc_log_watch_errors(note_error);
    }
    amc_recording_trap_crashes(app);
    amc_status_say("opening %d", app->context.settings.replay != NULL);
}

/* The digest goes back with time travel, so a frame that runs again must give the same sample. */
static void include_digest(amc_app *app) {
    static const char FUNCTION[] = "amc: time travel";
    amc_snapshot_store *store = amc_app_snapshots(FUNCTION, app);
    uint64_t *digest = &app->harness->digest;
    if (store && !amc_imager_include(&store->outer, digest, sizeof *digest))
        amc_out_of_memory(FUNCTION);
}

void amc_harness_start(amc_app *app) {
    amc_harness *harness = app->harness;
    if (!harness) return;
    app->live.hurries_while_paused = !harness->is_trial;
    if (amc_order_text("rewind-seed")) include_digest(app);
    set_stage(harness, "between frames");
    amc_vec2 size = app->game->input.state.window_size;
    amc_status_say("open %d %d", (int)size.x, (int)size.y);
    size = app->display ? app->display->virtual_size : amc_v2(0, 0);
    if (size.x > 0) amc_status_say("virtual %d %d", (int)size.x, (int)size.y);
}

static double seconds_run(const amc_app *app) {
    return amc_time_to_seconds(amc_now(app->context.time) - app->harness->first_frame_at);
}

static bool is_to_stop(const amc_app *app, uint64_t frame) {
    const amc_harness *harness = app->harness;
    return atomic_load_explicit(&harness->watchdog.stop_requested, memory_order_relaxed) ||
           atomic_load_explicit(&harness->has_error, memory_order_relaxed) ||
           frame == harness->last_frame ||
           (harness->wall_limit > 0 && seconds_run(app) >= harness->wall_limit) ||
           (harness->stops_at_a_drop && harness->trial.is_warm &&
            app->game->handoff.seen.dropped_ticks > harness->trial.dropped_before);
}

void amc_harness_before_frame(amc_app *app) {
    amc_harness *harness = app->harness;
    uint64_t frame = amc_frames_in_run(app) + 1;
    if (frame == 1) harness->first_frame_at = amc_now(app->context.time);
    atomic_store_explicit(&harness->watchdog.frame, frame, memory_order_relaxed);
    amc_script_play(&harness->script, frame, &app->game->input);
    if (is_to_stop(app, frame)) harness->has_stopped = app->context.stop_requested = true;
}

static amc_trial_progress progress_of(const amc_app *app, const amc_progress *seen) {
    const amc_settings *settings = &app->context.settings;
    amc_trial_progress progress = {seconds_run(app), app->seconds, .frames = amc_frames_in_run(app),
                                   .seen = app->ticker.started ? seen : NULL};
    if (settings->clock == AMC_CLOCK_REAL)
        progress.seconds = amc_time_to_seconds(app->frame_time.elapsed);

    uint64_t replayed = settings->replay ? app->session->player->frames : 0;
    const uint64_t lengths[] = {settings->frames, replayed, app->harness->last_frame};
    progress.fraction = settings->seconds > 0 ? progress.seconds / settings->seconds : 0;
    for (size_t i = 0; i < AMC_COUNT_OF(lengths); i++) {
        if (lengths[i])
            progress.fraction =
                fmax(progress.fraction, (double)progress.frames / (double)lengths[i]);
    }
    return progress;
}

void amc_harness_after_frame(amc_app *app) {
    amc_harness *harness = app->harness;
    amc_progress seen = amc_seen_in_run(app);
    amc_trial_progress progress = progress_of(app, &seen);
    atomic_store_explicit(&harness->watchdog.percent, (int)(100 * fmin(progress.fraction, 1)),
                          memory_order_relaxed);
    if (harness->is_trial) amc_trial_observe(&harness->trial, &app->profile, progress);
    if (!harness->frames_per_sample) return;

    harness->digest = amc_world_hash_transforms(&app->game->world, harness->digest);
    if (progress.frames % harness->frames_per_sample != 0) return;
    if (app->travel && app->session->player->is_repeating) {
        amc_status_say("again %" PRIu64 " %" PRIu64, progress.frames, harness->digest);
    } else {
        amc_status_say("sample %" PRIu64 " %zu", harness->digest, amc_profile_memory());
    }
}

bool amc_harness_wants_pictures(const amc_app *app) {
    return app->harness && app->harness->wants_pictures;
}

void amc_harness_note_button(const amc_app *app, amc_button button) {
    if (app && app->harness)
        atomic_store_explicit(&app->harness->queries.buttons[button], true, memory_order_relaxed);
}

void amc_harness_note_axis(const amc_app *app, amc_axis axis) {
    if (app && app->harness)
        atomic_store_explicit(&app->harness->queries.axes[axis], true, memory_order_relaxed);
}

void amc_harness_note_text(const amc_app *app) {
    if (app && app->harness)
        atomic_store_explicit(&app->harness->queries.text, true, memory_order_relaxed);
}

void amc_harness_note_crash(const amc_app *app) {
    if (app && app->harness)
        amc_watchdog_report_crash(&app->harness->watchdog, amc_current_tick() != NULL);
}

void amc_harness_stop(amc_app *app) {
    if (app->harness) set_stage(app->harness, "while closing");
}

static json_t *conditions_of(const amc_app *app) {
    const amc_settings *settings = &app->context.settings;
    /* clang-format off */
    return json_pack("{s:b, s:b, s:b, s:f, s:b}",
        "headless", settings->headless,
        "replay", settings->replay != NULL,
        "physics", app->ticker.started,
        "frame_period_s", amc_pacer_picture_period(&app->pacer),
        "interrupted",
            amc_interrupt_watch_fired(&app->interrupts) || app->harness->watchdog.stop_requested);
    /* clang-format on */
}

bool amc_harness_write_report(amc_app *app) {
    const amc_harness *harness = app->harness;
    if (!harness || !harness->is_trial) return true;
    json_t *report = amc_report_build(app);
    json_t *whole = json_pack("{s:o, s:o, s:o}", "report", report, "conditions", conditions_of(app),
                              "trial", amc_trial_summarize(&harness->trial, &app->profile));
    char path[AMC_HARNESS_PATH_SIZE];
    amc_orders_path("report", path);
    return amc_report_save(whole, path);
}

void amc_harness_detach(amc_app *app) {
    amc_harness *harness = app->harness;
    if (!harness) return;
    amc_watchdog_stop(&harness->watchdog);
    amc_queries_report(&harness->queries);
    const amc_player *player = app->session ? app->session->player : NULL;
    amc_status_say("closed %" PRIu64 " %d %d %d", amc_frames_in_run(app), harness->has_stopped,
                   player && player->diverged, amc_context_has_failed(&app->context));
}
