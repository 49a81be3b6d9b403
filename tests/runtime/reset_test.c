/* An episode after a reset equals the same episode in a new Application. */
#include "episode.h"
#include "modes.h"

#include "support/allocations.h"

#include <amc/physics_tick.h>

enum { LENGTH = 90 };

static void advance(bool steps, int count) {
    if (steps) {
        assert_true(amc_step((uint64_t)count));
    } else {
        run_frames(count);
    }
}

/* Builds the first episode in `initialize`, or else right after it. */
static void open_with_episode(amc_settings settings, bool in_initialize) {
    assert_true(amc_open(&(amc_app_desc){in_initialize ? episode_initialize : episode_add_physics,
                                         .settings = settings}));
    if (!in_initialize) episode_build();
}

/* Leaves a pause, commands, events and cleanups on their way, after a run of any length. */
static void make_a_mess(amc_rng *rng) {
    advance(amc_rng_int(rng, 0, 1), amc_rng_int(rng, 0, 45));
    amc_physics_set_gravity(amc_v2(1, -3));
    advance(amc_rng_int(rng, 0, 1), amc_rng_int(rng, 0, 3));
    amc_controlee_remove(amc_controlee_next(amc_manager_first(amc_manager_find("Episode"))));
    if (amc_rng_int(rng, 0, 1)) amc_single_step();
}

static void any_episode_after_amc_reset_equals_one_in_a_new_application(void **state) {
    (void)state;
    amc_rng rng = {16};
    for (int way = 0; way < 8; way++) {
        bool steps = way & 1, in_initialize = way & 2;
        uint64_t expected[3];
        for (uint64_t seed = 0; seed < 3; seed++) {
            open_with_episode((amc_settings){.seed = seed, .single_thread = true}, in_initialize);
            advance(steps, LENGTH);
            expected[seed] = episode_digest();
            assert_int_equal(amc_close(), 0);
        }
        assert_true(expected[0] != expected[1] && expected[1] != expected[2]);

        open_with_episode((amc_settings){.seed = 99, .batch = way & 4}, in_initialize);
        for (uint64_t seed = 0; seed < 3; seed++) {
            make_a_mess(&rng);
            assert_true(amc_reset(seed));
            episode_build();
            advance(steps, LENGTH);
            assert_int_equal(episode_digest(), expected[seed]);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void drop_ball(void) {
    add_ball(amc_v2(0, 0));
}

static double height_after(bool steps) {
    advance(steps, 60);
    return amc_body_position(amc_body_of(amc_manager_first(world))).y;
}

static void a_scene_rebuilt_after_amc_physics_reset_gets_as_many_ticks_as_the_first(void **state) {
    for (int way = 0; way < 4; way++) {
        bool steps = way & 1, in_initialize = way & 2;
        open_scenario(state, &(scenario){in_initialize ? drop_ball : NULL, .gravity = {0, -10}});
        if (!in_initialize) drop_ball();
        double first = height_after(steps);
        for (int episode = 0; episode < 2; episode++) {
            assert_true(first < -4 && amc_physics_reset());
            drop_ball();
            assert_near(height_after(steps), first, 0);
        }
        assert_int_equal(amc_close(), 0);
    }
}

/* Asserts that a scene's episode is the same after `leave_behind` and a reset as it is at first. */
static void assert_repeats(void **state, void (*build)(void), void (*leave_behind)(void)) {
    for (int way = 0; way < 4; way++) {
        bool steps = way & 1, in_initialize = way & 2;
        open_scenario(state, &(scenario){in_initialize ? build : NULL, .gravity = {0, -10}});
        if (!in_initialize) build();
        advance(steps, 30);
        amc_status first = amc_app_status();
        assert_true(first.state_hash);
        if (leave_behind) leave_behind();
        assert_true(amc_reset(0) && amc_app_status().bodies == 0);
        world = amc_manager_add(NULL);
        build();
        advance(steps, 30);
        assert_int_equal(amc_app_status().ticks, first.ticks);
        assert_int_equal(amc_app_status().state_hash, first.state_hash);
        assert_int_equal(amc_close(), 0);
    }
}

static void spawn_ball(amc_tick *tick) {
    amc_tick_spawn(tick, &(amc_spawn_desc){.body.shape = amc_circle(0.2)});
}

static void add_spawner(void) {
    add_lone_control(&(amc_control_desc){.attach = spawn_ball});
}

static void a_scene_that_starts_without_a_body_repeats(void **state) {
    assert_repeats(state, add_spawner, NULL);
}

static void thicken_the_air(amc_tick *tick) {
    cpSpaceSetDamping(amc_tick_space(tick), 0.5);
    spawn_ball(tick);
}

static void add_detach_hook(void) {
    add_lone_control(&(amc_control_desc){.detach = thicken_the_air});
}

static void turn_gravity(amc_control self) {
    (void)self;
    amc_physics_set_gravity(amc_v2(3, 0));
}

static void add_cleanup_hook(void) {
    add_lone_control(&(amc_control_desc){.cleanup = turn_gravity});
}

static void the_old_episodes_last_hooks_do_not_reach_the_new_space(void **state) {
    assert_repeats(state, drop_ball, add_detach_hook);
    assert_repeats(state, drop_ball, add_cleanup_hook);
}

static void add_lift(void) {
    amc_controlee lift = amc_controlee_add(amc_manager_find("PhysicsManager"), NULL);
    amc_body_add(lift, &(amc_body_desc){AMC_BODY_KINEMATIC, amc_box(1, 1)});
    amc_tween_add(lift, &(amc_tween_desc){AMC_TWEEN_POSITION, .to = {0, -9}, .seconds = 1});
}

static void pause_the_game(void) {
    amc_set_paused(true);
}

static void pause_the_physics_manager(void) {
    amc_manager_set_paused(amc_manager_find("PhysicsManager"), true);
}

static void no_pause_outlasts_a_reset(void **state) {
    open_scenario(state, &(scenario){drop_ball});
    assert_true(amc_single_step() && amc_reset(0) && amc_set_paused(true) && amc_step(5));
    assert_int_equal(amc_app_status().ticks, 0);
    assert_int_equal(amc_close(), 0);

    assert_repeats(state, drop_ball, pause_the_game);
    assert_repeats(state, add_lift, pause_the_physics_manager);
}

static void jump_on_space(amc_tick *tick) {
    if (amc_input_pressed(AMC_KEY_SPACE) || amc_input_released(AMC_KEY_SPACE))
        amc_tick_apply_force(tick, amc_tick_own_body(tick), amc_v2(0, 99));
}

static void add_jumper(void) {
    amc_control_add(add_ball(amc_v2(0, 0)), &(amc_control_desc){.refresh = jump_on_space});
}

static void tap_space_in_a_last_frame(void) {
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    amc_input_inject(&(amc_input_event){AMC_INPUT_RELEASE, AMC_KEY_SPACE});
    run_frames(1);
}

static void a_press_in_the_last_frame_does_not_reach_the_next_episodes_ticks(void **state) {
    assert_repeats(state, add_jumper, tap_space_in_a_last_frame);
}

static void generated_ids_repeat_so_that_the_profiler_does_not_grow(void **state) {
    open_scenario(state, &(scenario){0});
    size_t timers = 0;
    for (int episode = 0; episode < 4; episode++) {
        assert_true(amc_reset(0));
        world = amc_manager_add(NULL);
        assert_string_equal(amc_manager_id(world), "manager-2");
        add_jumper();
        assert_true(amc_step(3));
        if (episode == 1) timers = amc_profile_breakdown(NULL, 0);
    }
    assert_true(timers > 0);
    assert_int_equal(amc_profile_breakdown(NULL, 0), timers);
}

static void try_to_respawn(amc_controlee self) {
    assert_refused(amc_controlee_add(amc_manager_find("PhysicsManager"), NULL).id,
                   "amc_reset is cleaning up");
    journal("cleanup@%g", amc_controlee_position(self).x);
}

static void all_is_cleaned_up_before_amc_reset_returns(void **state) {
    open_scenario(state, &(scenario){0});
    amc_controlee ball = amc_controlee_add(
        world, &(amc_controlee_desc){.position = {3, 0}, .cleanup = try_to_respawn});
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(1)});
    run_frames(5);
    assert_true(amc_reset(7));
    assert_journal("cleanup@3");

    amc_status status = amc_app_status();
    assert_true(!status.frames && !status.ticks && !status.bodies && !status.state_hash);
    assert_true(amc_app_settings().seed == 7 && !amc_manager_is_alive(world));
    assert_true(amc_manager_find("PhysicsManager").id);
}

static void the_limit_of_a_run_counts_every_episode(void **state) {
    open_scenario(state, &(scenario){.settings.frames = 10});
    assert_true(amc_step(6) && amc_reset(0) && amc_step(3));
    assert_false(amc_step(3));
    assert_int_equal(amc_app_status().ticks, 4);
}

static void an_application_without_physics_can_be_stepped_and_reset(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){.settings.seed = 5}));
    double first = amc_random(0, 1);
    assert_true(amc_manager_add(NULL).id && amc_step(3) && amc_app_status().frames == 3);
    assert_true(amc_reset(5) && amc_app_status().frames == 0);
    assert_near(amc_random(0, 1), first, 0);
}

static void episodes_leave_nothing_behind(void **state) {
    (void)state;
    open_with_episode((amc_settings){.batch = true}, true);
    int64_t settled = 0;
    for (int episode = 0; episode < 60; episode++) {
        /* The tick under way spawns a body, which no frame has adopted when the reset comes. */
        run_frames(20);
        assert_true(amc_reset(1));
        if (episode == 20) settled = allocations_live();
        if (episode == 59) assert_true(allocations_live() <= settled + 2);
        episode_build();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(any_episode_after_amc_reset_equals_one_in_a_new_application),
        in_lockstep(a_scene_rebuilt_after_amc_physics_reset_gets_as_many_ticks_as_the_first),
        in_lockstep(a_scene_that_starts_without_a_body_repeats),
        in_every_lockstep(the_old_episodes_last_hooks_do_not_reach_the_new_space),
        in_lockstep(no_pause_outlasts_a_reset),
        in_lockstep(a_press_in_the_last_frame_does_not_reach_the_next_episodes_ticks),
        in_lockstep(generated_ids_repeat_so_that_the_profiler_does_not_grow),
        in_every_lockstep(all_is_cleaned_up_before_amc_reset_returns),
        in_lockstep(the_limit_of_a_run_counts_every_episode),
        app_test(an_application_without_physics_can_be_stepped_and_reset),
        app_test(episodes_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
