/* An Ogg file is a run of pages, each with a checksum, which belong to one or more streams. A
 * Vorbis stream may have others beside it, such as a picture, and may be followed by another. */
#include "file/scan.h"

/* These are the offsets of a page's fields. The sizes of its segments follow their count. */
enum { FLAGS = 5, POSITION = 6, SERIAL = 14, SEQUENCE = 18, CHECKSUM = 22, SEGMENT_COUNT = 26 };
enum { BEGINS_STREAM = 2, ENDS_STREAM = 4 };

typedef struct ogg_page {
    size_t start, body, end;
} ogg_page;

typedef struct vorbis_stream {
    bool is_open;
    uint32_t serial, next_sequence;
} vorbis_stream;

typedef struct crc_table {
    uint32_t of_byte[256];
} crc_table;

static crc_table make_crc_table(void) {
    const uint32_t polynomial = 0x04C11DB7;
    crc_table table;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte << 24;
        for (int bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc >> 31 ? polynomial : 0);
        table.of_byte[byte] = crc;
    }
    return table;
}

static ogg_page page_at(const amc_sound_file *file, size_t start) {
    size_t sizes = start + SEGMENT_COUNT + 1;
    size_t body = sizes + amc_byte_at(file, start + SEGMENT_COUNT), end = body;
    for (size_t at = sizes; at < body; at++) end += amc_byte_at(file, at);
    return (ogg_page){start, body, end};
}

/* The checksum covers the whole page, with zeroes in its own place. */
static bool is_intact(const amc_sound_file *file, ogg_page page, const crc_table *table) {
    size_t field = page.start + CHECKSUM;
    uint32_t crc = 0;
    for (size_t at = page.start; at < page.end; at++) {
        uint32_t byte = at >= field && at < field + 4 ? 0u : file->bytes[at];
        crc = crc << 8 ^ table->of_byte[crc >> 24 ^ byte];
    }
    return crc == amc_little_endian_at(file, field, 4);
}

static bool follow_stream(amc_sound_file *file, ogg_page page, vorbis_stream *stream) {
    uint32_t flags = amc_byte_at(file, page.start + FLAGS);
    uint32_t serial = amc_little_endian_at(file, page.start + SERIAL, 4);
    uint32_t sequence = amc_little_endian_at(file, page.start + SEQUENCE, 4);
    if (!stream->is_open && flags & BEGINS_STREAM && amc_text_is_at(file, page.body, "\1vorbis")) {
        *stream = (vorbis_stream){true, serial, sequence};
        file->channels = amc_byte_at(file, page.body + 11);
        file->rate = amc_little_endian_at(file, page.body + 12, 4);
        if (!amc_check_rate_and_channels(file)) return false;
    }
    if (!stream->is_open || serial != stream->serial) return true;
    if (sequence != stream->next_sequence++)
        return amc_refuse_damage(file, page.start, "a page is missing");

    if (flags & ENDS_STREAM) {
        double frames = amc_little_endian_at(file, page.start + POSITION + 4, 4) * 0x1p32 +
                        amc_little_endian_at(file, page.start + POSITION, 4);
        file->seconds += frames / file->rate;
        stream->is_open = false;
    }
    return true;
}

bool amc_scan_ogg(amc_sound_file *file) {
    const crc_table table = make_crc_table();
    vorbis_stream stream = {0};
    file->format = AMC_FORMAT_OGG;
    file->end = file->start;

    while (stream.is_open || amc_text_is_at(file, file->end, "OggS")) {
        ogg_page page = page_at(file, file->end);
        if (page.start + SEGMENT_COUNT < file->size && !amc_text_is_at(file, page.start, "OggS"))
            return amc_refuse_damage(file, page.start, "no page begins there");
        if (page.end > file->size) return amc_refuse_cut_short(file);
        if (!is_intact(file, page, &table))
            return amc_refuse_damage(file, page.start, "a page's checksum is wrong");
        if (!follow_stream(file, page, &stream)) return false;
        file->end = page.end;
    }
    return file->rate ||
           amc_addon_refuse(file->function, "%s is an Ogg file of another codec; it must be Vorbis",
                            file->name);
}
