#include "replay/player.h"

#include "app/app.h"
#include "base/c_locale.h"

#include <inttypes.h>
#include <stdarg.h>

static bool has_failed(const amc_app *app) {
    return atomic_load_explicit(&app->failed, memory_order_relaxed);
}

AMC_PRINTF(3, 4) static void diverge(amc_app *app, uint64_t tick, const char *format, ...) {
    amc_player *player = app->player;
    if (player->diverged) return;
    player->diverged = true;

    char detail[256];
    va_list arguments;
    va_start(arguments, format);
    amc_vformat(detail, sizeof detail, format, arguments);
    va_end(arguments);
    amc_fail("amc: the replay of %s diverged at tick %" PRIu64 ": %s", player->reader.path, tick,
             detail);
}

/* The file was whole when it was surveyed, so a failure here means that it has changed. */
static void read_ahead(amc_app *app) {
    amc_player *player = app->player;
    if (amc_reader_next(&player->reader, &player->next)) return;
    atomic_store_explicit(&app->failed, true, memory_order_relaxed);
    player->diverged = true;
}

bool amc_player_open(amc_app *app) {
    amc_player *player = app->player = calloc(1, sizeof *player);
    if (!player) return amc_out_of_memory("amc_open");
    amc_reader *reader = &player->reader;
    amc_reader_place last;
    if (!amc_reader_open(reader, app->settings.replay) ||
        !amc_reader_survey(reader, &player->current, &last) ||
        !amc_reader_next(reader, &player->next))
        return false;

    player->frames = last.frames;
    player->cut = last.type != AMC_RECORD_END;
    /* Said now, because the replay is likely to crash where the run did. */
    if (player->cut) {
        amc_log(AMC_LOG_WARNING,
                "amc: %s was cut short, as by a crash, a kill or a full disk; replaying the "
                "%" PRIu64 " frames that it holds",
                reader->path, last.frames);
    } else if (player->current.fatal_commits) {
        amc_log(AMC_LOG_WARNING,
                "amc: %s was cut short by a crash on the physics thread after tick %" PRIu64
                "; replaying up to that crash",
                reader->path, last.cycle.tick);
    }
    if (strcmp(reader->header.amc_version, AMC_VERSION) != 0) {
        amc_log(AMC_LOG_WARNING, "amc: %s was recorded with amc %s, and may diverge with %s",
                reader->path, reader->header.amc_version, AMC_VERSION);
    }
    amc_frame_record_clear(&player->current, AMC_RECORD_NONE);
    return true;
}

void amc_player_start(amc_app *app) {
    const amc_start *start = &app->player->reader.start;
    if (start->clock == AMC_CLOCK_DEFAULT) return;
    app->settings.clock = start->clock;
    app->input.state.window_size = start->window_size;
    if (start->hz != app->settings.hz)
        diverge(app, 1, "the program chose %g Hz, not the recorded %g", app->settings.hz,
                start->hz);
}

void amc_player_free(amc_player *player) {
    if (!player) return;
    amc_reader_close(&player->reader);
    amc_frame_record_free(&player->current);
    amc_frame_record_free(&player->next);
    free(player);
}

static void swap_records(amc_player *player) {
    amc_frame_record spent = player->current;
    player->current = player->next;
    player->next = spent;
}

bool amc_player_advance(amc_app *app) {
    amc_player *player = app->player;
    if (!player) return true;
    if (player->next.type != AMC_RECORD_FRAME) {
        app->stopping = true;
        return false;
    }
    swap_records(player);
    read_ahead(app);
    return true;
}

void amc_player_feed_input(amc_app *app) {
    if (!app->player) return;
    /* Nothing reads the record's events again, so they are traded and not copied. */
    amc_frame_record *record = &app->player->current;
    amc_input_events live = app->input.incoming;
    app->input.incoming = record->input;
    record->input = live;
    if (record->last) app->stopping = true;
}

/* False if the ticker cannot run such a cycle now; the check then finds it missing. */
static bool order(amc_app *app, uint64_t commits) {
    amc_ticker *ticker = &app->ticker;
    if (app->player->diverged || app->settings.clock != AMC_CLOCK_REAL || !ticker->started ||
        commits >= ticker->open_commit || atomic_load_explicit(&ticker->quit, memory_order_relaxed))
        return false;
    amc_ticker_await(ticker);
    if (ticker->tick.progress.last) return false;
    amc_ticker_order(ticker, commits);
    return true;
}

void amc_player_run_cycles(amc_app *app) {
    amc_player *player = app->player;
    if (!player) return;
    const amc_frame_record *record = &player->current;
    for (size_t i = player->cycles_ordered; i < record->cycles.count; i++) {
        if (!order(app, record->cycles.items[i].commits)) break;
    }
    player->cycles_ordered = 0;
}

void amc_player_run_ahead(amc_app *app) {
    amc_player *player = app->player;
    if (player && !player->cycles_ordered && player->next.cycles.count && !app->stopping)
        player->cycles_ordered = order(app, player->next.cycles.items[0].commits);
}

void amc_player_run_last_cycles(amc_app *app) {
    amc_player *player = app->player;
    if (!player) return;
    swap_records(player);
    amc_frame_record *record = &player->current;
    if (record->type != AMC_RECORD_END) {
        /* The replay ends early, and that frame will not run. */
        record->post_sizes.count = 0;
        record->dropped_ticks = app->ticker.seen.dropped_ticks;
        return;
    }
    amc_player_run_cycles(app);
    if (record->fatal_commits) order(app, record->fatal_commits);
}

/* As far as both go. */
static void compare_cycles(amc_app *app, const amc_frame_record *live) {
    const amc_frame_record *recorded = &app->player->current;
    for (size_t i = 0; i < live->cycles.count && i < recorded->cycles.count; i++) {
        const amc_cycle *ran = &live->cycles.items[i], *wanted = &recorded->cycles.items[i];
        if (ran->tick != wanted->tick) {
            bool extra = ran->tick > wanted->tick;
            diverge(app, extra ? ran->tick : wanted->tick, "the game %s paused in the recording",
                    extra ? "runs here, and was" : "is paused here, and was not");
        } else if (ran->state_hash != wanted->state_hash) {
            diverge(app, ran->tick,
                    "the bodies' hash is %016" PRIx64 ", not the recorded %016" PRIx64,
                    ran->state_hash, wanted->state_hash);
        }
    }
}

/* `frames_done` have run their updates. */
static void compare(amc_app *app, const amc_frame_record *live, uint64_t frames_done) {
    const amc_frame_record *recorded = &app->player->current;
    size_t ran = live->cycles.count, wanted = recorded->cycles.count;
    compare_cycles(app, live);
    if (ran < wanted) diverge(app, recorded->cycles.items[ran].tick, "it did not run");
    if (ran > wanted) diverge(app, live->cycles.items[wanted].tick, "it was not recorded");
    if (live->logic_hash != recorded->logic_hash) {
        diverge(app, app->ticker.seen.tick,
                "by the end of frame %" PRIu64 ", the game logic has drawn other random numbers, "
                "added other Controlees or paused differently",
                frames_done);
    }
}

void amc_player_check_frame(amc_app *app, const amc_frame_record *live) {
    compare(app, live, app->frames - 1);
}

void amc_player_check_end(amc_app *app, const amc_frame_record *live) {
    const amc_player *player = app->player;
    const amc_frame_record *recorded = &player->current;
    bool whole = recorded->type == AMC_RECORD_END && !recorded->fatal_commits;
    if (whole) {
        compare(app, live, app->frames);
    } else {
        compare_cycles(app, live);
    }
    if (has_failed(app)) return;

    if (recorded->type == AMC_RECORD_FRAME && !app->stop_requested) {
        diverge(app, app->ticker.seen.tick,
                "the program stopped in frame %" PRIu64 " of the recorded %" PRIu64, app->frames,
                player->frames);
        return;
    }
    amc_log(AMC_LOG_NOTE,
            "amc: the replay of %s matched for %" PRIu64 " of its %" PRIu64
            " frames, up to tick %" PRIu64 "%s",
            player->reader.path, app->frames, player->frames, app->ticker.seen.tick,
            recorded->fatal_commits ? ", and did not crash" : "");
}
