#include "output/voices.h"

static size_t length_of(const Mix_Chunk *sound) {
    return sound->alen / sizeof(int16_t[2]);
}

static bool is_held(const amc_voices *voices, const amc_playing_voice *voice) {
    return voices->paused && !voice->runs_while_paused && !voice->began_in_this_pause;
}

static void remove_voice(amc_voices *voices, amc_playing_voice *voice) {
    *voice = voices->items[--voices->count];
}

/* Returns null if every voice is an endless loop, which would be missed for good. */
static amc_playing_voice *oldest_that_will_end(amc_voices *voices) {
    amc_playing_voice *oldest = NULL;
    for (size_t i = 0; i < voices->count; i++) {
        amc_playing_voice *voice = &voices->items[i];
        bool will_end = voice->plays_left > 0 || amc_envelope_is_stopping(&voice->envelope);
        if (will_end && (!oldest || voice->id < oldest->id)) oldest = voice;
    }
    return oldest;
}

void amc_voices_start(amc_voices *voices, uint64_t id, const Mix_Chunk *sound,
                      const amc_play_desc *desc) {
    if (!length_of(sound)) return;
    amc_playing_voice *voice = voices->count < AMC_MAX_VOICES ? &voices->items[voices->count++]
                                                              : oldest_that_will_end(voices);
    if (!voice) return;
    *voice = (amc_playing_voice){.id = id,
                                 .sound = sound,
                                 .plays_left = desc->times,
                                 .envelope = amc_envelope_of(desc),
                                 .runs_while_paused = desc->runs_while_paused,
                                 .began_in_this_pause = voices->paused};
}

amc_playing_voice *amc_voices_find(amc_voices *voices, uint64_t id) {
    for (size_t i = 0; i < voices->count; i++) {
        if (voices->items[i].id == id) return &voices->items[i];
    }
    return NULL;
}

void amc_voices_stop(amc_voices *voices, amc_playing_voice *voice, double seconds) {
    /* A held voice is silent already, and must not come back to fade when the pause ends. */
    if (is_held(voices, voice)) {
        remove_voice(voices, voice);
    } else {
        amc_envelope_stop(&voice->envelope, seconds);
    }
}

void amc_voices_stop_all(amc_voices *voices, double seconds) {
    for (size_t i = voices->count; i--;) amc_voices_stop(voices, &voices->items[i], seconds);
}

void amc_voices_forget(amc_voices *voices, const Mix_Chunk *sound) {
    for (size_t i = voices->count; i--;) {
        if (voices->items[i].sound == sound) remove_voice(voices, &voices->items[i]);
    }
}

void amc_voices_set_paused(amc_voices *voices, bool paused) {
    if (voices->paused == paused) return;
    voices->paused = paused;
    for (size_t i = 0; i < voices->count; i++) voices->items[i].began_in_this_pause = false;
}

/* Returns false if the voice has ended. */
static bool add_voice(amc_playing_voice *voice, amc_stereo *frames, size_t count) {
    const int16_t *samples = (const int16_t *)voice->sound->abuf;
    size_t length = length_of(voice->sound);
    for (size_t i = 0; i < count; i++) {
        amc_stereo gain = amc_envelope_next(&voice->envelope);
        frames[i].left += gain.left * samples[2 * voice->position];
        frames[i].right += gain.right * samples[2 * voice->position + 1];
        if (++voice->position < length) continue;
        voice->position = 0;
        if (voice->plays_left > 0 && --voice->plays_left == 0) return false;
    }
    return !amc_envelope_has_stopped(&voice->envelope);
}

void amc_voices_mix(amc_voices *voices, amc_stereo *frames, size_t count) {
    for (size_t i = 0; i < count; i++) frames[i] = (amc_stereo){0};
    for (size_t i = voices->count; i--;) {
        amc_playing_voice *voice = &voices->items[i];
        if (!is_held(voices, voice) && !add_voice(voice, frames, count))
            remove_voice(voices, voice);
    }
    for (size_t i = 0; i < count; i++) {
        double gain = amc_ramp_next(&voices->master);
        frames[i] = (amc_stereo){gain * frames[i].left, gain * frames[i].right};
    }
}
