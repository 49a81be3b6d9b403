#include "audio_data.h"

#include <amc/clock.h>

#include <stdatomic.h>

static void initialize(void *data, const amc_settings *requested) {
    /* A voice's id has so many bits of count, under a number of its Application's. No two
     * Applications share that, so one's voices are refused in another. */
    enum { COUNT_BITS = 40 };
    amc_audio_data *audio = data;
    static _Atomic uint64_t applications;
    uint64_t number = atomic_fetch_add_explicit(&applications, 1, memory_order_relaxed) + 1;
    audio->voice_base = audio->last_voice = number << COUNT_BITS;
    audio->wants_device = !requested->headless || amc_audio_device_is_a_file();
}

static void pass_on_pause(void *data) {
    amc_audio_device *device = amc_audio_lock(data);
    if (device) amc_audio_unlock(device);
}

static void cleanup(void *data) {
    amc_audio_data *audio = data;
    amc_catalog_free(&audio->catalog, audio->device);
    if (audio->device) amc_audio_device_close(audio->device);
}

/* Sounds are stopped and not held, since the frames that started them may run again. */
static void mute(void *data, bool is_mute) {
    amc_audio_data *audio = data;
    audio->is_mute = is_mute;
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return;
    if (is_mute) amc_voices_stop_all(&device->voices, 0);
    amc_audio_unlock(device);
}

amc_audio_data *amc_audio_get(const char *function, amc_addon_access access) {
    static const amc_addon addon = {sizeof(amc_audio_data), initialize, pass_on_pause, cleanup,
                                    mute};
    amc_audio_data *audio =
        amc_addon_allows(function, access) ? amc_addon_data(function, &addon) : NULL;
    if (audio && audio->wants_device && access != AMC_ADDON_READ) {
        audio->wants_device = false;
        audio->device = amc_audio_device_open();
    }
    return audio;
}

amc_catalog_entry *amc_audio_get_entry(const char *function, const amc_audio_data *audio,
                                       const char *id) {
    amc_catalog_entry *entry = id ? amc_catalog_find(&audio->catalog, id) : NULL;
    if (!id) {
        amc_addon_refuse(function, "id is null");
    } else if (!entry) {
        amc_addon_refuse(function, "no sound or music \"%s\" is loaded", id);
    }
    return entry;
}

amc_audio_device *amc_audio_lock(const amc_audio_data *audio) {
    amc_audio_device *device = audio->device;
    if (!device) return NULL;
    SDL_LockMutex(device->lock);
    amc_voices_set_paused(&device->voices, amc_is_paused());
    device->music.is_mute = audio->is_mute;
    return device;
}
