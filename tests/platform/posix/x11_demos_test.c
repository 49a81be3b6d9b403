/* The demos on a real X server. */
#include "posix.h"

#include "platform/virtual_display.h"
#include "programs/picture.h"
#include "programs/report.h"
#include "support/check.h"
#include "support/program.h"

/* This is the corner of a window of 960 by 600, in the middle of the screen. */
enum { LEFT = 160, TOP = 100 };

enum { FUR = 0xF58A3C, SOIL = 0x94683F, GRASS = 0x56B05C, HUNGER = 0xF59E2B, HEALTH = 0xE5484D };

static program run, tool;

static void the_creature_walks_in_a_window_in_real_time(void **state) {
    (void)state;
    const char *last = scratch_path("last.png"), *path = scratch_path("r.json");
    program_start(&run, PROGRAM("creature"), "--report", path, "--screenshot", last);
    program_await_output(&run, "hunger");
    program_signal(&run, SIGSTOP);
    assert_int_equal(virtual_display_pixel(LEFT + 480, TOP + 295), FUR);
    assert_int_equal(virtual_display_pixel(LEFT + 100, TOP + 390), GRASS);
    assert_int_equal(virtual_display_pixel(LEFT + 100, TOP + 598), SOIL);
    assert_int_equal(virtual_display_pixel(LEFT + 150, TOP + 35), HUNGER);
    assert_int_not_equal(virtual_display_pixel(LEFT + 345, TOP + 35), HUNGER);
    assert_int_equal(virtual_display_pixel(LEFT + 340, TOP + 69), HEALTH);
    program_signal(&run, SIGCONT);

    assert_int_equal(program_wait(&run), 0);
    assert_contains(run.out, "update 213: hunger -1.3, health -1.0, position ");
    report found = read_report(path);
    assert_true(found.wall_s >= 212 / 60.0);
    assert_int_equal(found.draw_calls, 1);
    assert_int_equal(find_patch(last, HEALTH).count + find_patch(last, FUR).count, 0);
    assert_true(find_patch(last, SOIL).count > 100000);
}

static void without_a_display_it_says_so_once_and_runs_headless(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, "env", "-u", "DISPLAY", PROGRAM("creature")), 0);
    assert_string_equal(run.err, "amc: there is no display, so this run is headless\n");
    assert_contains(run.out, "update 213: hunger -1.3, health -1.0, position 21.3\n");
}

/* The host's gauge has a cell for each ball, and 30 are lit at first. */
static void a_click_in_the_embedded_viewport_drops_a_ball_and_replays(void **state) {
    (void)state;
    enum { LIT = 0x3E8EF0, THIRTIETH = LEFT + 50, THIRTY_FIRST = LEFT + 70, ROW = TOP + 443 };
    const char *recording = scratch_path("embed.amcr");
    program_start(&run, PROGRAM("embed"), "--record", recording, "--seconds=120");
    for (int tries = 0; virtual_display_pixel(THIRTIETH, ROW) != LIT; tries++) {
        assert_true(tries < 3000);
        program_run(&tool, "xdotool", "mousemove", "700", "300", "sleep", "0.02");
    }
    assert_int_not_equal(virtual_display_pixel(THIRTY_FIRST, ROW), LIT);
    for (int tries = 0; virtual_display_pixel(THIRTY_FIRST, ROW) != LIT; tries++) {
        assert_true(tries < 300);
        program_run(&tool, "xdotool", "click", "1", "sleep", "0.1");
    }
    program_signal(&run, SIGTERM);
    assert_int_equal(program_wait(&run), 0);

    const char *path = scratch_path("r.json");
    assert_int_equal(
        program_run(&run, PROGRAM("embed"), "--replay", recording, "--headless", "--report", path),
        0);
    assert_true(read_report(path).bodies >= 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_creature_walks_in_a_window_in_real_time),
        cmocka_unit_test(without_a_display_it_says_so_once_and_runs_headless),
        cmocka_unit_test(a_click_in_the_embedded_viewport_drops_a_ball_and_replays),
    };
    return cmocka_run_group_tests(tests, virtual_display_setup, virtual_display_teardown);
}
