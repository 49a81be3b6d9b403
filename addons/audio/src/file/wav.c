/* A WAV file is a list of chunks, each a name, a size and that many bytes. "fmt " says how the
 * samples are stored, and "data" holds them. */
#include "file/scan.h"

enum { RIFF_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, FORMAT_SIZE = 16, EXTENSIBLE_SIZE = 40 };

static bool is_supported(uint32_t encoding, uint32_t sample_size) {
    if (encoding == AMC_WAV_PCM) return sample_size >= 1 && sample_size <= 4;
    if (encoding == AMC_WAV_FLOAT) return sample_size == 4;
    return (encoding == AMC_WAV_A_LAW || encoding == AMC_WAV_MU_LAW) && sample_size == 1;
}

static bool read_format(amc_sound_file *file, size_t at, size_t size) {
    uint32_t encoding = amc_little_endian_at(file, at, 2);
    uint32_t frame_size = amc_little_endian_at(file, at + 12, 2);
    uint32_t bits = amc_little_endian_at(file, at + 14, 2);
    if (size < (encoding == AMC_WAV_EXTENSIBLE ? EXTENSIBLE_SIZE : FORMAT_SIZE))
        return amc_refuse_damage(file, at, "its fmt chunk is too small");
    if (encoding == AMC_WAV_EXTENSIBLE) encoding = amc_little_endian_at(file, at + 24, 2);

    file->channels = amc_little_endian_at(file, at + 2, 2);
    file->rate = amc_little_endian_at(file, at + 4, 4);
    file->sample_size = (bits + 7) / 8;
    if (!is_supported(encoding, file->sample_size)) {
        return amc_addon_refuse(file->function,
                                "%s has %u-bit samples in WAV encoding %u; they must be PCM of 8 "
                                "to 32 bits, 32-bit float, A-law or mu-law",
                                file->name, bits, encoding);
    }
    file->encoding = (amc_wav_encoding)encoding;
    return amc_check_rate_and_channels(file) &&
           (frame_size == file->channels * file->sample_size ||
            amc_refuse_damage(file, at, "its fmt chunk contradicts itself"));
}

bool amc_scan_wav(amc_sound_file *file) {
    /* A program that writes to a pipe cannot go back to fill in the sizes, so it declares about 2
     * or 4 GiB. */
    const uint32_t unknown_size = 0x7FFF0000;
    bool was_piped = amc_little_endian_at(file, file->start + 4, 4) >= unknown_size;
    size_t at = file->start + RIFF_HEADER_SIZE;
    file->format = AMC_FORMAT_WAV;

    size_t frame_size = 0;
    while (!frame_size || !file->end) {
        size_t body = at + CHUNK_HEADER_SIZE, size = amc_little_endian_at(file, at + 4, 4);
        if (body > file->size) return amc_refuse_cut_short(file);
        bool is_data = amc_text_is_at(file, at, "data");
        if (is_data && was_piped && size >= unknown_size) size = file->size - body;
        if (size > file->size - body) {
            return amc_addon_refuse(file->function,
                                    "%s is cut short: a chunk declares %zu bytes, and %zu are left",
                                    file->name, size, file->size - body);
        }
        if (amc_text_is_at(file, at, "fmt ") && !read_format(file, body, size)) return false;
        frame_size = (size_t)file->channels * file->sample_size;
        if (is_data) {
            file->start = body;
            file->end = body + size;
        }
        at = body + size + size % 2;
    }

    size_t frames = (file->end - file->start) / frame_size;
    file->end = file->start + frames * frame_size;
    file->seconds = (double)frames / file->rate;
    return true;
}
