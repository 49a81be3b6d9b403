/* The file: the samples that every version must read, and files that are not fit to replay. */
#include "file.h"
#include "fuzz_target.h"
#include "game.h"
#include "support/program.h"

#include "replay/reader.h"
#include "replay/writer.h"

#define FIRST_SAMPLE AMC_REPLAY_TESTS_DIR "/sample.amcr"
#define SAMPLE AMC_REPLAY_TESTS_DIR "/sample-2.amcr"
#define SAMPLE_WITH_SAVES AMC_REPLAY_TESTS_DIR "/sample-2-saves.amcr"
#define RECORDING scratch_path("run.amcr")

enum { VERSION_AT = 8, FIRST_RECORD_AT = 12, TYPE_AT = 8 };

static file whole;

static int replay(const char *path, bool has_profile, game_result *result) {
    game self = {{.replay = path, .single_thread = true}, .has_profile = has_profile};
    int status = game_run(&self);
    *result = self.result;
    return status;
}

/* Asserts that the file is refused with that message, before any of the program has run. */
static void assert_unfit(const char *path, const char *message) {
    game_result result;
    assert_refused(replay(path, false, &result) != 1, message);
    assert_int_equal(result.main_digest, 0);
}

static void assert_bytes_unfit(const void *bytes, size_t size, const char *message) {
    save_bytes(RECORDING, bytes, size);
    assert_unfit(RECORDING, message);
}

static size_t end_of_record(size_t offset) {
    return offset + 16 + whole.bytes[offset] + (size_t)256 * whole.bytes[offset + 1];
}

/* It has records of saves before its start, among its frames and after its end. */
static void load_a_short_recording(void) {
    game live = {{.record = RECORDING, .clock = AMC_CLOCK_REAL, .frames = 4}, .has_profile = true};
    assert_int_equal(game_run(&live), 0);
    file_load(&whole, RECORDING);
}

static void the_sample_of_version_1_replays(void **state) {
    (void)state;
    game_result result;
    assert_int_equal(replay(FIRST_SAMPLE, false, &result), 0);
    assert_int_equal(result.status.frames, 60);
    assert_int_equal(result.status.ticks, 50);
    assert_int_equal(result.status.state_hash, 0xADAB1A6CDDCC609Au);
    assert_true(result.posts && result.presses && result.paused_frames);
}

static void the_sample_of_version_2_replays(void **state) {
    (void)state;
    game_result result;
    assert_int_equal(replay(SAMPLE, false, &result), 0);
    assert_contains(log_last_remark(), "matched for 60 of its 60 frames");
}

static void the_sample_with_text_and_saves_replays(void **state) {
    (void)state;
    game_result result;
    assert_int_equal(replay(SAMPLE_WITH_SAVES, true, &result), 0);
    assert_contains(log_last_remark(), "matched for 20 of its 20 frames");
    assert_true(result.has_loaded && result.edits && result.rebindings);
}

static void the_writer_still_gives_the_bytes_of_the_sample(void **state) {
    (void)state;
    amc_reader reader;
    amc_writer writer = {0};
    amc_frame_record record = {0};
    assert_true(amc_reader_open(&reader, SAMPLE));
    amc_writer_open(&writer, RECORDING, &reader.header);
    amc_writer_start(&writer, &reader.start);
    while (amc_reader_next(&reader, &record) && record.type) amc_writer_frame(&writer, &record);
    amc_writer_close(&writer);
    amc_frame_record_free(&record);
    amc_reader_close(&reader);
    assert_same_file(SAMPLE, RECORDING);
}

static void a_file_cut_anywhere_replays_its_whole_frames(void **state) {
    (void)state;
    load_a_short_recording();
    size_t header_end = end_of_record(FIRST_RECORD_AT);
    for (size_t size = 1; size < header_end; size++)
        assert_bytes_unfit(whole.bytes, size, "cut inside its header");

    bool has_end = false;
    for (size_t size = header_end, record = size, frames = 0; size < whole.size; size++) {
        if (size == end_of_record(record)) {
            frames += whole.bytes[record + TYPE_AT] == AMC_RECORD_FRAME;
            has_end |= whole.bytes[record + TYPE_AT] == AMC_RECORD_END;
            record = size;
        }
        save_bytes(RECORDING, whole.bytes, size);
        size_t remarks = log_remarks();
        game_result result;
        assert_int_equal(replay(RECORDING, true, &result), 0);
        assert_int_equal(result.status.frames, frames);
        /* One remark says that the file was cut short, and the other that the replay matched. */
        assert_int_equal(log_remarks(), remarks + (has_end ? 1 : 2));
    }
    assert_true(has_end);
}

static void any_changed_byte_is_found(void **state) {
    (void)state;
    load_a_short_recording();
    for (size_t i = 0; i < whole.size; i++) {
        unsigned char flip = (unsigned char)(1u << i % 8);
        whole.bytes[i] ^= flip;
        const char *message = i < 4                                    ? "not an amc recording"
                              : i >= VERSION_AT && i < FIRST_RECORD_AT ? "newer"
                                                                       : "damaged";
        assert_bytes_unfit(whole.bytes, whole.size, message);
        whole.bytes[i] ^= flip;
    }
}

static void a_missing_record_and_bytes_after_the_end_are_found(void **state) {
    (void)state;
    load_a_short_recording();
    assert_bytes_unfit(whole.bytes, whole.size + 8, "after 4 frames, has a wrong length");

    file_load(&whole, SAMPLE);
    size_t second = end_of_record(end_of_record(end_of_record(FIRST_RECORD_AT)));
    size_t third = end_of_record(second);
    memmove(whole.bytes + second, whole.bytes + third, whole.size - third);
    assert_bytes_unfit(whole.bytes, whole.size - (third - second),
                       "after 1 frames, has a wrong checksum");
}

static void a_newer_format_is_refused(void **state) {
    (void)state;
    load_a_short_recording();
    whole.bytes[VERSION_AT] = 3;
    assert_bytes_unfit(whole.bytes, whole.size, "version 3, is newer than version 2");
}

static void another_programs_recording_is_refused(void **state) {
    (void)state;
    amc_app_desc other = {.name = "chess", .settings = {.record = RECORDING, .frames = 1}};
    assert_int_equal(driven_run(&other), 0);
    assert_unfit(RECORDING, "recorded by another program, chess, not game");
}

static void what_is_no_recording_is_refused(void **state) {
    (void)state;
    assert_bytes_unfit("", 0, "it is empty");
    assert_bytes_unfit("{\"format\": 1}", 13, "not an amc recording");
    assert_bytes_unfit("\211AMC\n\032\n\1\0\0\0", 11, "text mode");
    assert_unfit(scratch_path("absent"), "No such file");
    assert_unfit(AMC_REPLAY_TESTS_DIR, "not a regular file");
}

static void begin_writing(amc_writer *writer) {
    static const amc_header header = {"game", AMC_VERSION};
    amc_writer_open(writer, RECORDING, &header);
    amc_writer_start(writer, &(amc_start){.clock = AMC_CLOCK_REAL, .hz = 60});
}

static void assert_save_unfit(amc_save_call call, const char *message) {
    amc_writer writer = {0};
    begin_writing(&writer);
    amc_writer_save(&writer, &call);
    amc_writer_close(&writer);
    assert_unfit(RECORDING, message);
}

static void assert_record_unfit(amc_frame_record record, const char *message) {
    amc_writer writer = {0};
    begin_writing(&writer);
    amc_writer_frame(&writer, &record);
    amc_writer_close(&writer);
    assert_unfit(RECORDING, message);
}

static void impossible_values_are_refused_whatever_the_checksum(void **state) {
    (void)state;
    const amc_record_type frame = AMC_RECORD_FRAME;
    assert_record_unfit((amc_frame_record){frame, .dt = (double)NAN}, "wrong dt");
    assert_record_unfit((amc_frame_record){frame, .drawn_tick = 1}, "wrong drawn tick");
    assert_record_unfit((amc_frame_record){frame, .cycles = {&(amc_cycle){UINT64_MAX, 1}, 1}},
                        "wrong commits");
    assert_record_unfit((amc_frame_record){frame, .cycles = {&(amc_cycle){1, 2}, 1}}, "wrong tick");
    assert_record_unfit((amc_frame_record){frame, .post_sizes = {&(uint32_t){40000}, 1}},
                        "wrong post size");
    amc_input_event press = {AMC_INPUT_PRESS, AMC_BUTTON_COUNT};
    assert_record_unfit((amc_frame_record){frame, .input = {&press, 1}}, "wrong button");
    assert_record_unfit((amc_frame_record){AMC_RECORD_START}, "wrong type");
    amc_input_event text = {AMC_INPUT_TEXT, .character = 0xD800};
    assert_record_unfit((amc_frame_record){frame, .input = {&text, 1}}, "wrong character");
    assert_save_unfit((amc_save_call){.name = "a"}, "wrong save operation");
    assert_save_unfit((amc_save_call){AMC_SAVE_WRITE, "a", AMC_SAVE_MISSING}, "wrong save outcome");
}

static void no_frame_can_follow_the_end(void **state) {
    (void)state;
    amc_writer writer = {0};
    begin_writing(&writer);
    amc_writer_frame(&writer, &(amc_frame_record){AMC_RECORD_END});
    amc_writer_frame(&writer, &(amc_frame_record){AMC_RECORD_FRAME});
    amc_writer_close(&writer);
    assert_unfit(RECORDING, "wrong type");
}

static void the_fuzz_target_survives_seeded_damage(void **state) {
    (void)state;
    amc_rng rng = {1};
    for (int i = 0; i < 200; i++) {
        file_load(&whole, i % 2 ? SAMPLE : SAMPLE_WITH_SAVES);
        size_t size = (size_t)amc_rng_int(&rng, 300, 1500);
        whole.bytes[amc_rng_bits(&rng) % size] = (unsigned char)amc_rng_bits(&rng);
        assert_int_equal(LLVMFuzzerTestOneInput(whole.bytes, size), 0);
    }
}

static void no_output_overwrites_the_file_being_replayed(void **state) {
    (void)state;
    game_record(RECORDING, 6);
    game_record(scratch_path("copy.amcr"), 6);
    game same = {{.replay = RECORDING, .record = scratch_path("./run.amcr")}};
    assert_refused(game_run(&same) != 1, "it is being replayed");
    same.settings = (amc_settings){.replay = RECORDING, .report = RECORDING};
    assert_refused(game_run(&same) != 1, "it is being replayed");
    assert_same_file(RECORDING, scratch_path("copy.amcr"));
}

static void take_a_snapshot(game *self) {
    (void)self;
    if (amc_app_settings().stepper != AMC_STEPPER_STOCK) amc_snapshot_free(amc_snapshot_take());
}

static void version_1_replays_and_is_recorded_anew_beside_snapshots(void **state) {
    (void)state;
    const char *copy = scratch_path("copy.amcr");
    game first = {{.replay = FIRST_SAMPLE, .record = copy}, .on_update = take_a_snapshot};
    game second = {{.replay = copy}, .on_update = take_a_snapshot};
    assert_int_equal(game_run(&first), 0);
    assert_int_equal(game_run(&second), 0);
    assert_same_run(&first.result, &second.result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_sample_of_version_1_replays),
        app_test(version_1_replays_and_is_recorded_anew_beside_snapshots),
        app_test(the_sample_of_version_2_replays),
        app_test(the_sample_with_text_and_saves_replays),
        app_test(the_writer_still_gives_the_bytes_of_the_sample),
        app_test(a_file_cut_anywhere_replays_its_whole_frames),
        app_test(any_changed_byte_is_found),
        app_test(a_missing_record_and_bytes_after_the_end_are_found),
        app_test(a_newer_format_is_refused),
        app_test(another_programs_recording_is_refused),
        app_test(what_is_no_recording_is_refused),
        app_test(impossible_values_are_refused_whatever_the_checksum),
        app_test(no_frame_can_follow_the_end),
        cmocka_unit_test(the_fuzz_target_survives_seeded_damage),
        app_test(no_output_overwrites_the_file_being_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
