#include "output/device.h"

#include "output/alsa_messages.h"
#include "output/excerpt.h"

#include <amc/log.h>

#include <stdatomic.h>

/* The device is filled so many frames at a time, which is 12 ms. */
enum { BUFFER_FRAMES = 512 };

/* This is set while an Application has SDL_mixer, which keeps its own state in globals. */
static atomic_flag mixer_is_taken = ATOMIC_FLAG_INIT;

static int16_t clipped(double sample) {
    return (int16_t)SDL_clamp(sample + (sample < 0 ? -0.5 : 0.5), INT16_MIN, INT16_MAX);
}

/* This runs on the audio thread. The buffer holds the music, and no sounds yet. */
static void SDLCALL finish_buffer(void *user, Uint8 *buffer, int size) {
    amc_audio_device *device = user;
    int16_t *samples = (int16_t *)buffer;
    SDL_LockMutex(device->lock);
    for (size_t left = (size_t)size / sizeof(int16_t[2]), count; left; left -= count) {
        amc_stereo frames[BUFFER_FRAMES];
        count = SDL_min(left, BUFFER_FRAMES);
        amc_voices_mix(&device->voices, frames, count);
        amc_music_player_mix(&device->music, samples, frames, count);
        for (size_t i = 0; i < count; i++) {
            *samples++ = clipped(frames[i].left);
            *samples++ = clipped(frames[i].right);
        }
    }
    amc_music_player_steer(&device->music);
    SDL_UnlockMutex(device->lock);
}

static void stop_sdl(void) {
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    if (!SDL_WasInit(SDL_INIT_EVERYTHING)) SDL_Quit();
}

/* Returns null, or why the mixer cannot start. SDL converts to whatever the hardware needs. */
static const char *start_mixer(void) {
    if (Mix_QuerySpec(NULL, NULL, NULL)) return "the program has opened SDL_mixer itself";
    /* Core handles signals. */
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    const char *failure = "there is no audio device";
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return failure;
    if (Mix_OpenAudioDevice(AMC_OUTPUT_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0)
        return NULL;
    stop_sdl();
    return failure;
}

static void free_device(amc_audio_device *device) {
    if (device) SDL_DestroyMutex(device->lock);
    SDL_free(device);
    atomic_flag_clear(&mixer_is_taken);
}

static amc_audio_device *stay_silent(const char *problem) {
    amc_log(AMC_LOG_NOTE, "amc: %s, so this run is silent", problem);
    return NULL;
}

bool amc_audio_device_is_a_file(void) {
    const char *driver = SDL_getenv("SDL_AUDIODRIVER");
    return driver && SDL_strcasecmp(driver, "disk") == 0;
}

amc_audio_device *amc_audio_device_open(void) {
    if (atomic_flag_test_and_set(&mixer_is_taken))
        return stay_silent("another Application has the audio device");
    amc_audio_device *device = SDL_malloc(sizeof *device);
    if (device)
        *device = (amc_audio_device){SDL_CreateMutex(), .voices.master = {1}, .music.master = {1}};
    const char *problem = device && device->lock ? amc_call_without_alsa_messages(start_mixer)
                                                 : "audio is out of memory";
    if (problem) {
        free_device(device);
        return stay_silent(problem);
    }
    Mix_SetPostMix(finish_buffer, device);
    return device;
}

void amc_audio_device_close(amc_audio_device *device) {
    Mix_SetPostMix(NULL, NULL);
    Mix_CloseAudio();
    Mix_Quit();
    stop_sdl();
    free_device(device);
}

static amc_audio_clip warn_if_silent(const amc_sound_file *file, amc_audio_clip clip) {
    if (!clip.sound && !clip.music) {
        amc_log(AMC_LOG_WARNING, "amc: %s will be silent, since it cannot be decoded: %s",
                file->name, SDL_GetError());
    }
    return clip;
}

amc_audio_clip amc_audio_clip_of_sound(const amc_sound_file *file) {
    SDL_RWops *stream = amc_excerpt_of_bytes(file);
    Mix_Chunk *sound = stream ? Mix_LoadWAV_RW(stream, true) : NULL;
    /* SDL_mixer keeps what it has when a decoder gives up. The margin is for an MP3's padding. */
    const double margin = 0.25, bytes_per_second = AMC_OUTPUT_RATE * sizeof(int16_t[2]);
    if (sound && sound->alen / bytes_per_second + margin < file->seconds)
        amc_log(AMC_LOG_WARNING, "amc: %s will end early, since its decoder gave up", file->name);
    return warn_if_silent(file, (amc_audio_clip){sound});
}

amc_audio_clip amc_audio_clip_of_music(const amc_sound_file *file, const char *path) {
    SDL_RWops *stream = path ? amc_excerpt_of_path(file, path) : amc_excerpt_of_copy(file);
    return warn_if_silent(file,
                          (amc_audio_clip){.music = stream ? Mix_LoadMUS_RW(stream, true) : NULL});
}

void amc_audio_clip_free(amc_audio_device *device, amc_audio_clip clip) {
    if (!clip.sound && !clip.music) return;
    SDL_LockMutex(device->lock);
    amc_voices_forget(&device->voices, clip.sound);
    if (device->music.next == clip.music) device->music.next = NULL;
    SDL_UnlockMutex(device->lock);
    Mix_FreeChunk(clip.sound);
    /* This also halts the music, if it is the one that is playing. */
    Mix_FreeMusic(clip.music);
}
