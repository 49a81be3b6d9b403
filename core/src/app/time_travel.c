#include "app/time_travel.h"

#include "app/snapshots.h"
#include "harness/orders.h"
#include "harness/status.h"

#include <inttypes.h>

static const char FUNCTION[] = "amc: time travel";

/* A long seek shows a picture this often, and a paused replay looks at its controls this often. */
static const amc_time SEEK_PICTURE_GAP = AMC_SECOND / 10, PAUSED_PERIOD = AMC_SECOND / 60;

static amc_player *player_of(const amc_app *app) {
    return app->session->player;
}

static amc_time now_of(const amc_app *app) {
    return amc_now(app->context.time);
}

static bool is_wanted(const amc_app *app, bool is_ordered) {
    const amc_settings *settings = &app->context.settings;
    if (!app->desc.rewindable || !settings->replay) return false;
    if (!is_ordered && (app->harness || settings->headless || !app->display->owns_window))
        return false;
    const char *obstacle = settings->record                         ? "--record"
                           : settings->stepper == AMC_STEPPER_STOCK ? "the stock step"
                                                                    : NULL;
    if (obstacle) amc_log(AMC_LOG_NOTE, "amc: this replay has no time travel, due to %s", obstacle);
    return !obstacle;
}

/* The counts of the run, what waits for the next record and a tick's failure go back with a
 * keyframe, though not with the program's own restores. */
static bool include_session(amc_app *app, amc_snapshot_store *store) {
    amc_queue *cycles = &app->session->cycles, *restores = &app->session->restores;
    bool *has_failed = &app->context.tick_side.has_failed;
    cycles->heap = restores->heap = &store->outer_heap;
    return amc_imager_include(&store->outer, cycles, sizeof *cycles) &&
           amc_imager_include(&store->outer, restores, sizeof *restores) &&
           amc_imager_include(&store->outer, has_failed, sizeof *has_failed) &&
           amc_imager_include(&store->outer, &app->context.offsets, sizeof app->context.offsets);
}

void amc_time_travel_open(amc_app *app) {
    bool is_ordered = app->harness && amc_order_text("rewind-seed");
    if (app->harness && app->desc.rewindable) amc_status_say("rewindable");
    if (!is_wanted(app, is_ordered)) return;
    amc_snapshot_store *store = amc_app_snapshots(FUNCTION, app);
    if (store && include_session(app, store)) app->travel = calloc(1, sizeof *app->travel);
    if (!app->travel) {
        amc_fail("amc: out of memory for time travel");
        return;
    }
    const amc_player *player = player_of(app);
    double seconds = player->survey.seconds;
    *app->travel = (amc_time_travel){
        .keyframes = {store, .spacing = AMC_KEYFRAME_SPACING, .budget = AMC_KEYFRAME_BUDGET},
        .transport.frame_rate = seconds > 0 ? (double)player->frames / seconds : 0,
        .rewinds_at_random = is_ordered,
        .random = {is_ordered ? (uint64_t)amc_order_number("rewind-seed") : 0}};
}

void amc_time_travel_close(amc_app *app) {
    if (!app->travel) return;
    amc_keyframes_free(&app->travel->keyframes);
    amc_input_free(&app->travel->transport.input);
    free(app->travel);
}

bool amc_time_travel_skips_snapshot(const amc_app *app, uint64_t serial) {
    return app->travel && !amc_player_restores(player_of(app), serial);
}

bool amc_time_travel_miss_restore(amc_app *app) {
    amc_player *player = player_of(app);
    /* A file that was cut short does not say what its last frame restored. */
    if (player->next.type == AMC_RECORD_NONE || player->next.fatal_commits) return true;
    amc_player_diverge(player, amc_player_tick_seen(player),
                       "in frame %" PRIu64 ", the program restores a snapshot that the "
                       "recorded run never did",
                       player->frames_begun);
    return false;
}

/* Keyframes. A replay that cannot keep or restore one has a false declaration, and fails. */

static void give_up(void) {
    amc_fail("amc: the program is declared `rewindable`, but its replay cannot travel in time");
}

static uint64_t digest_of(const amc_app *app) {
    return amc_world_hash_transforms(&app->game->world, 0);
}

static void add_keyframe(amc_app *app) {
    amc_ticker_halt(&app->ticker);
    amc_replay_keyframe keyframe = {amc_player_tell(player_of(app)), digest_of(app),
                                    amc_app_take_image(FUNCTION, app)};
    if (!keyframe.game) give_up();
    if (keyframe.game && !amc_keyframes_add(&app->travel->keyframes, keyframe))
        amc_fail("amc: out of memory for time travel");
    amc_ticker_resume(&app->ticker);
}

static void add_or_check_keyframe(amc_app *app) {
    const amc_keyframes *keyframes = &app->travel->keyframes;
    uint64_t frame = player_of(app)->frames_begun;
    if (amc_keyframes_are_due(keyframes, frame)) {
        add_keyframe(app);
        return;
    }
    const amc_replay_keyframe *before = amc_keyframes_find(keyframes, frame);
    if (before->position.frames_begun != frame || before->digest == digest_of(app)) return;
    amc_player_diverge(player_of(app), amc_player_tick_seen(player_of(app)),
                       "after frame %" PRIu64 ", some Controlee is elsewhere", frame);
}

static void set_mute(amc_app *app, bool is_mute) {
    if (is_mute == app->travel->is_mute) return;
    app->travel->is_mute = is_mute;
    amc_addons_mute(app, is_mute);
    /* The frames that follow are not late for the time that the replay stood still. */
    app->pacer.has_begun = false;
}

/* A seek that ends on the keyframe itself runs no frame, but must stop the sounds all the same. */
static void restore_keyframe(amc_app *app, const amc_replay_keyframe *keyframe) {
    set_mute(app, true);
    amc_ticker_halt(&app->ticker);
    if (amc_app_restore_image(FUNCTION, app, keyframe->game)) {
        amc_store_image_restore(app->snapshots, &keyframe->store);
        amc_player_seek(player_of(app), &keyframe->position);
        app->travel->transport.frame = keyframe->position.frames_begun;
    } else {
        give_up();
    }
    amc_ticker_resume(&app->ticker);
}

/* Seeking and standing still. */

/* Starts a seek to the transport's target, from a keyframe unless playing on is nearer. */
static void start_seek(amc_app *app) {
    const amc_transport *transport = &app->travel->transport;
    const amc_replay_keyframe *keyframe =
        amc_keyframes_find(&app->travel->keyframes, transport->target);
    if (transport->target + transport->stride <= transport->frame ||
        keyframe->position.frames_begun > transport->frame)
        restore_keyframe(app, keyframe);
}

/* Each rewind goes back to before the last, so that every frame is run again. The one at the end
 * goes back to the start. */
static void rewind_at_random(amc_time_travel *travel) {
    amc_transport *transport = &travel->transport;
    uint64_t frame = transport->frame;
    bool is_at_end = frame >= transport->last;
    if (frame <= travel->last_rewind || (frame < travel->next_rewind && !is_at_end)) return;
    double back = amc_rng_range(&travel->random, 0, 2 * AMC_KEYFRAME_SPACING);
    amc_transport_seek(transport,
                       is_at_end ? 0 : (uint64_t)fmax((double)travel->last_rewind - back, 0));
    travel->last_rewind = frame;
    travel->next_rewind = frame + (uint64_t)amc_rng_int(&travel->random, 1, 600);
    amc_status_say("rewind %" PRIu64 " %" PRIu64, frame, transport->target);
}

static void follow_controls(amc_app *app) {
    amc_time_travel *travel = app->travel;
    amc_transport *transport = &travel->transport;
    bool was_seeking = transport->is_seeking;
    if (travel->rewinds_at_random) {
        rewind_at_random(travel);
    } else {
        amc_transport_update(transport, app->display->pointer);
    }
    if (!transport->is_seeking) return;
    if (!was_seeking) travel->next_picture = now_of(app) + SEEK_PICTURE_GAP;
    start_seek(app);
    transport->is_seeking = transport->frame < transport->target;
}

static void show_picture(amc_app *app) {
    if (app->context.settings.headless || app->display->minimized) return;
    amc_phase outer = amc_app_begin_drawing(app);
    app->display->draw(app->display);
    app->display->present(app->display);
    amc_app_end_drawing(app, outer);
}

static void set_pace(amc_app *app) {
    amc_time_travel *travel = app->travel;
    const amc_transport *transport = &travel->transport;
    app->pacer.skips_pictures = transport->is_seeking;
    player_of(app)->slowdown = transport->is_seeking ? 0 : ldexp(1, -transport->speed_exponent);
    set_mute(app, transport->is_seeking || amc_transport_holds(transport));
}

static bool is_ending(const amc_app *app) {
    return app->context.main_side.stopping || app->context.stop_requested ||
           amc_interrupt_watch_fired(&app->interrupts);
}

static void stand_still(amc_app *app) {
    amc_time deadline = now_of(app) + PAUSED_PERIOD;
    show_picture(app);
    app->context.time->wait(app->context.time, NULL, deadline, 0);
    app->display->poll(app->display);
}

/* A replay that nobody has touched ends as any other does. One that is in use waits before its last
 * frame, after which there would be no way back. */
static void note_frames(amc_transport *transport, const amc_player *player) {
    transport->stride = player->frames_begun - transport->frame;
    transport->frame = player->frames_begun;
    transport->farthest = player->farthest;
    transport->last = player->frames - transport->stride;
    if (transport->frame < transport->last) return;
    transport->is_paused |= transport->was_used;
    if (transport->target > transport->frame) transport->target = transport->frame;
}

void amc_time_travel_after_frames(amc_app *app) {
    amc_time_travel *travel = app->travel;
    amc_transport *transport = &travel->transport;
    if (is_ending(app) || player_of(app)->frames_begun == transport->frame) return;
    note_frames(transport, player_of(app));
    add_or_check_keyframe(app);
    while (!is_ending(app)) {
        follow_controls(app);
        set_pace(app);
        if (transport->is_seeking || !amc_transport_holds(transport)) break;
        stand_still(app);
    }
    if (!transport->is_seeking || now_of(app) < travel->next_picture) return;
    show_picture(app);
    travel->next_picture = now_of(app) + SEEK_PICTURE_GAP;
}
