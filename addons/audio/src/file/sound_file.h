/* Checks a sound file from end to end, without decoding it.
 *
 * SDL_mixer cannot do this job. It loads nothing without an open device, so a game could tell that
 * there is none, and it plays what it can of a damaged file without a word. */
#ifndef AMC_FILE_SOUND_FILE_H
#define AMC_FILE_SOUND_FILE_H

#include <amc/addon.h>

enum { AMC_LOWEST_RATE = 1000, AMC_HIGHEST_RATE = 384000, AMC_MOST_CHANNELS = 8 };

typedef enum amc_sound_format { AMC_FORMAT_WAV, AMC_FORMAT_OGG, AMC_FORMAT_MP3 } amc_sound_format;

/* These are the numbers by which a WAV file says how its samples are stored. */
typedef enum amc_wav_encoding {
    AMC_WAV_PCM = 1,
    AMC_WAV_FLOAT = 3,
    AMC_WAV_A_LAW = 6,
    AMC_WAV_MU_LAW = 7,
    AMC_WAV_EXTENSIBLE = 0xFFFE
} amc_wav_encoding;

typedef struct amc_sound_file {
    /* The caller gives these. Errors name the function and the file. */
    const char *function, *name;
    const uint8_t *bytes;
    size_t size;

    /* The scan finds the rest. The sound itself lies from `start` up to `end`, without the tags
     * around it, and for a WAV file without any header. */
    amc_sound_format format;
    size_t start, end;
    uint32_t rate, channels;
    double seconds;
    /* Only a WAV file has these two. `sample_size` is in bytes, for one channel. */
    amc_wav_encoding encoding;
    uint32_t sample_size;
} amc_sound_file;

/* Fills in the rest of the struct, or logs what is wrong with the file and returns false. */
bool amc_sound_file_scan(amc_sound_file *file);

#endif
