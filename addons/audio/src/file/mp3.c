/* An MP3 file is a run of frames, each with a header of four bytes that gives its size, and tags
 * before or after them. A frame's contents have no checksum, so only a broken run can be found. */
#include "file/scan.h"

/* So many bytes of padding or leftovers may come before the first frame. */
enum { LONGEST_PREAMBLE = 65536 };
enum { HEADER_SIZE = 4, ID3V1_SIZE = 128 };

typedef struct frame {
    /* `size` is in bytes, and is zero if there is no frame. `samples` is for one channel. */
    uint32_t size, samples, rate, channels;
    bool is_mpeg1;
} frame;

static frame frame_at(const amc_sound_file *file, size_t at) {
    enum { MPEG_2_5, RESERVED, MPEG_2, MPEG_1 };
    static const uint32_t mpeg1_rates[4] = {44100, 48000, 32000};
    static const uint16_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};

    uint32_t second = amc_byte_at(file, at + 1), third = amc_byte_at(file, at + 2);
    uint32_t version = second >> 3 & 3;
    bool is_layer3 = amc_byte_at(file, at) == 0xFF && (second & 0xE6) == 0xE2;
    bool is_mpeg1 = version == MPEG_1;
    uint32_t rate = mpeg1_rates[third >> 2 & 3] / (is_mpeg1 ? 1 : version == MPEG_2 ? 2 : 4);
    uint32_t bit_rate = 1000u * kilobits[is_mpeg1][third >> 4];
    if (!is_layer3 || version == RESERVED || !rate || !bit_rate) return (frame){0};

    uint32_t samples = is_mpeg1 ? 1152 : 576, padding = third >> 1 & 1;
    uint32_t channels = amc_byte_at(file, at + 3) >> 6 == 3 ? 1 : 2;
    return (frame){samples / 8 * bit_rate / rate + padding, samples, rate, channels, is_mpeg1};
}

/* Any data has bytes that look like one header, but hardly three that lead to each other. */
static bool has_three_frames_at(const amc_sound_file *file, size_t at) {
    for (int i = 0; i < 3; i++) {
        size_t size = frame_at(file, at).size;
        if (!size) return false;
        at += size;
    }
    return true;
}

size_t amc_find_mp3_frames(const amc_sound_file *file) {
    if (frame_at(file, file->start).size) return file->start;
    for (size_t at = file->start; at < file->size && at < file->start + LONGEST_PREAMBLE; at++) {
        if (has_three_frames_at(file, at)) return at;
    }
    return file->size;
}

/* Most encoders use the first frame to count those that follow. Returns zero if this one did not.
 */
static uint32_t declared_frames(const amc_sound_file *file, frame first) {
    enum { HAS_FRAME_COUNT = 1 };
    static const uint8_t side_information[2][2] = {{9, 17}, {17, 32}};
    size_t at = file->start + HEADER_SIZE + side_information[first.is_mpeg1][first.channels == 2];
    if (!amc_text_is_at(file, at, "Xing") && !amc_text_is_at(file, at, "Info")) return 0;
    if (!(amc_byte_at(file, at + 7) & HAS_FRAME_COUNT)) return 0;
    uint32_t count = 0;
    for (size_t i = 8; i < 12; i++) count = count << 8 | amc_byte_at(file, at + i);
    return count;
}

/* Returns whether the file has only zeroes and white space from here on, or one of the tags that
 * come last. */
static bool is_trailer_at(const amc_sound_file *file, size_t at) {
    while (at < file->size && file->bytes[at] <= ' ') at++;
    return at >= file->size || amc_text_is_at(file, at, "APETAGEX") ||
           amc_text_is_at(file, at, "LYRICSBEGIN") || amc_text_is_at(file, at, "TAG");
}

bool amc_scan_mp3(amc_sound_file *file) {
    frame first = frame_at(file, file->start);
    file->format = AMC_FORMAT_MP3;
    file->rate = first.rate;
    file->channels = first.channels;

    size_t at = file->start, count = 0;
    for (size_t size = first.size; size; at += size) {
        frame next = frame_at(file, at);
        /* Files that were joined have tags between their frames. */
        size_t tag_size = amc_text_is_at(file, at, "TAG") ? ID3V1_SIZE : amc_id3_size_at(file, at);
        size = next.size ? next.size : tag_size;
        if (!next.size) continue;
        file->end = at + size;
        if (file->end > file->size) return amc_refuse_cut_short(file);
        file->seconds += (double)next.samples / next.rate;
        count++;
    }
    if (!is_trailer_at(file, at)) {
        return at + HEADER_SIZE > file->size ? amc_refuse_cut_short(file)
                                             : amc_refuse_damage(file, at, "no frame begins there");
    }
    /* Some encoders count the first frame too, so a file that lacks only one must pass. */
    return count >= declared_frames(file, first) || amc_refuse_cut_short(file);
}
