/* The audio device, and what is playing on it. SDL_mixer is one for the whole process, so one
 * Application at a time has a device. Its functions belong to that Application's main thread.
 *
 * Nothing here logs an error or tells the program anything, since it must not matter whether there
 * is a device. */
#ifndef AMC_OUTPUT_DEVICE_H
#define AMC_OUTPUT_DEVICE_H

#include "file/sound_file.h"
#include "output/music.h"
#include "output/voices.h"

typedef struct amc_audio_device {
    /* The lock guards the two players. The audio thread takes it inside SDL_mixer's own, so the
     * main thread must call no function of SDL_mixer's while it holds it. */
    SDL_mutex *lock;
    amc_voices voices;
    amc_music_player music;
} amc_audio_device;

/* A clip is a sound or music as the device has it. A zeroed one is silent. */
typedef struct amc_audio_clip {
    Mix_Chunk *sound;
    Mix_Music *music;
} amc_audio_clip;

/* Returns whether SDL has been told to write its output to a file. */
bool amc_audio_device_is_a_file(void);

/* Returns null, with a note in the log, if there is no device to be had. */
amc_audio_device *amc_audio_device_open(void);

/* Every clip must have been freed. */
void amc_audio_device_close(amc_audio_device *device);

/* Each of these logs a warning, and gives a silent clip, if the file cannot be decoded. `path` is
 * null for music that was given in memory. */
amc_audio_clip amc_audio_clip_of_sound(const amc_sound_file *file);
amc_audio_clip amc_audio_clip_of_music(const amc_sound_file *file, const char *path);

/* Stops the clip and frees it. `device` may be null if the clip is silent. */
void amc_audio_clip_free(amc_audio_device *device, amc_audio_clip clip);

#endif
