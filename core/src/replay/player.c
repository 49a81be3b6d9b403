#include "replay/player.h"

#include <amc/internal/error.h>

#include <inttypes.h>

static void warn_of_oddities(const amc_player *player, const amc_reader_place *last) {
    const amc_reader *reader = &player->reader;
    /* These warnings come at the start, because the replay is likely to crash where the run did. */
    if (last->type != AMC_RECORD_END) {
        amc_log(AMC_LOG_WARNING,
                "amc: %s was cut short, as by a crash, a kill or a full disk; replaying the "
                "%" PRIu64 " frames that it holds",
                reader->path, last->frames);
    } else if (player->current.fatal_commits) {
        amc_log(AMC_LOG_WARNING,
                "amc: %s was cut short by a crash on the physics thread after tick %" PRIu64
                "; replaying up to that crash",
                reader->path, last->cycle.tick);
    }
    if (strcmp(reader->header.amc_version, AMC_VERSION) != 0) {
        amc_log(AMC_LOG_WARNING, "amc: %s was recorded with amc %s, and may diverge with %s",
                reader->path, reader->header.amc_version, AMC_VERSION);
    }
}

static int compare_serials(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool amc_player_restores(const amc_player *player, uint64_t serial) {
    const amc_survey *survey = &player->survey;
    return survey->restores.count &&
           bsearch(&serial, survey->restores.items, survey->restores.count, sizeof serial,
                   compare_serials);
}

static bool read_next(amc_player *player) {
    player->before_next = player->reader.place;
    return amc_reader_next(&player->reader, &player->next);
}

amc_player *amc_player_open(amc_context *context) {
    amc_player *player = calloc(1, sizeof *player);
    if (!player) {
        amc_out_of_memory("amc_open");
        return NULL;
    }
    player->context = context;
    player->slowdown = 1;
    amc_survey *survey = &player->survey;
    bool is_open = amc_reader_open(&player->reader, context->settings.replay);
    player->save_place = player->reader.after_header;
    player->after_start = player->reader.place;
    if (!is_open || !amc_reader_survey(&player->reader, &player->current, survey) ||
        !read_next(player)) {
        amc_player_free(player);
        return NULL;
    }
    if (survey->restores.count)
        qsort(survey->restores.items, survey->restores.count, sizeof(uint64_t), compare_serials);
    player->frames = survey->last.frames;
    warn_of_oddities(player, &survey->last);
    amc_frame_record_clear(&player->current, AMC_RECORD_NONE);
    return player;
}

void amc_player_free(amc_player *player) {
    if (!player) return;
    amc_reader_close(&player->reader);
    amc_frame_record_free(&player->current);
    amc_frame_record_free(&player->next);
    amc_array_free(&player->survey.restores);
    free(player);
}

void amc_player_settle(amc_player *player, amc_vec2 *window_size) {
    const amc_start *start = &player->reader.start;
    amc_settings *settings = &player->context->settings;
    if (start->clock == AMC_CLOCK_DEFAULT) return;
    amc_player_pass_saves(player, player->after_start);
    settings->clock = start->clock;
    *window_size = start->window_size;
    if (start->hz != settings->hz) {
        amc_player_diverge(player, 1, "the program chose %g Hz, not the recorded %g", settings->hz,
                           start->hz);
    }
}

void amc_player_finish(amc_player *player) {
    if (!player->has_ended_early) amc_player_pass_saves(player, player->survey.last);
}

void amc_player_lose_file(amc_player *player) {
    amc_context_mark_failed(player->context);
    player->diverged = true;
}

amc_player_position amc_player_tell(const amc_player *player) {
    return (amc_player_position){player->before_next, player->save_place, player->frames_begun,
                                 player->cycles_ordered};
}

void amc_player_seek(amc_player *player, const amc_player_position *position) {
    player->reader.place = position->before_next;
    player->save_place = position->save_place;
    player->frames_begun = position->frames_begun;
    player->cycles_ordered = position->cycles_ordered;
    if (!read_next(player)) amc_player_lose_file(player);
}

static bool is_lockstep(const amc_player *player) {
    return player->context->settings.clock == AMC_CLOCK_LOCKSTEP;
}

static void swap_records(amc_player *player) {
    amc_frame_record spent = player->current;
    player->current = player->next;
    player->next = spent;
}

/* Orders a recorded cycle. Returns false if the ticker cannot run it now, and amc_player_check then
 * finds it missing. Version 1 counts no halts, and so still matches a program that has since begun
 * to take snapshots. */
static bool order(amc_player *player, uint64_t commits_in_run) {
    amc_ticker *ticker = player->ticker;
    uint64_t commits = commits_in_run;
    if (player->reader.version > 1) commits -= player->context->offsets.commits;
    if (player->diverged || is_lockstep(player) || commits >= ticker->handoff->open_commit ||
        !amc_ticker_can_run_more(ticker) || commits < ticker->tick->progress.commits)
        return false;
    amc_ticker_order(ticker, commits);
    return true;
}

static void order_current_cycles(amc_player *player) {
    const amc_frame_record *record = &player->current;
    for (size_t i = player->cycles_ordered; i < record->cycles.count; i++) {
        if (!order(player, record->cycles.items[i].commits)) break;
    }
    player->cycles_ordered = 0;
}

static bool advance(amc_frame_source *source) {
    amc_player *player = (amc_player *)source;
    if (player->next.type != AMC_RECORD_FRAME) return false;
    amc_player_pass_saves(player, player->reader.place);
    swap_records(player);
    player->is_repeating = ++player->frames_begun <= player->farthest;
    if (!player->is_repeating) player->farthest = player->frames_begun;
    if (!read_next(player)) amc_player_lose_file(player);
    return true;
}

static double period(const amc_frame_source *source) {
    const amc_player *player = (const amc_player *)source;
    if (player->context->settings.headless) return 0;
    return player->slowdown *
           (is_lockstep(player) ? player->live->period(player->live) : player->current.dt);
}

static amc_frame_time begin(amc_frame_source *source, amc_time now) {
    (void)now;
    const amc_frame_record *record = &((amc_player *)source)->current;
    return (amc_frame_time){record->dt, record->elapsed};
}

static void supply_input(amc_frame_source *source, amc_input *input) {
    const amc_player *player = (amc_player *)source;
    if (!amc_input_events_copy(input->state.heap, &input->incoming, &player->current.input))
        amc_fail("amc: out of memory for the frame's input");
    if (player->current.last) player->context->main_side.stopping = true;
}

static void before_sync(amc_frame_source *source, amc_time now) {
    (void)now;
    amc_player *player = (amc_player *)source;
    order_current_cycles(player);
    amc_ticker_await(player->ticker);
}

static double drawn_tick(amc_frame_source *source, amc_time now) {
    const amc_player *player = (amc_player *)source;
    if (is_lockstep(player)) return player->live->drawn_tick(player->live, now);
    return fmin(player->current.drawn_tick, (double)player->ticker->handoff->seen.tick);
}

/* Returns the recorded count, because a gated ticker drops no ticks and the program may be reading
 * it. */
static uint64_t dropped_ticks(const amc_frame_source *source) {
    return ((const amc_player *)source)->current.dropped_ticks;
}

/* Starts the next frame's first cycle, as soon as the commits that it applied have been made. */
static void run_ahead(amc_frame_source *source) {
    amc_player *player = (amc_player *)source;
    if (!player->cycles_ordered && player->next.cycles.count &&
        !player->context->main_side.stopping)
        player->cycles_ordered = order(player, player->next.cycles.items[0].commits);
}

/* The cycles that ran after the halt took a commit that has not been made. A cycle that crashed
 * counts as one more after the record's own. */
static void before_halt(amc_frame_source *source) {
    amc_player *player = (amc_player *)source;
    const amc_frame_record *next = &player->next;
    while (player->cycles_ordered < next->cycles.count &&
           order(player, next->cycles.items[player->cycles_ordered].commits))
        player->cycles_ordered++;
    if (player->cycles_ordered == next->cycles.count && next->fatal_commits)
        player->cycles_ordered += order(player, next->fatal_commits);
}

static void after_sync(amc_frame_source *source) {
    const amc_player *player = (amc_player *)source;
    if (is_lockstep(player)) {
        player->live->after_sync(player->live);
    } else {
        run_ahead(source);
    }
}

/* The recorded posts take the place of the live ones, which are dropped. */
static void supply_posts(amc_frame_source *source, amc_post_receiver receiver) {
    const amc_player *player = (amc_player *)source;
    player->live->supply_posts(player->live, (amc_post_receiver){0});
    amc_frame_record_pass_posts(&player->current, receiver);
}

static void before_stop(amc_frame_source *source) {
    amc_player *player = (amc_player *)source;
    swap_records(player);
    amc_frame_record *record = &player->current;
    if (record->type != AMC_RECORD_END) {
        /* The replay ends early, and that frame will not run. */
        player->has_ended_early = true;
        record->post_sizes.count = 0;
        record->dropped_ticks = player->ticker->handoff->seen.dropped_ticks;
        return;
    }
    amc_player_pass_saves(player, player->reader.place);
    bool crash_is_due = record->fatal_commits && player->cycles_ordered <= record->cycles.count;
    order_current_cycles(player);
    if (crash_is_due) order(player, record->fatal_commits);
}

amc_frame_source *amc_player_source(amc_player *player, amc_frame_source *live,
                                    amc_ticker *ticker) {
    player->live = live;
    player->ticker = ticker;
    player->source = (amc_frame_source){
        .advance = advance,
        .period = period,
        .begin = begin,
        .supply_input = supply_input,
        .before_sync = before_sync,
        .drawn_tick = drawn_tick,
        .dropped_ticks = dropped_ticks,
        .after_sync = after_sync,
        .supply_posts = supply_posts,
        .after_commit = run_ahead,
        .before_halt = before_halt,
        .before_stop = before_stop,
        .is_gated = true,
    };
    return &player->source;
}
