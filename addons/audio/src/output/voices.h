/* The sounds that are playing.
 *
 * These take the place of SDL_mixer's channels, whose fades follow the wall clock and move in
 * audible steps, and whose panning allocates for every buffer. The caller holds the device's lock.
 */
#ifndef AMC_OUTPUT_VOICES_H
#define AMC_OUTPUT_VOICES_H

#include "output/envelope.h"

#include <SDL_mixer.h>

typedef struct amc_playing_voice {
    /* This is the id of its amc_voice. A later play has a greater one. */
    uint64_t id;
    const Mix_Chunk *sound;
    /* This is the next frame of the sound to play. */
    size_t position;
    /* This counts the play that is under way too. It is negative for an endless loop. */
    int plays_left;
    amc_envelope envelope;
    bool runs_while_paused, began_in_this_pause;
} amc_playing_voice;

typedef struct amc_voices {
    /* These are in no order. */
    amc_playing_voice items[AMC_MAX_VOICES];
    size_t count;
    amc_ramp master;
    bool paused;
} amc_voices;

/* The descriptor's defaults must have been filled in. */
void amc_voices_start(amc_voices *voices, uint64_t id, const Mix_Chunk *sound,
                      const amc_play_desc *desc);

/* Returns null if the voice has ended, or never found a place. */
amc_playing_voice *amc_voices_find(amc_voices *voices, uint64_t id);

/* This may remove the voice, and move the last one to its place. */
void amc_voices_stop(amc_voices *voices, amc_playing_voice *voice, double seconds);
void amc_voices_stop_all(amc_voices *voices, double seconds);

/* Removes every play of a sound at once, so that it can be freed. */
void amc_voices_forget(amc_voices *voices, const Mix_Chunk *sound);

void amc_voices_set_paused(amc_voices *voices, bool paused);

/* Writes the next `count` frames of all the voices together. */
void amc_voices_mix(amc_voices *voices, amc_stereo *frames, size_t count);

#endif
