/* Joins an Application to its replay session, and gets a cycle that crashes into the recording.
 *
 * On the real clock the main thread hears of a cycle only when it is over, so the one that matters
 * most would be missing. The crashing thread therefore holds its death back until the main thread
 * has ended the file with that cycle's commits. */
#include "app/harness.h"
#include "platform/signals.h"

#include <amc/internal/hash.h>

/* The crashing thread waits no longer, because the main thread may be slow, stuck on a lock that
 * the crashing thread holds, or waiting for it to end. */
enum { LONGEST_WAIT_MS = 1500 };

/* This is the little that amc knows of what the updates did, at a cost that does not grow with the
 * world. Managers and Controls are left out, since a program may add its renderer and sprites only
 * for a window. */
static uint64_t hash_logic(const amc_game *game) {
    uint64_t hash = amc_hash_word(0, game->random.state);
    hash = amc_hash_word(hash, game->world.controlees_added);
    return amc_hash_word(hash, game->clock.paused);
}

static amc_frame_facts facts_of(const amc_app *app) {
    const amc_game *game = app->game;
    return (amc_frame_facts){hash_logic(game), amc_seen_in_run(app), app->frame_time,
                             game->drawn_tick, &game->input.current};
}

static void write_crash(amc_app *app, uint64_t commits) {
    amc_frame_facts facts = facts_of(app);
    amc_replay_session_write_crash(app->session, &facts, commits + app->context.offsets.commits);
    atomic_store_explicit(&app->crash.written, true, memory_order_release);
}

/* This runs on whichever thread crashes. */
static void hand_over_cycle(void) {
    const amc_tick *tick = amc_current_tick();
    amc_app *app = amc_current_app();
    amc_harness_note_crash(app);
    /* What follows the last cycle applies every commit, and a replay knows that. */
    if (!tick || !app->crash.active || tick->progress.commits == UINT64_MAX) return;

    atomic_store_explicit(&app->crash.commits, tick->progress.commits, memory_order_release);
    if (!app->ticker.threaded) write_crash(app, tick->progress.commits);
    amc_ticker_note_exit(&app->ticker);
    for (int waited = 0; waited < LONGEST_WAIT_MS; waited++) {
        if (atomic_load_explicit(&app->crash.written, memory_order_acquire)) return;
        amc_clock_sleep(AMC_SECOND / 1000);
    }
}

void amc_recording_trap_crashes(amc_app *app) {
    if (app->crash.is_trapping || app->context.settings.no_signal_handlers) return;
    app->crash.is_trapping = true;
    amc_trap_crashes(true, hand_over_cycle);
}

bool amc_recording_open(amc_app *app) {
    if (!app->desc.settings.record && !app->desc.settings.replay) return true;
    app->session = amc_replay_session_open(&app->context, &app->desc);
    return app->session != NULL;
}

void amc_recording_start(amc_app *app) {
    if (!app->session) return;
    amc_replay_session_start(app->session, &app->ticker, app->game->input.state.window_size);
    /* With a gated ticker, the file already says which commits the next cycle applies. */
    app->crash.active = app->session->writer.is_open && !app->ticker.gated;
    if (app->crash.active) amc_recording_trap_crashes(app);
}

bool amc_recording_write_crash(amc_app *app) {
    uint64_t fatal_commits = atomic_load_explicit(&app->crash.commits, memory_order_acquire);
    if (fatal_commits) write_crash(app, fatal_commits);
    return fatal_commits != 0;
}

void amc_recording_take(amc_app *app, amc_record_type type) {
    if (!app->session) return;
    amc_recording_write_crash(app);
    amc_frame_facts facts = facts_of(app);
    amc_replay_session_take(app->session, type, &facts, app->source);
}

void amc_recording_finish(amc_app *app) {
    if (app->session) amc_replay_session_finish(app->session);
}

void amc_recording_close(amc_app *app) {
    if (app->crash.is_trapping) amc_trap_crashes(false, hand_over_cycle);
    amc_replay_session_free(app->session);
}
