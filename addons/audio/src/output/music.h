/* The one stream of music, which SDL_mixer decodes at full volume and this scales.
 *
 * The main thread only notes what it wants. The audio thread starts and stops the stream, between
 * two buffers, so that a fade begins exactly with its music and the main thread never waits for one
 * to end. The caller holds the device's lock. */
#ifndef AMC_OUTPUT_MUSIC_H
#define AMC_OUTPUT_MUSIC_H

#include "output/envelope.h"

#include <SDL_mixer.h>

typedef struct amc_music_player {
    amc_envelope envelope;
    amc_ramp master;
    /* If this is not null, it starts once the present music has faded out. */
    Mix_Music *next;
    amc_play_desc next_desc;
    /* The first is what the program wants, and the second is what the stream does. */
    bool wants_pause, is_paused;
    /* This pauses the stream too, whatever the program wants. */
    bool is_mute;
    bool is_playing;
} amc_music_player;

/* The descriptor's defaults must have been filled in. */
void amc_music_player_start(amc_music_player *player, Mix_Music *music, const amc_play_desc *desc);
void amc_music_player_stop(amc_music_player *player, double seconds);

/* Only the audio thread may call these two. The first adds the next `count` frames of the stream,
 * scaled, to `frames`. The second follows each buffer. */
void amc_music_player_mix(amc_music_player *player, const int16_t *stream, amc_stereo *frames,
                          size_t count);
void amc_music_player_steer(amc_music_player *player);

#endif
