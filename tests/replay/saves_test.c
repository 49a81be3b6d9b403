/* Saves, by themselves and in recordings. Every folder is under the scratch folder. */
#include "game.h"
#include "support/files.h"

#include <amc/save.h>

#include <string.h>

#define RECORDING scratch_path("run.amcr")

static char folder[PATH_CAPACITY];

/* The folder does not exist yet, and nor does the one above it. */
static int choose_a_new_folder(void **state) {
    static int chosen;
    snprintf(folder, sizeof folder, "%s/%d/Zo\xc3\xab's saves", scratch_folder(), chosen++);
    return fixture_start(state);
}

#define save_test(test) cmocka_unit_test_setup_teardown(test, choose_a_new_folder, fixture_stop)

static const char *path_of(const char *name) {
    static char path[2 * PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void open_with(amc_settings settings) {
    if (!settings.saves) settings.saves = folder;
    assert_true(driven_open(&(amc_app_desc){.settings = settings}));
}

static void put(const char *name, const char *text) {
    assert_true(amc_save_write(name, text, strlen(text)));
}

static void assert_save(const char *name, const char *text) {
    amc_save save = amc_save_read(name);
    assert_false(save.failed);
    assert_int_equal(save.size, text ? strlen(text) : 0);
    assert_int_equal(save.bytes != NULL, text != NULL);
    if (text) assert_string_equal(save.bytes, text);
}

static void a_save_is_read_replaced_and_removed(void **state) {
    (void)state;
    const char *const places[] = {folder, AMC_SAVES_IN_MEMORY};
    for (size_t i = 0; i < 2; i++) {
        open_with((amc_settings){.saves = places[i]});
        assert_save("slot 1", NULL);
        assert_true(amc_save_remove("slot 1"));
        put("Slot 1", "a long\r\nfirst text");
        assert_save("SLOT 1", "a long\r\nfirst text");
        put("slot 1", "short");
        assert_save("slot 1", "short");
        assert_true(amc_save_write("empty", NULL, 0));
        assert_save("empty", "");

        /* The last read's bytes can be the next call's arguments. */
        put("current", "slot 1");
        amc_save current = amc_save_read("current");
        assert_true(amc_save_write("current", current.bytes, current.size));
        assert_save(current.bytes, "short");
        assert_true(amc_save_remove("slot 1"));
        assert_save("slot 1", NULL);
        assert_int_equal(amc_close(), 0);

        open_with((amc_settings){.saves = places[i]});
        assert_save("current", i == 0 ? "slot 1" : NULL);
        assert_int_equal(amc_close(), 0);
    }
}

static void no_name_leaves_the_folder_or_differs_between_platforms(void **state) {
    (void)state;
    char longest[66] = "";
    memset(longest, 'n', 65);
    const char *const bad[] = {"",     ".",        "..",    "../up", "/root", "a/b",
                               "a\\b", "c:a",      "a.",    "a ",    " a",    ".lock",
                               "NUL",  "aux.txt",  "COM1",  "lpt9",  "a\nb",  "con .db",
                               "a~1",  "\xc3\xab", longest, NULL};
    open_with((amc_settings){0});
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_refused(amc_save_write(bad[i], "x", 1), "amc_save_write: name is");
        assert_refused(!amc_save_read(bad[i]).failed, "amc_save_read: name is");
        assert_refused(amc_save_remove(bad[i]), "amc_save_remove: name is");
    }
    assert_false(file_exists(path_of(".lock")));
    const char *const good[] = {"a..b", "console", "com10", "High_Scores-2.json", longest + 1};
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) put(good[i], "x");
    assert_string_equal(load_text(path_of("high_scores-2.json")), "x");
}

static void bad_bytes_and_an_empty_folder_name_are_refused(void **state) {
    (void)state;
    assert_refused(driven_open(&(amc_app_desc){.settings.saves = ""}), "saves is empty");
    assert_refused(amc_save_remove("a"), "no Application");
    open_with((amc_settings){0});
    assert_refused(amc_save_write("a", NULL, 1), "bytes is null");
    assert_refused(amc_save_write("a", "", AMC_MAX_SAVE_SIZE + 1), "at most 67108864");
}

/* A folder in the save's place makes the read fail, and the run must branch the same way again. */
static void meet_a_failure(void) {
    assert_refused(!amc_save_read("blocked").failed, "cannot read \"blocked\" in");
    assert_refused(amc_save_remove("blocked"), "cannot remove \"blocked\" in");
}

static void a_replay_repeats_failures_and_makes_no_folder(void **state) {
    (void)state;
    open_with((amc_settings){.record = RECORDING});
    put("a", "1");
    make_folder(path_of("blocked"));
    meet_a_failure();
    assert_int_equal(amc_close(), 0);

    snprintf(folder, sizeof folder, "%s", scratch_path("unmade"));
    open_with((amc_settings){.replay = RECORDING});
    put("a", "1");
    meet_a_failure();
    assert_int_equal(amc_close(), 0);
    /* This fails if the folder is there. */
    make_folder(folder);
}

static game_result play(amc_settings settings, uint64_t luck) {
    settings.saves = folder;
    game self = {settings, luck, .has_profile = true};
    assert_int_equal(game_run(&self), 0);
    return self.result;
}

static void typed_text_a_rebinding_and_a_loaded_save_replay_and_leave_the_save(void **state) {
    (void)state;
    amc_settings live = {.clock = AMC_CLOCK_REAL, .frames = 40, .seed = 7};
    assert_false(play(live, 1).has_loaded);
    live.record = RECORDING;
    game_result recorded = play(live, 2);
    assert_true(recorded.has_loaded && recorded.edits && recorded.rebindings && recorded.jumps);

    save_text(path_of("profile"), "the player has played on");
    save_text(path_of("crashed"), "yes");
    const char *copy = scratch_path("copy.amcr");
    game_result replayed = play((amc_settings){.replay = RECORDING, .record = copy}, 3);
    assert_same_run(&recorded, &replayed);
    assert_same_file(RECORDING, scratch_path("copy.amcr"));
    replayed = play((amc_settings){.replay = RECORDING, .single_thread = true}, 4);
    assert_same_run(&recorded, &replayed);

    /* A replay that is stopped early closes where the recorded run did not. */
    assert_int_equal(play((amc_settings){.replay = RECORDING, .frames = 9}, 5).status.frames, 9);
    assert_string_equal(load_text(path_of("profile")), "the player has played on");
    assert_string_equal(load_text(path_of("crashed")), "yes");
}

static void record_a_write_after_the_first_frame(void) {
    open_with((amc_settings){.record = RECORDING});
    run_frames(1);
    put("a", "1");
    run_frames(1);
    assert_int_equal(amc_close(), 0);
    open_with((amc_settings){.replay = RECORDING});
}

static void a_replay_that_uses_saves_differently_diverges(void **state) {
    (void)state;
    record_a_write_after_the_first_frame();
    assert_refused(amc_save_read("a").bytes, "in frame 0, the program asks to read the save \"a\"");
    assert_int_equal(amc_close(), 1);

    record_a_write_after_the_first_frame();
    run_frames(1);
    assert_refused(!amc_save_write("b", "1", 1), "asks to write the save \"b\"");
    assert_int_equal(amc_close(), 1);
    assert_false(file_exists(path_of("b")));

    record_a_write_after_the_first_frame();
    run_frames(1);
    assert_refused(amc_frame(), "fewer calls on saves");
    assert_int_equal(amc_close(), 1);
}

static void past_its_recording_a_replay_has_the_saves_that_it_has_seen(void **state) {
    (void)state;
    open_with((amc_settings){0});
    put("seen", "1");
    put("unseen", "2");
    assert_int_equal(amc_close(), 0);
    open_with((amc_settings){.record = RECORDING});
    assert_save("seen", "1");
    run_frames(3);
    assert_int_equal(amc_close(), 0);

    open_with((amc_settings){.replay = RECORDING, .frames = 1});
    assert_save("seen", "1");
    assert_false(amc_frame());
    assert_save("seen", "1");
    assert_save("unseen", NULL);
    put("seen", "3");
    assert_save("seen", "3");
    assert_int_equal(amc_close(), 0);
    assert_string_equal(load_text(path_of("seen")), "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        save_test(a_save_is_read_replaced_and_removed),
        save_test(no_name_leaves_the_folder_or_differs_between_platforms),
        save_test(bad_bytes_and_an_empty_folder_name_are_refused),
        save_test(a_replay_repeats_failures_and_makes_no_folder),
        save_test(typed_text_a_rebinding_and_a_loaded_save_replay_and_leave_the_save),
        save_test(a_replay_that_uses_saves_differently_diverges),
        save_test(past_its_recording_a_replay_has_the_saves_that_it_has_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
