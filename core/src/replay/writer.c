#include "replay/writer.h"

#include <amc/internal/error.h>

#include <errno.h>

/* The buffer starts with room for any usual frame, so that frames allocate nothing. */
enum { USUAL_BYTES = 8192 };

enum { LENGTHS_SIZE = 8 };

static void give_up(amc_writer *writer, int error) {
    amc_log_refusal("amc", "cannot write the recording to %s: %s; the run goes on without it",
                    writer->path, amc_file_error_text(error));
    amc_file_close(&writer->file);
    writer->is_open = false;
    writer->failed = true;
}

static void put_bytes(amc_writer *writer, const void *bytes, size_t size) {
    size_t offset = writer->bytes.count;
    if (!amc_array_resize(AMC_SCRATCH, &writer->bytes, offset + size)) {
        writer->out_of_memory = true;
    } else if (size) {
        memcpy(writer->bytes.items + offset, bytes, size);
    }
}

/* Stores all 8 bytes of a value, lowest first. */
static void store_little_endian(unsigned char *bytes, uint64_t value) {
    for (size_t i = 0; i < sizeof value; i++) bytes[i] = (unsigned char)(value >> 8 * i);
}

/* Appends the low `size` bytes of a value, lowest first. */
static void put(amc_writer *writer, size_t size, uint64_t value) {
    unsigned char bytes[sizeof value];
    store_little_endian(bytes, value);
    put_bytes(writer, bytes, size);
}

static void put_number(amc_writer *writer, double number) {
    put(writer, 8, amc_double_bits(number));
}

static void put_text(amc_writer *writer, const char *text) {
    put_bytes(writer, text, strlen(text) + 1);
}

static void begin_record(amc_writer *writer, amc_record_type type) {
    writer->record_start = writer->bytes.count;
    put(writer, LENGTHS_SIZE, 0);
    put(writer, 1, type);
}

/* Fills in the length and adds the checksum. Returns 0, or an errno. */
static int seal_record(amc_writer *writer) {
    if (writer->out_of_memory) return ENOMEM;
    unsigned char *record = writer->bytes.items + writer->record_start;
    size_t length = writer->bytes.count - writer->record_start - LENGTHS_SIZE;
    if (length > UINT32_MAX) return EFBIG;

    store_little_endian(record, (uint64_t)length | ~(uint64_t)length << 32);
    writer->checksum = amc_hash_bytes(writer->checksum, record + LENGTHS_SIZE, length);
    put(writer, 8, writer->checksum);
    return writer->out_of_memory ? ENOMEM : 0;
}

/* Returns 0, or the file's error. */
static int flush(amc_writer *writer) {
    amc_file_write(&writer->file, writer->bytes.items, writer->bytes.count);
    writer->bytes.count = 0;
    amc_file_flush(&writer->file);
    return writer->file.error;
}

static void end_record(amc_writer *writer) {
    int error = seal_record(writer);
    if (!error) error = flush(writer);
    if (error) give_up(writer, error);
}

static void put_header(amc_writer *writer, const amc_header *header) {
    const amc_settings *settings = &header->settings;
    put_text(writer, header->program);
    put_text(writer, header->amc_version);
    put(writer, 1, settings->clock);
    put(writer, 1, settings->stepper);
    put(writer, 1, (uint8_t)settings->substeps);
    put_number(writer, settings->hz);
    put(writer, 8, settings->seed);
    put(writer, 8, settings->frames);
    put_number(writer, settings->seconds);
    put(writer, 8, settings->max_commands);
    put(writer, 8, settings->max_events);

    put(writer, 4, header->option_count);
    for (size_t i = 0; i < header->option_count; i++) {
        const amc_option_value *value = &header->options[i];
        put_text(writer, value->name);
        put(writer, 1, value->type);
        put(writer, 8, value->bits);
        if (value->text) put_text(writer, value->text);
    }
}

void amc_writer_open(amc_writer *writer, const char *path, const amc_header *header) {
    writer->path = path;
    if (!amc_file_create(&writer->file, path)) {
        give_up(writer, writer->file.error);
        return;
    }
    writer->is_open = true;
    writer->checksum = AMC_RECORDING_VERSION;
    writer->out_of_memory = !amc_array_reserve(AMC_SCRATCH, &writer->bytes, USUAL_BYTES);

    put_bytes(writer, AMC_RECORDING_MAGIC, AMC_RECORDING_MAGIC_SIZE);
    put(writer, 4, AMC_RECORDING_VERSION);
    begin_record(writer, AMC_RECORD_HEADER);
    put_header(writer, header);
    end_record(writer);
}

void amc_writer_start(amc_writer *writer, const amc_start *start) {
    if (!writer->is_open) return;
    begin_record(writer, AMC_RECORD_START);
    put(writer, 1, start->clock);
    put(writer, 1, start->headless);
    put_number(writer, start->hz);
    put_number(writer, start->window_size.x);
    put_number(writer, start->window_size.y);
    end_record(writer);
}

static void put_cycles(amc_writer *writer, const amc_frame_record *record) {
    put(writer, 4, record->cycles.count);
    for (size_t i = 0; i < record->cycles.count; i++) {
        put(writer, 8, record->cycles.items[i].commits);
        put(writer, 8, record->cycles.items[i].tick);
        put(writer, 8, record->cycles.items[i].state_hash);
    }
}

static void put_posts(amc_writer *writer, const amc_frame_record *record) {
    put(writer, 4, record->post_sizes.count);
    for (size_t i = 0; i < record->post_sizes.count; i++)
        put(writer, 4, record->post_sizes.items[i]);
    put_bytes(writer, record->post_bytes.items, record->post_bytes.count);
}

static void put_input(amc_writer *writer, const amc_input_events *input) {
    put(writer, 4, input->count);
    for (size_t i = 0; i < input->count; i++) {
        const amc_input_event *event = &input->items[i];
        put(writer, 1, event->type);
        put(writer, 2, event->button);
        put(writer, 1, event->axis);
        put_number(writer, event->value.x);
        put_number(writer, event->value.y);
        if (event->type == AMC_INPUT_TEXT) put(writer, 4, event->character);
    }
}

void amc_writer_frame(amc_writer *writer, const amc_frame_record *record) {
    if (!writer->is_open) return;
    begin_record(writer, record->type);
    put(writer, 8, record->logic_hash);
    put(writer, 8, record->dropped_ticks);
    put_cycles(writer, record);
    put_posts(writer, record);
    if (record->type == AMC_RECORD_FRAME) {
        put(writer, 1, record->last);
        put_number(writer, record->dt);
        put_number(writer, record->drawn_tick);
        put(writer, 8, (uint64_t)record->elapsed);
        put_input(writer, &record->input);
    } else {
        put(writer, 8, record->fatal_commits);
    }
    if (record->restores.count) put(writer, 4, record->restores.count);
    for (size_t i = 0; i < record->restores.count; i++) put(writer, 8, record->restores.items[i]);
    end_record(writer);
}

void amc_writer_save(amc_writer *writer, const amc_save_call *call) {
    if (!writer->is_open) return;
    begin_record(writer, AMC_RECORD_SAVE);
    put(writer, 1, call->operation);
    put_text(writer, call->name);
    put(writer, 1, call->outcome);
    if (call->outcome == AMC_SAVE_FAILED) {
        put_text(writer, call->reason);
    } else if (call->operation == AMC_SAVE_READ && call->outcome == AMC_SAVE_DONE) {
        put(writer, 4, call->size);
        put_bytes(writer, call->bytes, call->size);
    }
    end_record(writer);
}

void amc_writer_close(amc_writer *writer) {
    if (writer->is_open && !amc_file_close(&writer->file)) give_up(writer, writer->file.error);
    writer->is_open = false;
    amc_array_free(&writer->bytes);
}
