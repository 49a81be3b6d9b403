/* Shapes that change while their body lives, one-way shapes, and a body's own gravity and drag. */
#include "rig.h"

static const amc_physics_desc EARTH = {.gravity = {0, -10}};

static size_t shapes_at(double x, double y) {
    return amc_query_point(amc_v2(x, y), &(amc_query_filter){.sensors = true}, NULL, 0);
}

static amc_body add_swordsman(void) {
    amc_shape sword = amc_box(1, 0.2);
    sword.offset.x = 1;
    sword.sensor = sword.disabled = true;
    return rig_add(0, 0, (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(1, 1), &sword, 1});
}

static void a_sword_is_switched_on_and_off(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body hero = add_swordsman();
    const contact_log *heard = rig_listen(rig_add_ball(1.8, 0));
    run_frames(10);
    assert_int_equal(heard->begins + (int)shapes_at(1, 0), 0);
    for (int swing = 1; swing <= 3; swing++) {
        assert_true(amc_body_set_shape_enabled(hero, 1, true));
        assert_int_equal(shapes_at(1, 0), 1);
        run_frames(ROUND_TRIP);
        assert_true(heard->begins == swing && heard->last_begin.other_shape == 1);
        assert_true(amc_body_set_shape_enabled(hero, 1, false));
        assert_int_equal(shapes_at(1, 0), 0);
        run_frames(ROUND_TRIP);
        assert_int_equal(heard->ends, swing);
    }
}

static void a_shape_that_starts_off_has_no_mass(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_shape spare = amc_box(3, 3);
    spare.disabled = true;
    amc_body body = rig_add(0, 0, (amc_body_desc){.shape = amc_box(1, 2), &spare, 1});
    assert_true(amc_body_set_shape_enabled(body, 1, true));
    assert_near(amc_body_mass(body), 2, 1e-12);
}

static void replacing_a_shape_loses_no_tick(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_vec2 corners[9];
    for (int i = 0; i < 9; i++) corners[i] = amc_vec2_rotate(amc_v2(1, 0), i * 2 * AMC_PI / 9);
    amc_shape forms[] = {amc_box(1, 1),
                         amc_circle(1),
                         amc_circle(2),
                         amc_polygon(corners, 9),
                         amc_polygon(corners, 7),
                         amc_polygon(corners, 3),
                         amc_segment(corners[0], corners[4], 0.1)};
    amc_body body = rig_add(0, 0, (amc_body_desc){.shape = amc_box(1, 2), .velocity.x = 6});
    run_frames(ROUND_TRIP);
    for (size_t i = 0; i < 30; i++) {
        double before = amc_body_position(body).x;
        assert_true(amc_body_set_shape(body, 0, forms[i % 7]));
        run_frames(1);
        assert_near(amc_body_position(body).x - before, 0.1, 1e-6);
    }
    assert_near(amc_body_mass(body), 2, 1e-12);
}

static void a_body_rests_on_its_new_shape_even_if_it_slept(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
    amc_body floor = rig_add_floor();
    amc_body body = rig_add(0, 1, (amc_body_desc){.shape = amc_box(1, 2), .fixed_rotation = true});
    amc_shape forms[] = {amc_box(1, 1), amc_circle(0.25)};
    for (size_t i = 0; i < 2; i++) {
        rig_await_sleep(body);
        assert_true(amc_body_set_shape(body, 0, forms[i]));
        run_frames(60);
        assert_near(amc_body_position(body).y, i ? 0.25 : 0.5, 0.02);
    }
    rig_await_sleep(body);
    assert_true(amc_body_set_shape(floor, 0, amc_box(200, 0.2)));
    run_frames(60);
    assert_near(amc_body_position(body).y, -0.15, 0.02);
}

static void a_resized_shape_keeps_its_contacts_and_another_kind_begins_anew(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.sleep_after = 9});
    amc_shape zone = amc_box(9, 9);
    zone.sensor = true;
    const contact_log *heard = rig_listen(rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, zone}));
    amc_body body = rig_add_crate(0, 0);
    run_frames(5);
    amc_body_set_shape(body, 0, amc_box(2, 1));
    run_frames(5);
    assert_true(heard->begins == 1 && heard->ends == 0);
    amc_body_set_shape(body, 0, amc_circle(1));
    run_frames(5);
    assert_true(heard->begins == 2 && heard->ends == 1);
    assert_int_equal(heard->last_end.other.id, amc_body_owner(body).id);
}

static void a_new_shape_keeps_the_material_and_filter_unless_it_has_its_own(void **state) {
    (void)state;
    rig_open(EARTH);
    rig_add_floor();
    amc_body body = rig_add(0, 0.5,
                            (amc_body_desc){.shape = amc_circle(0.5),
                                            .fixed_rotation = true,
                                            .material.friction = 0.5,
                                            .filter.categories = 4});
    amc_shape box = amc_box(1, 1);
    const amc_material slippery = {0};
    const amc_filter usual = {0};
    for (int i = 0; i < 2; i++) {
        assert_true(amc_body_set_shape(body, 0, box));
        amc_body_set_velocity_x(body, 2);
        run_frames(60);
        assert_near(amc_body_velocity(body).x, 2 * i, 1e-3);
        amc_query_filter fours = {.categories = 4};
        assert_int_equal(amc_query_point(amc_body_position(body), &fours, NULL, 0), 1 - i);
        box.material = &slippery;
        box.filter = &usual;
    }
}

static void one_shape_is_refiltered_and_a_chain_counts_as_one(void **state) {
    (void)state;
    rig_open(EARTH);
    amc_shape parts[] = {amc_chain((amc_vec2[]){{-9, 0}, {-5, 0}, {-1, 0}}, 3, 0.1),
                         amc_segment(amc_v2(1, 0), amc_v2(9, 0), 0.1)};
    amc_body ground =
        rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, .shapes = parts, .shape_count = 2});
    amc_body balls[] = {rig_add_ball(-7, 0.6), rig_add_ball(-3, 0.6), rig_add_ball(5, 0.6)};
    assert_true(amc_body_set_shape_filter(ground, 0, (amc_filter){.ignores = 1}));
    run_frames(60);
    for (size_t i = 0; i < 3; i++) assert_int_equal(amc_body_position(balls[i]).y < 0, i < 2);
    assert_refused(amc_body_set_shape(ground, 0, amc_circle(1)), "shape 0 is a chain");
    assert_refused(amc_body_set_shape(ground, 1, parts[0]), "shape.type is a chain");
    assert_refused(amc_body_set_shape(ground, 1, amc_circle(-1)), "shape.radius is -1");
    assert_refused(amc_body_set_shape_enabled(ground, 2, true), "the body has 2 shapes");
    assert_int_equal(shapes_at(5, 0), 1);
}

static amc_body edited;
static bool tick_finds_sword;

static void edit_at_random(amc_tick *tick) {
    if (amc_tick_number(tick) < 200 && amc_random_int(0, 3) == 0)
        amc_tick_set_shape_enabled(tick, edited, 1, amc_random_int(0, 1));
    amc_query_filter all = {.sensors = true};
    tick_finds_sword = amc_tick_query_point(tick, amc_v2(1, 0), &all, NULL, 0) > 0;
}

static void the_threads_agree_after_their_changes_have_crossed(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        rig_open_with((amc_physics_desc){0}, (amc_settings){.single_thread = true, .seed = seed});
        rig_add_control(edited = add_swordsman(), (amc_control_desc){.refresh = edit_at_random});
        while (amc_app_status().ticks < 198) {
            if (amc_random_int(0, 1)) amc_body_set_shape_enabled(edited, 1, amc_random_int(0, 1));
            run_frames(1);
        }
        run_frames(2 * ROUND_TRIP);
        assert_int_equal(shapes_at(1, 0), tick_finds_sword);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_row_of_one_way_tiles_is_solid_from_above_only(void **state) {
    (void)state;
    rig_open(EARTH);
    amc_shape tile = amc_box(1, 0.2);
    tile.one_way = true;
    for (int x = -20; x < 20; x++) rig_add(x, 1.9, (amc_body_desc){AMC_BODY_STATIC, tile});
    amc_body boxes[10];
    for (int i = 0; i < 10; i++) {
        boxes[i] = rig_add(-15, 0,
                           (amc_body_desc){.shape = amc_box(0.8, 1),
                                           .fixed_rotation = true,
                                           .filter.group = 1,
                                           .velocity = {1 + i, 8}});
    }
    run_frames(150);
    for (int i = 0; i < 10; i++) {
        assert_near(amc_body_position(boxes[i]).y, 2.5, 0.03);
        assert_near(amc_body_velocity(boxes[i]).x, 1 + i, 0.01);
    }
    amc_query_filter solid = {.skip_one_way = true};
    assert_true(amc_query_ray(amc_v2(19, 0), amc_v2(19, 9), NULL).body.id);
    assert_false(amc_query_ray(amc_v2(19, 0), amc_v2(19, 9), &solid).body.id);
    tile.sensor = true;
    assert_refused(rig_add(0, 0, (amc_body_desc){.shape = tile}).id, "one_way is set on a sensor");
}

static void one_way_turns_with_its_body(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_shape gate = amc_box(9, 0.4);
    gate.one_way = true;
    amc_controlee_set_angle(amc_body_owner(rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, gate})),
                            AMC_PI / 2);
    amc_body left = rig_add_ball(-2, 2), right = rig_add_ball(2, -2);
    amc_body_set_velocity_x(left, 3);
    amc_body_set_velocity_x(right, -3);
    run_frames(120);
    assert_true(amc_body_position(left).x < -0.6 && amc_body_position(right).x < -3);
}

static void each_body_has_its_own_gravity_and_drag(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .drag = 0.5});
    amc_body heavy = rig_add(0, 0, (amc_body_desc){.gravity_scale = 2}), plain = rig_add_ball(9, 0);
    amc_body ghost = rig_add(0, 0, (amc_body_desc){.no_gravity = true, .drag = 1, .velocity.x = 4});
    run_frames(60 + ROUND_TRIP - 1);
    assert_near(amc_body_velocity(heavy).y / amc_body_velocity(plain).y, 2, 0.01);
    assert_vec2(amc_body_velocity(ghost), 4 * exp(-1.5), 0, 1e-9);
    assert_true(amc_body_position(ghost).y == 0);

    assert_true(amc_body_set_gravity_scale(heavy, 0) && amc_body_set_drag(heavy, 50));
    assert_true(amc_body_set_gravity_scale(ghost, -1));
    run_frames(60);
    assert_vec2(amc_body_velocity(heavy), 0, 0, 1e-9);
    assert_true(amc_body_velocity(ghost).y > 4);
    assert_refused(amc_body_set_drag(heavy, -1), "drag is -1");
    assert_refused(amc_body_set_gravity_scale(heavy, nan("")), "scale is");
    assert_refused(rig_add(0, 0, (amc_body_desc){.gravity_scale = 2, .no_gravity = true}).id,
                   "both set");
}

static void a_body_with_its_own_gravity_sleeps_and_is_woken_by_a_change(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
    rig_add_floor();
    amc_body crate = rig_add(0, 0.5, (amc_body_desc){.shape = amc_box(1, 1), .gravity_scale = 3});
    rig_await_sleep(crate);
    amc_body_set_gravity_scale(crate, -1);
    run_frames(60);
    assert_true(amc_body_position(crate).y > 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_sword_is_switched_on_and_off),
        app_test(a_shape_that_starts_off_has_no_mass),
        app_test(replacing_a_shape_loses_no_tick),
        app_test(a_body_rests_on_its_new_shape_even_if_it_slept),
        app_test(a_resized_shape_keeps_its_contacts_and_another_kind_begins_anew),
        app_test(a_new_shape_keeps_the_material_and_filter_unless_it_has_its_own),
        app_test(one_shape_is_refiltered_and_a_chain_counts_as_one),
        app_test(the_threads_agree_after_their_changes_have_crossed),
        app_test(a_row_of_one_way_tiles_is_solid_from_above_only),
        app_test(one_way_turns_with_its_body),
        app_test(each_body_has_its_own_gravity_and_drag),
        app_test(a_body_with_its_own_gravity_sleeps_and_is_woken_by_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
