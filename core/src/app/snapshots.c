#include "app/snapshots.h"

#include "app/time_travel.h"

static const char *const FUNCTIONS[] = {
    [AMC_SNAPSHOT_TAKE] = "amc_snapshot_take", [AMC_SNAPSHOT_RESTORE] = "amc_snapshot_restore"};

amc_snapshot_store *amc_app_snapshots(const char *function, amc_app *app) {
    if (!app->snapshots) app->snapshots = amc_snapshot_store_new(&app->heap);
    if (!app->snapshots) amc_out_of_memory(function);
    return app->snapshots;
}

amc_heap_image *amc_app_take_image(const char *function, amc_app *app) {
    amc_handoff *handoff = &app->game->handoff;
    amc_simulation *simulation = handoff->simulation;
    /* A partial hash is finished now, so that the image can do without the buffer that was seen. */
    amc_handoff_seen_hash(handoff);
    unsigned buffer = 0;
    bool is_fresh = amc_double_buffer_peek(&handoff->buffers, &buffer);
    if (simulation && !simulation->before_snapshot(simulation, function, is_fresh ? &buffer : NULL))
        return NULL;
    amc_heap_image *image = amc_heap_image_take(&app->snapshots->game);
    if (!image) amc_out_of_memory(function);
    return image;
}

bool amc_app_restore_image(const char *function, amc_app *app, const amc_heap_image *image) {
    amc_game *game = app->game;
    amc_simulation *simulation = game->handoff.simulation;
    if (simulation && !simulation->before_restore(simulation, function)) return false;
    amc_heap_image_restore(&app->snapshots->game, image);
    simulation = game->handoff.simulation;
    if (simulation) simulation->after_restore(simulation);

    for (size_t i = 0; i < AMC_COUNT_OF(game->world.pools); i++) {
        if (!amc_pool_change_stamp(&game->world.pools[i])) amc_fail("amc: out of handles");
    }
    amc_context *context = &app->context;
    context->settings.seed = game->episode.seed;
    /* A stop that an undone tick asked for is undone too. */
    context->tick_side.stopping = game->tick.progress.last;
    app->live.drawn.tick = game->drawn_tick;
    return true;
}

/* Gives the restored progress what belongs to the real clock, which has not gone back. Until the
 * next sync the program sees the dropped ticks that it saw before, which a recording holds. */
static void keep_real_time(amc_game *game, const amc_progress *before, uint64_t drops_seen) {
    amc_handoff *handoff = &game->handoff;
    amc_progress *copies[] = {&game->tick.progress, &handoff->seen,
                              &handoff->publications[0].progress,
                              &handoff->publications[1].progress};
    amc_time shift = before->deadline - game->tick.progress.deadline;
    for (size_t i = 0; i < AMC_COUNT_OF(copies); i++) {
        copies[i]->deadline += shift;
        copies[i]->dropped_ticks = before->dropped_ticks;
    }
    handoff->seen.dropped_ticks = drops_seen;
}

static bool restore(amc_app *app, const amc_stored_snapshot *snapshot) {
    const char *function = FUNCTIONS[AMC_SNAPSHOT_RESTORE];
    if (snapshot->has_failed) return amc_refuse(function, "the snapshot could not be taken");
    if (!snapshot->image) return amc_time_travel_miss_restore(app);

    amc_game *game = app->game;
    amc_progress progress = game->tick.progress;
    uint64_t frames = game->frames, open_commit = game->handoff.open_commit;
    uint64_t drops_seen = game->handoff.seen.dropped_ticks;
    amc_input_devices *devices = &app->snapshots->devices;
    if (!amc_input_devices_copy(devices, &game->input.devices)) return amc_out_of_memory(function);
    if (!amc_app_restore_image(function, app, snapshot->image)) return false;

    /* A failure is not undone, though no frame will see the tick that it came from. */
    app->context.main_side.stopping |= app->context.tick_side.has_failed;
    amc_run_offsets *offsets = &app->context.offsets;
    offsets->frames += frames - game->frames;
    offsets->ticks += progress.tick - game->tick.progress.tick;
    offsets->cycles += progress.cycle - game->tick.progress.cycle;
    offsets->commits += open_commit - game->handoff.open_commit;
    keep_real_time(game, &progress, drops_seen);
    if (!amc_input_catch_up(&game->input, devices))
        amc_fail("amc: out of memory for the frame's input");
    if (app->session) amc_replay_session_note_restore(app->session, snapshot->serial);
    return true;
}

static bool take(amc_app *app, amc_stored_snapshot *snapshot) {
    if (amc_time_travel_skips_snapshot(app, snapshot->serial)) return true;
    snapshot->image = amc_app_take_image(FUNCTIONS[AMC_SNAPSHOT_TAKE], app);
    snapshot->has_failed = !snapshot->image;
    return !snapshot->has_failed;
}

static bool run_request(amc_app *app, amc_snapshot_request request) {
    if (request.operation == AMC_SNAPSHOT_TAKE) return take(app, request.snapshot);
    if (request.operation == AMC_SNAPSHOT_RESTORE) return restore(app, request.snapshot);
    amc_snapshot_store_remove(app->snapshots, request.snapshot);
    return true;
}

/* A recording counts each halt as a commit. The commits that a cycle took then tell a replay on
 * which side of the halt that cycle ran. */
bool amc_snapshots_run_requests(amc_app *app) {
    amc_snapshot_store *store = app->snapshots;
    app->source->before_halt(app->source);
    amc_ticker_halt(&app->ticker);
    if (amc_recording_write_crash(app)) return false;
    app->context.offsets.commits++;

    /* The phase keeps a resource's `release` from changing what is half restored. */
    amc_phase outer = amc_app_begin_drawing(app);
    bool has_worked = false;
    for (size_t i = 0; i < store->requests.count; i++)
        has_worked = run_request(app, store->requests.items[i]);
    store->requests.count = 0;
    amc_app_end_drawing(app, outer);
    amc_ticker_resume(&app->ticker);
    return has_worked;
}
