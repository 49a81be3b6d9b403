#include "replay/session.h"

#include "replay/options.h"

#include <amc/internal/error.h>

/* The record starts with room for any usual frame, so that frames allocate nothing. */
enum { USUAL_CYCLES = 64, USUAL_EVENTS = 64 };

static const char OUT_OF_MEMORY[] = "amc: out of memory for the frame's record";

amc_replay_session *amc_replay_session_open(amc_context *context, const amc_app_desc *desc) {
    const amc_settings *settings = &desc->settings;
    amc_replay_session *session = calloc(1, sizeof *session);
    bool made =
        (session && amc_array_reserve(AMC_SCRATCH, &session->happened.cycles, USUAL_CYCLES) &&
         amc_array_reserve(AMC_SCRATCH, &session->happened.input, USUAL_EVENTS)) ||
        amc_out_of_memory("amc_open");
    if (made && settings->replay) session->player = amc_player_open(context);
    if (!made || (settings->replay && !session->player)) {
        amc_replay_session_free(session);
        return NULL;
    }

    session->context = context;
    if (settings->record) {
        amc_header header;
        amc_header_capture(&header, desc);
        amc_writer_open(&session->writer, settings->record, &header);
    }
    return session;
}

void amc_replay_session_free(amc_replay_session *session) {
    if (!session) return;
    amc_player_free(session->player);
    amc_writer_close(&session->writer);
    amc_frame_record_free(&session->happened);
    amc_queue_free(&session->cycles);
    amc_queue_free(&session->restores);
    free(session);
}

static void add_cycle(void *record, const void *payload, size_t size) {
    (void)size;
    amc_frame_record *happened = record;
    if (!amc_array_push(AMC_SCRATCH, &happened->cycles, *(const amc_cycle *)payload))
        amc_fail(OUT_OF_MEMORY);
}

/* This runs on the physics thread. */
static void send_cycle(void *queue, amc_progress progress) {
    amc_cycle *cycle = amc_queue_push(queue, progress.cycle, add_cycle, sizeof *cycle);
    if (!cycle) {
        amc_fail(OUT_OF_MEMORY);
        return;
    }
    *cycle = (amc_cycle){progress.commits, progress.tick, progress.state_hash};
    amc_queue_publish(queue);
}

void amc_replay_session_start(amc_replay_session *session, amc_ticker *ticker,
                              amc_vec2 window_size) {
    const amc_settings *settings = &session->context->settings;
    amc_writer_start(&session->writer,
                     &(amc_start){settings->clock, settings->headless, settings->hz, window_size});
    ticker->observe_cycle = send_cycle;
    ticker->observer = &session->cycles;
}

static amc_frame_record *begin_record(amc_replay_session *session, amc_record_type type,
                                      const amc_frame_facts *facts) {
    amc_frame_record *happened = &session->happened;
    amc_frame_record_clear(happened, type);
    happened->logic_hash = facts->logic_hash;
    happened->dropped_ticks = facts->seen.dropped_ticks;
    amc_queue_drain(&session->cycles, type == AMC_RECORD_END ? UINT64_MAX : facts->seen.cycle,
                    happened);
    amc_queue_drain(&session->restores, 0, happened);
    return happened;
}

static void add_post(void *record, const void *bytes, size_t size) {
    if (!amc_frame_record_add_post(record, bytes, size)) amc_fail(OUT_OF_MEMORY);
}

void amc_replay_session_take(amc_replay_session *session, amc_record_type type,
                             const amc_frame_facts *facts, amc_frame_source *source) {
    amc_frame_record *happened = begin_record(session, type, facts);
    source->supply_posts(source, (amc_post_receiver){add_post, happened});
    if (type == AMC_RECORD_FRAME &&
        !amc_input_events_copy(AMC_SCRATCH, &happened->input, facts->input))
        amc_fail(OUT_OF_MEMORY);
    happened->dt = facts->time.dt;
    happened->elapsed = facts->time.elapsed;
    happened->drawn_tick = facts->drawn_tick;

    /* The check comes first, because a divergence makes this frame the last. */
    if (session->player) amc_player_check(session->player, happened);
    happened->last = session->context->main_side.stopping;

    amc_writer_frame(&session->writer, happened);
    if (session->writer.failed) amc_context_mark_failed(session->context);
}

void amc_replay_session_note_save(amc_replay_session *session, const amc_save_call *call) {
    amc_writer_save(&session->writer, call);
}

static void add_restore(void *record, const void *serial, size_t size) {
    (void)size;
    amc_frame_record *happened = record;
    if (!amc_array_push(AMC_SCRATCH, &happened->restores, *(const uint64_t *)serial))
        amc_fail(OUT_OF_MEMORY);
}

void amc_replay_session_note_restore(amc_replay_session *session, uint64_t serial) {
    uint64_t *entry = amc_queue_push(&session->restores, 0, add_restore, sizeof serial);
    if (!entry) {
        amc_fail(OUT_OF_MEMORY);
        return;
    }
    *entry = serial;
    amc_queue_publish(&session->restores);
}

void amc_replay_session_finish(amc_replay_session *session) {
    if (session->player) amc_player_finish(session->player);
    amc_writer_close(&session->writer);
    if (session->writer.failed) amc_context_mark_failed(session->context);
}

void amc_replay_session_write_crash(amc_replay_session *session, const amc_frame_facts *facts,
                                    uint64_t commits) {
    begin_record(session, AMC_RECORD_END, facts)->fatal_commits = commits;
    amc_writer_frame(&session->writer, &session->happened);
    /* The crash may have come from broken memory, so nothing is freed. */
    session->writer.is_open = false;
}
