/* The files that load, and the files and calls that are refused. */
#include "listener.h"

#include "support/allocations.h"

#include <amc/physics.h>

#include <string.h>

enum { PCM = 1, ADPCM = 2, FLOAT = 3, MU_LAW = 7 };

/* The file that a test is making. */
static struct {
    uint8_t bytes[1 << 19];
    size_t size;
} file;

static void put(const void *bytes, size_t size) {
    assert_true(size <= sizeof file.bytes - file.size);
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
}

#define PUT_TEXT(text) put((text), sizeof(text) - 1)

static void set_number(size_t at, uint32_t number, size_t size) {
    for (size_t i = 0; i < size; i++) file.bytes[at + i] = (uint8_t)(number >> 8 * i);
}

static void put_number(uint32_t number, size_t size) {
    set_number(file.size, number, size);
    file.size += size;
}

static void put_tone(const char *path) {
    file.size += load_bytes(path, file.bytes + file.size, sizeof file.bytes - file.size);
}

static void begin_with_tone(const char *path) {
    file.size = 0;
    put_tone(path);
}

typedef struct wav_desc {
    uint32_t encoding, bits, channels, rate;
    bool extensible, tagged;
} wav_desc;

static const wav_desc PLAIN = {PCM, 16, 1, RATE};

/* In a plain file, these are where the rate, the size of the samples, and the samples are. */
enum { RATE_AT = 24, DATA_SIZE_AT = 40, DATA_AT = 44 };

static uint32_t encode(const wav_desc *desc, float sample) {
    uint32_t bits = 0;
    memcpy(&bits, &sample, sizeof bits);
    if (desc->encoding == FLOAT) return bits;
    if (desc->encoding == MU_LAW) {
        int exponent = 0;
        double mantissa = frexp(fabs((double)sample) * 32768 + 132, &exponent);
        return ~(uint32_t)((sample < 0) << 7 | (exponent - 8) << 4 | ((int)(mantissa * 32) & 15));
    }
    return (uint32_t)lround(ldexp((double)sample, (int)desc->bits - 1)) +
           (desc->bits == 8 ? 128 : 0);
}

/* The tone lasts a tenth of a second, which is a whole number of its periods. */
static void make_wav(wav_desc desc) {
    uint32_t frames = desc.rate / 10, frame_size = desc.channels * desc.bits / 8;
    file.size = 0;
    PUT_TEXT("RIFF....WAVE");
    /* This chunk has an odd size, and so a byte of padding. */
    if (desc.tagged) PUT_TEXT("LIST\21\0\0\0INFOINAM\5\0\0\0tone\0\0JUNK\0\0\0\0");
    PUT_TEXT("fmt ");
    put_number(desc.extensible ? 40 : 16, 4);
    put_number(desc.extensible ? 0xFFFE : desc.encoding, 2);
    put_number(desc.channels, 2);
    put_number(desc.rate, 4);
    put_number(desc.rate * frame_size, 4);
    put_number(frame_size, 2);
    put_number(desc.bits, 2);
    if (desc.extensible) {
        put_number(22 | desc.bits << 16, 4);
        put_number(3, 4);
        put_number(desc.encoding, 4);
        PUT_TEXT("\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71");
    }
    PUT_TEXT("data");
    put_number(frames * frame_size, 4);
    for (uint32_t i = 0; i < frames; i++) {
        float sample = (float)(0.5 * sin(2 * AMC_PI * 440 * i / desc.rate));
        for (uint32_t k = 0; k < desc.channels; k++)
            put_number(encode(&desc, sample), desc.bits / 8);
    }
    /* This chunk claims far more loops than it holds. */
    if (desc.tagged) PUT_TEXT("smpl\44\0\0\0............................\xFF\xFF\xFF\x7F....");
    set_number(4, (uint32_t)file.size - 8, 4);
}

/* The tag has a picture of 40,000 bytes, which is full of what look like MP3 frames. */
static void put_cover_art(void) {
    PUT_TEXT("ID3\3\0\0\0\2\x38\x4A"
             "APIC\0\0\x9C\x40\0\0");
    for (int i = 0; i < 10000; i++) PUT_TEXT("\xFF\xFB\x90\x64");
}

static void put_old_tag(void) {
    static const char tag[128] = "TAGtone";
    put(tag, sizeof tag);
}

/* Returns how many frames SDL's resampler may keep back at the end of music of that rate. */
static size_t kept_back(uint32_t rate) {
    return rate == RATE ? 0 : rate > RATE ? 512 : 512 * RATE / rate;
}

/* The file must play as a sound and as music, whatever its name, with so many frames of the tone.
 */
static void assert_plays(uint32_t rate, size_t frames, size_t tolerance) {
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, "%s", scratch_path("t\xC3\xB6ne.MID"));
    save_bytes(path, file.bytes, file.size);
    for (int is_music = 0; is_music < 2; is_music++) {
        listen_begin();
        assert_true((is_music ? amc_music_load : amc_sound_load)(&(amc_audio_desc){.path = path}));
        assert_near(amc_audio_duration(path), (double)frames / RATE, (double)tolerance / RATE * 40);
        assert_true(is_music ? amc_music_play(path, NULL) : amc_sound_play(path, NULL).id != 0);
        size_t slack = is_music ? kept_back(rate) / 2 : 0;
        assert_tone(listen_end(frames + 40 * tolerance), frames - slack, tolerance + slack);
    }
}

static void wav_files_play_in_every_ordinary_form(void **state) {
    (void)state;
    static const wav_desc forms[] = {{PCM, 8, 1, 11025},
                                     {PCM, 16, 1, 22050},
                                     {PCM, 16, 2, RATE, .tagged = true},
                                     {PCM, 24, 2, 48000, .extensible = true},
                                     {PCM, 24, 1, 192000},
                                     {PCM, 32, 1, 96000},
                                     {FLOAT, 32, 2, 48000, .extensible = true},
                                     {MU_LAW, 8, 1, 8000}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        make_wav(forms[i]);
        assert_plays(forms[i].rate, RATE / 10, 30);
    }
}

static void a_wav_file_that_was_written_to_a_pipe_plays_to_its_end(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{UINT32_MAX, UINT32_MAX}, {0x80000023, INT32_MAX}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        make_wav(PLAIN);
        set_number(4, sizes[i][0], 4);
        set_number(DATA_SIZE_AT, sizes[i][1], 4);
        assert_plays(RATE, RATE / 10, 30);
    }
}

static void an_mp3_file_may_end_with_a_newline(void **state) {
    (void)state;
    begin_with_tone(TONES "mono.mp3");
    PUT_TEXT("\r\n");
    assert_plays(RATE, RATE / 4, 100);
}

static void ogg_and_mp3_files_play(void **state) {
    (void)state;
    static const char *const paths[] = {TONES "mono.ogg", TONES "stereo-96k.ogg", TONES "mono.mp3",
                                        TONES "stereo-8k.mp3"};
    static const uint32_t rates[] = {RATE, 96000, RATE, 8000};
    for (size_t i = 0; i < 4; i++) {
        begin_with_tone(paths[i]);
        assert_plays(rates[i], RATE / 4, i < 3 ? 100 : 300);
    }
}

static void tags_and_padding_are_passed_over(void **state) {
    (void)state;
    for (int is_mp3 = 0; is_mp3 < 2; is_mp3++) {
        file.size = 0;
        put_cover_art();
        if (is_mp3) PUT_TEXT("\0\0\0\0\0\0\0");
        put_tone(is_mp3 ? TONES "mono.mp3" : TONES "mono.ogg");
        PUT_TEXT("APETAGEX\xD0\7\0\0");
        put_old_tag();
        assert_plays(RATE, RATE / 4, 100);
    }
}

static void music_loops_without_a_gap_in_each_format(void **state) {
    (void)state;
    for (int format = 0; format < 3; format++) {
        make_wav((wav_desc){PCM, 24, 2, 48000});
        if (format) begin_with_tone(format == 1 ? TONES "mono.ogg" : TONES "mono.mp3");
        listen_begin();
        assert_true(amc_music_load(&(amc_audio_desc){"tune", NULL, file.bytes, file.size}));
        /* The music must have its own copy. */
        memset(file.bytes, 0, file.size);
        amc_music_play("tune", &(amc_play_desc){.times = 3});
        size_t frames = format ? 3 * RATE / 4 : 3 * RATE / 10;
        size_t slack = format ? 0 : kept_back(48000) / 2;
        assert_tone(listen_end(frames + 2000), frames - slack, 100 + slack);
    }
}

static void music_of_24_bits_keeps_its_sides_to_the_end(void **state) {
    (void)state;
    make_wav((wav_desc){PCM, 24, 2, RATE});
    for (size_t at = DATA_AT; at < file.size; at += 3)
        set_number(at, (at - DATA_AT) % 6 ? 0 : 1 << 22, 3);
    listen_begin();
    amc_music_load(&(amc_audio_desc){"left", NULL, file.bytes, file.size});
    amc_music_play("left", &(amc_play_desc){.times = 2});
    heard sound = listen_end(RATE / 5);
    assert_int_equal(sound.count, RATE / 5);
    assert_int_equal(first_at(sound, 0, 0), sound.count);
}

static void open_silent(void) {
    choose_audio_driver("none");
    assert_true(amc_open(&(amc_app_desc){.settings.headless = true}));
}

/* The file must be refused for that cause, as a sound and as music, with a device and without, and
 * what had its id must stay. */
static void assert_path_is_refused(const char *given, const char *cause) {
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, "%s", given);
    for (int has_device = 0; has_device < 2; has_device++) {
        (has_device ? listen_begin : open_silent)();
        load_level(amc_sound_load, "kept", 0.5f, RATE / 100);
        assert_refused(amc_sound_load(&(amc_audio_desc){"kept", path}), cause);
        assert_refused(amc_music_load(&(amc_audio_desc){"kept", path}), cause);
        assert_contains(amc_last_error(), "amc_music_load: ");
        assert_contains(amc_last_error(), path);
        assert_near(amc_audio_duration("kept"), 0.01, 1e-9);
        amc_close();
    }
}

static void assert_file_is_refused(const char *cause) {
    save_bytes(scratch_path("bad.wav"), file.bytes, file.size);
    assert_path_is_refused(scratch_path("bad.wav"), cause);
}

static void what_is_no_sound_file_is_refused_by_name(void **state) {
    (void)state;
    assert_path_is_refused(scratch_path("missing.ogg"), "cannot read");
    assert_path_is_refused(scratch_folder(), "cannot read");
    file.size = 0;
    assert_file_is_refused("it is empty");
    PUT_TEXT("\xFF\xFEv\0e\0r\0s\0i\0o\0n\0");
    assert_file_is_refused("is not a WAV, Ogg Vorbis or MP3 file");
    assert_path_is_refused(TONES "opus.ogg", "another codec; it must be Vorbis");
}

static void a_wav_header_that_is_wrong_is_refused_with_its_cause(void **state) {
    (void)state;
    static const struct {
        size_t at, size;
        uint32_t value;
        const char *cause;
    } faults[] = {{DATA_SIZE_AT, 4, 4000000000u, "declares 4000000000 bytes, and 8820 are left"},
                  {DATA_SIZE_AT, 4, UINT32_MAX, "is cut short"},
                  {DATA_SIZE_AT, 4, 0, "has no samples"},
                  {RATE_AT, 4, 0, "has a rate of 0 Hz; it must be between 1000 and 384000"},
                  {RATE_AT - 2, 2, 0, "has 0 channels; it must have 1 to 8"},
                  {RATE_AT - 2, 2, 2, "its fmt chunk contradicts itself"},
                  {RATE_AT - 4, 2, ADPCM, "in WAV encoding 2; they must be PCM"},
                  {RATE_AT - 8, 4, 2, "its fmt chunk is too small"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        make_wav(PLAIN);
        set_number(faults[i].at, faults[i].value, faults[i].size);
        assert_file_is_refused(faults[i].cause);
    }
}

static void damage_in_the_middle_is_refused_with_its_place(void **state) {
    (void)state;
    begin_with_tone(TONES "mono.ogg");
    file.bytes[file.size - 100] ^= 1;
    assert_file_is_refused("a page's checksum is wrong");
    begin_with_tone(TONES "mono.mp3");
    memset(file.bytes + 600, 0, 500);
    assert_file_is_refused("is damaged at byte");
}

static void a_file_that_is_cut_anywhere_is_refused(void **state) {
    (void)state;
    open_silent();
    for (int format = 0; format < 3; format++) {
        make_wav((wav_desc){PCM, 8, 1, 8000});
        if (format) begin_with_tone(format == 1 ? TONES "mono.ogg" : TONES "mono.mp3");
        size_t accepted = 0;
        for (size_t size = 12; size < file.size; size++) {
            if (amc_sound_load(&(amc_audio_desc){"cut", NULL, file.bytes, size})) {
                accepted++;
            } else {
                assert_int_equal(log_take_errors(), 1);
                assert_contains(amc_last_error(), "amc_sound_load: cut is cut short");
            }
        }
        /* An MP3 file that lacks exactly its last frame cannot be told from a whole one. */
        assert_int_equal(accepted, format == 2);
    }
}

static void random_damage_has_one_result_with_a_device_and_without(void **state) {
    (void)state;
    enum { TRIES = 90 };
    double durations[TRIES];
    for (int has_device = 0; has_device < 2; has_device++) {
        (has_device ? listen_begin : open_silent)();
        amc_rng rng = {1};
        for (int i = 0; i < TRIES; i++) {
            make_wav((wav_desc){PCM, 16, 2, 8000, i % 2, true});
            if (i % 3 == 1) begin_with_tone(TONES "mono.ogg");
            if (i % 9 == 2) begin_with_tone(TONES "stereo-8k.mp3");
            size_t at = (size_t)amc_rng_int(&rng, 0, 100);
            file.bytes[at] = (uint8_t)amc_rng_bits(&rng);
            amc_audio_desc desc = {"damaged", NULL, file.bytes, file.size};
            bool loaded = (i % 4 ? amc_sound_load : amc_music_load)(&desc);
            assert_int_equal(log_take_errors(), !loaded);
            double duration = loaded ? amc_audio_duration("damaged") : 0;
            if (has_device) assert_near(duration, durations[i], 0);
            durations[i] = duration;
        }
        amc_close();
    }
}

static void only_music_may_be_long(void **state) {
    (void)state;
    open_silent();
    make_wav((wav_desc){PCM, 8, 1, 1000});
    uint32_t frames = 1000 * (AMC_MAX_SOUND_SECONDS + 1);
    set_number(DATA_SIZE_AT, frames, 4);
    amc_audio_desc desc = {"long", NULL, file.bytes, DATA_AT + frames};
    assert_refused(amc_sound_load(&desc), "lasts 301 seconds; a sound may last 300, so load it as");
    assert_true(amc_music_load(&desc));
    desc.size = (size_t)AMC_MAX_MUSIC_SIZE + 1;
    assert_refused(amc_music_load(&desc), "has 1073741825 bytes; it must have 1 to 1073741824");
}

static void a_bad_descriptor_is_refused_by_its_field(void **state) {
    (void)state;
    static const float samples[] = {0, 1, NAN};
    static const struct {
        amc_audio_desc desc;
        const char *error;
    } loads[] = {{{"a"}, "exactly one of path, bytes and samples"},
                 {{"a", "a.wav", samples, 4}, "exactly one of path, bytes and samples"},
                 {{"a", "a.wav", .rate = 8000}, "channels and rate are for samples"},
                 {{"a", .bytes = samples}, "a has 0 bytes"},
                 {{.samples = samples, .sample_count = 2}, "id is null"},
                 {{"a", .samples = samples}, "sample_count is 0; it must be 1 to 33554432"},
                 {{"a", .samples = samples, .sample_count = 3}, "samples[2] is nan"},
                 {{"a", .samples = samples, .sample_count = 1, .channels = 2}, "must be even"},
                 {{"a", .samples = samples, .channels = 3}, "channels is 3"},
                 {{"a", .samples = samples, .rate = 44}, "rate is 44"}};
    static const struct {
        amc_play_desc desc;
        const char *error;
    } plays[] = {{{.volume = 128}, "amc_sound_play: volume is 128; it must be between 0 and 1"},
                 {{.pan = -2}, "pan is -2"},
                 {{.fade = (double)NAN}, "fade is nan"},
                 {{.times = -1}, "times is -1"},
                 {{.times = 2, .loop = true}, "at most one of loop and times"}};

    open_silent();
    assert_refused(amc_sound_load(NULL), "amc_sound_load: desc is null");
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++)
        assert_refused(amc_sound_load(&loads[i].desc), loads[i].error);
    assert_false(amc_audio_is_loaded("a"));
    load_level(amc_sound_load, "a", 0, 1);
    for (size_t i = 0; i < sizeof plays / sizeof *plays; i++)
        assert_refused(amc_sound_play("a", &plays[i].desc).id, plays[i].error);
}

static void ids_and_voices_are_checked(void **state) {
    (void)state;
    open_silent();
    char id[8];
    for (size_t i = 0; i < 100; i++) {
        snprintf(id, sizeof id, "%zu", i * 37 % 100);
        load_level(i % 2 ? amc_music_load : amc_sound_load, id, 0, i * 37 % 100 + 1);
    }
    assert_true(amc_audio_unload("50"));
    for (int i = 0; i < 100; i++) {
        snprintf(id, sizeof id, "%d", i);
        assert_int_equal(amc_audio_is_loaded(id), i != 50);
        if (i != 50) assert_near(amc_audio_duration(id), (i + 1.0) / RATE, 1e-12);
    }
    assert_refused(amc_audio_unload("50"), "no sound or music \"50\" is loaded");
    assert_refused(amc_sound_play("1", NULL).id, "\"1\" was loaded as music; use amc_music_play");
    assert_refused(amc_music_play("2", NULL), "\"2\" was loaded as a sound; use amc_sound_play");

    amc_voice voice = amc_sound_play("2", NULL);
    assert_refused(amc_voice_stop((amc_voice){0}, 0), "amc_voice_stop: the voice is null");
    assert_refused(amc_voice_set_volume(voice, 2, 0), "amc_voice_set_volume: volume is 2");
    assert_refused(amc_voice_set_pan(voice, 0, -1), "amc_voice_set_pan: seconds is -1");
    amc_close();
    assert_refused(amc_voice_stop(voice, 0), "amc_voice_stop: no Application is open");
    open_silent();
    load_level(amc_sound_load, "2", 0, 1);
    amc_sound_play("2", NULL);
    assert_refused(amc_voice_stop(voice, 0), "the voice is not one of this Application's");
}

static void play_from_a_tick(amc_tick *tick) {
    (void)tick;
    amc_sound_play("level", NULL);
}

static void a_tick_hook_is_refused(void **state) {
    (void)state;
    open_silent();
    amc_physics_add(NULL);
    load_level(amc_sound_load, "level", 0, 1);
    amc_manager_add(&(amc_manager_desc){.refresh = play_from_a_tick});
    run_frames(3);
    amc_close();
    assert_true(log_take_errors());
    assert_contains(log_last_error(), "amc_sound_play: it belongs to the main thread");
}

static void a_load_survives_each_failed_allocation(void **state) {
    (void)state;
    for (int64_t nth = 1;; nth++) {
        open_silent();
        allocations_fail_nth(nth, false);
        bool loaded = amc_sound_load(&(amc_audio_desc){"tone", TONES "mono.ogg"});
        bool failed = allocations_failed() > 0;
        allocations_fail_nth(0, false);
        assert_int_equal(amc_audio_is_loaded("tone"), !failed);
        if (!failed) break;
        assert_refused(loaded, "amc_sound_load: out of memory");
        amc_close();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(wav_files_play_in_every_ordinary_form),
        app_test(a_wav_file_that_was_written_to_a_pipe_plays_to_its_end),
        app_test(an_mp3_file_may_end_with_a_newline),
        app_test(ogg_and_mp3_files_play),
        app_test(tags_and_padding_are_passed_over),
        app_test(music_loops_without_a_gap_in_each_format),
        app_test(music_of_24_bits_keeps_its_sides_to_the_end),
        app_test(what_is_no_sound_file_is_refused_by_name),
        app_test(a_wav_header_that_is_wrong_is_refused_with_its_cause),
        app_test(damage_in_the_middle_is_refused_with_its_place),
        app_test(a_file_that_is_cut_anywhere_is_refused),
        app_test(random_damage_has_one_result_with_a_device_and_without),
        app_test(only_music_may_be_long),
        app_test(a_bad_descriptor_is_refused_by_its_field),
        app_test(ids_and_voices_are_checked),
        app_test(a_tick_hook_is_refused),
        app_test(a_load_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
