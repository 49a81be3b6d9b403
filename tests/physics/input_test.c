/* Key edges reach ticks exactly once, at any pair of rates. */
#include "rig.h"

typedef struct tally {
    int presses, releases, ticks_with_edges, ticks_held;
} tally;

static void count_edges(amc_tick *tick) {
    tally *seen = amc_tick_state(tick);
    seen->presses += amc_input_pressed(AMC_KEY_SPACE);
    seen->releases += amc_input_released(AMC_KEY_SPACE);
    seen->ticks_with_edges += amc_input_pressed(AMC_KEY_SPACE) || amc_input_released(AMC_KEY_SPACE);
    seen->ticks_held += amc_input_held(AMC_KEY_SPACE);
}

static const tally *open_at(double fps, double hz) {
    rig_open_with((amc_physics_desc){0},
                  (amc_settings){.clock = AMC_CLOCK_REAL, .fps = fps, .hz = hz});
    return amc_control_state(
        rig_add_control(rig_add_ball(0, 0),
                        (amc_control_desc){.refresh = count_edges, .state = AMC_ZEROED(tally)}));
}

static void toggle(int edge) {
    amc_input_inject(
        &(amc_input_event){edge % 2 ? AMC_INPUT_RELEASE : AMC_INPUT_PRESS, AMC_KEY_SPACE});
    run_frames(1);
}

static void a_thousand_presses_are_seen_at_any_rates(void **state) {
    (void)state;
    const double rates[][2] = {{240, 30}, {15, 120}};
    for (size_t i = 0; i < 2; i++) {
        const tally *seen = open_at(rates[i][0], rates[i][1]);
        for (int edge = 0; edge < 2000; edge++) toggle(edge);
        run_frames(20);
        assert_int_equal(seen->presses, 1000);
        assert_int_equal(seen->releases, 1000);
        assert_int_equal(amc_close(), 0);
    }
}

static void two_taps_between_ticks_are_two_presses_and_no_hold(void **state) {
    (void)state;
    const tally *seen = open_at(240, 10);
    while (amc_app_status().ticks < 2) run_frames(1);
    for (int edge = 0; edge < 4; edge++) toggle(edge);
    run_frames(100);
    assert_true(seen->presses == 2 && seen->releases == 2);
    assert_true(seen->ticks_with_edges == 1 && seen->ticks_held == 0);
}

static void resume_on_space(amc_manager self, double dt) {
    (void)self, (void)dt;
    if (amc_input_pressed(AMC_KEY_SPACE)) amc_set_paused(false);
}

static void the_key_that_resumes_the_game_is_not_the_games(void **state) {
    (void)state;
    const tally *seen = open_at(60, 60);
    amc_set_paused(true);
    run_frames(5);
    amc_manager_add(&(amc_manager_desc){.runs_while_paused = true, .update = resume_on_space});
    for (int edge = 0; edge < 4; edge++) toggle(edge);
    run_frames(5);
    assert_int_equal(seen->presses, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_thousand_presses_are_seen_at_any_rates),
        app_test(two_taps_between_ticks_are_two_presses_and_no_hold),
        app_test(the_key_that_resumes_the_game_is_not_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
