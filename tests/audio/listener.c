#include "listener.h"

#include <SDL.h>
#include <stdlib.h>

static const char *output_path(void) {
    return scratch_path("output.raw");
}

void choose_audio_driver(const char *name) {
    SDL_setenv("SDL_AUDIODRIVER", name, true);
    SDL_setenv("SDL_DISKAUDIOFILE", output_path(), true);
    /* The driver then sleeps for a millisecond after each buffer, and not for its length. */
    SDL_setenv("SDL_DISKAUDIODELAY", "1", true);
}

static void drop_line(void *user, int category, SDL_LogPriority priority, const char *line) {
    (void)user, (void)category, (void)priority, (void)line;
}

void listen_begin(void) {
    /* The driver warns that it is in use. */
    SDL_LogSetOutputFunction(drop_line, NULL);
    choose_audio_driver("disk");
    assert_true(amc_open(&(amc_app_desc){.settings.headless = true}));
    assert_true(amc_sound_stop_all(0));
    assert_true(SDL_WasInit(SDL_INIT_AUDIO));
}

void listen_for(size_t frames) {
    /* This covers what stdio holds back, and the buffers that were mixed before the call. */
    enum { ON_THEIR_WAY = 4096 };
    int64_t wanted = file_size(output_path()) + 4 * (int64_t)(frames + ON_THEIR_WAY);
    while (file_size(output_path()) < wanted) SDL_Delay(1);
}

static bool is_silent(const int16_t frame[2]) {
    return !frame[LEFT] && !frame[RIGHT];
}

heard listen_end(size_t frames) {
    static void *bytes;
    listen_for(frames);
    assert_int_equal(amc_close(), 0);
    assert_string_equal(log_last_remark(), "");

    size_t size = 0;
    SDL_free(bytes);
    bytes = SDL_LoadFile(output_path(), &size);
    assert_non_null(bytes);
    heard sound = {bytes, size / 4};
    while (sound.count && is_silent(sound.frames[0])) sound.frames++, sound.count--;
    while (sound.count && is_silent(sound.frames[sound.count - 1])) sound.count--;
    return sound;
}

size_t first_at(heard sound, size_t from, int value) {
    while (from < sound.count && sound.frames[from][LEFT] != value) from++;
    return from;
}

size_t first_not_at(heard sound, size_t from, int value) {
    while (from < sound.count && sound.frames[from][LEFT] == value) from++;
    return from;
}

void assert_tone(heard sound, size_t frames, size_t tolerance) {
    /* A codec leaves faint noise on either side. */
    while (sound.count && abs(sound.frames[0][LEFT]) < HALF / 8) sound.frames++, sound.count--;
    while (sound.count && abs(sound.frames[sound.count - 1][LEFT]) < HALF / 8) sound.count--;
    assert_near((double)sound.count, (double)frames, (double)tolerance);

    /* One sum finds how much of 440 Hz there is, and the other that there is little else. */
    for (size_t side = LEFT; side <= RIGHT; side++) {
        amc_vec2 at_440 = {0};
        double energy = 0, count = (double)sound.count;
        for (size_t i = 0; i < sound.count; i++) {
            double sample = sound.frames[i][side], angle = 2 * AMC_PI * 440 * (double)i / RATE;
            at_440 = amc_v2(at_440.x + sample * cos(angle), at_440.y + sample * sin(angle));
            energy += sample * sample;
        }
        assert_near(2 * hypot(at_440.x, at_440.y) / count, HALF, HALF * 0.08);
        assert_near(sqrt(2 * energy / count), HALF, HALF * 0.08);
    }
}

void load_level(loader *load, const char *id, float value, size_t frames) {
    static float samples[RATE];
    for (size_t i = 0; i < frames; i++) samples[i] = value;
    assert_true(load(&(amc_audio_desc){id, .samples = samples, .sample_count = frames}));
}
