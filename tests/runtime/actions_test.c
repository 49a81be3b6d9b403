/* Actions, swallowing, text and the focus, as updates and ticks each see them. */
#include "modes.h"

#include <amc/action.h>

#include <stdio.h>
#include <string.h>

/* Each side writes only its own tally, which the test reads once the Application has closed. */
typedef struct tally {
    char edges[256], text[64];
    int presses, releases, held_turns, key_presses, key_releases, key_held_turns, unfocused_turns;
    double top_value;
    /* A release came without a press, or a press without the release before it. */
    bool is_unpaired;
    /* The action was up before its release came, as updates may see it in the frame that rebinds
     * or swallows it. */
    bool was_released_late;
} tally;

static tally in_updates, in_ticks;
static const char *script;

static void append(char *text, size_t size, const char *more) {
    size_t length = strlen(text);
    snprintf(text + length, size - length, "%s", more);
}

static void watch(tally *seen) {
    int presses = amc_action_pressed("jump"), releases = amc_action_released("jump");
    bool held = amc_action_held("jump");
    char entry[32];
    snprintf(entry, sizeof entry, "%s%d/%d", *seen->edges ? " " : "", presses, releases);
    if (presses || releases) append(seen->edges, sizeof seen->edges, entry);
    append(seen->text, sizeof seen->text, amc_input_text());

    seen->presses += presses;
    seen->releases += releases;
    int open = seen->presses - seen->releases;
    seen->is_unpaired |= open < 0 || open > 1;
    seen->was_released_late |= open > held;
    seen->held_turns += held;
    seen->top_value = fmax(seen->top_value, amc_action_value("jump"));
    seen->key_presses += amc_input_pressed(AMC_KEY_A);
    seen->key_releases += amc_input_released(AMC_KEY_A);
    seen->key_held_turns += amc_input_held(AMC_KEY_A);
    seen->unfocused_turns += !amc_input_focused();
}

static void watch_tick(amc_tick *tick) {
    (void)tick;
    watch(&in_ticks);
}

static void watch_update(amc_manager self, double dt) {
    (void)self, (void)dt;
    watch(&in_updates);
}

static void bind_jump(amc_input_source first) {
    assert_true(amc_action_bind(
        "jump", &(amc_action_desc){{first, 0, AMC_KEY_B, AMC_AXIS_MINUS(AMC_AXIS_LEFT_X)}}));
}

static void build(void) {
    in_updates = in_ticks = (tally){0};
    bind_jump(AMC_KEY_A);
    amc_manager_add(&(amc_manager_desc){
        .update = watch_update, .refresh = watch_tick, .runs_while_paused = true});
}

static void send(amc_input_event event) {
    assert_true(amc_input_inject(&event));
}

/* A, B and C press that key in the next frame, and a, b and c release it. A digit tilts the stick
 * left by so many tenths, t types, and F and f lose and regain the focus. The rest act at once: k
 * consumes A, s swallows it, S swallows the action, N and n rebind A's place to C and back, and p
 * and r pause and resume. */
static void act(char step) {
    if (step >= 'A' && step <= 'C')
        send((amc_input_event){AMC_INPUT_PRESS, (amc_button)(AMC_KEY_A + step - 'A')});
    if (step >= 'a' && step <= 'c')
        send((amc_input_event){AMC_INPUT_RELEASE, (amc_button)(AMC_KEY_A + step - 'a')});
    if (step >= '0' && step <= '9')
        send((amc_input_event){AMC_INPUT_AXIS, .value.x = ('0' - step) / 10.0});
    if (step == 't') send((amc_input_event){AMC_INPUT_TEXT, .character = 0xE9});
    if (step == 'F') send((amc_input_event){AMC_INPUT_FOCUS_LOST});
    if (step == 'f') send((amc_input_event){AMC_INPUT_FOCUS_GAINED});
    if (step == 'k') amc_input_consume(AMC_KEY_A);
    if (step == 's') amc_input_swallow(AMC_KEY_A);
    if (step == 'S') amc_action_swallow("jump");
    if (step == 'N' || step == 'n') bind_jump(step == 'N' ? AMC_KEY_C : AMC_KEY_A);
    if (step == 'p' || step == 'r') amc_set_paused(step == 'p');
}

/* Each character is a frame, unless a + joins the next to it. This runs before the watcher, as a
 * menu would. */
static void follow_script(double dt) {
    (void)dt;
    if (!*script) {
        amc_stop();
        return;
    }
    for (act(*script++); *script == '+'; script += 2) act(script[1]);
}

static void play_with(void **state, const char *steps, amc_settings settings) {
    script = steps;
    open_scenario(state, &(scenario){build, follow_script, settings});
    run_to_the_end();
}

static void assert_both_see(void **state, const char *steps, const char *edges) {
    play_with(state, steps, (amc_settings){0});
    assert_string_equal(in_updates.edges, edges);
    assert_string_equal(in_ticks.edges, edges);
}

static void two_keys_on_one_action_make_one_press(void **state) {
    assert_both_see(state, "A..B..a..b....", "1/0 0/1");
    assert_near(in_ticks.top_value, 1, 0);
    assert_both_see(state, "A+a+B+b....", "2/2");
    assert_both_see(state, "A..a+B..b....", "1/0 1/1 0/1");
    assert_both_see(state, "A..B+a..b....", "1/0 0/1");
}

static void a_stick_that_trembles_presses_once(void **state) {
    assert_both_see(state, "4..0....", "");
    assert_near(in_ticks.top_value, 0.4, 0);
    assert_both_see(state, "5.4.5.3.6.2....", "1/0 0/1");
}

static void rebinding_releases_but_never_presses(void **state) {
    assert_both_see(state, "A...N....", "1/0 0/1");
    assert_both_see(state, "C...N...c....", "");
    assert_true(in_ticks.held_turns > 0);
    assert_both_see(state, "A+C...N...a...c....", "1/0 0/1");
    assert_both_see(state, "N.A.a.C.c....", "1/0 0/1");
}

static void a_consumed_key_is_still_held_and_a_swallowed_one_is_not(void **state) {
    assert_both_see(state, "Ak....a....", "");
    assert_true(in_ticks.key_held_turns > 0 && in_ticks.held_turns > 0);

    const char *const swallowings[] = {"As....a....", "AS..A..a....", "9S.8.0...."};
    for (size_t i = 0; i < 3; i++) {
        assert_both_see(state, swallowings[i], "");
        assert_int_equal(in_updates.held_turns + in_updates.key_held_turns, 0);
        assert_int_equal(in_updates.key_presses + in_updates.key_releases, 0);
        assert_int_equal(in_ticks.held_turns + in_ticks.key_held_turns, 0);
        assert_int_equal(in_ticks.key_presses + in_ticks.key_releases, 0);
        assert_near(in_ticks.top_value + in_updates.top_value, 0, 0);
    }
}

static void a_swallowed_key_works_again_once_it_was_let_go(void **state) {
    assert_both_see(state, "As..a..A..a....", "1/0 0/1");
    assert_int_equal(in_ticks.key_presses, 1);
    assert_both_see(state, "As..F.f..A..a....", "1/0 0/1");
    assert_int_equal(in_ticks.key_presses, 1);
}

static void swallowing_ends_a_press_that_was_seen(void **state) {
    assert_both_see(state, "A...s......", "1/0 0/1");
    assert_int_equal(in_ticks.key_releases, 1);
}

static void the_key_that_closes_a_menu_never_reaches_the_game(void **state) {
    assert_both_see(state, "p..AS+r....a....", "");
    assert_int_equal(in_ticks.held_turns + in_ticks.key_held_turns, 0);
}

static void a_key_swallowed_between_frames_is_not_confused_with_its_next_press(void **state) {
    script = "A...............";
    open_scenario(state, &(scenario){build, follow_script});
    run_frames(4);
    act('s');
    act('a');
    act('A');
    run_to_the_end();
    assert_int_equal(in_ticks.key_presses, 2);
    assert_int_equal(in_ticks.key_releases, 1);
}

static void ticks_get_no_press_or_text_from_a_pause(void **state) {
    play_with(state, "t.A...p..a.t.B.b..r....", (amc_settings){0});
    assert_string_equal(in_updates.edges, "1/0 0/1 1/0 0/1");
    assert_string_equal(in_ticks.edges, "1/0 0/1");
    assert_string_equal(in_updates.text, "\xc3\xa9\xc3\xa9");
    assert_string_equal(in_ticks.text, "\xc3\xa9");
}

static void losing_the_focus_releases_keys_but_not_sticks(void **state) {
    assert_both_see(state, "A...F...f..a....", "1/0 0/1");
    assert_int_equal(in_updates.unfocused_turns, 4);
    assert_true(in_ticks.unfocused_turns > 0);
    assert_int_equal(in_updates.key_releases, 1);
    assert_int_equal(in_ticks.key_releases, 1);
    assert_both_see(state, "9...F....", "1/0");
}

static void ask_on_attaching(amc_tick *tick) {
    (void)tick;
    in_ticks.held_turns = !amc_action_held("late");
}

static void a_hook_added_right_after_a_new_action_knows_it(void **state) {
    in_ticks = (tally){0};
    open_scenario(state, &(scenario){0});
    run_frames(2);
    assert_true(amc_action_bind("late", NULL));
    add_lone_control(&(amc_control_desc){.attach = ask_on_attaching});
    assert_int_equal(amc_close(), 0);
    assert_int_equal(in_ticks.held_turns, 1);
}

/* The script ends by letting everything go, for long enough that a slow tick sees it. */
static void both_sides_count_the_same_edges_at_any_two_rates(void **state) {
    static const char steps[] = "AAaaBbCc0049ksSNnFf.";
    static const amc_settings rates[] = {{.hz = 30, .fps = 240}, {.hz = 240, .fps = 30}};
    for (uint64_t seed = 0; seed < 6; seed++) {
        amc_rng rng = {seed};
        char random[512] = "";
        for (size_t i = 0; i < 400; i++) {
            bool joins = i % 2 && amc_rng_int(&rng, 0, 1);
            random[i] = steps[amc_rng_int(&rng, 0, sizeof steps - 2)];
            if (joins) random[i] = '+';
        }
        append(random, sizeof random, ".a+b+c+0..............................");
        play_with(state, random, rates[seed % 2]);
        assert_false(in_updates.is_unpaired || in_ticks.is_unpaired || in_ticks.was_released_late);
        assert_true(in_updates.presses > 10);
        assert_int_equal(in_updates.releases, in_updates.presses);
        assert_int_equal(in_ticks.presses, in_updates.presses);
        assert_int_equal(in_ticks.releases, in_updates.presses);
        assert_int_equal(in_ticks.key_presses, in_updates.key_presses);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_every_lockstep(two_keys_on_one_action_make_one_press),
        in_lockstep(a_stick_that_trembles_presses_once),
        in_every_lockstep(rebinding_releases_but_never_presses),
        in_driven_modes(a_consumed_key_is_still_held_and_a_swallowed_one_is_not),
        in_driven_modes(a_swallowed_key_works_again_once_it_was_let_go),
        in_driven_modes(swallowing_ends_a_press_that_was_seen),
        in_driven_modes(the_key_that_closes_a_menu_never_reaches_the_game),
        in_driven_modes(a_key_swallowed_between_frames_is_not_confused_with_its_next_press),
        in_driven_modes(ticks_get_no_press_or_text_from_a_pause),
        in_driven_modes(losing_the_focus_releases_keys_but_not_sticks),
        in_every_mode(a_hook_added_right_after_a_new_action_knows_it),
        on_real_clock(both_sides_count_the_same_edges_at_any_two_rates),
        in_lockstep_race(both_sides_count_the_same_edges_at_any_two_rates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
