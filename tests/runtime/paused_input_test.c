/* Each press that a tick saw gets its release, whatever happens in between. */
#include "modes.h"

#include "support/program.h"

static amc_button watched;

static void note_edges(amc_tick *tick) {
    (void)tick;
    int presses = amc_input_pressed(watched), releases = amc_input_released(watched);
    if (presses || releases)
        journal("%d/%d/%s", presses, releases, amc_input_held(watched) ? "down" : "up");
}

static void add_watcher(void) {
    amc_manager_add(&(amc_manager_desc){.refresh = note_edges});
}

static const char *script;

/* Each character is a frame: v and ^ send a press and a release to the next one, c consumes, p and
 * r pause and resume, and s takes a single step. */
static void follow_script(double dt) {
    (void)dt;
    char action = script[amc_app_status().frames - 1];
    if (action == 'v' || action == '^')
        amc_input_inject(
            &(amc_input_event){action == 'v' ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE, watched});
    if (action == 'c') amc_input_consume(watched);
    if (action == 'p' || action == 'r') amc_set_paused(action == 'p');
    if (action == 's') amc_single_step();
    if (!action) amc_stop();
}

static void play_with(void **state, const char *actions, amc_settings settings) {
    script = actions;
    open_scenario(state, &(scenario){add_watcher, follow_script, settings});
    run_to_the_end();
}

static void play(void **state, const char *actions) {
    watched = AMC_KEY_SPACE;
    play_with(state, actions, (amc_settings){0});
}

static void a_button_let_go_in_a_pause_is_released_on_resuming(void **state) {
    const amc_button buttons[] = {AMC_KEY_SPACE, AMC_MOUSE_LEFT, AMC_PAD_BUTTON(3, AMC_PAD_RIGHT)};
    for (size_t i = 0; i < 3; i++) {
        watched = buttons[i];
        play_with(state, "v...p...^...r....", (amc_settings){0});
        assert_journal("1/0/down 0/1/up");
    }
}

static void a_release_in_the_frame_that_pauses_or_resumes_is_kept(void **state) {
    play(state, "v...^p...r....");
    assert_journal("1/0/down 0/1/up");
    play(state, "v...p...^r....");
    assert_journal("1/0/down 0/1/up");
}

static void a_single_step_gets_the_release_once(void **state) {
    play(state, "v...p...^...s....");
    assert_journal("1/0/down 0/1/up");
    play(state, "v...p...^...s...s...r....");
    assert_journal("1/0/down 0/1/up");
}

static void a_tap_inside_a_pause_reaches_no_tick(void **state) {
    play(state, "p...v...^...r....");
    assert_journal("");
}

static void a_button_that_is_down_again_by_the_resume_was_held_throughout(void **state) {
    play(state, "v...p...^.v...r....^....");
    assert_journal("1/0/down 0/1/up");
}

static void a_consumed_release_reaches_only_ticks_that_saw_the_press(void **state) {
    play(state, "v...^c....");
    assert_journal("1/0/down 0/1/up");
    play(state, "vc...^c....");
    assert_journal("");
}

/* Eight frames fall to a tick, so a tick takes each of these groups whole. */
static void edges_wait_when_their_tick_also_takes_the_pause(void **state) {
    watched = AMC_KEY_SPACE;
    const amc_settings slow_ticks = {.hz = 30, .fps = 240};
    play_with(state, ".v.p..............r..............", slow_ticks);
    assert_journal("1/0/down");
    play_with(state, ".v.......^.p..............r..............", slow_ticks);
    assert_journal("1/0/down 0/1/up");
    play_with(state, ".v.......p.......^...rv..............", slow_ticks);
    assert_journal("1/0/down 1/1/down");
}

static void a_replay_gives_the_same_release(void **state) {
    watched = AMC_KEY_SPACE;
    const char *actions = "v...p...^...r....", *path = scratch_path("pause.amcr");
    play_with(state, actions, (amc_settings){.record = path});
    journal_clear();
    play_with(state, actions, (amc_settings){.replay = path});
    assert_journal("1/0/down 0/1/up");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_driven_modes(a_button_let_go_in_a_pause_is_released_on_resuming),
        in_driven_modes(a_release_in_the_frame_that_pauses_or_resumes_is_kept),
        in_driven_modes(a_single_step_gets_the_release_once),
        in_driven_modes(a_tap_inside_a_pause_reaches_no_tick),
        in_driven_modes(a_button_that_is_down_again_by_the_resume_was_held_throughout),
        in_driven_modes(a_consumed_release_reaches_only_ticks_that_saw_the_press),
        on_real_clock(edges_wait_when_their_tick_also_takes_the_pause),
        in_driven_modes(a_replay_gives_the_same_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
