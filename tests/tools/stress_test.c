/* amc-stress finds each fault that is planted in a user's program, and its command repeats it. */
#include "support/check.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

/* A sanitizer makes each run slow, and reports some of the faults itself. */
#ifdef __SANITIZE_THREAD__
static const bool HAS_TSAN = true;
#else
static const bool HAS_TSAN = false;
#endif
#ifdef __SANITIZE_ADDRESS__
static const bool HAS_ASAN = true;
#else
static const bool HAS_ASAN = false;
#endif

static const char *const STRESS = PROGRAM("stress");
static const char *const GAME = PROGRAM("test-game");
static const char *timeout = "10";
static program run, again;

/* The tool must name the fault, and so must the command that it prints. */
static void find(const char *plant, const char *expected) {
    const char *path = scratch_path("fault.amcr");
    int status = program_run(&run, STRESS, "--quick", "--rounds", "40", "--timeout", timeout,
                             "--record", path, "--", GAME, "--plant", plant);
    assert_contains(run.err, expected);
    assert_int_equal(status, 1);
    assert_contains(run.err, "To repeat it:\n");
    assert_contains(strstr(run.err, "To repeat it:\n"), "fault.amcr -- ");

    if (strstr(run.err, " --leak --replay ")) {
        status =
            program_run(&again, STRESS, "--leak", "--replay", path, "--", GAME, "--plant", plant);
    } else {
        status = program_run(&again, STRESS, "--timeout", timeout, "--replay", path, "--", GAME,
                             "--plant", plant);
    }
    assert_contains(again.err, expected);
    assert_int_equal(status, 1);
}

static void a_crash_that_needs_two_keys_shrinks_to_those(void **state) {
    (void)state;
    find("crash", "a crash (Aborted) in update of Control \"pilot\"");
    assert_contains(run.err, "after 2 input events:");
    assert_contains(run.err, "press AMC_KEY_Q\n");
    assert_contains(run.err, "press AMC_KEY_W\n");

    /* The file is an ordinary recording, which crashes the game by itself. */
    assert_int_not_equal(
        program_run(&run, GAME, "--headless", "--replay", scratch_path("fault.amcr")), 0);
}

static void a_crash_after_a_slow_frame_is_still_the_same_crash(void **state) {
    (void)state;
    find("slow-death", "a crash (Aborted)\n");
    assert_contains(run.err, "after 1 input event:");
}

static void a_game_is_entered_by_the_key_that_can_also_choose_quit(void **state) {
    (void)state;
    find("menu", "a crash (Aborted)");
    assert_contains(run.err, "press AMC_KEY_ENTER\n");
}

static void draw_hooks_run_without_a_window(void **state) {
    (void)state;
    find("draw-crash", "in draw of Control \"pilot\"");
}

static void a_hang_is_named_with_its_hook_and_its_key(void **state) {
    (void)state;
    timeout = "1.5";
    find("hang", "a hang in refresh of Control \"legs\"");
    timeout = "10";
    assert_contains(run.err, "after 1 input event:");
    assert_contains(run.err, "press AMC_KEY_H\n");
}

static void a_heap_that_keeps_growing_is_a_leak(void **state) {
    (void)state;
    find("leak", "a leak: the heap keeps growing");
    assert_contains(run.err, "with no input at all");
    assert_int_equal(program_run(&run, STRESS, "--quick", "--rounds", "1", "--growth-kb", "1e6",
                                 "--", GAME, "--plant", "leak"),
                     0);
}

static void a_recording_has_a_leak_only_if_it_is_long_or_one_is_suspected(void **state) {
    (void)state;
    const char *path = scratch_path("growing.amcr");
    assert_int_equal(program_run(&run, GAME, "--plant", "leak", "--headless", "--frames", "7200",
                                 "--record", path),
                     0);
    assert_int_equal(program_run(&run, STRESS, "--quick", "--replay", path, "--", GAME), 0);
    assert_int_equal(program_run(&run, STRESS, "--leak", "--replay", path, "--", GAME), 1);
    assert_contains(run.err, "a leak");

    assert_int_equal(program_run(&run, GAME, "--plant", "leak", "--headless", "--frames", "15000",
                                 "--record", path),
                     0);
    assert_int_equal(program_run(&run, STRESS, "--replay", path, "--", GAME), 1);
    assert_contains(run.err, "a leak");
}

static void objects_that_are_never_removed_are_a_leak(void **state) {
    (void)state;
    find("shot-leak", "a leak: the heap keeps growing");
    assert_contains(run.err, "AMC_MOUSE_LEFT");
}

static void logic_that_reads_the_wall_clock_is_told_from_a_race(void **state) {
    (void)state;
    find("wall-clock", "a replay that diverged at tick");
    assert_contains(run.err, "the logic reads the wall clock");
    find("late-clock", "a replay that diverged at tick");
    assert_contains(run.err, "the logic reads the wall clock");
    find("drift", "a Controlee is in another place");
    assert_contains(run.err, "the logic reads the wall clock");
}

static void a_variable_that_the_threads_share_is_named_as_that(void **state) {
    (void)state;
    /* ThreadSanitizer usually sees the race before a replay does. */
    find("shared", HAS_TSAN ? "FAILED" : "a replay that diverged at tick");
    assert_contains(run.err, "shared between the threads");
    assert_null(strstr(run.err, "wall clock"));

    /* A replay meets a race by chance, so the recording goes on well past it. A frame of this game
     * takes about 90 bytes. */
    assert_true(file_size(scratch_path("fault.amcr")) > INT64_C(100) * 90);
}

static void an_error_in_the_log_and_a_failing_status_are_faults(void **state) {
    (void)state;
    find("error", "an error in the log: amc_controlee_remove");
    assert_contains(run.err, "press AMC_MOUSE_RIGHT\n");
    find("status", "a failing exit status: 7");
    assert_contains(run.err, "turn the wheel by (0, 3)\n");
}

static void a_post_that_comes_too_late_is_no_fault(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, GAME, "--headless", "--frames", "1", "--plant", "late-post"),
                     0);
    assert_contains(run.err, "amc_mailbox_post: the Application has stopped");
    assert_int_equal(
        program_run(&run, STRESS, "--quick", "--rounds", "1", "--", GAME, "--plant", "late-post"),
        0);
}

static void resizing_pads_and_stalls_reach_the_program(void **state) {
    (void)state;
    find("narrow", "a crash");
    assert_contains(run.err, "resize the window to 1 x 1\n");
    find("trigger", "a crash");
    assert_contains(run.err, "move AMC_AXIS_RIGHT_TRIGGER of pad 1 to 1\n");
    find("long-frame", "a crash");
    assert_contains(run.err, "on the real clock");
}

static void the_mouse_is_aimed_at_a_virtual_screen(void **state) {
    (void)state;
    find("small-screen", "a crash");
    assert_contains(run.err, "after 1 input event:");
}

/* The game keeps its saves in the folder "saves". */
static void typing_and_the_focus_reach_the_program_but_real_saves_do_not(void **state) {
    (void)state;
    enter_scratch_folder();
    make_folder("saves");
    save_text("saves/name", "mine");
    find("saved-name", "a crash");
    assert_contains(run.err, "after 2 input events:");
    assert_contains(run.err, "type '%'\n");
    assert_contains(run.err, "press AMC_KEY_L\n");
    const char *fault = scratch_path("fault.amcr");
    assert_int_not_equal(program_run(&run, GAME, "--headless", "--replay", fault), 0);
    assert_null(strstr(run.err, "save"));
    assert_int_equal(program_run(&run, GAME, "--headless", "--plant", "saved-name"), 1);
    assert_contains(run.err, "the player's save was read");
    assert_string_equal(load_text("saves/name"), "mine");
    assert_false(file_exists("saves/.lock"));

    find("away", "a crash");
    assert_contains(run.err, "frame 1: lose the focus\n");
}

static void the_game_without_a_fault_passes_twenty_seeds(void **state) {
    (void)state;
    int status = program_run(&run, STRESS, "--quick", "--rounds", HAS_ASAN || HAS_TSAN ? "4" : "20",
                             "--", GAME);
    assert_null(strstr(run.err, "FAILED"));
    assert_int_equal(status, 0);
    assert_contains(run.out, HAS_ASAN || HAS_TSAN ? "Passed 4 rounds, 1 on the real clock"
                                                  : "Passed 20 rounds, 5 on the real clock");
    assert_contains(run.out, "AMC_KEY_ESCAPE (which quits), AMC_KEY_SPACE");
    assert_contains(run.out, "Rewinds were not tested, since it is not declared");
    assert_contains(run.err, "round 1 of");
}

static void options_that_do_not_suit_are_refused(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, STRESS, "--"), 2);
    assert_int_equal(program_run(&run, STRESS, "--scenario", "monkey", "--", GAME), 2);
    assert_int_equal(program_run(&run, STRESS, "--growth-kb", "5"), 2);
    assert_int_equal(program_run(&run, STRESS, "--leak"), 2);
    assert_int_equal(program_run(&run, STRESS, "--leak", "--", GAME), 2);
    assert_int_equal(program_run(&run, STRESS, "--record", scratch_path("no/folder"), "--", GAME),
                     1);
    assert_contains(run.err, "cannot write to");

    const char *path = scratch_path("sound.amcr");
    assert_int_equal(program_run(&run, GAME, "--headless", "--frames", "5", "--record", path), 0);
    assert_int_equal(program_run(&run, STRESS, "--", GAME, "--replay", path), 2);
    assert_contains(run.err, "a replay takes no input");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_that_needs_two_keys_shrinks_to_those),
        cmocka_unit_test(a_crash_after_a_slow_frame_is_still_the_same_crash),
        cmocka_unit_test(a_game_is_entered_by_the_key_that_can_also_choose_quit),
        cmocka_unit_test(draw_hooks_run_without_a_window),
        cmocka_unit_test(a_hang_is_named_with_its_hook_and_its_key),
        cmocka_unit_test(a_heap_that_keeps_growing_is_a_leak),
        cmocka_unit_test(a_recording_has_a_leak_only_if_it_is_long_or_one_is_suspected),
        cmocka_unit_test(objects_that_are_never_removed_are_a_leak),
        cmocka_unit_test(logic_that_reads_the_wall_clock_is_told_from_a_race),
        cmocka_unit_test(a_variable_that_the_threads_share_is_named_as_that),
        cmocka_unit_test(an_error_in_the_log_and_a_failing_status_are_faults),
        cmocka_unit_test(a_post_that_comes_too_late_is_no_fault),
        cmocka_unit_test(resizing_pads_and_stalls_reach_the_program),
        cmocka_unit_test(the_mouse_is_aimed_at_a_virtual_screen),
        cmocka_unit_test(typing_and_the_focus_reach_the_program_but_real_saves_do_not),
        cmocka_unit_test(the_game_without_a_fault_passes_twenty_seeds),
        cmocka_unit_test(options_that_do_not_suit_are_refused),
    };
    /* ThreadSanitizer makes each run slow. These cases reach all that the harness's threads share.
     */
    const struct CMUnitTest of_threads[] = {
        cmocka_unit_test(a_crash_that_needs_two_keys_shrinks_to_those),
        cmocka_unit_test(a_hang_is_named_with_its_hook_and_its_key),
        cmocka_unit_test(a_variable_that_the_threads_share_is_named_as_that),
        cmocka_unit_test(the_game_without_a_fault_passes_twenty_seeds),
    };
    if (HAS_TSAN) return cmocka_run_group_tests(of_threads, NULL, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
