#include "replay/reader.h"

#include "replay/decode.h"

#include <amc/internal/error.h>

#include <inttypes.h>

enum { PREAMBLE_SIZE = AMC_RECORDING_MAGIC_SIZE + 4, LENGTHS_SIZE = 8, CHECKSUM_SIZE = 8 };

static bool unreadable(const amc_reader *reader, const char *reason) {
    return amc_refuse("amc", "cannot replay %s: %s", reader->path, reason);
}

static bool damaged(const amc_reader *reader, const char *field) {
    return amc_refuse("amc",
                      "cannot replay %s: it is damaged; the record at byte %" PRIu64
                      ", after %" PRIu64 " frames, has a wrong %s",
                      reader->path, reader->place.offset, reader->place.frames, field);
}

static bool read_bytes(amc_reader *reader, uint64_t offset, void *bytes, size_t size) {
    return amc_file_read(&reader->file, offset, bytes, size) ||
           unreadable(reader, amc_file_error_text(reader->file.error));
}

/* Reads the next record into `body`, its type first, and gives `*after` the place that follows it.
 * Leaves `body` empty if the file ends before the record does. */
static bool read_record(amc_reader *reader, amc_reader_place *after) {
    uint64_t start = reader->place.offset, left = reader->size - start;
    unsigned char lengths[LENGTHS_SIZE], checksum[CHECKSUM_SIZE];
    *after = reader->place;
    reader->body.count = 0;
    if (left < LENGTHS_SIZE) return true;
    if (!read_bytes(reader, start, lengths, sizeof lengths)) return false;

    /* The length is stored twice, so that a damaged one cannot pass for a file that was cut
     * short. */
    uint64_t length = amc_decode_unsigned(lengths, 4);
    if (!length || length + amc_decode_unsigned(lengths + 4, 4) != UINT32_MAX)
        return damaged(reader, "length");
    if (left < LENGTHS_SIZE + length + CHECKSUM_SIZE) return true;

    if (!amc_array_resize(AMC_SCRATCH, &reader->body, (size_t)length))
        return unreadable(reader, "out of memory");
    if (!read_bytes(reader, start + LENGTHS_SIZE, reader->body.items, reader->body.count) ||
        !read_bytes(reader, start + LENGTHS_SIZE + length, checksum, sizeof checksum))
        return false;
    after->offset += LENGTHS_SIZE + length + CHECKSUM_SIZE;
    after->checksum = amc_hash_bytes(after->checksum, reader->body.items, reader->body.count);
    after->type = (amc_record_type)reader->body.items[0];
    return after->checksum == amc_decode_unsigned(checksum, sizeof checksum) ||
           damaged(reader, "checksum");
}

static bool may_follow(const amc_reader *reader, amc_record_type type) {
    amc_record_type before = reader->place.type;
    if (before == AMC_RECORD_NONE) return type == AMC_RECORD_HEADER;
    if (type == AMC_RECORD_SAVE) return reader->version >= 2;
    if (before == AMC_RECORD_HEADER) return type == AMC_RECORD_START;
    return before != AMC_RECORD_END && (type == AMC_RECORD_FRAME || type == AMC_RECORD_END);
}

/* `initialize` and each frame commit once, and so does closing. Since version 2, resets and
 * snapshots between frames make any number more, and the player checks each against those that it
 * has made. */
static uint64_t most_commits(const amc_reader *reader, amc_reader_place place) {
    if (reader->version > 1) return INT64_MAX;
    return place.frames + (place.type == AMC_RECORD_END ? 2 : 1);
}

/* Moves over the record that has been read. `record` is for a frame or the end, and `call` for a
 * save. */
static bool decode(amc_reader *reader, amc_reader_place after, amc_frame_record *record,
                   amc_save_call *call) {
    if (!may_follow(reader, after.type)) return damaged(reader, "type");
    amc_decoder decoder = {reader->body.items + 1, reader->body.count - 1};
    if (after.type == AMC_RECORD_HEADER) {
        amc_decode_header(&decoder, reader->version, &reader->header);
        reader->header_body = reader->body;
        memset(&reader->body, 0, sizeof reader->body);
    } else if (after.type == AMC_RECORD_START) {
        amc_decode_start(&decoder, &reader->start);
    } else if (after.type == AMC_RECORD_SAVE) {
        amc_decode_save(&decoder, call);
        after.type = reader->place.type;
        after.saves++;
    } else if (record) {
        record->type = after.type;
        amc_decode_frame(&decoder, record, most_commits(reader, after), &after.cycle);
        after.frames += after.type == AMC_RECORD_FRAME;
    }
    if (decoder.out_of_memory) return unreadable(reader, "out of memory");
    if (decoder.bad_field) return damaged(reader, decoder.bad_field);
    reader->place = after;
    return true;
}

/* Moves over any saves and then one other record, or stops where the file does. */
static bool advance(amc_reader *reader, amc_frame_record *record) {
    for (;;) {
        amc_reader_place after;
        amc_save_call passed;
        if (!read_record(reader, &after)) return false;
        if (!reader->body.count) return true;
        if (!decode(reader, after, record, &passed)) return false;
        if (after.type != AMC_RECORD_SAVE) return true;
    }
}

/* The file is read twice, which a pipe would not allow. */
static bool open_file(amc_reader *reader) {
    return amc_file_open(&reader->file, reader->path, &reader->size) ||
           unreadable(reader, amc_file_error_text(reader->file.error));
}

static bool cut_in_header(const amc_reader *reader) {
    return unreadable(reader, reader->size ? "it was cut inside its header" : "it is empty");
}

static bool read_preamble(amc_reader *reader) {
    unsigned char bytes[PREAMBLE_SIZE];
    size_t size = reader->size < sizeof bytes ? (size_t)reader->size : sizeof bytes;
    if (!read_bytes(reader, 0, bytes, size)) return false;
    size_t magic_size = size < AMC_RECORDING_MAGIC_SIZE ? size : AMC_RECORDING_MAGIC_SIZE;
    if (memcmp(bytes, AMC_RECORDING_MAGIC, magic_size) != 0) {
        bool begins_well = size > 4 && memcmp(bytes, AMC_RECORDING_MAGIC, 4) == 0;
        return unreadable(reader, begins_well ? "it is damaged, as by a transfer in text mode"
                                              : "it is not an amc recording");
    }
    if (size < sizeof bytes) return cut_in_header(reader);

    uint64_t version = amc_decode_unsigned(bytes + AMC_RECORDING_MAGIC_SIZE, 4);
    if (!version) return unreadable(reader, "it is damaged; its format version is 0");
    if (version > AMC_RECORDING_VERSION) {
        return amc_refuse("amc",
                          "cannot replay %s: its format, version %" PRIu64
                          ", is newer than version %d, which amc %s reads",
                          reader->path, version, AMC_RECORDING_VERSION, AMC_VERSION);
    }
    reader->version = (uint32_t)version;
    reader->place = (amc_reader_place){.offset = sizeof bytes, .checksum = version};
    return true;
}

bool amc_reader_open(amc_reader *reader, const char *path) {
    *reader = (amc_reader){.path = path};
    if (!open_file(reader) || !read_preamble(reader) || !advance(reader, NULL)) return false;
    reader->after_header = reader->place;
    return reader->place.type == AMC_RECORD_HEADER ? advance(reader, NULL) : cut_in_header(reader);
}

void amc_reader_close(amc_reader *reader) {
    amc_file_close(&reader->file);
    amc_array_free(&reader->header_body);
    amc_array_free(&reader->body);
}

bool amc_reader_next(amc_reader *reader, amc_frame_record *record) {
    amc_frame_record_clear(record, AMC_RECORD_NONE);
    if (advance(reader, record)) return true;
    amc_frame_record_clear(record, AMC_RECORD_NONE);
    return false;
}

bool amc_reader_peek_save(amc_reader *reader, amc_reader_place *place, amc_record_type *type,
                          amc_save_call *call) {
    amc_reader_place own = reader->place, after;
    reader->place = *place;
    bool is_sound = read_record(reader, &after);
    *type = is_sound && reader->body.count ? after.type : AMC_RECORD_NONE;
    if (*type == AMC_RECORD_SAVE) is_sound = decode(reader, after, NULL, call);
    *place = reader->place;
    reader->place = own;
    return is_sound;
}

static bool add_to_survey(amc_survey *survey, const amc_frame_record *record) {
    if (record->type == AMC_RECORD_FRAME) survey->seconds += record->dt;
    for (size_t i = 0; i < record->restores.count; i++) {
        if (!amc_array_push(AMC_SCRATCH, &survey->restores, record->restores.items[i]))
            return false;
    }
    return true;
}

bool amc_reader_survey(amc_reader *reader, amc_frame_record *scratch, amc_survey *survey) {
    amc_reader_place first = reader->place;
    do {
        if (!amc_reader_next(reader, scratch)) return false;
        if (!add_to_survey(survey, scratch)) return unreadable(reader, "out of memory");
    } while (scratch->type == AMC_RECORD_FRAME);
    /* Only saves can follow the end. */
    if (scratch->type == AMC_RECORD_END && !advance(reader, NULL)) return false;
    survey->last = reader->place;
    reader->place = first;
    return true;
}
