/* What the calls make of the samples, and that the game cannot tell. */
#include "listener.h"

#include "app/addons.h"
#include "support/allocations.h"
#include "support/threads.h"

#include <amc/physics.h>

#include <SDL.h>
#include <SDL_mixer.h>

/* A fade of FADE seconds takes FADE_FRAMES, and a change of no seconds takes SHORTEST. */
#define FADE 0.1
enum { FADE_FRAMES = RATE / 10, SHORTEST = 128 };

static const amc_play_desc LOOP = {.loop = true};

static bool play_sound(const char *id, const amc_play_desc *desc) {
    return amc_sound_play(id, desc).id;
}

/* Sounds and music must answer a descriptor alike. */
static const struct {
    loader *load;
    bool (*play)(const char *id, const amc_play_desc *desc);
    bool (*stop)(double seconds);
    bool (*set_volume)(double volume, double seconds);
} KINDS[2] = {{amc_sound_load, play_sound, amc_sound_stop_all, amc_sound_set_volume},
              {amc_music_load, amc_music_play, amc_music_stop, amc_music_set_volume}};

static heard play_level(size_t kind, size_t frames, amc_play_desc desc, size_t listened) {
    listen_begin();
    load_level(KINDS[kind].load, "level", 0.5f, frames);
    assert_true(KINDS[kind].play("level", &desc));
    return listen_end(listened);
}

static void assert_level(heard sound, size_t from, size_t to, int left, int right) {
    assert_true(from < to && to <= sound.count);
    for (size_t i = from; i < to; i++) {
        assert_near(sound.frames[i][LEFT], left, 1);
        assert_near(sound.frames[i][RIGHT], right, 1);
    }
}

/* The left side must run straight from one value to another. Silence at the end is not kept. */
static void assert_ramp(heard sound, size_t start, size_t frames, int from, int to) {
    assert_true(start + frames - 1 <= sound.count);
    for (size_t i = 1; i < frames; i++) {
        double expected = from + (to - from) * (double)i / (double)frames;
        assert_near(sound.frames[start + i - 1][LEFT], expected, 1.5);
    }
}

static void volume_and_pan_scale_each_side(void **state) {
    (void)state;
    for (size_t kind = 0; kind < 2; kind++) {
        assert_level(play_level(kind, 999, (amc_play_desc){0}, 999), 0, 999, HALF, HALF);
        assert_level(play_level(kind, 999, (amc_play_desc){.volume = 0.25, .pan = 0.5}, 999), 0,
                     999, HALF / 8, HALF / 4);
        assert_level(play_level(kind, 999, (amc_play_desc){.pan = -1}, 999), 0, 999, HALF, 0);
        assert_int_equal(play_level(kind, 999, (amc_play_desc){AMC_SILENT}, 999).count, 0);
    }
}

static void stereo_samples_keep_their_sides(void **state) {
    (void)state;
    const float samples[] = {0.5f, -0.25f, 0.5f, -0.25f, 0.5f, -0.25f};
    listen_begin();
    amc_sound_load(&(amc_audio_desc){"two", .samples = samples, .sample_count = 6, .channels = 2});
    amc_sound_play("two", NULL);
    heard sound = listen_end(3);
    assert_int_equal(sound.count, 3);
    assert_level(sound, 0, 3, HALF, -HALF / 2);
}

static void it_repeats_so_many_times_without_a_gap(void **state) {
    (void)state;
    for (size_t kind = 0; kind < 2; kind++) {
        heard sound = play_level(kind, 700, (amc_play_desc){.times = 3}, 4000);
        assert_int_equal(sound.count, 2100);
        assert_level(sound, 0, 2100, HALF, HALF);
    }
}

static void a_loop_fades_in_and_out_in_straight_lines(void **state) {
    (void)state;
    for (size_t kind = 0; kind < 2; kind++) {
        listen_begin();
        load_level(KINDS[kind].load, "level", 0.5f, 700);
        KINDS[kind].play("level", &(amc_play_desc){.loop = true, .fade = FADE});
        listen_for(FADE_FRAMES + 1000);
        /* Later stops must not put the end off. */
        for (int i = 0; i < 3; i++, listen_for(0)) KINDS[kind].stop(FADE);
        heard sound = listen_end(0);

        size_t stop = sound.count + 1 - FADE_FRAMES;
        assert_ramp(sound, 0, FADE_FRAMES, 0, HALF);
        assert_level(sound, FADE_FRAMES, stop, HALF, HALF);
        assert_ramp(sound, stop, FADE_FRAMES, HALF, 0);
    }
}

static void a_playing_voice_changes_smoothly(void **state) {
    (void)state;
    listen_begin();
    load_level(amc_sound_load, "level", 0.5f, 700);
    amc_voice voice = amc_sound_play("level", &LOOP);
    listen_for(0);
    assert_true(amc_voice_set_volume(voice, 0.5, FADE));
    listen_for(FADE_FRAMES);
    assert_true(amc_voice_set_pan(voice, 0.5, 0));
    listen_for(SHORTEST);
    assert_true(amc_voice_stop(voice, 0));
    heard sound = listen_end(SHORTEST);

    int full = sound.frames[0][LEFT];
    size_t quieter = first_not_at(sound, 0, full), steady = quieter + FADE_FRAMES;
    size_t panned = first_not_at(sound, steady, sound.frames[steady][LEFT]);
    size_t stop = sound.count + 1 - SHORTEST;
    assert_ramp(sound, quieter, FADE_FRAMES, HALF, HALF / 2);
    assert_ramp(sound, panned, SHORTEST, HALF / 2, HALF / 4);
    assert_level(sound, panned + SHORTEST, stop, HALF / 4, HALF / 2);
    assert_ramp(sound, stop, SHORTEST, HALF / 4, 0);
}

static void plays_of_one_sound_add_up_and_then_clip(void **state) {
    (void)state;
    listen_begin();
    load_level(amc_sound_load, "level", -0.375f, 700);
    for (int i = 0; i < 3; i++, listen_for(0)) amc_sound_play("level", &LOOP);
    heard sound = listen_end(0);
    size_t second = first_not_at(sound, 0, sound.frames[0][LEFT]);
    assert_near(sound.frames[0][LEFT], -0.75 * HALF, 1);
    assert_near(sound.frames[second][LEFT], -1.5 * HALF, 2);
    assert_int_equal(sound.frames[sound.count - 1][LEFT], INT16_MIN);
}

static void sounds_and_music_have_their_own_master_volumes(void **state) {
    (void)state;
    for (size_t muted = 0; muted < 2; muted++) {
        listen_begin();
        for (size_t kind = 0; kind < 2; kind++) {
            const char *id = kind ? "music" : "sound";
            load_level(KINDS[kind].load, id, 0.5f, 700);
            KINDS[kind].set_volume(kind == muted ? 0 : 0.5, 0);
            KINDS[kind].play(id, &(amc_play_desc){.loop = true, .pan = kind == muted ? 1 : -1});
        }
        listen_for(0);
        KINDS[!muted].set_volume(1, FADE);
        heard sound = listen_end(FADE_FRAMES);
        size_t louder = first_not_at(sound, 0, sound.frames[0][LEFT]);
        assert_level(sound, 0, louder, HALF / 2, 0);
        assert_ramp(sound, louder, FADE_FRAMES, HALF / 2, HALF);
    }
}

static void new_music_waits_for_the_old_to_fade_out(void **state) {
    (void)state;
    listen_begin();
    load_level(amc_music_load, "old", 0.5f, 700);
    load_level(amc_music_load, "new", -0.5f, 700);
    amc_music_play("old", &LOOP);
    listen_for(0);
    amc_music_play("new", &(amc_play_desc){.loop = true, .fade = FADE});
    heard sound = listen_end((size_t)3 * FADE_FRAMES);

    size_t out = first_not_at(sound, 0, sound.frames[0][LEFT]);
    size_t in = first_not_at(sound, out + FADE_FRAMES, 0);
    assert_ramp(sound, out, FADE_FRAMES, HALF, 0);
    assert_in_range(in - out - FADE_FRAMES, 0, 512);
    assert_ramp(sound, in, FADE_FRAMES, 0, -HALF);
}

/* Each frame of a saw is 16 higher than the last, so a frame that is lost or repeated shows. */
enum { SAW_FRAMES = 997 };

static void load_saw(loader *load) {
    float samples[SAW_FRAMES];
    for (int i = 0; i < SAW_FRAMES; i++) samples[i] = (float)(i + 1) / 2048;
    assert_true(load(&(amc_audio_desc){"saw", .samples = samples, .sample_count = SAW_FRAMES}));
}

static void assert_saw_was_held(heard sound) {
    size_t held = first_at(sound, 0, 0), resumed = first_not_at(sound, held, 0);
    assert_true(held > 0 && resumed - held >= 1000 && resumed < sound.count);
    assert_near(sound.frames[resumed][LEFT], 16.0 * (double)(held % SAW_FRAMES + 1), 1);
}

static void set_paused(bool paused) {
    amc_set_paused(paused);
    run_frames(1);
}

static void a_pause_holds_the_sounds_that_began_before_it(void **state) {
    (void)state;
    listen_begin();
    load_saw(amc_sound_load);
    load_level(amc_sound_load, "click", 0.5f, 700);
    amc_sound_play("saw", &(amc_play_desc){.loop = true, .pan = -1});
    listen_for(0);
    set_paused(true);
    listen_for(1000);
    amc_sound_play("click", &(amc_play_desc){.pan = 1});
    listen_for(700);
    set_paused(false);
    heard sound = listen_end(0);

    assert_saw_was_held(sound);
    size_t clicked = 0;
    for (size_t i = 0; i < sound.count; i++)
        clicked += !sound.frames[i][LEFT] && sound.frames[i][RIGHT];
    assert_int_equal(clicked, 700);
}

static void a_pause_spares_music_and_the_sounds_that_ask(void **state) {
    (void)state;
    for (size_t kind = 0; kind < 2; kind++) {
        listen_begin();
        load_saw(KINDS[kind].load);
        KINDS[kind].play("saw", &(amc_play_desc){.loop = true, .runs_while_paused = kind == 0});
        for (int i = 0; i < 2; i++, listen_for(1000)) set_paused(i == 0);
        heard sound = listen_end(0);
        assert_true(sound.count > 2000 && first_at(sound, 0, 0) == sound.count);
    }
}

static void a_sound_that_is_stopped_in_a_pause_does_not_come_back(void **state) {
    (void)state;
    listen_begin();
    load_saw(amc_sound_load);
    amc_sound_play("saw", &LOOP);
    listen_for(0);
    set_paused(true);
    listen_for(0);
    amc_sound_stop_all(FADE);
    set_paused(false);
    heard sound = listen_end(0);
    assert_true(sound.count && first_at(sound, 0, 0) == sound.count);
}

static void paused_music_goes_on_from_where_it_was(void **state) {
    (void)state;
    listen_begin();
    load_saw(amc_music_load);
    amc_music_play("saw", &LOOP);
    listen_for(0);
    amc_music_set_paused(true);
    listen_for(1000);
    amc_music_set_paused(false);
    assert_saw_was_held(listen_end(0));
}

/* Time travel does this when it pauses or seeks, and when it plays on. */
static void set_mute(bool is_mute) {
    amc_addons_mute(amc_app_get("test", AMC_READ), is_mute);
}

static void time_travel_stops_sounds_and_starts_none(void **state) {
    (void)state;
    listen_begin();
    load_level(amc_sound_load, "level", 0.5f, 700);
    amc_sound_play("level", &(amc_play_desc){.loop = true, .pan = -1});
    listen_for(0);
    set_mute(true);
    amc_voice unheard = amc_sound_play("level", &(amc_play_desc){.loop = true, .pan = 1});
    assert_true(amc_voice_set_volume(unheard, 1, 0));
    listen_for(1000);
    set_mute(false);
    amc_sound_play("level", &(amc_play_desc){.volume = 0.5, .pan = -1});
    heard sound = listen_end(2000);
    assert_level(sound, sound.count - 700, sound.count, HALF / 2, 0);
    assert_level(sound, sound.count - 701, sound.count - 700, 0, 0);
    assert_level(sound, 0, 1, HALF, 0);
}

static void time_travel_holds_the_music(void **state) {
    (void)state;
    listen_begin();
    load_saw(amc_music_load);
    amc_music_play("saw", &LOOP);
    listen_for(0);
    set_mute(true);
    amc_music_set_paused(false);
    listen_for(1000);
    set_mute(false);
    assert_saw_was_held(listen_end(0));
}

static void one_sound_too_many_replaces_the_oldest_that_will_end(void **state) {
    (void)state;
    listen_begin();
    load_level(amc_sound_load, "faint", 1.0f / 512, 700);
    amc_sound_play("faint", &(amc_play_desc){.loop = true, .pan = 1});
    amc_sound_play("faint", &(amc_play_desc){.times = 1000000, .pan = 1});
    for (int i = 0; i < AMC_MAX_VOICES + 5; i++)
        assert_true(amc_sound_play("faint", &(amc_play_desc){.loop = true, .pan = -1}).id);
    heard sound = listen_end(0);
    assert_level(sound, sound.count - 1, sound.count, 64 * (AMC_MAX_VOICES - 1), 64);
}

static void unloading_or_replacing_stops_what_is_playing(void **state) {
    (void)state;
    for (size_t kind = 0; kind < 2; kind++) {
        listen_begin();
        load_level(KINDS[kind].load, "level", 0.5f, 700);
        KINDS[kind].play("level", &LOOP);
        listen_for(0);
        load_level(KINDS[kind].load, "level", -0.5f, 700);
        listen_for(1000);
        KINDS[kind].play("level", &LOOP);
        listen_for(0);
        assert_true(amc_audio_unload("level"));
        load_level(KINDS[!kind].load, "level", 0.25f, 700);
        KINDS[!kind].play("level", &LOOP);
        heard sound = listen_end(0);
        size_t gap = first_at(sound, 0, 0), second = first_not_at(sound, gap, 0);
        assert_true(second - gap >= 1000);
        assert_level(sound, second, second + 1, -HALF, -HALF);
        assert_level(sound, sound.count - 1, sound.count, HALF / 2, HALF / 2);
    }
}

/* This game feeds every result of the add-on's into its random stream and its body. */
typedef struct game {
    amc_body ball;
    amc_voice first;
    uint64_t digest;
} game;

static void start_game(void *user) {
    game *self = user;
    amc_physics_add(NULL);
    self->ball = amc_body_add(amc_controlee_add(amc_manager_add(NULL), NULL),
                              &(amc_body_desc){.shape = amc_circle(1)});
    amc_sound_load(&(amc_audio_desc){"tone", TONES "mono.mp3"});
    amc_music_load(&(amc_audio_desc){"tune", TONES "mono.ogg"});
    self->first = amc_sound_play("tone", NULL);
}

static void update_game(void *user, double dt) {
    game *self = user;
    amc_voice voice = amc_sound_play("tone", &(amc_play_desc){.pan = amc_random(-1, 1)});
    double results = (double)(voice.id - self->first.id) + amc_audio_duration("tone") +
                     amc_voice_set_pan(self->first, 1, dt) + amc_music_play("tune", NULL);
    amc_body_set_velocity(self->ball, amc_v2(results, amc_random(0, 1)));
    self->digest = 31 * self->digest + amc_app_status().state_hash;
}

static uint64_t run_game(const char *driver, amc_settings settings) {
    game self = {0};
    choose_audio_driver(driver);
    settings.frames = (uint64_t)2 * AMC_MAX_VOICES;
    assert_int_equal(
        amc_run(&(amc_app_desc){start_game, update_game, .user = &self, .settings = settings}), 0);
    return self.digest;
}

static void a_recording_replays_with_or_without_a_device(void **state) {
    (void)state;
    for (int sounded = 0; sounded < 2; sounded++) {
        char path[PATH_CAPACITY];
        snprintf(path, sizeof path, "%s", scratch_path("game.amcr"));
        uint64_t live = run_game(sounded ? "disk" : "none", (amc_settings){.record = path});
        assert_int_equal(run_game(sounded ? "none" : "disk", (amc_settings){.replay = path}), live);
        assert_int_equal(run_game("none", (amc_settings){true, .replay = path}), live);
    }
}

static void with_no_device_it_says_so_once_unless_it_is_headless(void **state) {
    (void)state;
    run_game("dummy", (amc_settings){.headless = true});
    run_game("none", (amc_settings){.headless = true});
    assert_int_equal(log_remarks(), 0);
    run_game("none", (amc_settings){0});
    assert_int_equal(log_remarks(), 1);
    assert_string_equal(log_last_remark(), "amc: there is no audio device, so this run is silent");
    assert_false(SDL_WasInit(SDL_INIT_EVERYTHING));
}

static void only_a_run_that_is_not_headless_opens_a_real_driver(void **state) {
    (void)state;
    choose_audio_driver("dummy");
    for (int headless = 0; headless < 2; headless++) {
        amc_open(&(amc_app_desc){.settings.headless = headless});
        load_level(amc_sound_load, "level", 0.5f, 700);
        assert_int_equal(!SDL_WasInit(SDL_INIT_AUDIO), headless);
        amc_close();
    }
}

static void run_second_application(void *user) {
    amc_voice *voice = user;
    amc_open(&(amc_app_desc){0});
    amc_sound_load(&(amc_audio_desc){"tone", TONES "mono.ogg"});
    *voice = amc_sound_play("tone", &LOOP);
    amc_sound_stop_all(0);
    amc_close();
}

static void a_second_application_is_silent_and_leaves_the_first_alone(void **state) {
    listen_begin();
    load_level(amc_sound_load, "level", 0.5f, 700);
    amc_sound_play("level", &LOOP);
    amc_voice foreign = {0};
    amc_thread thread;
    start_test_thread(&thread, run_second_application, &foreign);
    amc_thread_join(&thread);
    assert_contains(log_last_remark(), "another Application has the audio device");
    assert_refused(amc_voice_stop(foreign, 0), "the voice is not one of this Application's");

    log_capture_start(state);
    heard sound = listen_end(1000);
    assert_level(sound, 0, SDL_max(sound.count, 1000), HALF, HALF);
}

static void a_hosts_own_sdl_and_mixer_are_left_as_they_were(void **state) {
    (void)state;
    choose_audio_driver("dummy");
    assert_int_equal(SDL_Init(SDL_INIT_AUDIO), 0);
    run_game("dummy", (amc_settings){0});
    assert_true(SDL_WasInit(SDL_INIT_AUDIO) && !log_remarks());

    assert_int_equal(Mix_OpenAudio(22050, AUDIO_U8, 1, 256), 0);
    run_game("dummy", (amc_settings){0});
    assert_contains(log_last_remark(), "the program has opened SDL_mixer itself");
    Uint16 format = 0;
    assert_true(Mix_QuerySpec(NULL, &format, NULL) == 1 && format == AUDIO_U8);
    Mix_CloseAudio();
    SDL_Quit();
}

static void playing_allocates_nothing(void **state) {
    (void)state;
    listen_begin();
    load_level(amc_sound_load, "level", 0.5f, 700);
    run_frames(2);
    int64_t before = allocations_made();
    for (int i = 0; i < 200; i++, run_frames(1)) amc_voice_stop(amc_sound_play("level", NULL), 1);
    assert_int_equal(allocations_made(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(volume_and_pan_scale_each_side),
        app_test(stereo_samples_keep_their_sides),
        app_test(it_repeats_so_many_times_without_a_gap),
        app_test(a_loop_fades_in_and_out_in_straight_lines),
        app_test(a_playing_voice_changes_smoothly),
        app_test(plays_of_one_sound_add_up_and_then_clip),
        app_test(sounds_and_music_have_their_own_master_volumes),
        app_test(new_music_waits_for_the_old_to_fade_out),
        app_test(a_pause_holds_the_sounds_that_began_before_it),
        app_test(a_pause_spares_music_and_the_sounds_that_ask),
        app_test(a_sound_that_is_stopped_in_a_pause_does_not_come_back),
        app_test(paused_music_goes_on_from_where_it_was),
        app_test(time_travel_stops_sounds_and_starts_none),
        app_test(time_travel_holds_the_music),
        app_test(one_sound_too_many_replaces_the_oldest_that_will_end),
        app_test(unloading_or_replacing_stops_what_is_playing),
        app_test(a_recording_replays_with_or_without_a_device),
        app_test(with_no_device_it_says_so_once_unless_it_is_headless),
        app_test(only_a_run_that_is_not_headless_opens_a_real_driver),
        app_test(a_second_application_is_silent_and_leaves_the_first_alone),
        app_test(a_hosts_own_sdl_and_mixer_are_left_as_they_were),
        app_test(playing_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
