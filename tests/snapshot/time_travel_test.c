/* Works the controls of a replay, whose recording has snapshots and restores of its own. The player
 * checks each frame that runs, or that time travel lands on, against the recorded run. */
#include "player.h"
#include "support/files.h"

#include "app/time_travel.h"

#include <string.h>

enum { FRAMES = 900 };

static player recorded, replayed;

/* A script is called in each poll while the replay is not seeking, with the number of that call. */
static void (*script)(int turn);
static int turns;

static amc_time_travel *travel(void) {
    return amc_current_app()->travel;
}

static uint64_t frame(void) {
    return travel()->transport.frame;
}

static void feed(amc_input_type type, amc_button button) {
    amc_app_feed_input(__func__, amc_current_app(), &(amc_input_event){type, button});
}

static void tap(amc_button button) {
    feed(AMC_INPUT_PRESS, button);
    feed(AMC_INPUT_RELEASE, button);
}

static void click_on(uint64_t target) {
    replayed.window.display.pointer = amc_v2(0.02 + 0.96 * (double)target / (FRAMES - 1), 0.98);
    tap(AMC_MOUSE_LEFT);
}

static void close_window(void) {
    amc_app_request_stop(amc_current_app());
}

static void poll_script(player *self) {
    (void)self;
    if (!travel()->transport.is_seeking && !amc_current_app()->context.stop_requested)
        script(turns++);
}

static void record(amc_clock_mode clock) {
    recorded = (player){{.clock = clock, .frames = FRAMES, .record = scratch_path("travel.amcr")}};
    assert_int_equal(player_run(&recorded), 0);
}

static int replay(void (*chosen)(int turn), void (*update)(player *self)) {
    script = chosen;
    turns = 0;
    replayed =
        (player){{.replay = recorded.settings.record}, .poll = poll_script, .update = update};
    memcpy(replayed.digests, recorded.digests, sizeof replayed.digests);
    return player_run(&replayed);
}

static void assert_at(uint64_t expected) {
    assert_int_equal(frame(), expected);
    assert_int_equal(scene_digest(), recorded.digests[expected]);
}

static size_t budget = AMC_KEYFRAME_BUDGET;
static uint64_t most_frames;

static void jump_about(int turn) {
    static amc_rng rng = {4};
    static uint64_t target, before;
    if (turn == 0) {
        travel()->keyframes.budget = budget;
        most_frames = 0;
        tap(AMC_KEY_END);
        return;
    }
    assert_at(turn == 1 ? FRAMES - 1 : target);
    if (turn > 1 && replayed.frames_simulated - before > most_frames)
        most_frames = replayed.frames_simulated - before;
    assert_true(amc_current_app()->snapshots->game.bytes <= budget);
    before = replayed.frames_simulated;
    click_on(target = (uint64_t)amc_rng_int(&rng, 1, FRAMES - 1));
    if (turn == 20) close_window();
}

static void any_frame_that_has_been_played_is_less_than_sixty_frames_away(void **state) {
    (void)state;
    for (amc_clock_mode clock = AMC_CLOCK_REAL; clock <= AMC_CLOCK_LOCKSTEP; clock++) {
        record(clock);
        assert_int_equal(replay(jump_about, NULL), 0);
        assert_in_range(most_frames, 30, AMC_KEYFRAME_SPACING - 1);
    }
}

static size_t bytes_at_the_end;

static void weigh(int turn) {
    if (turn == 0) tap(AMC_KEY_END);
    if (turn == 1) bytes_at_the_end = amc_current_app()->snapshots->game.bytes, close_window();
}

static void keyframes_thin_out_to_stay_within_their_budget(void **state) {
    (void)state;
    record(AMC_CLOCK_REAL);
    assert_int_equal(replay(weigh, NULL), 0);
    budget = bytes_at_the_end / 2;
    assert_int_equal(replay(jump_about, NULL), 0);
    budget = AMC_KEYFRAME_BUDGET;
    assert_true(most_frames > AMC_KEYFRAME_SPACING);
}

static void use_the_keys(int turn) {
    static const struct {
        int turn;
        uint64_t frame;
        amc_button key;
    } steps[] = {{299, 299, AMC_KEY_SPACE}, {310, 300, AMC_KEY_PERIOD}, {320, 301, AMC_KEY_COMMA},
                 {330, 300, AMC_KEY_LEFT},  {340, 180, AMC_KEY_RIGHT},  {350, 300, AMC_KEY_HOME},
                 {360, 1, AMC_KEY_UP},      {370, 1, AMC_KEY_SPACE}};
    static double resumed_at;
    for (size_t i = 0; i < AMC_COUNT_OF(steps); i++) {
        if (steps[i].turn != turn) continue;
        assert_int_equal(frame(), steps[i].frame);
        tap(steps[i].key);
        resumed_at = driven_seconds();
    }
    if (turn == 611) assert_near(driven_seconds() - resumed_at, 2, 0.05);
    /* The replay waits before its last frame, since its controls have been used. */
    if (turn != 1400) return;
    assert_at(FRAMES - 1);
    tap(AMC_KEY_SPACE);
}

static void the_keys_pause_step_jump_and_change_the_speed(void **state) {
    (void)state;
    record(AMC_CLOCK_LOCKSTEP);
    assert_int_equal(replay(use_the_keys, NULL), 0);
    assert_contains(log_last_remark(), "matched for 900 of its 900 frames");
}

static void touch_nothing(int turn) {
    assert_true(turn < FRAMES);
}

static void a_replay_that_nobody_touches_ends_by_itself(void **state) {
    (void)state;
    record(AMC_CLOCK_REAL);
    assert_int_equal(replay(touch_nothing, NULL), 0);
    assert_int_equal(replayed.frames_simulated, FRAMES);
}

static void go_back_once(int turn) {
    if (turn == 400) tap(AMC_KEY_HOME);
    if (turn == 2000) close_window();
}

static void note_mute(void *data, bool is_mute) {
    (void)data;
    journal(is_mute ? "mute" : "play");
}

static void use_addon_late(player *self) {
    static const amc_addon addon = {.mute = note_mute};
    if (self->run.frames >= 50) amc_addon_data(__func__, &addon);
}

/* The add-on is made during the first seek. The second lands on a keyframe, and runs no frame. */
static void seek_twice(int turn) {
    if (turn == 0) tap(AMC_KEY_RIGHT);
    if (turn == 5) tap(AMC_KEY_HOME);
    if (turn == 10) close_window();
}

static void addons_are_muted_by_every_seek(void **state) {
    (void)state;
    record(AMC_CLOCK_LOCKSTEP);
    assert_int_equal(replay(seek_twice, use_addon_late), 0);
    assert_journal("mute play mute play");
}

/* These two keep state outside. The first lets it reach a body, and the second only a Controlee. */

static void push_by_count(player *self) {
    if (self->frames_simulated == 450 && self->run.frames != 450)
        amc_physics_set_gravity(amc_v2(1, 0));
}

static void move_by_count(player *self) {
    if (self->run.frames == 1)
        amc_controlee_add(scene_manager(), &(amc_controlee_desc){.name = "marker"});
    amc_controlee_set_position(amc_controlee_find("marker"),
                               amc_v2((double)self->frames_simulated, 0));
}

static void a_false_declaration_is_named_after_going_back(void **state) {
    (void)state;
    record(AMC_CLOCK_REAL);
    assert_refused(replay(go_back_once, push_by_count) != 1,
                   "is declared `rewindable`, but has state");

    recorded = (player){recorded.settings, .update = move_by_count};
    assert_int_equal(player_run(&recorded), 0);
    assert_refused(replay(go_back_once, move_by_count) != 1,
                   "some Controlee is elsewhere. It matched");
}

static void fail_the_run(amc_tick *tick) {
    (void)tick;
    amc_fail("the tick has failed");
}

static void fail_after_frame_200(player *self) {
    if (self->run.frames == 200) amc_manager_add(&(amc_manager_desc){.refresh = fail_the_run});
}

static void step_back_from_the_end(int turn) {
    if (turn == 0) tap(AMC_KEY_END);
    if (turn == 1 || turn == 2) tap(AMC_KEY_COMMA);
    if (turn == 3) assert_at(199), close_window();
}

static void a_tick_that_fails_the_run_can_be_gone_back_from(void **state) {
    (void)state;
    recorded = (player){{.clock = AMC_CLOCK_LOCKSTEP, .record = scratch_path("travel.amcr")},
                        .update = fail_after_frame_200,
                        .is_idle = true};
    assert_refused(player_run(&recorded) != 1, "the tick has failed");
    assert_refused(replay(step_back_from_the_end, fail_after_frame_200) != 1, "tick has failed");
    assert_int_equal(turns, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(any_frame_that_has_been_played_is_less_than_sixty_frames_away),
        app_test(keyframes_thin_out_to_stay_within_their_budget),
        app_test(the_keys_pause_step_jump_and_change_the_speed),
        app_test(a_replay_that_nobody_touches_ends_by_itself),
        app_test(addons_are_muted_by_every_seek),
        app_test(a_tick_that_fails_the_run_can_be_gone_back_from),
        app_test(a_false_declaration_is_named_after_going_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
