/* The public calls that play, change and stop. Each settles its result before it looks at the
 * device. */
#include "audio_data.h"

enum { LONGEST_FADE = 3600, MOST_TIMES = 1000000 };

static bool check_seconds(const char *function, const char *field, double seconds) {
    return amc_addon_check_range(function, field, seconds, 0, LONGEST_FADE);
}

static bool check_volume(const char *function, double volume) {
    return amc_addon_check_range(function, "volume", volume, 0, 1);
}

static bool check_pan(const char *function, double pan) {
    return amc_addon_check_range(function, "pan", pan, -1, 1);
}

/* Checks a descriptor, and copies it with its defaults. An endless loop gets -1 for `times`. */
static bool fill_desc(const char *function, const amc_play_desc *given, amc_play_desc *desc) {
    *desc = given ? *given : (amc_play_desc){0};
    if (desc->loop && desc->times)
        return amc_addon_refuse(function, "at most one of loop and times may be given");
    if (!amc_addon_check_range(function, "times", desc->times, 0, MOST_TIMES)) return false;
    if (!desc->times) desc->times = desc->loop ? -1 : 1;
    desc->volume = desc->volume == 0 ? 1 : desc->volume == AMC_SILENT ? 0 : desc->volume;
    return check_volume(function, desc->volume) && check_pan(function, desc->pan) &&
           check_seconds(function, "fade", desc->fade);
}

static const amc_catalog_entry *get_playable(const char *function, const amc_audio_data *audio,
                                             const char *id, bool as_music) {
    const amc_catalog_entry *entry = audio ? amc_audio_get_entry(function, audio, id) : NULL;
    if (!entry || entry->is_music == as_music) return entry;
    amc_addon_refuse(function, "\"%s\" was loaded as %s", id,
                     as_music ? "a sound; use amc_sound_play" : "music; use amc_music_play");
    return NULL;
}

/* Begins a call that changes something over so many seconds. */
static amc_audio_data *get_for_change(const char *function, double seconds) {
    amc_audio_data *audio = amc_audio_get(function, AMC_ADDON_CHANGE);
    return audio && check_seconds(function, "seconds", seconds) ? audio : NULL;
}

static bool check_voice(const char *function, const amc_audio_data *audio, amc_voice voice) {
    return (voice.id > audio->voice_base && voice.id <= audio->last_voice) ||
           amc_addon_refuse(function, "the voice is %s",
                            voice.id ? "not one of this Application's" : "null");
}

/* While nothing plays there is no click to avoid, and a muted game must not be heard at all. */
static void set_master(amc_ramp *master, double volume, double seconds, bool is_heard) {
    *master =
        is_heard || seconds > 0 ? amc_ramp_toward(master, volume, seconds) : (amc_ramp){volume};
}

amc_voice amc_sound_play(const char *id, const amc_play_desc *desc) {
    amc_audio_data *audio = amc_audio_get(__func__, AMC_ADDON_CHANGE);
    const amc_catalog_entry *entry = get_playable(__func__, audio, id, false);
    amc_play_desc filled;
    if (!entry || !fill_desc(__func__, desc, &filled)) return (amc_voice){0};
    amc_voice voice = {++audio->last_voice};
    amc_audio_device *device = entry->clip.sound && !audio->is_mute ? amc_audio_lock(audio) : NULL;
    if (!device) return voice;
    amc_voices_start(&device->voices, voice.id, entry->clip.sound, &filled);
    amc_audio_unlock(device);
    return voice;
}

bool amc_sound_stop_all(double seconds) {
    const amc_audio_data *audio = get_for_change(__func__, seconds);
    if (!audio) return false;
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return true;
    amc_voices_stop_all(&device->voices, seconds);
    amc_audio_unlock(device);
    return true;
}

bool amc_sound_set_volume(double volume, double seconds) {
    const amc_audio_data *audio = get_for_change(__func__, seconds);
    if (!audio || !check_volume(__func__, volume)) return false;
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return true;
    set_master(&device->voices.master, volume, seconds, device->voices.count > 0);
    amc_audio_unlock(device);
    return true;
}

typedef enum voice_change { SET_VOLUME, SET_PAN, STOP } voice_change;

static bool change_voice(const char *function, amc_voice handle, voice_change change, double value,
                         double seconds) {
    const amc_audio_data *audio = get_for_change(function, seconds);
    if (!audio || !check_voice(function, audio, handle) ||
        !(change == SET_PAN ? check_pan : check_volume)(function, value)) {
        return false;
    }
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return true;
    amc_playing_voice *voice = amc_voices_find(&device->voices, handle.id);
    if (voice && change == STOP) {
        amc_voices_stop(&device->voices, voice, seconds);
    } else if (voice) {
        amc_ramp *ramp = change == SET_PAN ? &voice->envelope.pan : &voice->envelope.volume;
        *ramp = amc_ramp_toward(ramp, value, seconds);
    }
    amc_audio_unlock(device);
    return true;
}

bool amc_voice_set_volume(amc_voice voice, double volume, double seconds) {
    return change_voice(__func__, voice, SET_VOLUME, volume, seconds);
}

bool amc_voice_set_pan(amc_voice voice, double pan, double seconds) {
    return change_voice(__func__, voice, SET_PAN, pan, seconds);
}

bool amc_voice_stop(amc_voice voice, double seconds) {
    return change_voice(__func__, voice, STOP, 0, seconds);
}

bool amc_music_play(const char *id, const amc_play_desc *desc) {
    const amc_audio_data *audio = amc_audio_get(__func__, AMC_ADDON_CHANGE);
    const amc_catalog_entry *entry = get_playable(__func__, audio, id, true);
    amc_play_desc filled;
    if (!entry || !fill_desc(__func__, desc, &filled)) return false;
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return true;
    amc_music_player_start(&device->music, entry->clip.music, &filled);
    amc_audio_unlock(device);
    return true;
}

bool amc_music_stop(double seconds) {
    const amc_audio_data *audio = get_for_change(__func__, seconds);
    if (!audio) return false;
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return true;
    amc_music_player_stop(&device->music, seconds);
    amc_audio_unlock(device);
    return true;
}

bool amc_music_set_paused(bool paused) {
    const amc_audio_data *audio = amc_audio_get(__func__, AMC_ADDON_CHANGE);
    if (!audio) return false;
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return true;
    device->music.wants_pause = paused;
    amc_audio_unlock(device);
    return true;
}

bool amc_music_set_volume(double volume, double seconds) {
    const amc_audio_data *audio = get_for_change(__func__, seconds);
    if (!audio || !check_volume(__func__, volume)) return false;
    amc_audio_device *device = amc_audio_lock(audio);
    if (!device) return true;
    set_master(&device->music.master, volume, seconds, device->music.is_playing);
    amc_audio_unlock(device);
    return true;
}
