/* What physics-thread hooks can do with bodies. */
#include "rig.h"

static const amc_physics_desc FALLING = {.gravity = {0, -10}};

static void assert_own_shape_is_first(amc_tick *tick, cpArbiter *arbiter, const char *hook) {
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    assert_ptr_equal(cpShapeGetBody(own), amc_tick_body(tick));
    assert_true(amc_tick_shape_owner(tick, own).id == amc_tick_controlee(tick).id);
    assert_true(amc_tick_shape_owner(tick, other).id);
    assert_true(cpArbiterGetNormal(arbiter).x * *(const int *)amc_tick_input(tick) > 0.9);
    journal("%s%+d", hook, *(const int *)amc_tick_input(tick));
}

static bool log_pre_solve(amc_tick *tick, cpArbiter *arbiter) {
    assert_own_shape_is_first(tick, arbiter, "pre");
    assert_refused(amc_tick_teleport(tick, amc_tick_body(tick), cpvzero, 0), "inside a step");
    return true;
}

static void log_post_solve(amc_tick *tick, cpArbiter *arbiter) {
    assert_own_shape_is_first(tick, arbiter, "post");
}

static void log_separate(amc_tick *tick, cpArbiter *arbiter) {
    assert_own_shape_is_first(tick, arbiter, cpArbiterIsRemoval(arbiter) ? "gone" : "part");
}

static amc_body add_logging_ball(int heading, double x, double speed) {
    amc_body ball = rig_add(x, 0,
                            (amc_body_desc){.shape = amc_circle(0.5),
                                            .material.elasticity = 1,
                                            .velocity = {heading * speed, 0}});
    if (heading < 0) return ball;
    rig_add_control(ball, (amc_control_desc){.input = AMC_COPY(int, heading),
                                             .pre_solve = log_pre_solve,
                                             .post_solve = log_post_solve,
                                             .separate = log_separate});
    return ball;
}

static void hooks_get_their_own_shape_first(void **state) {
    (void)state;
    for (int heading = -1; heading <= 1; heading += 2) {
        rig_open((amc_physics_desc){0});
        for (int i = 0; i < 2; i++)
            add_logging_ball(i ? heading : -heading, i ? -heading : heading, 7);
        run_frames(30);
        assert_journal("pre+1 post+1 part+1");
        assert_int_equal(amc_close(), 0);
    }
}

static void both_bodies_hooks_run_and_a_removal_parts_them(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    add_logging_ball(1, 0, 0);
    amc_body right = add_logging_ball(-1, 0.995, 0);
    rig_add_control(right,
                    (amc_control_desc){.input = AMC_COPY(int, -1), .pre_solve = log_pre_solve});
    run_frames(5);
    amc_body_remove(right);
    run_frames(1);
    journal_clear();
    run_frames(5);
    assert_journal("gone+1");
}

static void look_for_body(amc_tick *tick) {
    cpBody *found = amc_tick_find_body(tick, *(const amc_body *)amc_tick_input(tick));
    *(double *)amc_tick_state(tick) = found ? cpBodyGetPosition(found).x : -1;
}

static void a_handle_finds_its_body_only_while_it_is_in_the_space(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body target = rig_add_ball(7, 0);
    amc_control seeker =
        rig_add_control(rig_add_ball(0, 0), (amc_control_desc){.refresh = look_for_body,
                                                               .state = AMC_ZEROED(double),
                                                               .input = {&target, sizeof target}});
    run_frames(ROUND_TRIP);
    assert_near(*(const double *)amc_control_state(seeker), 7, 0);
    amc_body_remove(target);
    run_frames(ROUND_TRIP);
    /* This body reuses the removed one's handle index. */
    rig_add_ball(9, 0);
    run_frames(ROUND_TRIP);
    assert_near(*(const double *)amc_control_state(seeker), -1, 0);
}

static void adopt(amc_controlee spawned) {
    journal("adopt-%d", *(int *)amc_controlee_data(spawned));
    assert_true(amc_controlee_manager(spawned).id == amc_manager_find("spawners").id);
}

static void spawn_on_third_refresh(amc_tick *tick) {
    if (++*(int *)amc_tick_local(tick) != 3) return;
    amc_spawn_desc desc = {{0, 5},
                           .body = {.shape = amc_circle(0.5), .velocity = {60, 0}},
                           .data = AMC_COPY(int, 42),
                           .adopt = adopt};
    assert_true(amc_tick_spawn(tick, &desc));
    desc.body.shape.radius = -1;
    assert_refused(amc_tick_spawn(tick, &desc), "amc_tick_spawn: shape.radius");
}

static amc_manager add_spawner(void) {
    return amc_manager_add(&(amc_manager_desc){"spawners", .refresh = spawn_on_third_refresh,
                                               .local = AMC_ZEROED(int)});
}

static void a_spawned_body_is_adopted_and_never_out_of_date(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_manager spawners = add_spawner();
    run_frames(4);
    assert_journal("");
    for (int travelled = 0; travelled < 6; travelled++) {
        run_frames(1);
        assert_int_equal(amc_app_status().bodies, 1);
        amc_controlee spawned = amc_manager_first(spawners);
        assert_vec2(amc_controlee_position(spawned), travelled, 5, 1e-9);
        assert_true(amc_query_nearest(amc_v2(travelled, 5), 0, NULL).controlee.id == spawned.id);
    }
    assert_journal("adopt-42");
}

static void a_spawn_that_has_lost_its_manager_is_discarded(void **state) {
    (void)state;
    for (int fate = 0; fate < 3; fate++) {
        rig_open((amc_physics_desc){0});
        amc_manager spawners = add_spawner();
        run_frames(4);
        if (fate == 0) amc_manager_remove(spawners);
        if (fate == 1) amc_physics_reset();
        if (fate < 2) {
            run_frames(6);
            assert_int_equal(amc_app_status().bodies, 0);
        }
        assert_int_equal(amc_close(), 0);
        assert_journal("");
    }
}

static const contact_log *shot_heard;

static void listen_to_shot(amc_controlee spawned) {
    shot_heard = rig_listen(amc_body_of(spawned));
}

static void shoot(amc_tick *tick) {
    amc_body_desc shot = {.shape = amc_circle(0.1), .material.elasticity = 1, .velocity = {30, 0}};
    assert_true(amc_tick_spawn(tick, &(amc_spawn_desc){.body = shot, .adopt = listen_to_shot}));
}

static void a_spawned_body_hears_of_a_hit_before_its_adoption_has_landed(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body wall =
        rig_add(1, 0, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 9), .material.elasticity = 1});
    rig_add_control(wall, (amc_control_desc){.attach = shoot});
    run_frames(10);
    assert_true(shot_heard->begins == 1 && shot_heard->ends == 1);
    assert_int_equal(shot_heard->last_begin.tick, 2);
}

static void vanish(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    assert_true(amc_tick_remove(tick, amc_tick_body(tick)) &&
                amc_tick_remove(tick, amc_tick_body(tick)));
    assert_refused(amc_tick_remove(tick, cpSpaceGetStaticBody(amc_tick_space(tick))), "not amc's");
}

static void expect_body_in_space(amc_tick *tick) {
    assert_non_null(cpBodyGetSpace(amc_tick_body(tick)));
}

static void expect_body_outside(amc_tick *tick) {
    journal("detach-%s", cpBodyGetSpace(amc_tick_body(tick)) ? "inside" : "outside");
}

static void a_hook_removes_its_body_after_the_step(void **state) {
    (void)state;
    rig_open(FALLING);
    const contact_log *floor = rig_listen(rig_add_floor());
    amc_body ball = rig_add_ball(0, 1);
    amc_controlee thing = amc_body_owner(ball);
    amc_joint leash = amc_joint_add(&(amc_joint_desc){AMC_JOINT_SLIDE, ball, .max = 9});
    rig_add_control(ball, (amc_control_desc){.post_solve = vanish,
                                             .refresh = expect_body_in_space,
                                             .detach = expect_body_outside});
    for (int frame = 0; frame < 60; frame++) {
        /* Some of these commands are applied after the body has gone. */
        if (amc_body_is_alive(ball)) {
            amc_body_set_torque(ball, 1);
            amc_joint_add(&(amc_joint_desc){AMC_JOINT_SLIDE, ball, .max = 9});
        }
        run_frames(1);
    }
    assert_false(amc_controlee_is_alive(thing) || amc_joint_is_alive(leash));
    assert_true(floor->begins == 1 && floor->ends == 1);
    assert_journal("detach-outside");
}

static void wrap_around(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    if (cpBodyGetPosition(body).x > 10)
        assert_true(amc_tick_teleport(tick, body, cpv(-1000, 0), 0));
}

static void a_teleport_from_a_tick_never_streaks(void **state) {
    (void)state;
    rig_open_with((amc_physics_desc){0}, (amc_settings){.clock = AMC_CLOCK_REAL, .fps = 144});
    amc_body ball = rig_add(0, 0, (amc_body_desc){.shape = amc_circle(1), .velocity = {30, 0}});
    rig_add_control(ball, (amc_control_desc){.refresh = wrap_around});
    double x = 0;
    for (int frame = 0; frame < 144; frame++) {
        run_frames(1);
        x = amc_controlee_position(amc_body_owner(ball)).x;
        assert_true(x >= 0 || x < -970);
    }
    assert_true(x < 0);
}

typedef struct raw_parts {
    cpBody *weight;
    cpShape *bumper, *ground;
    cpConstraint *rope;
} raw_parts;

static void make_raw_parts(amc_tick *tick) {
    raw_parts *raw = amc_tick_local(tick);
    cpSpace *space = amc_tick_space(tick);
    cpBody *host = amc_tick_find_body(tick, *(const amc_body *)amc_tick_input(tick));
    raw->weight = cpSpaceAddBody(space, cpBodyNew(1, 1));
    cpBodySetPosition(raw->weight, cpv(0, 2));
    /* A user's own data must never be taken for amc's. */
    cpBodySetUserData(raw->weight, raw);
    raw->rope = cpSpaceAddConstraint(space, cpPinJointNew(host, raw->weight, cpvzero, cpvzero));
    raw->bumper = cpSpaceAddShape(space, cpCircleShapeNew(host, 1, cpvzero));
    raw->ground = cpSpaceAddShape(
        space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpv(-9, 0), cpv(9, 0), 0));
    assert_false(amc_tick_shape_owner(tick, raw->bumper).id);
}

static void free_raw_parts(amc_tick *tick) {
    const raw_parts *raw = amc_tick_local(tick);
    cpSpace *space = amc_tick_space(tick);
    journal("%d%d%d%d", !!cpConstraintGetSpace(raw->rope), !!cpShapeGetSpace(raw->bumper),
            !!cpShapeGetSpace(raw->ground), !!cpBodyGetSpace(raw->weight));
    /* These setters wake the objects' bodies, so those must not have been freed. */
    cpConstraintSetMaxForce(raw->rope, 1);
    cpShapeSetFriction(raw->bumper, 1);
    cpShapeSetFriction(raw->ground, 1);

    if (cpShapeGetSpace(raw->ground)) cpSpaceRemoveShape(space, raw->ground);
    if (cpBodyGetSpace(raw->weight)) cpSpaceRemoveBody(space, raw->weight);
    cpConstraintFree(raw->rope);
    cpShapeFree(raw->bumper);
    cpShapeFree(raw->ground);
    cpBodyFree(raw->weight);
}

static void users_own_objects_do_not_dangle_when_a_body_or_the_space_goes(void **state) {
    (void)state;
    for (int resets = 0; resets < 2; resets++) {
        rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
        amc_body host = rig_add_ball(0, 1.1);
        const contact_log *heard = rig_listen(host);
        amc_control_add(amc_controlee_add(rig_manager(), NULL),
                        &(amc_control_desc){.attach = make_raw_parts,
                                            .detach = free_raw_parts,
                                            .input = {&host, sizeof host},
                                            .local = AMC_ZEROED(raw_parts)});
        rig_await_sleep(host);
        assert_near(amc_body_position(host).y, 1, 0.02);
        assert_int_equal(heard->begins, 0);
        assert_true(resets ? amc_physics_reset() : amc_body_remove(host));
        run_frames(30);
        assert_int_equal(amc_close(), 0);
        assert_journal(resets ? "0000" : "0011");
    }
}

static void jiggle(amc_tick *tick) {
    cpBodySetAngularVelocity(amc_tick_body(tick), amc_random(-3, 3));
}

static uint64_t hash_of_scene(void) {
    rig_add_floor();
    amc_body below = {0};
    for (int i = 0; i < 12; i++) {
        amc_body body = i % 2 ? rig_add_ball(0.1 * i, 1 + i) : rig_add_crate(0, 1 + i);
        rig_listen(body);
        if (i % 4 == 3) amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, body, below});
        below = body;
    }
    rig_add_control(below, (amc_control_desc){.refresh = jiggle});
    run_frames(90);
    uint64_t hash = amc_app_status().state_hash;
    amc_physics_set_gravity(amc_v2(3, 3));
    run_frames(1);
    return hash;
}

static void every_reset_repeats_the_first_run(void **state) {
    (void)state;
    rig_open_with((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.3}, (amc_settings){0});
    run_frames(1);
    uint64_t first = hash_of_scene();
    assert_true(first != 0);
    for (int run = 0; run < 50; run++) {
        assert_true(amc_physics_reset());
        assert_int_equal(amc_manager_count(rig_manager()), 0);
        assert_true(hash_of_scene() == first);
    }
}

static void push_regardless(amc_tick *tick) {
    journal("%d", amc_tick_has_body(tick));
    cpBodyApplyImpulseAtLocalPoint(amc_tick_body(tick), cpv(1, 0), cpvzero);
}

static void a_hook_that_has_lost_its_body_gets_an_error_and_no_null(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add_ball(0, 0);
    rig_add_control(ball, (amc_control_desc){.name = "pusher", .refresh = push_regardless});
    run_frames(1);
    amc_body_remove(ball);
    run_frames(2);
    assert_journal("1 0");
    assert_int_equal(log_take_errors(), 1);
    assert_contains(log_last_error(), "Control \"pusher\" has no body");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(hooks_get_their_own_shape_first),
        app_test(both_bodies_hooks_run_and_a_removal_parts_them),
        app_test(a_handle_finds_its_body_only_while_it_is_in_the_space),
        app_test(a_spawned_body_is_adopted_and_never_out_of_date),
        app_test(a_spawn_that_has_lost_its_manager_is_discarded),
        app_test(a_spawned_body_hears_of_a_hit_before_its_adoption_has_landed),
        app_test(a_hook_removes_its_body_after_the_step),
        app_test(a_teleport_from_a_tick_never_streaks),
        app_test(users_own_objects_do_not_dangle_when_a_body_or_the_space_goes),
        app_test(every_reset_repeats_the_first_run),
        app_test(a_hook_that_has_lost_its_body_gets_an_error_and_no_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
