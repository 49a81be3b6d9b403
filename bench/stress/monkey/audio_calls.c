/* The monkey's calls on amc::audio, where that is built. Its rounds are headless, so they reach the
 * mixer only with SDL_AUDIODRIVER=disk. */
#include "monkey.h"

#ifdef AMC_HAVE_AUDIO
#include <amc/audio.h>

static void load_any(monkey *m) {
    static const float samples[64] = {0.5f, -2, 1e30f}, broken[64] = {NAN};
    static const char wav[] = "RIFF\x2C\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0"
                              "\10\0data\10\0\0\0\0\x40\x80\xC0\xFF\xC0\x80\x40";
    /* Every Linux has these paths, or lacks them, and none holds a sound. */
    static const char *const paths[] = {"/", "/dev/null", "/dev/null/x", "/proc/self/status", ""};

    amc_audio_desc desc = {any_name(m), is_spiteful(m) ? ONE_OF(&m->rng, paths) : NULL};
    char bytes[sizeof wav - 1];
    memcpy(bytes, wav, sizeof bytes);
    if (odds_of(m, 200)) bytes[amc_rng_bits(&m->rng) % sizeof bytes] = (char)amc_rng_bits(&m->rng);
    if (odds_of(m, 400)) {
        desc.bytes = is_spiteful(m) ? NULL : bytes;
        desc.size = is_spiteful(m) ? SIZE_MAX : sizeof bytes - (size_t)odds_of(m, 100);
    } else {
        desc.samples = is_spiteful(m) ? broken : samples;
        desc.sample_count = is_spiteful(m) ? SIZE_MAX : 2 * (size_t)amc_rng_int(&m->rng, 0, 32);
        desc.channels = any_int(m, 0, 2);
        desc.rate = odds_of(m, 500) ? 0 : any_int(m, 1000, 384000);
    }
    TRY(300, CHANGE, amc_sound_load(is_spiteful(m) ? NULL : &desc));
    TRY(200, CHANGE, amc_music_load(is_spiteful(m) ? NULL : &desc));
    TRY(50, CHANGE, amc_audio_unload(any_name(m)));
    LOOK(200, READ, amc_audio_is_loaded(any_name(m)));
    LOOK(200, READ, amc_audio_duration(any_name(m)));
}

static double any_fade(monkey *m) {
    return any_optional(m, 0, 0.05);
}

static void play_any(monkey *m) {
    amc_play_desc desc = {.volume = any_optional(m, 0, 1)};
    desc.pan = any_optional(m, -1, 1);
    desc.fade = any_fade(m);
    desc.times = odds_of(m, 700) ? 0 : any_int(m, 1, 1000);
    desc.loop = odds_of(m, 300);
    desc.runs_while_paused = odds_of(m, 300);

    amc_voice voice = {0};
    TRY(900, CHANGE, (voice = amc_sound_play(any_name(m), odds_of(m, 200) ? NULL : &desc)).id);
    /* This makes it an earlier voice, or one that has not been played. */
    if (odds_of(m, 300)) voice.id += (uint64_t)amc_rng_int(&m->rng, -4, 1);
    TRY(300, CHANGE, amc_voice_set_volume(voice, any_number(m, 0, 1), any_fade(m)));
    TRY(300, CHANGE, amc_voice_set_pan(voice, any_number(m, -1, 1), any_fade(m)));
    TRY(200, CHANGE, amc_voice_stop(voice, any_fade(m)));
    TRY(50, CHANGE, amc_sound_stop_all(any_fade(m)));
    TRY(100, CHANGE, amc_sound_set_volume(any_number(m, 0, 1), any_fade(m)));

    TRY(400, CHANGE, amc_music_play(any_name(m), odds_of(m, 200) ? NULL : &desc));
    TRY(100, CHANGE, amc_music_stop(any_fade(m)));
    TRY(100, CHANGE, amc_music_set_paused(odds_of(m, 500)));
    TRY(100, CHANGE, amc_music_set_volume(any_number(m, 0, 1), any_fade(m)));
}

void call_audio(monkey *m) {
    m->is_outside = true;
    load_any(m);
    play_any(m);
    m->is_outside = false;
}

#else

void call_audio(monkey *m) {
    (void)m;
}

#endif
