/* Queries from the main thread, case by case. */
#include "rig.h"

static void filters_and_sensors_narrow_a_query(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_shape zone = amc_circle(3);
    zone.sensor = true;
    amc_body sensor = rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, zone});
    amc_body plain = rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, amc_circle(2)});
    amc_body marked = rig_add(0, 0,
                              (amc_body_desc){AMC_BODY_KINEMATIC, amc_circle(1),
                                              .filter = {.categories = 6, .group = 9}});
    amc_hit hits[3];
    amc_vec2 origin = {0, 0};
    assert_int_equal(amc_query_point(origin, &(amc_query_filter){.sensors = true}, hits, 3), 3);
    assert_true(hits[0].body.id == sensor.id && hits[1].body.id == plain.id &&
                hits[2].body.id == marked.id);
    assert_int_equal(amc_query_point(origin, NULL, NULL, 0), 2);
    assert_int_equal(amc_query_point(origin, &(amc_query_filter){.categories = 4}, hits, 1), 1);
    assert_true(hits[0].body.id == marked.id && hits[0].controlee.id == amc_body_owner(marked).id);
    assert_int_equal(amc_query_point(origin, &(amc_query_filter){.skip_group = 9}, hits, 1), 1);
    assert_true(hits[0].body.id == plain.id);
    assert_true(amc_query_nearest(origin, 9, &(amc_query_filter){.skip_body = plain}).body.id ==
                marked.id);
    assert_true(amc_query_nearest(origin, 9, &(amc_query_filter){.sensors = true}).body.id ==
                sensor.id);

    amc_body_set_filter(marked, (amc_filter){0});
    assert_int_equal(amc_query_point(origin, &(amc_query_filter){.categories = 4}, NULL, 0), 0);
    assert_refused(amc_query_point(origin, NULL, NULL, 1), "hits is null");
    assert_refused(amc_query_box((amc_bounds){{1, 1}, {0, 2}}, NULL, hits, 3), "box.max.x");
}

static void ties_go_to_the_body_added_first(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body bodies[20];
    for (int i = 0; i < 20; i++)
        bodies[i] = rig_add(
            2, 0, (amc_body_desc){i % 2 ? AMC_BODY_STATIC : AMC_BODY_KINEMATIC, amc_box(1, 1)});
    for (int i = 0; i < 20; i++) {
        assert_true(amc_query_nearest(amc_v2(0, 0), HUGE_VAL, NULL).body.id == bodies[i].id);
        assert_true(amc_query_ray(amc_v2(0, 0), amc_v2(9, 0), NULL).body.id == bodies[i].id);
        amc_body_remove(bodies[i]);
        run_frames(i % 3);
    }
    assert_false(amc_query_nearest(amc_v2(0, 0), HUGE_VAL, NULL).body.id);
}

static void edges_and_insides_give_sound_answers(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body box = rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, amc_box(2, 2)});
    rig_add(9, 0, (amc_body_desc){AMC_BODY_STATIC, amc_circle(1)});

    amc_hit on_edge = amc_query_nearest(amc_v2(1, 0.5), 0, NULL);
    assert_true(on_edge.body.id == box.id && on_edge.distance == 0);
    assert_vec2(on_edge.normal, 1, 0, 0);
    amc_hit at_center = amc_query_nearest(amc_v2(9, 0), 0, NULL);
    assert_true(at_center.distance == -1 && amc_vec2_length(at_center.normal) == 1);
    amc_hit from_inside = amc_query_ray(amc_v2(0.5, 0), amc_v2(20, 0), NULL);
    assert_true(from_inside.body.id == box.id && from_inside.distance == 0);
    assert_vec2(from_inside.point, 0.5, 0, 0);
    assert_vec2(from_inside.normal, -1, 0, 0);
    assert_near(amc_query_ray(amc_v2(3, 3), amc_v2(0, 0), NULL).distance, sqrt(8), 1e-12);
    assert_true(amc_query_ray(amc_v2(0, 0), amc_v2(0, 0), NULL).body.id == box.id);
    assert_false(amc_query_ray(amc_v2(5, 0), amc_v2(5, 0), NULL).body.id);

    amc_hit hits[2];
    assert_int_equal(amc_query_ray_all(amc_v2(20, 0), amc_v2(-20, 0), NULL, hits, 2), 2);
    assert_true(hits[0].distance == 10 && hits[1].distance == 19);
}

static void a_chain_is_one_shape(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    const amc_vec2 zigzag[] = {{0, 0}, {1, 2}, {2, 0}, {3, 2}};
    rig_add(0, 0,
            (amc_body_desc){AMC_BODY_STATIC, amc_circle(0.1),
                            (amc_shape[]){amc_chain(zigzag, 4, 0.1)}, 1});
    amc_hit hit;
    assert_int_equal(amc_query_box((amc_bounds){{0.3, 0.5}, {3, 1.5}}, NULL, &hit, 1), 1);
    assert_int_equal(hit.shape, 1);
    assert_int_equal(amc_query_ray_all(amc_v2(9, 1), amc_v2(-9, 1), NULL, &hit, 1), 1);
    assert_near(hit.point.x, 2.6, 0.05);
}

static void a_pick_sees_the_drawn_pose(void **state) {
    (void)state;
    rig_open_with((amc_physics_desc){0},
                  (amc_settings){.clock = AMC_CLOCK_REAL, .hz = 10, .fps = 70});
    amc_body dart = rig_add(
        0, 0,
        (amc_body_desc){.shape = amc_box(1, 0.2), .velocity = {100, 0}, .angular_velocity = 3});
    int apart = 0;
    for (int frame = 0; frame < 70; frame++) {
        run_frames(1);
        amc_transform drawn = amc_controlee_transform(amc_body_owner(dart));
        amc_vec2 tip = amc_transform_point(drawn, amc_v2(0.4, 0.05));
        amc_hit hit = amc_query_pick(tip, 0, NULL);
        assert_true(hit.body.id == dart.id);
        assert_vec2(hit.local_point, 0.4, 0.05, 1e-9);
        assert_int_equal(amc_query_point(amc_body_position(dart), NULL, NULL, 0), 1);
        apart += amc_query_point(tip, NULL, NULL, 0) == 0;
    }
    assert_true(apart > 40);
}

static void bodies_far_apart_and_in_one_spot_are_all_found(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body_desc dot = {AMC_BODY_STATIC, amc_circle(0.001)};
    for (int i = 0; i < 300; i++) {
        rig_add(ldexp(1e9, -i), 0, dot);
        rig_add(5, 5, dot);
        assert_int_equal(amc_query_point(amc_v2(5, 5), NULL, NULL, 0), i + 1);
    }
    assert_int_equal(amc_query_box((amc_bounds){{0, -1}, {1e9, 1}}, NULL, NULL, 0), 300);
}

typedef struct strokes {
    int lines, circles, polygons, dots;
    amc_vec2 last_center;
} strokes;

static void count_line(void *user, amc_vec2 from, amc_vec2 to, amc_color color) {
    assert_true(isfinite(from.x + from.y + to.x + to.y) && color);
    ((strokes *)user)->lines++;
}

static void count_circle(void *user, amc_vec2 center, double radius, amc_color color) {
    assert_true(radius == 0.5 && color);
    ((strokes *)user)->circles++;
    ((strokes *)user)->last_center = center;
}

static void count_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {
    for (size_t i = 0; i < count; i++) {
        amc_vec2 in = amc_vec2_sub(points[(i + 1) % count], points[i]);
        amc_vec2 out = amc_vec2_sub(points[(i + 2) % count], points[(i + 1) % count]);
        assert_true(amc_vec2_cross(in, out) > 0 && color);
    }
    ((strokes *)user)->polygons++;
}

static void count_dot(void *user, amc_vec2 at, amc_color color) {
    assert_true(isfinite(at.x + at.y) && color);
    ((strokes *)user)->dots++;
}

static strokes paint(unsigned parts) {
    strokes made = {0};
    amc_painter painter = {count_line, count_circle, count_polygon, count_dot, &made};
    assert_true(amc_physics_debug_draw(&painter, parts));
    return made;
}

static void debug_drawing_shows_shapes_joints_and_contacts(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    rig_add_floor();
    rig_add(9, 9, (amc_body_desc){AMC_BODY_STATIC, amc_segment(amc_v2(0, 0), amc_v2(1, 1), 0.2)});
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, rig_add_ball(3, 0.5), rig_add_crate(5, 0.5)});
    run_frames(30);

    strokes shapes = paint(AMC_DEBUG_SHAPES), joints = paint(AMC_DEBUG_JOINTS);
    assert_true(shapes.circles == 1 && shapes.polygons == 3 && shapes.dots == 0);
    assert_vec2(shapes.last_center, 3, 0.5, 0.02);
    assert_true(joints.lines == 1 && joints.dots == 2 && joints.polygons == 0);
    assert_int_equal(paint(AMC_DEBUG_CONTACTS).dots, 0);
    run_frames(ROUND_TRIP);
    assert_int_equal(paint(AMC_DEBUG_CONTACTS).dots, 3);
    assert_refused(amc_physics_debug_draw(&(amc_painter){0}, AMC_DEBUG_ALL), "painter needs");
}

static void meddle(void *user, amc_vec2 center, double radius, amc_color color) {
    assert_refused(amc_body_remove(amc_query_nearest(center, 1, NULL).body),
                   "a draw hook cannot change");
    count_circle(user, center, radius, color);
}

static void a_painter_cannot_change_the_bodies_that_it_is_shown(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add_ball(0, 0);
    strokes made = {0};
    amc_painter painter = {count_line, meddle, count_polygon, count_dot, &made};
    assert_true(amc_physics_debug_draw(&painter, AMC_DEBUG_ALL));
    assert_int_equal(made.circles, 1);
    assert_true(amc_body_remove(ball));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(filters_and_sensors_narrow_a_query),
        app_test(ties_go_to_the_body_added_first),
        app_test(edges_and_insides_give_sound_answers),
        app_test(a_chain_is_one_shape),
        app_test(a_pick_sees_the_drawn_pose),
        app_test(bodies_far_apart_and_in_one_spot_are_all_found),
        app_test(debug_drawing_shows_shapes_joints_and_contacts),
        app_test(a_painter_cannot_change_the_bodies_that_it_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
