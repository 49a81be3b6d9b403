#include "replay/tape.h"

#include "app/app.h"
#include "replay/options.h"

#include <amc/mailbox.h>

#include <stdalign.h>

/* Room for any usual frame, so that frames allocate nothing. */
enum { USUAL_CYCLES = 64, USUAL_EVENTS = 64 };

static const char OUT_OF_MEMORY[] = "amc: out of memory for the frame's record";

bool amc_tape_open(amc_app *app, const amc_app_desc *desc) {
    const amc_settings *settings = &desc->settings;
    if (!settings->record && !settings->replay) return true;
    amc_tape *tape = app->tape = calloc(1, sizeof *tape);
    if (!tape || !amc_array_reserve(&tape->live.cycles, USUAL_CYCLES) ||
        !amc_array_reserve(&tape->live.input, USUAL_EVENTS))
        return amc_out_of_memory("amc_open");
    if (settings->replay && !amc_player_open(app)) return false;

    if (settings->record) {
        amc_header header;
        amc_header_capture(&header, desc);
        amc_writer_open(&tape->writer, settings->record, &header);
    }
    return true;
}

void amc_tape_start(amc_app *app) {
    amc_tape *tape = app->tape;
    if (!tape) return;
    const amc_settings *settings = &app->settings;
    if (app->player) amc_player_start(app);
    amc_writer_start(&tape->writer, &(amc_start){settings->clock, settings->headless, settings->hz,
                                                 app->input.state.window_size});
    /* In lockstep the file already says what the next cycle takes. */
    amc_tape_watch_crashes(tape, tape->writer.is_open && !app->player &&
                                     !settings->no_signal_handlers &&
                                     settings->clock == AMC_CLOCK_REAL);
}

static void take_cycle(void *tape, const void *payload, size_t size) {
    (void)size;
    amc_frame_record *live = &((amc_tape *)tape)->live;
    if (!amc_array_push(&live->cycles, *(const amc_cycle *)payload)) amc_fail(OUT_OF_MEMORY);
}

void amc_tape_note_cycle(amc_tick *tick) {
    amc_tape *tape = tick->ticker->app->tape;
    if (!tape) return;
    const amc_progress *progress = &tick->progress;
    amc_cycle *cycle = amc_queue_push(&tape->cycles, progress->cycle, take_cycle, sizeof *cycle);
    if (!cycle) {
        amc_fail(OUT_OF_MEMORY);
        return;
    }
    *cycle = (amc_cycle){progress->commits, progress->tick, progress->state_hash};
    amc_queue_publish(&tape->cycles);
}

void amc_tape_hold_post(amc_app *app, const void *bytes, size_t size) {
    amc_frame_record *live = &app->tape->live;
    size_t offset = live->post_bytes.count;
    if (!amc_array_reserve(&live->post_bytes, offset + size) ||
        !amc_array_push(&live->post_sizes, (uint32_t)size)) {
        amc_fail(OUT_OF_MEMORY);
    } else if (size) {
        memcpy(live->post_bytes.items + offset, bytes, size);
        live->post_bytes.count += size;
    }
}

static void pass_posts(amc_app *app, const amc_frame_record *record,
                       void (*receive)(amc_app *app, const void *bytes, size_t size)) {
    for (size_t i = 0, offset = 0; i < record->post_sizes.count; i++) {
        alignas(max_align_t) unsigned char aligned[AMC_MAX_MESSAGE_SIZE];
        size_t size = record->post_sizes.items[i];
        if (size) memcpy(aligned, record->post_bytes.items + offset, size);
        receive(app, aligned, size);
        offset += size;
    }
}

void amc_tape_deliver_posts(amc_app *app) {
    pass_posts(app, &app->tape->live, amc_inbox_call_hook);
}

/* The little that amc knows of what the updates did, at a cost that does not grow with the world.
 * Managers and Controls are left out: a program may add its renderer and sprites only for a window.
 */
static uint64_t hash_logic(const amc_app *app) {
    uint64_t hash = amc_hash_word(0, app->random.state);
    hash = amc_hash_word(hash, app->world.controlees_added);
    return amc_hash_word(hash, app->game_time.paused);
}

static amc_frame_record *begin_record(amc_app *app, amc_record_type type, uint64_t last_cycle) {
    amc_frame_record *live = &app->tape->live;
    amc_frame_record_clear(live, type);
    live->logic_hash = hash_logic(app);
    /* A gated ticker drops none, and the program may be reading the count. */
    if (app->player) app->ticker.seen.dropped_ticks = app->player->current.dropped_ticks;
    live->dropped_ticks = app->ticker.seen.dropped_ticks;
    amc_queue_drain(&app->tape->cycles, last_cycle, app->tape);
    return live;
}

static void gather_posts(amc_app *app) {
    amc_inbox_drain(app);
    if (!app->player) return;
    /* The recorded posts take the place of the live ones. */
    app->tape->live.post_sizes.count = app->tape->live.post_bytes.count = 0;
    pass_posts(app, &app->player->current, amc_tape_hold_post);
}

static void gather_input(amc_app *app, amc_frame_record *live) {
    const amc_input_events *input = &app->input.current;
    if (!amc_array_resize(&live->input, input->count)) {
        amc_fail(OUT_OF_MEMORY);
    } else if (input->count) {
        memcpy(live->input.items, input->items, input->count * sizeof *input->items);
    }
}

static void write_record(amc_app *app) {
    amc_tape *tape = app->tape;
    amc_writer_frame(&tape->writer, &tape->live);
    if (tape->live.type == AMC_RECORD_END) amc_writer_close(&tape->writer);
    if (tape->writer.failed) atomic_store_explicit(&app->failed, true, memory_order_relaxed);
}

void amc_tape_frame(amc_app *app, double dt) {
    if (!app->tape) return;
    if (atomic_load_explicit(&app->tape->fatal_commits, memory_order_acquire))
        amc_tape_write_crash(app);

    amc_frame_record *live = begin_record(app, AMC_RECORD_FRAME, app->ticker.seen.cycle);
    gather_posts(app);
    gather_input(app, live);
    if (app->player) amc_player_check_frame(app, live);
    live->last = app->stopping;
    live->dt = dt;
    live->drawn_tick = app->drawn.tick;
    live->elapsed = app->settings.clock == AMC_CLOCK_REAL ? app->elapsed : 0;
    write_record(app);
}

void amc_tape_end(amc_app *app) {
    if (!app->tape) return;
    amc_frame_record *live = begin_record(app, AMC_RECORD_END, UINT64_MAX);
    gather_posts(app);
    if (app->player) amc_player_check_end(app, live);
    write_record(app);
}

void amc_tape_write_crash(amc_app *app) {
    amc_tape *tape = app->tape;
    begin_record(app, AMC_RECORD_END, UINT64_MAX)->fatal_commits =
        atomic_load_explicit(&tape->fatal_commits, memory_order_relaxed);
    /* The heap may be what broke, so nothing is freed. */
    amc_writer_frame(&tape->writer, &tape->live);
    tape->writer.is_open = false;
    atomic_store_explicit(&tape->crash_written, true, memory_order_release);
}

void amc_tape_free(amc_app *app) {
    amc_tape *tape = app->tape;
    if (!tape) return;
    amc_player_free(app->player);
    amc_tape_watch_crashes(tape, false);
    amc_writer_close(&tape->writer);
    amc_frame_record_free(&tape->live);
    amc_queue_free(&tape->cycles);
    free(tape);
}
