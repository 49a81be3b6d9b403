/* A replay repeats the run, or says where it did not. */
#include "file.h"
#include "game.h"
#include "support/allocations.h"
#include "support/program.h"

#define RECORDING scratch_path("run.amcr")

enum { FRAMES = 200 };

static void assert_replays(const game_result *recorded, game replay) {
    replay.settings.replay = RECORDING;
    replay.luck = 999;
    assert_int_equal(game_run(&replay), 0);
    assert_contains(log_last_remark(), "matched");
    assert_same_run(recorded, &replay.result);
}

static void the_game_depends_on_all_that_a_recording_holds(void **state) {
    (void)state;
    game_result first = game_record(RECORDING, FRAMES);
    assert_true(first.posts && first.presses && first.paused_frames && first.status.dropped_ticks);
    assert_true(first.frames_without_a_tick && first.frames_with_several);

    game other = {{.clock = AMC_CLOCK_REAL, .frames = FRAMES, .seed = 7}, .luck = 2};
    assert_int_equal(game_run(&other), 0);
    assert_int_not_equal(first.status.state_hash, other.result.status.state_hash);
}

static void every_mode_replays_in_every_other(void **state) {
    (void)state;
    for (unsigned modes = 0; modes < 32; modes++) {
        game live = {{.record = RECORDING,
                      .frames = FRAMES / 2,
                      .seed = modes,
                      .clock = modes & 1 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP,
                      .single_thread = modes & 2},
                     .window = modes & 4,
                     .luck = modes};
        assert_int_equal(game_run(&live), 0);
        assert_replays(&live.result, (game){{.single_thread = modes & 8}, .window = modes & 16});
    }
}

static void the_clock_that_the_window_chose_is_restored(void **state) {
    (void)state;
    for (int window = 0; window < 2; window++) {
        game live = {{.record = RECORDING, .frames = 50}, .window = window};
        assert_int_equal(game_run(&live), 0);
        assert_replays(&live.result, (game){.window = !window});
    }
}

static void add_a_hud_in_frame_3(game *self) {
    (void)self;
    if (amc_app_status().frames != 3) return;
    amc_manager_add(&(amc_manager_desc){.id = "Hud"});
    amc_control_add(amc_manager_first(amc_manager_find("Players")), &(amc_control_desc){0});
}

static void managers_and_controls_that_only_a_window_has_are_no_divergence(void **state) {
    (void)state;
    game live = {
        {.record = RECORDING, .frames = 20}, .window = true, .on_update = add_a_hud_in_frame_3};
    assert_int_equal(game_run(&live), 0);
    assert_replays(&live.result, (game){0});
}

static void racing_threads_replay_under_other_stalls(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        game live = {{.record = RECORDING,
                      .clock = AMC_CLOCK_REAL,
                      .hz = 2000,
                      .fps = seed % 2 ? 3000 : 800,
                      .frames = 80,
                      .stall_ms = 1,
                      .max_commands = 1000,
                      .seed = seed},
                     .system_clock = true};
        assert_int_equal(game_run(&live), 0);
        assert_replays(&live.result, (game){{.stall_ms = 0.3}, .system_clock = true});
        assert_replays(&live.result, (game){{.single_thread = true}, .system_clock = true});
    }
}

static void recording_does_not_change_the_run(void **state) {
    (void)state;
    game_result recorded = game_record(RECORDING, FRAMES);
    game plain = {{.clock = AMC_CLOCK_REAL, .frames = FRAMES, .seed = 7}, .luck = 1};
    assert_int_equal(game_run(&plain), 0);
    assert_same_run(&recorded, &plain.result);
}

static void recording_a_replay_gives_the_same_file(void **state) {
    (void)state;
    game_result recorded = game_record(RECORDING, FRAMES);
    assert_replays(&recorded, (game){{.record = scratch_path("again.amcr")}});
    assert_same_file(RECORDING, scratch_path("again.amcr"));
}

static void a_replay_can_be_shortened_and_recorded(void **state) {
    (void)state;
    game_record(scratch_path("long.amcr"), FRAMES);
    for (uint64_t frames = 40; frames < 50; frames++) {
        game shorter = {
            {.replay = scratch_path("long.amcr"), .record = RECORDING, .frames = frames}};
        assert_int_equal(game_run(&shorter), 0);
        assert_contains(log_last_remark(), "of its 200 frames");
        assert_int_equal(shorter.result.status.frames, frames);
        assert_replays(&shorter.result, (game){0});
    }
}

static void stop_in_frame_30(game *self) {
    (void)self;
    if (amc_app_status().frames == 30) amc_stop();
}

static void stop_in_tick_30(game *self, uint64_t tick) {
    (void)self;
    if (tick == 30) amc_stop();
}

static void close_window_in_frame_30(game *self) {
    self->display.close = amc_app_status().frames == 30;
}

static void stop_by_mail_in_frame_30(game *self) {
    (void)self;
    if (amc_app_status().frames == 30) amc_mailbox_stop(amc_app_mailbox());
}

static void every_way_of_stopping_replays(void **state) {
    (void)state;
    const game ways[] = {{.on_update = stop_in_frame_30},
                         {.on_tick = stop_in_tick_30},
                         {.on_update = close_window_in_frame_30, .window = true},
                         {.on_update = stop_by_mail_in_frame_30},
                         {{.seconds = 1.5}}};
    for (size_t i = 0; i < 2 * sizeof ways / sizeof *ways; i++) {
        game live = ways[i / 2];
        live.settings.record = RECORDING;
        live.settings.clock = i % 2 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP;
        assert_int_equal(game_run(&live), 0);
        assert_replays(&live.result, (game){.on_update = live.on_update, .on_tick = live.on_tick});
    }
}

static void a_live_stop_by_mail_does_not_cut_a_replay_short(void **state) {
    (void)state;
    game_result recorded = game_record(RECORDING, 60);
    assert_replays(&recorded, (game){.on_update = stop_by_mail_in_frame_30});
}

static void a_program_that_owns_its_loop_gets_the_same_answers(void **state) {
    (void)state;
    game live = {{.record = RECORDING, .clock = AMC_CLOCK_REAL}}, replay = {{.replay = RECORDING}};
    amc_app_desc desc = game_desc(&live);
    assert_true(driven_open(&desc));
    run_frames(25);
    assert_int_equal(amc_close(), 0);

    desc = game_desc(&replay);
    assert_true(driven_open(&desc));
    run_frames(25);
    assert_false(amc_frame());
    assert_int_equal(amc_close(), 0);
    assert_same_run(&live.result, &replay.result);
}

static void wait_for_vsync(void) {
    driven_spend(1.0 / 60);
}

static void add_display(void *display) {
    if (display) fake_display_add(display);
}

/* Returns how long it takes to replay two seconds that were recorded at `fps`. */
static double seconds_to_replay(double fps, fake_display *display) {
    amc_settings live = {.record = RECORDING, .clock = AMC_CLOCK_REAL, .fps = fps, .seconds = 2};
    assert_int_equal(driven_run(&(amc_app_desc){.settings = live}), 0);

    assert_true(driven_open(
        &(amc_app_desc){.initialize = add_display, .user = display, .settings.replay = RECORDING}));
    while (amc_frame()) continue;
    assert_int_equal(amc_close(), 0);
    return driven_seconds();
}

static void a_window_replays_at_the_recorded_speed_and_headless_runs_flat_out(void **state) {
    (void)state;
    fake_display display = {0};
    assert_near(seconds_to_replay(45, &display), 2, 0.05);
    assert_int_equal(display.pictures, display.polls);
    assert_near(seconds_to_replay(45, NULL), 0, 0);
}

static void a_slower_display_skips_pictures_and_keeps_the_speed(void **state) {
    (void)state;
    fake_display display = {.on_draw = wait_for_vsync};
    assert_near(seconds_to_replay(240, &display), 2, 0.05);
    assert_in_range(display.pictures, 110, 122);
}

static void slip_in_tick_57(game *self, uint64_t tick) {
    self->result.tick_digest += tick == 57;
}

static void draw_a_number_in_frame_30(game *self) {
    (void)self;
    if (amc_app_status().frames == 30) amc_random(0, 1);
}

static void assert_diverges(game replay, const char *message) {
    for (int modes = 0; modes < 4; modes++) {
        game live = {{.record = RECORDING, .frames = FRAMES}};
        live.settings.clock = modes & 1 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP;
        assert_int_equal(game_run(&live), 0);

        replay.settings = (amc_settings){.replay = RECORDING, .single_thread = modes & 2};
        assert_refused(game_run(&replay) != 1, message);
        assert_contains(log_last_error(), "diverged at tick");
        assert_true(replay.result.status.frames < FRAMES);
    }
}

static void the_first_tick_that_differs_is_named(void **state) {
    (void)state;
    assert_diverges((game){.on_tick = slip_in_tick_57}, "at tick 57: the bodies' hash");
}

static void game_logic_that_differs_is_found_before_any_tick_does(void **state) {
    (void)state;
    assert_diverges((game){.on_update = draw_a_number_in_frame_30}, "by the end of frame 30,");
}

static void a_program_that_stops_early_has_diverged(void **state) {
    (void)state;
    assert_diverges((game){.on_update = stop_in_frame_30}, "in frame 30 of the recorded 200");
    assert_diverges((game){.on_tick = stop_in_tick_30}, "at tick 3");
}

static void a_program_without_the_recorded_physics_has_diverged(void **state) {
    (void)state;
    game_record(RECORDING, FRAMES);
    amc_app_desc desc = game_desc(&(game){{.replay = RECORDING}});
    desc.initialize = NULL;
    desc.update = NULL;
    assert_refused(driven_run(&desc) != 1, "diverged at tick");
}

static int64_t allocations_in_steady_frames(amc_settings settings) {
    assert_true(driven_open(&(amc_app_desc){.settings = settings}));
    int64_t before = 0;
    for (int frame = 0; frame < 100; frame++) {
        if (frame == 10) before = allocations_made();
        amc_input_inject(&(amc_input_event){AMC_INPUT_WHEEL});
        amc_mailbox_post(amc_app_mailbox(), &frame, sizeof frame);
        assert_true(amc_frame());
    }
    int64_t made = allocations_made() - before;
    assert_int_equal(amc_close(), 0);
    return made;
}

static void steady_frames_allocate_nothing(void **state) {
    (void)state;
    assert_int_equal(allocations_in_steady_frames((amc_settings){.record = RECORDING}), 0);
    assert_int_equal(allocations_in_steady_frames((amc_settings){.replay = RECORDING}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_game_depends_on_all_that_a_recording_holds),
        app_test(every_mode_replays_in_every_other),
        app_test(the_clock_that_the_window_chose_is_restored),
        app_test(managers_and_controls_that_only_a_window_has_are_no_divergence),
        app_test(racing_threads_replay_under_other_stalls),
        app_test(recording_does_not_change_the_run),
        app_test(recording_a_replay_gives_the_same_file),
        app_test(a_replay_can_be_shortened_and_recorded),
        app_test(every_way_of_stopping_replays),
        app_test(a_live_stop_by_mail_does_not_cut_a_replay_short),
        app_test(a_program_that_owns_its_loop_gets_the_same_answers),
        app_test(a_window_replays_at_the_recorded_speed_and_headless_runs_flat_out),
        app_test(a_slower_display_skips_pictures_and_keeps_the_speed),
        app_test(the_first_tick_that_differs_is_named),
        app_test(game_logic_that_differs_is_found_before_any_tick_does),
        app_test(a_program_that_stops_early_has_diverged),
        app_test(a_program_without_the_recorded_physics_has_diverged),
        app_test(steady_frames_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
