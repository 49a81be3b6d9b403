#include "replay/decode.h"

#include "context/settings.h"

#include <amc/mailbox.h>

/* These are sizes in the file, in bytes. An event of text is longer. */
enum { CYCLE_SIZE = 24, POST_SIZE_SIZE = 4, EVENT_SIZE = 20, RESTORE_SIZE = 8 };

uint64_t amc_decode_unsigned(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static bool require(amc_decoder *decoder, const char *field, bool condition) {
    if (!condition && !decoder->bad_field) decoder->bad_field = field;
    return !decoder->bad_field;
}

static const unsigned char *get_bytes(amc_decoder *decoder, const char *field, size_t size) {
    if (!require(decoder, field, size <= decoder->left)) return NULL;
    decoder->next += size;
    decoder->left -= size;
    return decoder->next - size;
}

static uint64_t get_between(amc_decoder *decoder, const char *field, size_t size, uint64_t low,
                            uint64_t high) {
    const unsigned char *bytes = get_bytes(decoder, field, size);
    uint64_t value = bytes ? amc_decode_unsigned(bytes, size) : 0;
    return require(decoder, field, value >= low && value <= high) ? value : 0;
}

static uint64_t get_word(amc_decoder *decoder, const char *field) {
    return get_between(decoder, field, 8, 0, UINT64_MAX);
}

static bool get_flag(amc_decoder *decoder, const char *field) {
    return get_between(decoder, field, 1, 0, 1);
}

static double get_number(amc_decoder *decoder, const char *field, double low, double high) {
    double number = amc_double_from_bits(get_word(decoder, field));
    return require(decoder, field, number >= low && number <= high) ? number : 0;
}

static amc_vec2 get_vector(amc_decoder *decoder, const char *field, double low, double high) {
    double x = get_number(decoder, field, low, high);
    return amc_v2(x, get_number(decoder, field, low, high));
}

static const char *get_text(amc_decoder *decoder, const char *field) {
    const char *text = (const char *)decoder->next;
    const char *end = memchr(text, 0, decoder->left);
    return get_bytes(decoder, field, end ? (size_t)(end - text) + 1 : SIZE_MAX) ? text : "";
}

/* Reads a count, which may be no more than the rest of the body could hold, so that a small file
 * cannot ask for much memory. */
static size_t get_count(amc_decoder *decoder, const char *field, size_t item_size) {
    return (size_t)get_between(decoder, field, 4, 0, decoder->left / item_size);
}

static bool got_memory(amc_decoder *decoder, bool allocated) {
    decoder->out_of_memory |= !allocated;
    return require(decoder, "size", allocated);
}

static void get_option(amc_decoder *decoder, amc_option_value *value) {
    *value = (amc_option_value){.name = get_text(decoder, "option name")};
    value->type =
        (amc_value_type)get_between(decoder, "option type", 1, AMC_VALUE_FLAG, AMC_VALUE_TEXT);
    bool is_text = value->type == AMC_VALUE_TEXT;
    value->bits = get_between(decoder, "option value", 8, 0,
                              is_text || value->type == AMC_VALUE_FLAG ? 1 : UINT64_MAX);
    if (value->type == AMC_VALUE_INTEGER)
        require(decoder, "option value", (int64_t)value->bits == (int32_t)value->bits);
    if (is_text && value->bits) value->text = get_text(decoder, "option text");
}

static int get_substeps(amc_decoder *decoder) {
    uint64_t byte = get_between(decoder, "substeps", 1, 0, UINT8_MAX);
    if (byte == (uint8_t)AMC_SUBSTEPS_OFF) return AMC_SUBSTEPS_OFF;
    require(decoder, "substeps", byte <= AMC_MAX_SUBSTEPS);
    return (int)byte;
}

/* Version 1 had no sub-steps, so it must not get those that its program has since asked for. */
void amc_decode_header(amc_decoder *decoder, uint32_t version, amc_header *header) {
    amc_settings *settings = &header->settings;
    header->program = get_text(decoder, "program");
    header->amc_version = get_text(decoder, "amc version");
    settings->clock = (amc_clock_mode)get_between(decoder, "clock", 1, 0, AMC_CLOCK_LOCKSTEP);
    settings->stepper = (amc_stepper_mode)get_between(decoder, "stepper", 1, 0, AMC_STEPPER_STOCK);
    settings->substeps = version < 2 ? AMC_SUBSTEPS_OFF : get_substeps(decoder);
    settings->hz = get_number(decoder, "hz", 0, AMC_MAX_HZ);
    require(decoder, "hz", settings->hz == 0 || settings->hz >= AMC_MIN_HZ);
    settings->seed = get_word(decoder, "seed");
    settings->frames = get_word(decoder, "frames");
    settings->seconds = get_number(decoder, "seconds", 0, AMC_MAX_SECONDS);
    settings->max_commands = (size_t)get_between(decoder, "max_commands", 8, 0, SIZE_MAX);
    settings->max_events = (size_t)get_between(decoder, "max_events", 8, 0, SIZE_MAX);

    header->option_count = (size_t)get_between(decoder, "option count", 4, 0, AMC_MAX_OPTIONS);
    for (size_t i = 0; i < header->option_count; i++) get_option(decoder, &header->options[i]);
    require(decoder, "length", !decoder->left);
}

void amc_decode_start(amc_decoder *decoder, amc_start *start) {
    start->clock =
        (amc_clock_mode)get_between(decoder, "clock", 1, AMC_CLOCK_REAL, AMC_CLOCK_LOCKSTEP);
    start->headless = get_flag(decoder, "headless");
    start->hz = get_number(decoder, "hz", AMC_MIN_HZ, AMC_MAX_HZ);
    start->window_size = get_vector(decoder, "window size", 0, AMC_MAX_INPUT_VALUE);
    require(decoder, "length", !decoder->left);
}

static void get_cycles(amc_decoder *decoder, amc_frame_record *record, uint64_t commits_made,
                       amc_cycle *latest) {
    size_t count = get_count(decoder, "cycle count", CYCLE_SIZE);
    if (!got_memory(decoder, amc_array_resize(AMC_SCRATCH, &record->cycles, count))) return;
    for (size_t i = 0; i < count; i++) {
        latest->commits = get_between(decoder, "commits", 8, latest->commits, commits_made);
        latest->tick = get_between(decoder, "tick", 8, latest->tick, latest->tick + 1);
        latest->state_hash = get_word(decoder, "state hash");
        record->cycles.items[i] = *latest;
    }
}

static void get_posts(amc_decoder *decoder, amc_frame_record *record) {
    size_t count = get_count(decoder, "post count", POST_SIZE_SIZE), total = 0;
    if (!got_memory(decoder, amc_array_resize(AMC_SCRATCH, &record->post_sizes, count))) return;
    for (size_t i = 0; i < count && require(decoder, "post size", total <= decoder->left); i++) {
        record->post_sizes.items[i] =
            (uint32_t)get_between(decoder, "post size", 4, 0, AMC_MAX_MESSAGE_SIZE);
        total += record->post_sizes.items[i];
    }
    const unsigned char *bytes = get_bytes(decoder, "post size", total);
    if (bytes && total &&
        got_memory(decoder, amc_array_resize(AMC_SCRATCH, &record->post_bytes, total)))
        memcpy(record->post_bytes.items, bytes, total);
}

static void get_event(amc_decoder *decoder, amc_input_event *event) {
    event->type =
        (amc_input_type)get_between(decoder, "input type", 1, AMC_INPUT_PRESS, AMC_INPUT_TILT);
    event->button = (amc_button)get_between(decoder, "button", 2, 0, AMC_BUTTON_COUNT - 1);
    event->axis = (amc_axis)get_between(decoder, "axis", 1, 0, AMC_AXIS_COUNT - 1);
    bool is_axis = event->type == AMC_INPUT_AXIS || event->type == AMC_INPUT_TILT;
    double high = is_axis ? 1 : AMC_MAX_INPUT_VALUE;
    event->value =
        get_vector(decoder, "input value", event->type == AMC_INPUT_RESIZE ? 1 : -high, high);
    event->character = 0;
    if (event->type != AMC_INPUT_TEXT) return;
    event->character = (uint32_t)get_between(decoder, "character", 4, 0, UINT32_MAX);
    require(decoder, "character", amc_is_typable(event->character));
}

static void get_input(amc_decoder *decoder, amc_input_events *input) {
    size_t count = get_count(decoder, "input count", EVENT_SIZE);
    if (!got_memory(decoder, amc_array_resize(AMC_SCRATCH, input, count))) return;
    for (size_t i = 0; i < count; i++) get_event(decoder, &input->items[i]);
}

/* A record without restores leaves out their count too. */
static void get_restores(amc_decoder *decoder, amc_frame_record *record) {
    if (decoder->left < 4 + RESTORE_SIZE) return;
    size_t count = get_count(decoder, "restore count", RESTORE_SIZE);
    if (!got_memory(decoder, amc_array_resize(AMC_SCRATCH, &record->restores, count))) return;
    for (size_t i = 0; i < count; i++)
        record->restores.items[i] = get_between(decoder, "restore", 8, 1, UINT64_MAX);
}

void amc_decode_frame(amc_decoder *decoder, amc_frame_record *record, uint64_t commits_made,
                      amc_cycle *latest) {
    record->logic_hash = get_word(decoder, "logic hash");
    record->dropped_ticks = get_between(decoder, "dropped ticks", 8, 0, INT64_MAX);
    get_cycles(decoder, record, commits_made, latest);
    get_posts(decoder, record);
    if (record->type == AMC_RECORD_FRAME) {
        record->last = get_flag(decoder, "last");
        record->dt = get_number(decoder, "dt", 0, 1 / AMC_MIN_HZ);
        record->drawn_tick = get_number(decoder, "drawn tick", 0, (double)latest->tick);
        record->elapsed = (amc_time)get_between(decoder, "elapsed time", 8, 0, INT64_MAX);
        get_input(decoder, &record->input);
    } else {
        record->fatal_commits = get_between(decoder, "fatal commits", 8, 0, commits_made);
        require(decoder, "fatal commits",
                !record->fatal_commits || record->fatal_commits >= latest->commits);
    }
    get_restores(decoder, record);
    require(decoder, "length", !decoder->left);
}

static void copy_text(amc_decoder *decoder, const char *field, char *copy, size_t size) {
    const char *text = get_text(decoder, field);
    if (require(decoder, field, strlen(text) < size)) memcpy(copy, text, strlen(text) + 1);
}

void amc_decode_save(amc_decoder *decoder, amc_save_call *call) {
    *call = (amc_save_call){(amc_save_operation)get_between(decoder, "save operation", 1,
                                                            AMC_SAVE_READ, AMC_SAVE_REMOVE)};
    copy_text(decoder, "save name", call->name, sizeof call->name);
    call->outcome = (amc_save_outcome)get_between(decoder, "save outcome", 1, 0, AMC_SAVE_FAILED);
    require(decoder, "save outcome",
            call->operation != AMC_SAVE_WRITE || call->outcome != AMC_SAVE_MISSING);
    if (call->outcome == AMC_SAVE_FAILED) {
        copy_text(decoder, "save error", call->reason, sizeof call->reason);
    } else if (call->operation == AMC_SAVE_READ && call->outcome == AMC_SAVE_DONE) {
        call->size = (size_t)get_between(decoder, "save size", 4, 0, AMC_MAX_SAVE_SIZE);
        call->bytes = get_bytes(decoder, "save size", call->size);
    }
    require(decoder, "length", !decoder->left);
}
