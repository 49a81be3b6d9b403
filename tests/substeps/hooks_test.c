/* Contacts are found before bodies touch, and hooks and events must not show it. */
#include "physics/rig.h"
#include "scenes.h"

static const amc_physics_desc FALLING = {.gravity = {0, -10}, .substeps = 4};

static void a_contact_begins_on_touching_with_the_impulse_of_the_hit(void **state) {
    (void)state;
    for (int i = 0; i < 60; i++) {
        rig_open((amc_physics_desc){.substeps = 4});
        double speed = 0.3 + 0.11 * i * i, elasticity = i % 3 * 0.4;
        rig_add(3.5, 0, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 9), .material.elasticity = 1});
        amc_body ball = rig_add(0, 0,
                                (amc_body_desc){.shape = i % 2 ? amc_circle(0.5) : amc_box(1, 1),
                                                .mass = 2,
                                                .material.elasticity = elasticity,
                                                .velocity = {speed, 0}});
        const contact_log *heard = rig_listen(ball);
        while (!heard->begins) run_frames(1);
        assert_near((double)heard->last_begin.tick, 2.5 / speed * 60 + 0.5,
                    0.5 + 0.005 / speed * 60);
        assert_near(heard->last_begin.impulse, 2 * speed * (1 + elasticity), 1e-3 * speed);
        assert_vec2(heard->last_begin.point, 3, 0, 0.01);
        run_frames(30);
        assert_true(heard->begins == 1 && heard->ends == (elasticity > 0));
        assert_int_equal(amc_close(), 0);
    }
}

static struct { uint64_t pre_solves, post_solves, separates; } calls;

static bool count_pre_solve(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    calls.pre_solves++;
    return true;
}

static void count_post_solve(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    calls.post_solves++;
}

static void count_separate(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    calls.separates++;
}

static const amc_control_desc COUNTER = {
    .pre_solve = count_pre_solve, .post_solve = count_post_solve, .separate = count_separate};

static void hooks_run_once_a_tick(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add_floor();
    rig_add_control(rig_add_crate(0, 0.6), COUNTER);
    run_frames(60);
    calls.pre_solves = calls.post_solves = calls.separates = 0;
    run_frames(100);
    assert_true(calls.pre_solves == 100 && calls.post_solves == 100 && calls.separates == 0);
}

/* The ball is headed for the floor in its first tick, but a rope holds it back. */
static void an_expected_hit_that_does_not_come_is_seen_only_by_pre_solve(void **state) {
    (void)state;
    for (int has_pre_solve = 0; has_pre_solve < 2; has_pre_solve++) {
        rig_open(FALLING);
        rig_add_floor();
        amc_body ball =
            rig_add(0, 0.7, (amc_body_desc){.shape = amc_circle(0.5), .velocity = {0, -30}});
        amc_joint_add(
            &(amc_joint_desc){AMC_JOINT_SLIDE, .b = ball, .anchor_a = {0, 3}, .max = 2.35});
        amc_control_desc hooks = COUNTER;
        if (!has_pre_solve) hooks.pre_solve = NULL;
        rig_add_control(ball, hooks);
        const contact_log *heard = rig_listen(ball);
        calls.pre_solves = calls.post_solves = calls.separates = 0;
        run_frames(20);
        assert_true(heard->begins == 0 && calls.post_solves == 0);
        assert_int_equal(calls.pre_solves, has_pre_solve);
        assert_int_equal(calls.separates, has_pre_solve);
        assert_int_equal(amc_close(), 0);
    }
}

static bool one_way(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    return cpArbiterGetNormal(arbiter).y > 0.5 || cpArbiterIgnore(arbiter);
}

static void a_rejected_contact_slows_nothing(void **state) {
    (void)state;
    for (int i = 0; i < 20; i++) {
        rig_open(FALLING);
        amc_body platform = rig_add(0, 2, (amc_body_desc){AMC_BODY_STATIC, amc_box(9, 0.2)});
        rig_add_control(platform, (amc_control_desc){.pre_solve = one_way});
        double speed = 8 + 2 * i;
        amc_body jumper = rig_add(0, 0,
                                  (amc_body_desc){.shape = i % 2 ? amc_circle(0.5) : amc_box(1, 1),
                                                  .velocity = {0, speed}});
        run_frames(45);
        assert_near(amc_body_velocity(jumper).y, speed - (double)amc_app_status().ticks / 6, 1e-9);
        run_frames(600);
        assert_near(amc_body_position(jumper).y, 2.6, 0.01);
        assert_int_equal(amc_close(), 0);
    }
}

static uint64_t hash_of_a_heap(bool listens) {
    rig_open(FALLING);
    build_shapes();
    for (amc_controlee each = amc_manager_first(rig_manager()); listens && each.id;
         each = amc_controlee_next(each))
        amc_control_add(each, &(amc_control_desc){.post_solve = count_post_solve});
    run_frames(200);
    uint64_t hash = amc_app_status().state_hash;
    assert_int_equal(amc_close(), 0);
    return hash;
}

static void ragdolls_come_to_rest(void **state) {
    (void)state;
    rig_open(FALLING);
    build_ragdolls();
    run_frames(1200);
    for (amc_controlee each = amc_manager_first(rig_manager()); each.id;
         each = amc_controlee_next(each))
        assert_vec2(amc_body_velocity(amc_body_of(each)), 0, 0, 0.01);
}

static void listening_changes_no_result(void **state) {
    (void)state;
    assert_int_equal(hash_of_a_heap(true), hash_of_a_heap(false));
}

static void the_option_overrides_the_descriptor(void **state) {
    (void)state;
    const struct {
        int asked, option, used;
    } cases[] = {{4, 0, 4}, {0, 8, 8}, {4, 2, 2}, {4, AMC_SUBSTEPS_OFF, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rig_open_with((amc_physics_desc){.gravity = {0, -7200}, .substeps = cases[i].asked},
                      (amc_settings){.substeps = cases[i].option});
        amc_physics_reset();
        amc_body ball = rig_add_ball(0, 0);
        while (amc_app_status().ticks < 1) run_frames(1);
        assert_near(amc_body_position(ball).y, cases[i].used ? -1 - 1.0 / cases[i].used : 0, 1e-9);
        assert_int_equal(amc_close(), 0);
    }
    assert_true(driven_open(&(amc_app_desc){0}));
    assert_refused(amc_physics_add(&(amc_physics_desc){.substeps = 65}).id, "substeps");
    assert_refused(amc_physics_add(&(amc_physics_desc){.substeps = -1}).id, "substeps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_contact_begins_on_touching_with_the_impulse_of_the_hit),
        app_test(hooks_run_once_a_tick),
        app_test(an_expected_hit_that_does_not_come_is_seen_only_by_pre_solve),
        app_test(a_rejected_contact_slows_nothing),
        app_test(listening_changes_no_result),
        app_test(ragdolls_come_to_rest),
        app_test(the_option_overrides_the_descriptor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
