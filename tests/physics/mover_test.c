/* What a mover can do, one ability to a case. */
#include "course.h"

static const amc_mover_desc PLAIN = {0}, CLIMBER = {.step_height = 0.3};

/* Walks for a time, and then stands until the main thread has seen that. */
static void walk(double speed, double seconds) {
    the.pilot.walk.x = speed;
    run_seconds(seconds);
    the.pilot.walk.x = 0;
    run_frames(ROUND_TRIP);
}

static amc_body add_lift(double x, double y, amc_vec2 velocity, bool one_way) {
    amc_shape shape = amc_box(4, 0.2);
    shape.offset.y = -0.1;
    shape.one_way = one_way;
    return rig_add(x, y, (amc_body_desc){AMC_BODY_KINEMATIC, shape, .velocity = velocity});
}

static void add_one_way_tiles(double y) {
    amc_shape tile = amc_box(1, 0.2);
    tile.one_way = true;
    for (int x = -10; x < 10; x++)
        rig_add(x + 0.5, y - 0.1, (amc_body_desc){AMC_BODY_STATIC, tile});
}

static void lands_and_reports_its_ground(void) {
    amc_body floor = rig_add_floor();
    course_add_mover(0, 1, PLAIN);
    amc_mover_state state = mover_state();
    assert_true(state.on_ground && !state.on_wall && !state.on_ceiling && !state.crushed);
    assert_int_equal(state.ground.body.id, floor.id);
    assert_int_equal(state.ground.controlee.id, amc_body_owner(floor).id);
    assert_vec2(state.ground.normal, 0, 1, 1e-12);
    assert_vec2(feet(), 0, 0, AT_REST);
    assert_vec2(amc_body_velocity(the.mover), 0, 0, 0);
}

static void jumps_equally_high_at_any_rate(void) {
    rig_add_floor();
    course_add_mover(0, 0, PLAIN);
    the.pilot.jump = 12;
    run_seconds(1);
    assert_near(the.pilot.highest, 12 * 12 / (2 * COURSE_GRAVITY), AT_REST);
    assert_true(mover_state().on_ground);
}

static void stops_at_a_wall_and_reports_it(void) {
    rig_add_floor();
    amc_body wall = course_add_block(3, 0, 4, 9);
    course_add_mover(0, 0, CLIMBER);
    walk(6, 1);
    assert_vec2(feet(), 3 - MOVER_WIDTH / 2, 0, AT_REST);
    assert_true(mover_state().on_wall && mover_state().on_ground);
    assert_int_equal(mover_state().wall.body.id, wall.id);
    assert_vec2(mover_state().wall.normal, -1, 0, 1e-9);
    walk(-1, 0.2);
    assert_false(mover_state().on_wall);
}

static void slides_up_and_down_a_wall_of_tiles(void) {
    rig_add_floor();
    for (int i = 0; i < 12; i++) course_add_block(1, i * 0.5, 2, i * 0.5 + 0.5);
    course_add_mover(0, 0, CLIMBER);
    walk(6, 0.3);
    the.pilot = (pilot){.walk.x = 6, .jump = 12};
    run_seconds(1.5);
    assert_near(the.pilot.highest, 2.4, AT_REST);
    assert_near(the.pilot.in_air / the.hz, 0.8, 1.5 / the.hz);
    assert_int_equal(the.pilot.at_ceiling, 0);
}

static void bumps_its_head_and_reports_the_ceiling(void) {
    rig_add_floor();
    for (int x = -5; x < 9; x++) course_add_block(x, 2.6, x + 1, 3);
    course_add_mover(0, 0, PLAIN);
    the.pilot.jump = 12;
    walk(5, 1);
    assert_near(the.pilot.highest, 2.6 - MOVER_HEIGHT, AT_REST);
    assert_true(the.pilot.at_ceiling > 0 && the.pilot.in_air / the.hz < 0.45);
    assert_near(feet().x, 5, 1e-6);
}

static void stands_still_on_a_slope_up_to_its_limit(void) {
    course_add_ramp(0, 40, 20);
    course_add_mover(5, 5, (amc_mover_desc){.max_slope = 40 * AMC_PI / 180});
    amc_vec2 before = feet();
    assert_near(before.x, 5, 1e-9);
    run_seconds(2);
    assert_vec2(feet(), before.x, before.y, 1e-12);
    assert_int_equal(the.pilot.in_air, 0);
    assert_near(mover_state().ground.normal.y, cos(40 * AMC_PI / 180), 1e-9);
}

static void slides_off_a_steeper_slope_and_cannot_climb_it(void) {
    rig_add_floor();
    course_add_ramp(0, 42, 20);
    course_add_mover(5, 5, (amc_mover_desc){.max_slope = 40 * AMC_PI / 180, .step_height = 0.3});
    assert_false(mover_state().on_ground);
    walk(8, 1.5);
    the.pilot = (pilot){0};
    walk(8, 1);
    assert_near(the.pilot.highest, 0, AT_REST);
    assert_int_equal(the.pilot.in_air, 0);
    assert_true(mover_state().on_wall);
}

static void cannot_stand_on_the_seams_of_a_steep_slope_of_tiles(void) {
    rig_add_floor();
    for (int i = 0; i < 16; i++) {
        double x = i * 0.15, y = i * 0.3;
        course_add_polygon((amc_vec2[]){{x, y}, {x + 0.15, y}, {x + 0.15, y + 0.3}}, 3);
        course_add_block(x + 0.15, y, 5, y + 0.3);
    }
    course_add_mover(-5, 0, CLIMBER);
    for (int i = 0; i < 60; i++) {
        amc_controlee_set_position(amc_body_owner(the.mover), amc_v2(0.5 + 0.014 * i, 4.5));
        run_frames(ROUND_TRIP);
        the.pilot.walk.x = 0.1 * i;
        for (int frame = 0; frame < 2 * the.hz && !mover_state().on_ground; frame++) run_frames(1);
        assert_near(feet().y, 0, AT_REST);
    }
}

static void keeps_to_the_ground_up_and_down_hill(void) {
    rig_add_floor();
    course_add_polygon((amc_vec2[]){{2, 0}, {8, 0}, {5, 3}}, 3);
    course_add_mover(0, 0, PLAIN);
    walk(12, 1.5);
    assert_int_equal(the.pilot.in_air, 0);
    assert_true(the.pilot.highest > 2.6 && feet().x > 14.5);
    assert_near(feet().y, 0, AT_REST);
}

static void climbs_stairs_at_any_speed_and_walks_down_them(void) {
    rig_add_floor();
    for (int i = 0; i < 4; i++) course_add_block(1 + i * 0.3, i * 0.3, 30, i * 0.3 + 0.3);
    course_add_mover(0, 0, CLIMBER);
    for (int i = 0; i < 2; i++) {
        double speed = i ? 10 : 0.8;
        walk(speed, 4 / speed);
        assert_near(feet().y, 1.2, AT_REST);
        assert_true(feet().x > 3.3);
        walk(-speed, feet().x / speed);
        assert_near(feet().y, 0, AT_REST);
    }
    assert_int_equal(the.pilot.in_air, 0);
}

static void does_not_climb_a_step_that_is_too_high(void) {
    rig_add_floor();
    course_add_block(2, 0, 9, 0.35);
    course_add_block(-9, 0, -2, 0.3);
    course_add_block(-9, 1.8, -2, 3);
    course_add_mover(0, 0, CLIMBER);
    walk(10, 1);
    assert_true(feet().x < 2 && fabs(feet().y) < AT_REST);
    /* The other step is low enough, but has no room above it. */
    walk(-10, 1);
    assert_true(feet().x > -2);
}

static void walks_off_a_cliff(void) {
    course_add_block(-5, -1, 1, 0);
    course_add_block(-5, -4, 20, -3);
    course_add_mover(0, 0, CLIMBER);
    walk(4, 1.5);
    assert_vec2(feet(), 6, -3, 0.05);
    assert_true(the.pilot.in_air / the.hz > 0.3);
}

static void never_catches_on_the_seams_between_boxes(void) {
    /* The tiles are a little out of line, as they are in a map that was drawn by hand. */
    for (int x = -2; x < 60; x++) course_add_block(x, -1, x + 1 - (x % 3) * 1e-3, (x % 2) * 0.008);
    course_add_mover(0, 1, PLAIN);
    for (int speed = 1; speed <= 16; speed *= 2) {
        double from = feet().x;
        walk(speed, 1.5);
        assert_near(feet().x - from, 1.5 * speed, 0.05);
    }
    assert_int_equal(the.pilot.in_air + the.pilot.at_wall, 0);
}

static void creeps_up_a_ramp_of_tiles(void) {
    rig_add_floor();
    for (int i = 0; i < 8; i++) {
        double at = i * 0.05;
        course_add_polygon((amc_vec2[]){{at, at}, {at + 0.05, at}, {at + 0.05, at + 0.05}}, 3);
        course_add_block(at + 0.05, at, 5, at + 0.05);
    }
    course_add_mover(-0.41, 0, PLAIN);
    walk(0.2, 5);
    assert_true(feet().y > 0.35 && the.pilot.in_air + the.pilot.at_wall == 0);
}

static void fits_a_tunnel_of_its_own_height(void) {
    for (int x = -2; x < 12; x++) course_add_block(x, -1, x + 1, 0);
    for (int x = 1; x < 12; x++) course_add_block(x, MOVER_HEIGHT, x + 1, 3);
    course_add_mover(0, 0, PLAIN);
    walk(8, 1);
    assert_vec2(feet(), 8, 0, AT_REST);
    assert_true(mover_state().on_ceiling && !the.pilot.crushed);
}

static void can_jump_out_of_a_steep_crevice(void) {
    course_add_polygon((amc_vec2[]){{0, 0}, {-1, 3}, {-1, 0}}, 3);
    course_add_polygon((amc_vec2[]){{0, 0}, {1, 0}, {1, 3}}, 3);
    course_add_mover(0.1, 2, PLAIN);
    run_seconds(1);
    assert_int_equal(the.pilot.in_air, 0);
    assert_vec2(amc_body_velocity(the.mover), 0, 0, 0);
}

static void falls_down_a_shaft_of_its_own_width_while_it_presses_on_one_side(void) {
    rig_add_floor();
    course_add_polygon((amc_vec2[]){{-0.4, 0}, {-0.4, 6}, {-2, 0}}, 3);
    course_add_polygon((amc_vec2[]){{0.42, 0}, {2, 0}, {0.396, 3}}, 3);
    course_add_polygon((amc_vec2[]){{0.396, 3}, {2, 6}, {0.42, 6}}, 3);
    course_add_mover(0, 8, PLAIN);
    walk(6, 1);
    assert_near(feet().y, 0, AT_REST);
}

static void loses_its_jump_between_walls_that_close_in_overhead(void) {
    rig_add_floor();
    course_add_polygon((amc_vec2[]){{-1, 0}, {0, 4}, {-1, 4}}, 3);
    course_add_polygon((amc_vec2[]){{1, 0}, {1, 4}, {0, 4}}, 3);
    course_add_mover(0, 0, PLAIN);
    the.pilot.jump = 20;
    run_seconds(1.5);
    assert_true(the.pilot.at_ceiling > 0 && the.pilot.in_air / the.hz < 0.45);
}

static void rides_a_platform_in_every_direction(void) {
    amc_body lift = add_lift(0, 0, amc_v2(0, 0), false);
    course_add_mover(1, 0, PLAIN);
    for (int i = 0; i < 8; i++) {
        amc_vec2 velocity = amc_vec2_rotate(amc_v2(15, 0), i * 3 * AMC_PI / 4);
        amc_body_set_velocity(lift, velocity);
        run_seconds(0.3);
        assert_vec2(amc_vec2_sub(feet(), amc_body_position(lift)), 1, 0, AT_REST);
        assert_vec2(mover_state().ground_velocity, velocity.x, velocity.y, 1e-9);
        assert_vec2(amc_body_velocity(the.mover), 0, 0, 0);
    }
    assert_int_equal(the.pilot.in_air, 0);
}

static void lands_where_it_jumped_from_a_moving_platform(void) {
    amc_body lift = add_lift(0, 0, amc_v2(0, 0), false);
    course_add_mover(1, 0, PLAIN);
    amc_body_set_velocity(lift, amc_v2(7, 3));
    run_seconds(0.3);
    the.pilot.jump = 12;
    run_seconds(1.2);
    assert_true(the.pilot.in_air / the.hz > 0.7);
    assert_vec2(amc_vec2_sub(feet(), amc_body_position(lift)), 1, 0, AT_REST);
}

static void stops_drifting_when_it_takes_hold_of_a_ladder(void) {
    amc_body lift = add_lift(0, 0, amc_v2(0, 0), false);
    course_add_mover(0, 0, PLAIN);
    amc_body_set_velocity(lift, amc_v2(3, 0));
    run_seconds(0.3);
    the.pilot.jump = 12;
    run_seconds(0.3);
    amc_body_set_gravity_scale(the.mover, 0);
    run_frames(ROUND_TRIP);
    double x = feet().x;
    run_seconds(0.5);
    assert_near(feet().x, x, 0);
}

static void is_not_flung_by_a_turning_platform_that_is_teleported(void) {
    amc_body lift = add_lift(0, 0, amc_v2(0, 0), false);
    course_add_mover(0, 0, PLAIN);
    amc_body_set_angular_velocity(lift, 0.5);
    run_seconds(0.2);
    amc_controlee_set_position(amc_body_owner(lift), amc_v2(0, -100));
    run_seconds(0.5);
    assert_near(feet().x, 0, 0.05);
}

static void rides_a_platform_that_tilts(void) {
    amc_body lift = add_lift(0, 0, amc_v2(0, 0), false);
    course_add_mover(1, 0, PLAIN);
    amc_body_move_to(lift, amc_v2(0, 0), 0.5, 1);
    run_seconds(1.2);
    assert_int_equal(the.pilot.in_air, 0);
    assert_near(mover_state().ground.normal.x, -sin(0.5), 1e-6);
    assert_near(amc_body_to_local(lift, feet()).x, 1, 0.25);
}

static amc_body add_other_mover(double x, double y) {
    return rig_add(x, y, (amc_body_desc){AMC_BODY_MOVER, course_shape(MOVER_HEIGHT)});
}

static void rides_a_lift_between_two_other_movers(void) {
    amc_body lift = add_lift(0, 0, amc_v2(0, 0), false);
    amc_body top = add_other_mover(0, 2 * MOVER_HEIGHT);
    add_other_mover(0, 0);
    course_add_mover(0, MOVER_HEIGHT, PLAIN);
    for (int way = 1; way >= -1; way -= 2) {
        amc_body_set_velocity(lift, amc_v2(2 * way, 4 * way));
        run_seconds(0.5);
        amc_vec2 place = amc_vec2_sub(amc_body_position(top), amc_body_position(lift));
        assert_vec2(place, 0, 2 * MOVER_HEIGHT, AT_REST);
    }
    assert_int_equal(the.pilot.in_air + the.pilot.crushed, 0);
}

static void carries_another_mover_over_a_hill(void) {
    rig_add_floor();
    course_add_polygon((amc_vec2[]){{2, 0}, {8, 0}, {5, 2}}, 3);
    amc_body rider = add_other_mover(0, MOVER_HEIGHT);
    course_add_mover(0, 0, CLIMBER);
    walk(4, 3);
    assert_true(feet().x > 10);
    assert_vec2(amc_body_position(rider), feet().x, MOVER_HEIGHT, AT_REST);
}

static void does_not_jump_through_its_rider_under_a_low_ceiling(void) {
    rig_add_floor();
    course_add_block(-3, 3.4, 3, 5);
    amc_body rider = add_other_mover(0, MOVER_HEIGHT);
    course_add_mover(0, 0, PLAIN);
    the.pilot.jump = 12;
    run_seconds(1);
    assert_vec2(feet(), 0, 0, AT_REST);
    assert_vec2(amc_body_position(rider), 0, MOVER_HEIGHT, AT_REST);
}

static void rides_a_conveyor_belt(void) {
    rig_add(0, -0.5,
            (amc_body_desc){AMC_BODY_STATIC, amc_box(50, 1), .material.surface_velocity.x = 2});
    course_add_mover(0, 0, PLAIN);
    double from = feet().x;
    run_seconds(1);
    assert_near(feet().x - from, 2, 1e-9);
}

static void is_pushed_by_a_moving_wall_and_crushed_but_never_put_through(void) {
    rig_add_floor();
    course_add_block(4, 0, 4.1, 5);
    amc_body press = rig_add(-3, 2, (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(4, 4)});
    course_add_mover(0, 0, PLAIN);
    amc_body_move_to(press, amc_v2(0, 2), 0, 0.5);
    run_seconds(0.7);
    assert_vec2(feet(), 2 + MOVER_WIDTH / 2, 0, AT_REST);
    assert_int_equal(the.pilot.crushed, 0);
    amc_body_move_to(press, amc_v2(1.6, 2), 0, 0.5);
    run_seconds(0.7);
    assert_true(mover_state().crushed);
    assert_vec2(feet(), 4 - MOVER_WIDTH / 2, 0, AT_REST);
}

static void is_not_crushed_against_a_loose_crate_or_another_mover(void) {
    rig_add_floor();
    amc_body wall = rig_add(-3, 2.1, (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(4, 4)});
    amc_body crate = rig_add_crate(1.5, 0.5);
    course_add_mover(0, 0, PLAIN);
    amc_body_set_velocity(wall, amc_v2(3, 0));
    run_seconds(1.5);
    assert_near(feet().x, amc_body_position(wall).x + 2 + MOVER_WIDTH / 2, AT_REST);
    assert_near(amc_body_position(crate).x, feet().x + MOVER_WIDTH / 2 + 0.5, 0.05);
    add_other_mover(feet().x + 1, 0);
    amc_controlee_remove(amc_body_owner(crate));
    run_seconds(1);
    assert_near(feet().x, amc_body_position(wall).x + 2 + MOVER_WIDTH / 2, AT_REST);
    assert_int_equal(the.pilot.crushed, 0);
}

static void rides_a_lift_with_a_crate_on_its_head(void) {
    amc_body lift = add_lift(0, 0, amc_v2(0, 0), false);
    amc_body crate = rig_add(0, MOVER_HEIGHT + 0.5,
                             (amc_body_desc){.shape = amc_box(1, 1), .fixed_rotation = true});
    course_add_mover(0, 0, PLAIN);
    amc_body_set_velocity(lift, amc_v2(0, 4));
    run_seconds(1);
    assert_vec2(feet(), 0, amc_body_position(lift).y, AT_REST);
    assert_near(amc_body_position(crate).y, feet().y + MOVER_HEIGHT + 0.5, 0.03);
    assert_int_equal(the.pilot.in_air + the.pilot.crushed, 0);
}

static void jumps_up_through_one_way_tiles_and_drops_back(void) {
    rig_add_floor();
    add_one_way_tiles(2);
    course_add_mover(-3.3, 0, CLIMBER);
    the.pilot.jump = 12;
    walk(4, 1.5);
    assert_near(the.pilot.highest, 2.4, AT_REST);
    assert_vec2(feet(), 2.7, 2, AT_REST);
    assert_int_equal(the.pilot.at_ceiling + the.pilot.at_wall, 0);

    the.pilot.drop = true;
    walk(-4, 1);
    assert_vec2(feet(), -1.3, 0, AT_REST);
    the.pilot = (pilot){.drop = true};
    run_seconds(0.3);
    assert_int_equal(the.pilot.in_air, 0);
}

static void drops_through_a_one_way_ramp_while_it_runs_down_it(void) {
    rig_add_floor();
    amc_shape ramp = amc_chain((amc_vec2[]){{-4, 1}, {4, 5}, {6, 6}, {10, 8}}, 4, 0);
    ramp.one_way = true;
    rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, ramp});
    course_add_mover(8, 8, CLIMBER);
    the.pilot = (pilot){.walk.x = -6, .drop = true};
    run_seconds(1);
    assert_near(feet().y, 0, AT_REST);
}

static bool give_way(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    return amc_tick_drop_through(tick, the.mover);
}

static void drops_when_a_contact_hook_asks(void) {
    rig_add_floor();
    add_one_way_tiles(2);
    course_add_mover(0.5, 2, PLAIN);
    rig_add_control(the.mover, (amc_control_desc){.pre_solve = give_way});
    run_seconds(1);
    assert_near(feet().y, 0, AT_REST);
}

static void falls_back_from_a_one_way_tile_that_it_did_not_clear(void) {
    rig_add_floor();
    add_one_way_tiles(2.45);
    course_add_mover(-3.3, 0, CLIMBER);
    the.pilot.jump = 12;
    walk(4, 1.5);
    assert_vec2(feet(), 2.7, 0, AT_REST);
}

static void is_caught_by_a_rising_one_way_lift_and_drops_off_a_falling_one(void) {
    amc_body lift = add_lift(0, -9, amc_v2(0, 14), true);
    course_add_mover(0, 0, PLAIN);
    run_seconds(0.5);
    assert_near(feet().y, amc_body_position(lift).y, AT_REST);
    amc_body_set_velocity(lift, amc_v2(0, -14));
    run_seconds(0.3);
    assert_true(amc_body_drop_through(the.mover));
    run_seconds(0.5);
    assert_true(feet().y < amc_body_position(lift).y - 2);
}

static void pushes_a_crate_until_that_meets_a_wall(void) {
    rig_add_floor();
    course_add_block(8, 0, 9, 5);
    amc_body crate = rig_add_crate(2, 0.5);
    const contact_log *heard = rig_listen(crate);
    course_add_mover(0, 0, CLIMBER);
    walk(4, 1);
    assert_true(feet().x > 2.5);
    walk(4, 4);
    assert_vec2(amc_body_position(crate), 7.5, 0.5, 0.03);
    assert_vec2(feet(), 7 - MOVER_WIDTH / 2, 0, 0.05);
    assert_true(heard->begins >= 3);
}

static void pushes_a_crate_however_slowly_it_walks(void) {
    rig_add_floor();
    amc_body crate = rig_add_crate(0.9, 0.5);
    course_add_mover(0, 0, PLAIN);
    walk(0.7, 3);
    assert_true(amc_body_position(crate).x > 1.9);
}

static void walks_uphill_under_a_plank_that_lies_on_its_head(void) {
    rig_add_floor();
    course_add_ramp(1, 20, 1);
    amc_body plank =
        rig_add(2, MOVER_HEIGHT + 0.1,
                (amc_body_desc){.shape = amc_box(9, 0.2), .mass = 1, .fixed_rotation = true});
    course_add_mover(0, 0, PLAIN);
    walk(2, 2.5);
    run_seconds(1);
    assert_near(feet().y, 1, AT_REST);
    assert_near(amc_body_position(plank).y, 1 + MOVER_HEIGHT + 0.1, 0.03);
}

static void keeps_against_a_crate_that_it_pushes_uphill(void) {
    course_add_ramp(-5, 15, 9);
    rig_add(1.2, 2.4, (amc_body_desc){.shape = amc_box(1, 1), .mass = 0.5});
    course_add_mover(0, 1.5, PLAIN);
    the.pilot.walk.x = 3;
    run_seconds(1.5);
    the.pilot.at_wall = 0;
    run_seconds(1);
    assert_true(feet().x > 5.5 && the.pilot.at_wall > 0.9 * the.hz);
}

static void cannot_push_what_is_too_heavy(void) {
    rig_add_floor();
    amc_body rock =
        rig_add(3, 1, (amc_body_desc){.shape = amc_box(2, 2), .mass = 9, .material.friction = 1});
    amc_body crate = rig_add_crate(-2, 0.5);
    course_add_mover(0, 0, (amc_mover_desc){.push_force = 20});
    walk(8, 2);
    assert_vec2(amc_body_position(rock), 3, 1, 0.02);
    /* The crate's friction is 24. */
    walk(-8, 2);
    assert_vec2(amc_body_position(crate), -2, 0.5, 0.02);
}

static void weighs_on_what_it_stands_on_and_lets_that_rise(void) {
    amc_body raft = rig_add(
        0, -0.25,
        (amc_body_desc){
            .shape = amc_box(4, 0.5), .mass = 2, .fixed_rotation = true, .no_gravity = true});
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_SPRING, raft, .anchor_b = {0, 5}, .stiffness = 60,
                                    .damping = 12});
    const contact_log *heard = rig_listen(raft);
    course_add_mover(0, 0, PLAIN);
    run_seconds(3);
    assert_near(feet().y, -COURSE_GRAVITY / 60, 0.06);
    amc_body_set_force(raft, amc_v2(0, 60));
    run_seconds(3);
    assert_near(feet().y, COURSE_GRAVITY / 60, 0.06);
    assert_int_equal(the.pilot.in_air, 0);
    assert_true(heard->begins > heard->ends);
}

static void is_not_carried_off_by_a_pebble(void) {
    rig_add_floor();
    rig_add(2, 0.1, (amc_body_desc){.shape = amc_circle(0.1), .material.friction = 1});
    course_add_mover(0, 0, CLIMBER);
    walk(4, 2);
    assert_near(feet().x, 8, 1);
}

static void holds_up_a_crate_and_is_not_moved_by_a_ball(void) {
    rig_add_floor();
    course_add_mover(0, 0, PLAIN);
    amc_body crate =
        rig_add(0, 2.5, (amc_body_desc){.shape = amc_box(1, 1), .fixed_rotation = true});
    amc_body ball = rig_add(-3, 0.5, (amc_body_desc){.shape = amc_circle(0.5), .velocity.x = 5});
    run_seconds(2);
    assert_near(amc_body_position(crate).y, MOVER_HEIGHT + 0.5, 0.03);
    assert_true(amc_body_position(ball).x < -0.8);
    assert_vec2(feet(), 0, 0, AT_REST);
}

static void triggers_sensors_and_hears_of_what_it_touches(void) {
    amc_body floor = rig_add_floor();
    amc_shape coin = amc_circle(0.2);
    coin.sensor = true;
    const contact_log *zone = rig_listen(rig_add(2, 1, (amc_body_desc){AMC_BODY_STATIC, coin}));
    const contact_log *spikes = rig_listen(course_add_block(5, 0, 6, 3));
    const contact_log *ground = rig_listen(floor);
    course_add_mover(0, 0, PLAIN);
    walk(6, 1.5);
    assert_true(zone->begins == 1 && zone->ends == 1);
    assert_true(spikes->begins == 1 && spikes->ends == 0);
    assert_true(ground->begins == 1 && ground->ends == 0);
    assert_int_equal(zone->last_begin.other.id, amc_body_owner(the.mover).id);
}

static void passes_what_its_filter_ignores_and_stops_at_another_mover(void) {
    rig_add_floor();
    rig_add(2, 1, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 2), .filter.ignores = 1});
    amc_body guard = rig_add(5, 0, (amc_body_desc){AMC_BODY_MOVER, course_shape(MOVER_HEIGHT)});
    course_add_mover(0, 0, PLAIN);
    walk(6, 1.5);
    assert_vec2(feet(), 5 - MOVER_WIDTH, 0, AT_REST);
    assert_vec2(amc_body_position(guard), 5, 0, AT_REST);
    assert_int_equal(mover_state().wall.body.id, guard.id);
}

static void never_passes_a_thin_wall_at_any_speed(void) {
    rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, amc_segment(amc_v2(-9, 0), amc_v2(9, 0), 0)});
    rig_add(5, 0, (amc_body_desc){AMC_BODY_STATIC, amc_segment(amc_v2(0, 0), amc_v2(0, 9), 0)});
    course_add_mover(0, 0, CLIMBER);
    walk(AMC_MAX_SPEED, 0.2);
    assert_vec2(feet(), 5 - MOVER_WIDTH / 2, 0, AT_REST);
}

static void crouch_where_it_is_low(amc_tick *tick) {
    amc_vec2 at = amc_tick_position(tick, the.mover);
    amc_query_filter others = {.skip_body = the.mover};
    amc_hit ahead = amc_tick_query_cast(tick, course_shape(MOVER_HEIGHT), 0, at,
                                        amc_v2(at.x + 0.5, at.y), &others);
    assert_true(
        amc_tick_set_shape(tick, the.mover, 0, course_shape(ahead.body.id ? 0.9 : MOVER_HEIGHT)));
}

static void crouches_under_a_beam_without_losing_a_tick(void) {
    rig_add_floor();
    course_add_block(2, 1, 4, 3);
    course_add_mover(0, 0, PLAIN);
    the.pilot.each_tick = crouch_where_it_is_low;
    walk(6, 1);
    assert_vec2(feet(), 6, 0, AT_REST);
    assert_int_equal(the.pilot.in_air + the.pilot.crushed, 0);
    assert_int_equal(amc_query_point(amc_v2(6, 1.3), NULL, NULL, 0), 1);
}

static void comes_out_of_the_tiles_that_it_is_put_in(void) {
    for (int x = -5; x < 5; x++) course_add_block(x, -1, x + 1, 0);
    course_add_mover(0.65, -0.3, PLAIN);
    assert_vec2(feet(), 0.65, 0, AT_REST);
}

static void slides_along_walls_in_a_view_from_above(void) {
    course_make_top_down();
    for (int x = -2; x < 6; x++) course_add_block(x, -1, x + 1, 0);
    course_add_block(6, -1, 7, 9);
    course_add_mover(0, 1, PLAIN);
    the.pilot.walk = amc_v2(4, -4);
    run_seconds(1);
    the.pilot.walk = amc_v2(0, 0);
    run_frames(ROUND_TRIP);
    assert_vec2(feet(), 4, 0, AT_REST);
    assert_true(mover_state().on_wall && !mover_state().on_ground);
    assert_vec2(mover_state().wall.normal, 0, 1, 1e-9);
    the.pilot.walk = amc_v2(4, -4);
    run_seconds(1);
    assert_vec2(feet(), 6 - MOVER_WIDTH / 2, 0, AT_REST);
}

static void pushes_a_crate_in_a_view_from_above(void) {
    course_make_top_down();
    amc_body crate = rig_add(0, 3, (amc_body_desc){.shape = amc_box(1, 1), .drag = 5});
    course_add_mover(0, 0, PLAIN);
    the.pilot.walk = amc_v2(0, 3);
    run_seconds(2);
    assert_true(feet().y > 4.5);
    assert_vec2(amc_body_position(crate), 0, feet().y + MOVER_HEIGHT + 0.5, 0.02);
}

static void walks_on_the_ceiling_when_its_gravity_is_reversed(void) {
    rig_add_floor();
    course_add_block(-9, 4, 9, 5);
    course_add_mover(0, 0, PLAIN);
    amc_body_set_gravity_scale(the.mover, -1);
    walk(3, 1);
    assert_vec2(feet(), 3, 4 - MOVER_HEIGHT, AT_REST);
    assert_true(mover_state().on_ground);
}

static void is_steered_from_the_main_thread_and_can_go_limp(void) {
    rig_add_floor();
    the.mover =
        rig_add(0, 0, (amc_body_desc){AMC_BODY_MOVER, course_shape(MOVER_HEIGHT), .mass = 2});
    amc_body_set_velocity_x(the.mover, 3);
    run_seconds(1);
    run_frames(ROUND_TRIP - 1);
    assert_vec2(feet(), 3, 0, 3.1 / the.hz);
    amc_body_apply_impulse(the.mover, amc_v2(-6, 20));
    run_seconds(0.3);
    assert_true(feet().y > 1 && amc_body_velocity(the.mover).x == 0);

    assert_true(amc_body_set_type(the.mover, AMC_BODY_DYNAMIC));
    assert_refused(mover_state().on_ground, "must be a mover");
    run_seconds(1);
    assert_true(amc_body_set_type(the.mover, AMC_BODY_MOVER));
    run_seconds(0.5);
    assert_true(mover_state().on_ground);
}

static void falls_when_its_ground_is_removed_and_is_not_carried_after_a_teleport(void) {
    amc_body lift = add_lift(0, 0, amc_v2(1, 0), false);
    amc_body ledge = course_add_block(20, -1, 22, 0);
    course_add_mover(0, 0, PLAIN);
    amc_controlee_set_position(amc_body_owner(the.mover), amc_v2(21, 1));
    amc_controlee_remove(amc_body_owner(lift));
    run_seconds(0.5);
    assert_vec2(feet(), 21, 0, AT_REST);
    amc_controlee_remove(amc_body_owner(ledge));
    run_seconds(0.5);
    assert_true(feet().y < -2 && !mover_state().on_ground);
}

static void bad_movers_are_refused(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_shape box = amc_box(1, 1), line = amc_segment(amc_v2(0, 0), amc_v2(0, 1), 0);
    assert_refused(rig_add(0, 0, (amc_body_desc){.shape = box, .mover.step_height = 1}).id,
                   "type is not AMC_BODY_MOVER");
    assert_refused(rig_add(0, 0, (amc_body_desc){AMC_BODY_MOVER, box, .mover.max_slope = 45}).id,
                   "mover.max_slope is 45");
    assert_refused(rig_add(0, 0, (amc_body_desc){AMC_BODY_MOVER, line}).id, "need a radius");
    amc_body mover = rig_add(0, 0, (amc_body_desc){AMC_BODY_MOVER, box}), ball = rig_add_ball(5, 0);
    assert_refused(amc_body_set_shape(mover, 0, line), "need a radius");
    assert_refused(amc_body_set_angular_velocity(mover, 1), "cannot spin");
    assert_refused(amc_body_move_to(mover, amc_v2(1, 1), 0, 1), "must be kinematic");
    assert_refused(amc_body_drop_through(ball), "must be a mover");
    assert_refused(amc_body_set_type(ball, AMC_BODY_MOVER), "added as a mover");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        course_test(lands_and_reports_its_ground),
        course_test(jumps_equally_high_at_any_rate),
        course_test(stops_at_a_wall_and_reports_it),
        course_test(slides_up_and_down_a_wall_of_tiles),
        course_test(bumps_its_head_and_reports_the_ceiling),
        course_test(stands_still_on_a_slope_up_to_its_limit),
        course_test(slides_off_a_steeper_slope_and_cannot_climb_it),
        course_test(cannot_stand_on_the_seams_of_a_steep_slope_of_tiles),
        course_test(keeps_to_the_ground_up_and_down_hill),
        course_test(climbs_stairs_at_any_speed_and_walks_down_them),
        course_test(does_not_climb_a_step_that_is_too_high),
        course_test(walks_off_a_cliff),
        course_test(never_catches_on_the_seams_between_boxes),
        course_test(creeps_up_a_ramp_of_tiles),
        course_test(fits_a_tunnel_of_its_own_height),
        course_test(can_jump_out_of_a_steep_crevice),
        course_test(falls_down_a_shaft_of_its_own_width_while_it_presses_on_one_side),
        course_test(loses_its_jump_between_walls_that_close_in_overhead),
        course_test(rides_a_platform_in_every_direction),
        course_test(lands_where_it_jumped_from_a_moving_platform),
        course_test(stops_drifting_when_it_takes_hold_of_a_ladder),
        course_test(is_not_flung_by_a_turning_platform_that_is_teleported),
        course_test(rides_a_platform_that_tilts),
        course_test(rides_a_lift_between_two_other_movers),
        course_test(carries_another_mover_over_a_hill),
        course_test(does_not_jump_through_its_rider_under_a_low_ceiling),
        course_test(rides_a_conveyor_belt),
        course_test(is_pushed_by_a_moving_wall_and_crushed_but_never_put_through),
        course_test(is_not_crushed_against_a_loose_crate_or_another_mover),
        course_test(rides_a_lift_with_a_crate_on_its_head),
        course_test(jumps_up_through_one_way_tiles_and_drops_back),
        course_test(drops_through_a_one_way_ramp_while_it_runs_down_it),
        course_test(drops_when_a_contact_hook_asks),
        course_test(falls_back_from_a_one_way_tile_that_it_did_not_clear),
        course_test(is_caught_by_a_rising_one_way_lift_and_drops_off_a_falling_one),
        course_test(pushes_a_crate_until_that_meets_a_wall),
        course_test(pushes_a_crate_however_slowly_it_walks),
        course_test(walks_uphill_under_a_plank_that_lies_on_its_head),
        course_test(keeps_against_a_crate_that_it_pushes_uphill),
        course_test(cannot_push_what_is_too_heavy),
        course_test(weighs_on_what_it_stands_on_and_lets_that_rise),
        course_test(is_not_carried_off_by_a_pebble),
        course_test(holds_up_a_crate_and_is_not_moved_by_a_ball),
        course_test(triggers_sensors_and_hears_of_what_it_touches),
        course_test(passes_what_its_filter_ignores_and_stops_at_another_mover),
        course_test(never_passes_a_thin_wall_at_any_speed),
        course_test(crouches_under_a_beam_without_losing_a_tick),
        course_test(comes_out_of_the_tiles_that_it_is_put_in),
        course_test(slides_along_walls_in_a_view_from_above),
        course_test(pushes_a_crate_in_a_view_from_above),
        course_test(walks_on_the_ceiling_when_its_gravity_is_reversed),
        course_test(is_steered_from_the_main_thread_and_can_go_limp),
        course_test(falls_when_its_ground_is_removed_and_is_not_carried_after_a_teleport),
        app_test(bad_movers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
