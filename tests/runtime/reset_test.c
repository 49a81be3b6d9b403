/* An episode after a reset equals the same episode in a new Application. */
#include "episode.h"
#include "modes.h"

#include "support/allocations.h"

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
        in_every_lockstep(all_is_cleaned_up_before_amc_reset_returns),
        in_lockstep(the_limit_of_a_run_counts_every_episode),
        app_test(an_application_without_physics_can_be_stepped_and_reset),
        app_test(episodes_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
