/* The files that each release wrote, except the recordings that format_2_test.c replays. */
#include "support/log_capture.h"
#include "support/program.h"

#include "replay/reader.h"

#include <amc/physics.h>

#include <jansson.h>

/* This was recorded by `amc-creature --headless --clock real --stall-ms 20`. */
#define CREATURE (AMC_RELEASED_DIR "/1.0.0/creature.amcr")
/* Both files come from one run of `amc-playground --headless --scene joints --frames 300`. It has
 * every type of joint, and its script swings the balls of a cradle into each other. */
#define JOINTS (AMC_RELEASED_DIR "/1.0.0/joints.amcr")
#define JOINTS_REPORT (AMC_RELEASED_DIR "/1.0.0/joints.json")
/* This was recorded by the loop of the test that replays it. */
#define RESET (AMC_RELEASED_DIR "/1.0.0/reset.amcr")
/* This is the report of the same command in 1.1.0. */
#define JOINTS_REPORT_1_1 (AMC_RELEASED_DIR "/1.1.0/joints.json")
/* This folder holds one save, whose bytes would not survive being read as text. */
#define SAVES (AMC_RELEASED_DIR "/1.1.0/saves")

static void the_creatures_recording_matches_on_two_threads_and_on_one(void **state) {
    (void)state;
    static const char *const ways[] = {"--stall-ms=0.1", "--single-thread"};
    for (size_t i = 0; i < 2; i++) {
        program run;
        assert_int_equal(
            program_run(&run, PROGRAM("creature"), "--headless", ways[i], "--replay", CREATURE), 0);
        assert_contains(run.err, "matched for 213 of its 213 frames, up to tick 216");
        assert_contains(run.out, "update 213: hunger -1.3, health -1.0, position 21.6");
    }
}

static amc_manager world;

static void drop_ball(void) {
    amc_body_add(amc_controlee_add(world, NULL), &(amc_body_desc){.shape = amc_circle(1)});
}

static void add_world(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    world = amc_manager_add(NULL);
    drop_ball();
}

/* In 1.0.0 such a reset took effect a tick later than it does now. */
static void a_recording_with_a_reset_between_frames_matches(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_world, .name = "reset", .settings.replay = RESET}));
    for (int frame = 1; amc_frame(); frame++) {
        if (frame == 5 && amc_physics_reset()) drop_ball();
    }
    assert_int_equal(amc_close(), 0);
    assert_contains(log_last_remark(), "matched for 10 of its 10 frames");
}

/* The bits of a simulation may change between releases, so the replay may diverge. */
static void the_recording_with_joints_opens_and_starts_to_replay(void **state) {
    (void)state;
    program run;
    int status = program_run(&run, PROGRAM("playground"), "--headless", "--replay", JOINTS);
    assert_in_range(status, 0, 1);
    assert_contains(run.err, status ? "diverged at tick" : "matched for 300 of its 300 frames");
    assert_null(strstr(run.err, "cut short"));
}

static void every_record_of_the_recording_with_joints_decodes(void **state) {
    (void)state;
    amc_reader reader;
    assert_true(amc_reader_open(&reader, JOINTS));
    assert_string_equal(reader.header.program, "amc-playground");
    assert_string_equal(reader.header.amc_version, "1.0.0");
    assert_string_equal(reader.header.options[0].name, "scene");
    assert_int_equal(reader.start.clock, AMC_CLOCK_LOCKSTEP);
    assert_near(reader.start.window_size.x, 1024, 0);

    amc_frame_record record = {0};
    size_t frames = 0, presses = 0;
    for (; amc_reader_next(&reader, &record) && record.type == AMC_RECORD_FRAME; frames++) {
        assert_near(record.dt, 1.0 / 60, 1e-9);
        for (size_t i = 0; i < record.input.count; i++)
            presses += record.input.items[i].type == AMC_INPUT_PRESS;
    }
    assert_int_equal(record.type, AMC_RECORD_END);
    assert_int_equal(frames, 300);
    assert_int_equal(presses, 2);
    assert_int_equal(reader.place.offset, reader.size);
    /* The report of the same run gives these two values. */
    assert_int_equal(reader.place.cycle.tick, 300);
    assert_int_equal(reader.place.cycle.state_hash, 0x8F3558D1E1032041u);
    amc_frame_record_free(&record);
    amc_reader_close(&reader);
}

/* An array is represented by its first item. */
static void assert_same_keys(const char *name, json_t *released, json_t *now) {
    if (!now || json_typeof(released) != json_typeof(now))
        fail_msg("the report has lost \"%s\", or changed its type", name);
    if (json_array_size(released))
        assert_same_keys(name, json_array_get(released, 0), json_array_get(now, 0));
    for (void *at = json_object_iter(released); at; at = json_object_iter_next(released, at)) {
        const char *key = json_object_iter_key(at);
        assert_same_keys(key, json_object_iter_value(at), json_object_get(now, key));
    }
}

static void a_report_keeps_every_key_with_its_type(void **state) {
    (void)state;
    program run;
    const char *path = scratch_path("joints.json");
    assert_int_equal(program_run(&run, PROGRAM("playground"), "--headless", "--scene=joints",
                                 "--frames=300", "--report", path),
                     0);
    static const char *const reports[] = {JOINTS_REPORT, JOINTS_REPORT_1_1};
    json_t *now = json_load_file(path, 0, NULL);
    for (size_t i = 0; i < sizeof reports / sizeof *reports; i++) {
        json_t *released = json_load_file(reports[i], 0, NULL);
        assert_non_null(released);
        assert_same_keys(path, released, now);
        json_decref(released);
    }
    json_decref(now);
}

static void a_save_is_found_by_its_name_and_keeps_its_bytes(void **state) {
    (void)state;
    static const char written[] = "\0one\r\n\x1A\xFF";
    assert_true(amc_open(&(amc_app_desc){.settings.saves = SAVES}));
    amc_save save = amc_save_read("Slot-1.Sav");
    assert_int_equal(save.size, sizeof written - 1);
    assert_memory_equal(save.bytes, written, save.size);
    assert_int_equal(amc_close(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_creatures_recording_matches_on_two_threads_and_on_one),
        cmocka_unit_test(the_recording_with_joints_opens_and_starts_to_replay),
        logged_test(every_record_of_the_recording_with_joints_decodes),
        logged_test(a_recording_with_a_reset_between_frames_matches),
        cmocka_unit_test(a_report_keeps_every_key_with_its_type),
        logged_test(a_save_is_found_by_its_name_and_keeps_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
