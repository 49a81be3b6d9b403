/* What the scans of the three formats share. No function here reads outside the file. */
#ifndef AMC_FILE_SCAN_H
#define AMC_FILE_SCAN_H

#include "file/sound_file.h"

#include <string.h>

/* Each of these begins at `file->start`. It logs an error if it returns false. */
bool amc_scan_wav(amc_sound_file *file);
bool amc_scan_ogg(amc_sound_file *file);
bool amc_scan_mp3(amc_sound_file *file);

/* Returns where the first MP3 frame is, from `file->start` on, or the file's size if it has none.
 */
size_t amc_find_mp3_frames(const amc_sound_file *file);

/* A byte past the end of the file counts as zero. */
static inline uint32_t amc_byte_at(const amc_sound_file *file, size_t at) {
    return at < file->size ? file->bytes[at] : 0u;
}

static inline uint32_t amc_little_endian_at(const amc_sound_file *file, size_t at, size_t size) {
    uint32_t number = 0;
    while (size--) number = number << 8 | amc_byte_at(file, at + size);
    return number;
}

static inline bool amc_text_is_at(const amc_sound_file *file, size_t at, const char *text) {
    size_t length = strlen(text);
    return at + length <= file->size && memcmp(file->bytes + at, text, length) == 0;
}

/* Returns how many bytes the ID3v2 tag at that place declares, or zero if there is none. */
static inline size_t amc_id3_size_at(const amc_sound_file *file, size_t at) {
    enum { HEADER_SIZE = 10, HAS_FOOTER = 0x10, NEWEST_VERSION = 4 };
    if (!amc_text_is_at(file, at, "ID3") || amc_byte_at(file, at + 3) > NEWEST_VERSION) return 0;
    size_t size = 0;
    for (size_t i = 6; i < HEADER_SIZE; i++) size = size << 7 | (amc_byte_at(file, at + i) & 0x7F);
    return size + (amc_byte_at(file, at + 5) & HAS_FOOTER ? 2 * HEADER_SIZE : HEADER_SIZE);
}

static inline bool amc_refuse_cut_short(const amc_sound_file *file) {
    return amc_addon_refuse(file->function, "%s is cut short, at %zu bytes", file->name,
                            file->size);
}

static inline bool amc_refuse_damage(const amc_sound_file *file, size_t at, const char *cause) {
    return amc_addon_refuse(file->function, "%s is damaged at byte %zu: %s", file->name, at, cause);
}

static inline bool amc_check_rate_and_channels(const amc_sound_file *file) {
    if (file->channels < 1 || file->channels > AMC_MOST_CHANNELS) {
        return amc_addon_refuse(file->function, "%s has %u channels; it must have 1 to %d",
                                file->name, file->channels, AMC_MOST_CHANNELS);
    }
    return (file->rate >= AMC_LOWEST_RATE && file->rate <= AMC_HIGHEST_RATE) ||
           amc_addon_refuse(file->function, "%s has a rate of %u Hz; it must be between %d and %d",
                            file->name, file->rate, AMC_LOWEST_RATE, AMC_HIGHEST_RATE);
}

#endif
