/* What the main thread can do to bodies. */
#include "rig.h"

static const amc_physics_desc FALLING = {.gravity = {0, -10}};
static const amc_physics_desc SLEEPS_SOON = {.gravity = {0, -10}, .sleep_after = 0.2};

static amc_controlee owner(amc_body body) {
    return amc_body_owner(body);
}

static void every_kind_of_shape_rests_on_the_floor(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add_floor();
    const amc_vec2 wedge[] = {{-1, -0.3}, {1, -0.3}, {0, 0.5}};
    amc_shape rounded = amc_box(1, 0.4);
    rounded.radius = 0.1;
    amc_shape shapes[] = {amc_circle(0.3), amc_box(1, 0.6), amc_polygon(wedge, 3), rounded,
                          amc_segment(amc_v2(-1, 0), amc_v2(1, 0), 0.3)};
    amc_body bodies[5];
    for (int i = 0; i < 5; i++) bodies[i] = rig_add(4 * i, 1, (amc_body_desc){.shape = shapes[i]});
    run_frames(180);
    for (int i = 0; i < 5; i++) assert_vec2(amc_body_position(bodies[i]), 4 * i, 0.3, 0.015);
    assert_int_equal(amc_app_status().bodies, 6);
}

static void velocity_and_impulse_land_on_one_tick(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add(0, 0, (amc_body_desc){.shape = amc_circle(1), .mass = 2});
    run_frames(5);
    amc_body_set_velocity(ball, amc_v2(1, 0));
    amc_body_apply_impulse(ball, amc_v2(0, 6));
    amc_body_set_angular_velocity(ball, 4);
    run_frames(ROUND_TRIP - 1);
    assert_vec2(amc_body_velocity(ball), 0, 0, 0);
    run_frames(1);
    assert_vec2(amc_body_velocity(ball), 1, 3, 1e-12);
    assert_near(amc_body_angular_velocity(ball), 4, 1e-12);
}

static void a_teleport_shows_at_once_and_keeps_the_velocity(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add(0, 0, (amc_body_desc){.shape = amc_circle(1), .velocity = {60, 0}});
    run_frames(5);
    amc_controlee_set_position(owner(ball), amc_v2(500, 300));
    for (int frame = 0; frame < ROUND_TRIP; frame++) {
        assert_vec2(amc_body_position(ball), 500, 300, 0);
        assert_vec2(amc_controlee_position(owner(ball)), 500, 300, 0);
        run_frames(1);
    }
    assert_vec2(amc_controlee_position(owner(ball)), 501, 300, 1e-9);
}

static void aiming_a_body_every_frame_does_not_pin_it(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_shape lopsided = amc_circle(1);
    lopsided.offset = amc_v2(2, 0);
    amc_body ship = rig_add(0, 0, (amc_body_desc){.shape = lopsided, .velocity = {60, 0}});
    for (int frame = 1; frame <= 20; frame++) {
        amc_controlee_set_angle(owner(ship), frame);
        run_frames(1);
        assert_near(amc_body_angle(ship), frame, 0);
        assert_vec2(amc_controlee_position(owner(ship)), (double)amc_app_status().ticks, 0, 1e-9);
    }
}

static void a_kinematic_body_glides_to_its_target_and_carries_a_load(void **state) {
    (void)state;
    rig_open(FALLING);
    amc_body lift =
        rig_add(0, 0, (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(6, 1), .material.friction = 1});
    amc_body crate = rig_add_crate(0, 1);
    run_frames(30);
    amc_body_move_to(lift, amc_v2(2, 1), 0, 2);
    run_frames(ROUND_TRIP - 1 + 60);
    assert_vec2(amc_body_position(lift), 1, 0.5, 1e-9);
    run_frames(120);
    assert_vec2(amc_body_position(lift), 2, 1, 1e-9);
    assert_vec2(amc_body_velocity(lift), 0, 0, 0);
    assert_vec2(amc_body_position(crate), 2, 2, 0.1);

    amc_body_move_to(lift, amc_v2(9e5, 1), 3, 0);
    run_frames(70);
    assert_vec2(amc_body_position(lift), 9e5, 1, 1e-6);
    assert_near(amc_body_angle(lift), 3, 1e-9);
    assert_int_equal(log_remarks(), 0);
}

static void a_conveyor_carries_and_fixed_rotation_holds(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add(0, -0.5,
            (amc_body_desc){AMC_BODY_STATIC, amc_box(100, 1),
                            .material = {.friction = 1, .surface_velocity = {2, 0}}});
    amc_body ball = rig_add(
        0, 0.5,
        (amc_body_desc){.shape = amc_circle(0.5), .material.friction = 1, .fixed_rotation = true});
    run_frames(60);
    assert_vec2(amc_body_velocity(ball), 2, 0, 1e-3);
    assert_near(amc_body_angle(ball), 0, 0);
}

static bool lands_on(amc_filter floor, amc_filter ball) {
    rig_open(FALLING);
    amc_body_set_filter(rig_add_floor(), floor);
    amc_body body = rig_add(0, 1, (amc_body_desc){.shape = amc_circle(0.5), .filter = ball});
    run_frames(60);
    bool landed = amc_body_position(body).y > 0;
    assert_int_equal(amc_close(), 0);
    return landed;
}

static void filters_decide_what_meets(void **state) {
    (void)state;
    assert_true(lands_on((amc_filter){0}, (amc_filter){0}));
    assert_true(lands_on((amc_filter){.group = 1}, (amc_filter){.group = 2, .ignores = 2}));
    assert_false(lands_on((amc_filter){.group = 7}, (amc_filter){.group = 7}));
    assert_false(lands_on((amc_filter){0}, (amc_filter){.ignores = 1}));
    assert_false(lands_on((amc_filter){.ignores = 4}, (amc_filter){.categories = 4}));
}

static void a_body_keeps_its_mass_and_place_through_every_type(void **state) {
    (void)state;
    rig_open(SLEEPS_SOON);
    rig_add_floor();
    amc_shape shape = amc_box(1, 1);
    shape.offset = amc_v2(3, 0);
    amc_body crate = rig_add(-3, 0.5, (amc_body_desc){.shape = shape, .mass = 4});
    amc_body top = rig_add_crate(0, 1.5);
    const amc_body_type tour[] = {AMC_BODY_STATIC, AMC_BODY_DYNAMIC,   AMC_BODY_KINEMATIC,
                                  AMC_BODY_STATIC, AMC_BODY_KINEMATIC, AMC_BODY_DYNAMIC};
    for (size_t i = 0; i < 6; i++) {
        if (amc_body_type_of(crate) != AMC_BODY_KINEMATIC) rig_await_sleep(top);
        assert_true(amc_body_set_type(crate, tour[i]));
        run_frames(10);
        assert_int_equal(amc_body_type_of(crate), tour[i]);
        assert_vec2(amc_body_position(crate), -3, 0.5, 0.03);
        assert_near(amc_body_position(top).y, 1.5, 0.05);
    }
    amc_controlee_remove(owner(top));
    amc_body_apply_impulse(crate, amc_v2(8, 0));
    run_frames(ROUND_TRIP);
    assert_near(amc_body_velocity(crate).x, 2, 0.02);
}

static void changes_of_type_within_a_frame_land_in_order(void **state) {
    (void)state;
    rig_open(FALLING);
    amc_body thawed = rig_add_crate(0, 0), removed = rig_add_crate(5, 0);
    amc_body lift = rig_add(
        10, 0,
        (amc_body_desc){.type = AMC_BODY_KINEMATIC, .shape = amc_box(1, 1), .velocity = {1, 0}});
    run_frames(ROUND_TRIP);
    assert_true(amc_body_set_type(thawed, AMC_BODY_STATIC) &&
                amc_body_set_type(thawed, AMC_BODY_DYNAMIC));
    assert_true(amc_body_set_type(lift, AMC_BODY_STATIC) &&
                amc_body_set_type(lift, AMC_BODY_KINEMATIC));
    assert_true(amc_body_set_type(removed, AMC_BODY_STATIC) && amc_body_remove(removed));
    run_frames(60);
    assert_near(amc_body_velocity(thawed).y, -10, 0.5);
    assert_vec2(amc_body_velocity(lift), 0, 0, 0);
    assert_int_equal(amc_app_status().bodies, 2);
}

static void note_type(amc_tick *tick) {
    *(cpBodyType *)amc_tick_state(tick) = cpBodyGetType(amc_tick_body(tick));
}

static void a_sleeping_row_made_static_at_once_parts_and_keeps_its_joints(void **state) {
    (void)state;
    enum { COUNT = 40 };
    rig_open(SLEEPS_SOON);
    const contact_log *floor = rig_listen(rig_add_floor());
    amc_body crates[COUNT];
    for (int i = 0; i < COUNT; i++) crates[i] = rig_add_crate(2 * i, 0.5);
    amc_control probe = rig_add_control(
        crates[1], (amc_control_desc){.refresh = note_type, .state = AMC_ZEROED(cpBodyType)});
    amc_body bob = rig_add_ball(0, -3);
    amc_joint_add(&(amc_joint_desc){.type = AMC_JOINT_PIN, .a = crates[0], .b = bob});
    rig_await_sleep(bob);
    assert_true(floor->begins == COUNT && floor->ends == 0);

    for (int i = 0; i < COUNT; i++) assert_true(amc_body_set_type(crates[i], AMC_BODY_STATIC));
    run_frames(ROUND_TRIP);
    assert_true(floor->begins == COUNT && floor->ends == COUNT);
    assert_int_equal(*(const cpBodyType *)amc_control_state(probe), CP_BODY_TYPE_STATIC);

    rig_await_sleep(bob);
    amc_body ball = rig_add_ball(2 * (COUNT - 1), 3);
    amc_body_apply_impulse(bob, amc_v2(0, -1));
    run_frames(120);
    assert_near(amc_body_position(bob).y, -3, 0.05);
    assert_near(amc_body_position(ball).y, 1.5, 0.05);
}

static void changing_gravity_wakes_every_sleeper(void **state) {
    (void)state;
    rig_open(SLEEPS_SOON);
    rig_add_floor();
    amc_body crates[9];
    for (int i = 0; i < 9; i++) crates[i] = rig_add_crate(3 * i, 0.5);
    for (int i = 0; i < 9; i++) rig_await_sleep(crates[i]);
    amc_physics_set_gravity(amc_v2(0, 10));
    run_frames(60);
    for (int i = 0; i < 9; i++) assert_true(amc_body_position(crates[i]).y > 3);
}

static void ask_space_for_ray(amc_tick *tick) {
    cpSegmentQueryInfo hit;
    cpSpaceSegmentQueryFirst(amc_tick_space(tick), cpv(20, 10), cpv(20, -10), 0,
                             CP_SHAPE_FILTER_ALL, &hit);
    *(double *)amc_tick_state(tick) = hit.point.y;
}

static void a_moved_wall_is_only_in_its_new_place(void **state) {
    (void)state;
    rig_open(SLEEPS_SOON);
    amc_body floor = rig_add_floor();
    amc_body crate = rig_add_crate(0, 0.5);
    amc_control probe = rig_add_control(
        floor, (amc_control_desc){.refresh = ask_space_for_ray, .state = AMC_ZEROED(double)});
    rig_await_sleep(crate);
    assert_near(amc_query_ray(amc_v2(20, 10), amc_v2(20, -10), NULL).point.y, 0, 1e-9);

    amc_controlee_set_position(owner(floor), amc_v2(0, -3.5));
    assert_near(amc_query_ray(amc_v2(20, 10), amc_v2(20, -10), NULL).point.y, -3, 1e-9);
    run_frames(ROUND_TRIP);
    assert_near(*(const double *)amc_control_state(probe), -3, 1e-9);
    assert_false(amc_body_is_sleeping(crate));
    run_frames(120);
    assert_near(amc_body_position(crate).y, -2.5, 0.02);
    assert_near(amc_query_ray(amc_v2(20, 10), amc_v2(20, -10), NULL).point.y, -3, 1e-9);
}

static void sleepers_wake_when_their_floor_goes_or_ignores_them(void **state) {
    (void)state;
    for (int removes = 0; removes < 2; removes++) {
        rig_open(SLEEPS_SOON);
        amc_body floor = rig_add_floor(), crate = rig_add_crate(0, 0.5);
        rig_await_sleep(crate);
        assert_true(removes ? amc_body_remove(floor)
                            : amc_body_set_filter(floor, (amc_filter){.ignores = 1}));
        run_frames(60);
        assert_true(amc_body_position(crate).y < -3);
        assert_int_equal(amc_close(), 0);
    }
}

static void slide_along_a_chain(double radius, double speed, double angle, double drop) {
    rig_open(FALLING);
    amc_vec2 points[101];
    for (int i = 0; i <= 100; i++) points[i] = amc_v2(0.7 * (i - 50), -radius);
    amc_body_add(amc_controlee_add(rig_manager(), &(amc_controlee_desc){.angle = angle}),
                 &(amc_body_desc){AMC_BODY_STATIC, amc_chain(points, 101, radius)});
    amc_physics_set_gravity(amc_vec2_rotate(amc_v2(0, -10), angle));
    amc_vec2 start = amc_vec2_rotate(amc_v2(speed > 0 ? -33 : 33, 0.5 + drop), angle);
    amc_body box = amc_body_add(
        amc_controlee_add(rig_manager(), &(amc_controlee_desc){.position = start, .angle = angle}),
        &(amc_body_desc){.shape = amc_box(1, 1),
                         .velocity = amc_vec2_rotate(amc_v2(speed, 0), angle)});
    for (int frame = 0; frame < fmin(64 * 60 / fabs(speed), 900); frame++) {
        run_frames(1);
        assert_near(amc_vec2_rotate(amc_body_velocity(box), -angle).x, speed, 0.02);
    }
    assert_near(amc_body_angle(box), angle, 0.01);
    assert_int_equal(amc_close(), 0);
}

static void a_box_never_catches_on_the_seams_of_a_chain(void **state) {
    (void)state;
    const double speeds[] = {0.31, -0.47, 3.1, -7.3, 19};
    for (size_t i = 0; i < 5; i++) {
        slide_along_a_chain(0, speeds[i], 0, 0);
        slide_along_a_chain(0.1, speeds[i], 0, 0);
        slide_along_a_chain(0, speeds[i], 0.4, 1);
        slide_along_a_chain(0.05, speeds[i], -2, 1);
    }
}

static void things_cross_hills_and_stay_inside_a_loop(void **state) {
    (void)state;
    rig_open(FALLING);
    const amc_vec2 room[] = {{-9, 0}, {-3, 0}, {0, 2},  {0.1, 0}, {4, 0.5},
                             {9, 0},  {9, 9},  {-9, 9}, {-9, 0}};
    amc_body drum = rig_add(0, 0,
                            (amc_body_desc){AMC_BODY_KINEMATIC, amc_chain(room, 9, 0.1),
                                            .material.friction = 0.5, .angular_velocity = 0.4});
    amc_body things[12];
    for (int i = 0; i < 12; i++) things[i] = (i % 2 ? rig_add_ball : rig_add_crate)(1.4 * i - 8, 3);
    run_frames(1200);
    for (int i = 0; i < 12; i++) {
        amc_vec2 at = amc_vec2_rotate(amc_body_position(things[i]), -amc_body_angle(drum));
        assert_vec2(at, 0, 4.5, 8.5);
        assert_near(at.y, 4.5, 4);
    }
}

static void fifty_thousand_tiles_in_a_row_hold_a_ball(void **state) {
    (void)state;
    enum { TILES = 50000 };
    rig_open(FALLING);
    for (int i = 0; i < TILES; i++)
        rig_add(i, -0.5, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 1)});
    amc_body first = rig_add_ball(0, 0.6), last = rig_add_ball(TILES - 1, 0.6);
    run_frames(30);
    assert_near(amc_body_position(first).y, 0.5, 0.02);
    assert_near(amc_body_position(last).y, 0.5, 0.02);
    assert_near(amc_query_ray(amc_v2(31234, 5), amc_v2(31234, -5), NULL).distance, 5, 1e-9);
}

static void a_body_can_be_replaced_within_a_frame(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add_floor();
    amc_body small = rig_add_ball(0, 2);
    amc_controlee thing = owner(small);
    run_frames(2);
    amc_body_remove(small);
    assert_false(amc_body_of(thing).id);
    amc_body large = amc_body_add(thing, &(amc_body_desc){.shape = amc_circle(1.5)});
    run_frames(120);
    assert_true(amc_body_of(thing).id == large.id && !amc_body_is_alive(small));
    assert_near(amc_controlee_position(thing).y, 1.5, 0.02);
    assert_int_equal(amc_app_status().bodies, 2);
}

static void removing_the_physics_manager_removes_every_physics_side(void **state) {
    (void)state;
    rig_open(FALLING);
    amc_body ball = rig_add_ball(0, 0);
    amc_controlee thing = owner(ball);
    amc_control plain = amc_control_add(thing, &(amc_control_desc){0});
    amc_control sided = amc_control_add(thing, &(amc_control_desc){.local = AMC_ZEROED(int)});
    run_frames(5);
    amc_manager_remove(amc_manager_find("PhysicsManager"));
    assert_true(amc_control_is_alive(plain) && !amc_control_is_alive(sided));
    assert_false(amc_body_is_alive(ball));
    assert_refused(amc_body_add(thing, &(amc_body_desc){0}).id, "no PhysicsManager");

    assert_true(amc_physics_add(&(amc_physics_desc){.gravity = {10, 0}}).id);
    ball = amc_body_add(thing, &(amc_body_desc){0});
    run_frames(10);
    assert_true(amc_body_velocity(ball).x > 1 && amc_body_velocity(ball).y == 0);
}

static void steering_one_axis_leaves_the_other_to_gravity(void **state) {
    (void)state;
    rig_open(FALLING);
    amc_body ball = rig_add_ball(0, 0);
    for (int frame = 0; frame < 60; frame++) {
        amc_body_set_velocity_x(ball, 3);
        run_frames(1);
    }
    assert_vec2(amc_body_velocity(ball), 3, -(double)amc_app_status().ticks / 6, 1e-9);
    amc_body_set_velocity_y(ball, 5);
    run_frames(ROUND_TRIP);
    assert_vec2(amc_body_velocity(ball), 3, 5 - 1.0 / 6, 1e-9);
}

static void a_shape_can_be_frictionless_on_a_rough_body(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add_floor();
    amc_shape skate = amc_box(1, 1);
    skate.material = &(amc_material){0};
    amc_body body = rig_add(
        0, 0.5, (amc_body_desc){.shape = skate, .material.friction = 1, .velocity = {2, 0}});
    run_frames(60);
    assert_near(amc_body_velocity(body).x, 2, 1e-4);
}

static void points_convert_and_a_removed_controlee_still_has_its_body(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add(3, 4, (amc_body_desc){.velocity = {7, 0}});
    amc_controlee thing = owner(ball);
    amc_controlee_set_angle(thing, AMC_PI / 2);
    amc_controlee_remove(thing);
    assert_true(amc_body_of(thing).id == ball.id && !amc_body_is_alive(ball));
    assert_vec2(amc_body_velocity(ball), 7, 0, 0);
    assert_vec2(amc_body_to_world(ball, amc_v2(1, 0)), 3, 5, 1e-12);
    assert_vec2(amc_body_to_local(ball, amc_v2(2, 4)), 0, 1, 1e-12);
    assert_true(amc_controlee_set_position(thing, amc_v2(0, 0)));
}

static void add_mover(void *ball) {
    amc_physics_add(NULL);
    *(amc_body *)ball = amc_body_add(amc_controlee_add(amc_manager_add(NULL), NULL),
                                     &(amc_body_desc){.velocity = {60, 0}});
}

static void report_mover(void *ball) {
    journal("%.1f", amc_body_position(*(amc_body *)ball).x);
}

static void the_closing_hook_sees_the_last_tick(void **state) {
    (void)state;
    amc_body ball;
    assert_int_equal(driven_run(&(amc_app_desc){.initialize = add_mover,
                                                .closing = report_mover,
                                                .user = &ball,
                                                .settings.frames = 12}),
                     0);
    assert_journal("12.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(every_kind_of_shape_rests_on_the_floor),
        app_test(velocity_and_impulse_land_on_one_tick),
        app_test(a_teleport_shows_at_once_and_keeps_the_velocity),
        app_test(aiming_a_body_every_frame_does_not_pin_it),
        app_test(a_kinematic_body_glides_to_its_target_and_carries_a_load),
        app_test(a_conveyor_carries_and_fixed_rotation_holds),
        app_test(filters_decide_what_meets),
        app_test(a_body_keeps_its_mass_and_place_through_every_type),
        app_test(changes_of_type_within_a_frame_land_in_order),
        app_test(a_sleeping_row_made_static_at_once_parts_and_keeps_its_joints),
        app_test(changing_gravity_wakes_every_sleeper),
        app_test(a_moved_wall_is_only_in_its_new_place),
        app_test(sleepers_wake_when_their_floor_goes_or_ignores_them),
        app_test(a_box_never_catches_on_the_seams_of_a_chain),
        app_test(things_cross_hills_and_stay_inside_a_loop),
        app_test(fifty_thousand_tiles_in_a_row_hold_a_ball),
        app_test(a_body_can_be_replaced_within_a_frame),
        app_test(removing_the_physics_manager_removes_every_physics_side),
        app_test(steering_one_axis_leaves_the_other_to_gravity),
        app_test(a_shape_can_be_frictionless_on_a_rough_body),
        app_test(points_convert_and_a_removed_controlee_still_has_its_body),
        app_test(the_closing_hook_sees_the_last_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
