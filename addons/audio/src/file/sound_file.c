#include "file/scan.h"

static bool scan_by_content(amc_sound_file *file) {
    /* Some taggers put an ID3 tag before a file of any format. */
    for (size_t size; (size = amc_id3_size_at(file, file->start));) file->start += size;
    if (file->start > file->size) return amc_refuse_cut_short(file);

    if (amc_text_is_at(file, file->start, "OggS")) return amc_scan_ogg(file);
    if (amc_text_is_at(file, file->start, "RIFF") && amc_text_is_at(file, file->start + 8, "WAVE"))
        return amc_scan_wav(file);
    file->start = amc_find_mp3_frames(file);
    if (file->start < file->size) return amc_scan_mp3(file);
    return amc_addon_refuse(file->function, "%s is not a WAV, Ogg Vorbis or MP3 file", file->name);
}

bool amc_sound_file_scan(amc_sound_file *file) {
    return scan_by_content(file) &&
           (file->seconds > 0 || amc_addon_refuse(file->function, "%s has no samples", file->name));
}
