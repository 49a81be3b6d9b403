#include "modes.h"

#include "support/fake_display.h"

typedef struct pairing {
    uint64_t tick, input;
} pairing;

static amc_control probe;

static void publish_pairing(amc_tick *tick) {
    *(pairing *)amc_tick_state(tick) =
        (pairing){amc_tick_number(tick), *(const uint64_t *)amc_tick_input(tick)};
}

static void add_probe(void) {
    probe = add_lone_control(&(amc_control_desc){
        .refresh = publish_pairing, .input = AMC_ZEROED(uint64_t), .state = AMC_ZEROED(pairing)});
}

/* Frame N sees tick N - 1, which took the commands of frame N - 2. */
static void check_pairing(double dt) {
    uint64_t frame = amc_app_status().frames;
    const pairing *seen = amc_control_state(probe);
    assert_near(dt, 1.0 / 50, 0);
    assert_int_equal(amc_app_status().ticks, frame - 1);
    assert_int_equal(seen->tick, frame - 1);
    assert_int_equal(seen->input, frame < 2 ? 0 : frame - 2);
    amc_control_set_input(probe, &frame, sizeof frame);
}

static void each_frame_sees_the_tick_before_its_own(void **state) {
    open_scenario(state, &(scenario){.build = add_probe,
                                     .update = check_pairing,
                                     .settings = {.hz = 50, .frames = 2000}});
    run_to_the_end();
}

static void take_10_ms(amc_tick *tick) {
    (void)tick;
    spend(0.01);
}

static void update_for_10_ms(double dt) {
    (void)dt;
    spend(0.01);
}

static void add_slow_control(void) {
    add_lone_control(&(amc_control_desc){.refresh = take_10_ms});
}

static void headless_it_runs_flat_out_with_the_tick_overlapping_the_frame(void **state) {
    open_scenario(
        state,
        &(scenario){.build = add_slow_control, .update = update_for_10_ms, .settings.frames = 100});
    run_to_the_end();
    assert_near(driven_seconds(), mode.single_thread ? 2 : 1, 1e-6);
}

/* In this game each thread acts on what the other did, and on its own random stream. */
static struct {
    fake_display window;
    bool has_window;
    amc_status last;
} game;

static void jostle(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    cpVect push = cpvadd(cpv(amc_random(-1, 1), 0), cpvmult(cpBodyGetPosition(body), -0.1));
    cpBodyApplyImpulseAtLocalPoint(body, push, cpvzero);
}

static void keep_status(amc_manager self) {
    (void)self;
    game.last = amc_app_status();
}

static void build_game(void) {
    game.window = (fake_display){0};
    if (game.has_window) fake_display_add(&game.window);
    amc_manager_add(&(amc_manager_desc){.cleanup = keep_status});
}

static void play(double dt) {
    amc_controlee ball = add_ball(amc_v2(amc_random(-5, 5), dt));
    amc_controlee oldest = amc_manager_first(world);
    amc_control_add(ball, &(amc_control_desc){.refresh = jostle});
    amc_controlee_set_position(ball, amc_vec2_add(amc_controlee_position(oldest), amc_v2(0.3, 1)));
    if (amc_manager_count(world) > 20) amc_controlee_remove(oldest);
}

static uint64_t hash_of_game(run_mode wanted, amc_settings settings) {
    void *state = &wanted;
    wanted.clock = AMC_CLOCK_LOCKSTEP;
    settings.hz = 60;
    settings.frames = 120;
    game.has_window = settings.fps != 0;
    open_scenario(&state, &(scenario){.build = build_game,
                                      .update = play,
                                      .gravity = {0, -10},
                                      .settings = settings});
    run_to_the_end();
    assert_int_equal(game.last.frames, 120);
    assert_int_equal(game.last.ticks, 120);
    return game.last.state_hash;
}

static void threads_stalls_and_frame_rate_leave_the_hash_alone(void **state) {
    (void)state;
    uint64_t hash = hash_of_game((run_mode){.single_thread = true}, (amc_settings){0});
    assert_int_equal(hash_of_game((run_mode){0}, (amc_settings){0}), hash);
    assert_int_equal(hash_of_game((run_mode){.racing = true}, (amc_settings){0}), hash);
    assert_int_equal(hash_of_game((run_mode){.racing = true}, (amc_settings){.stall_ms = 0.2}),
                     hash);
    assert_int_equal(hash_of_game((run_mode){0}, (amc_settings){.fps = 24}), hash);
    assert_int_equal(hash_of_game((run_mode){0}, (amc_settings){.fps = 144}), hash);
    assert_int_not_equal(hash_of_game((run_mode){0}, (amc_settings){.seed = 1}), hash);
}

static void with_a_window_it_keeps_to_the_wall_clock(void **state) {
    (void)state;
    hash_of_game((run_mode){0}, (amc_settings){.fps = 24});
    assert_near(driven_seconds(), 2, 0.05);
    assert_in_range(game.window.pictures, 47, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_every_lockstep(each_frame_sees_the_tick_before_its_own),
        in_lockstep(headless_it_runs_flat_out_with_the_tick_overlapping_the_frame),
        app_test(threads_stalls_and_frame_rate_leave_the_hash_alone),
        app_test(with_a_window_it_keeps_to_the_wall_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
