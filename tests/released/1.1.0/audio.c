/* A program on amc::audio. It is headless, and so opens no device. */
#include "check.h"

#include <amc/audio.h>

/* This is a WAV file of four samples, at 8,000 a second. */
static const char wav[] = "RIFF\x2C\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0"
                          "data\x08\0\0\0\0\0\0\x40\0\0\0\xC0";

int main(void) {
    amc_log_set_hook(hear, NULL);
    CHECK(amc_open(&(amc_app_desc){.settings.headless = true}));
    static const float samples[1600] = {0.5f};
    CHECK(amc_sound_load(&(amc_audio_desc){.id = "click", .samples = samples,
                                           .sample_count = COUNT(samples), .channels = 2, .rate = 8000}));
    CHECK(amc_music_load(&(amc_audio_desc){"tune", .bytes = wav, .size = sizeof wav - 1}));
    REFUSED(amc_sound_load(&(amc_audio_desc){.path = "missing.wav"}));
    NEAR(amc_audio_duration("click"), 0.1, 1e-3);
    NEAR(amc_audio_duration("tune"), 0.0005, 1e-4);

    amc_voice voice = amc_sound_play("click", &(amc_play_desc){.volume = AMC_SILENT, .pan = -1,
                                                               .times = 2, .runs_while_paused = true});
    CHECK(amc_voice_set_volume(voice, 1, 0.1) && amc_voice_set_pan(voice, 1, 0.1));
    CHECK(amc_music_play("tune", &(amc_play_desc){.fade = 1, .loop = true}) && amc_frame());
    CHECK(amc_sound_set_volume(0.5, 0) && amc_music_set_volume(0.5, 0) && amc_music_set_paused(true));
    CHECK(amc_voice_stop(voice, 0) && amc_sound_stop_all(0) && amc_music_stop(0));
    CHECK(amc_audio_is_loaded("click") && amc_audio_unload("click") && !amc_audio_is_loaded("click"));
    REFUSED(amc_sound_play("click", NULL).id);
    CHECK(AMC_MAX_VOICES >= 64 && AMC_MAX_SOUND_SECONDS >= 300);
    CHECK(AMC_MAX_SOUND_SIZE >= 134217728 && AMC_MAX_MUSIC_SIZE >= 1073741824);
    CHECK(amc_close() == 0);
    return summary();
}
