/* amc-coins in a window on a real X server. */
#include "coins.h"

#include "platform/posix/posix.h"
#include "platform/virtual_display.h"

#include <string.h>

#define IN_A_WINDOW PROGRAM("coins"), "--speed=100"

static program run, headless;

/* Checks the score of every episode that the window finished, and returns their sum. */
static int compare_scores(const char *output) {
    int total = 0;
    for (const char *line = output; (line = strstr(line, " map ")); line++) {
        int map, in_view, in_batch;
        if (sscanf(line, " map %d: %d coins in view, and %d", &map, &in_view, &in_batch) != 3)
            continue;
        assert_int_equal(in_view, in_batch);
        total += in_view;
    }
    return total;
}

static void each_best_scores_in_the_window_as_it_did_in_the_batch(void **state) {
    (void)state;
    program_start(&run, IN_A_WINDOW, "--population=16", "--generations=3", "--csv=window.csv");
    program_await_output(&run, "generation 3 on unseen map 3:");
    program_signal(&run, SIGINT);
    assert_int_equal(program_wait(&run), 0);
    assert_contains(run.out, "generation 1 on training map");
    assert_contains(run.out, "generation 2 on training map");
    assert_contains(run.out, "generation 3 on training map");
    assert_true(compare_scores(run.out) >= 6);

    assert_int_equal(
        program_run(&headless, COINS, "--population=16", "--generations=3", "--csv=headless.csv"),
        0);
    assert_same_file("window.csv", "headless.csv");
}

/* The end of --frames takes the same way out as the window's close button. */
static void the_end_of_the_window_stops_the_evolution_and_keeps_it(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, IN_A_WINDOW, "--population=2", "--generations=10000",
                                 "--frames=20", "--save=closed.json", "--csv=closed.csv"),
                     0);
    int finished = count_lines(load_text("closed.csv")) - 1;
    char next[64];
    snprintf(next, sizeof next, "generation %d of 10000:", finished + 1);
    program_start(&headless, COINS, "--resume=closed.json");
    program_await_output(&headless, "\n");
    program_signal(&headless, SIGTERM);
    assert_int_equal(program_wait(&headless), 0);
    assert_memory_equal(headless.out, next, strlen(next));
}

static int open_display(void **state) {
    in_scratch_folder(state);
    return virtual_display_setup(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_best_scores_in_the_window_as_it_did_in_the_batch),
        cmocka_unit_test(the_end_of_the_window_stops_the_evolution_and_keeps_it),
    };
    return cmocka_run_group_tests(tests, open_display, virtual_display_teardown);
}
