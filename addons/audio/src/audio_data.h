/* What the add-on keeps in each Application. */
#ifndef AMC_AUDIO_DATA_H
#define AMC_AUDIO_DATA_H

#include "catalog.h"

typedef struct amc_audio_data {
    /* Every result that a program sees comes from these, and they never depend on the device. The
     * voices so far have the ids above `voice_base`, up to `last_voice`. */
    amc_catalog catalog;
    uint64_t voice_base, last_voice;

    /* While time travel pauses or seeks, no sound starts and the music waits. */
    bool is_mute;
    /* This is set until a device has been tried for, unless the run is to have none. */
    bool wants_device;
    /* This is null if the run is silent. */
    amc_audio_device *device;
} amc_audio_data;

/* Returns the calling thread's data, or logs why the access is not allowed and returns null. The
 * first call that may change something opens the device. */
amc_audio_data *amc_audio_get(const char *function, amc_addon_access access);

/* Returns the entry of that id, or logs an error and returns null. */
amc_catalog_entry *amc_audio_get_entry(const char *function, const amc_audio_data *audio,
                                       const char *id);

/* Returns null if there is no device. Otherwise it takes the device's lock, and tells it whether
 * the game is paused or mute. */
amc_audio_device *amc_audio_lock(const amc_audio_data *audio);

static inline void amc_audio_unlock(amc_audio_device *device) {
    SDL_UnlockMutex(device->lock);
}

#endif
