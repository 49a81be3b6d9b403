#include "output/music.h"

void amc_music_player_stop(amc_music_player *player, double seconds) {
    amc_envelope_stop(&player->envelope, seconds);
    player->next = NULL;
}

void amc_music_player_start(amc_music_player *player, Mix_Music *music, const amc_play_desc *desc) {
    amc_music_player_stop(player, desc->fade);
    player->next = music;
    player->next_desc = *desc;
    player->wants_pause = false;
}

void amc_music_player_mix(amc_music_player *player, const int16_t *stream, amc_stereo *frames,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        double master = amc_ramp_next(&player->master);
        if (player->is_paused) continue;
        amc_stereo gain = amc_envelope_next(&player->envelope);
        frames[i].left += master * gain.left * stream[2 * i];
        frames[i].right += master * gain.right * stream[2 * i + 1];
    }
}

/* Each of SDL_mixer's functions takes the lock under which this runs, and SDL's locks are
 * recursive. */
void amc_music_player_steer(amc_music_player *player) {
    bool is_heard =
        Mix_PlayingMusic() && !player->is_paused && !amc_envelope_has_stopped(&player->envelope);
    if (amc_envelope_is_stopping(&player->envelope) && !is_heard) {
        Mix_HaltMusic();
        if (player->next && Mix_PlayMusic(player->next, player->next_desc.times) == 0)
            player->envelope = amc_envelope_of(&player->next_desc);
        player->next = NULL;
    }
    player->is_playing = Mix_PlayingMusic();
    player->is_paused = player->wants_pause || player->is_mute;
    if (player->is_paused) {
        Mix_PauseMusic();
    } else {
        Mix_ResumeMusic();
    }
}
