/* Looking ahead stops every hit, and nothing that would have missed. */
#include "physics/rig.h"

static const amc_physics_desc FALLING = {.gravity = {0, -10}, .substeps = 4};
static const amc_physics_desc FLOATING = {.substeps = 4};

enum { FORMS = 4 };

/* Each form is `size` high. */
static amc_shape form_of(int form, double size) {
    amc_shape rounded = amc_box(0.8 * size, 0.8 * size);
    rounded.radius = 0.1 * size;
    const amc_shape forms[FORMS] = {
        amc_circle(size / 2), amc_box(size, size), rounded,
        amc_segment(amc_v2(-size / 2, 0), amc_v2(size / 2, 0), size / 2)};
    return forms[form];
}

static double half_height_of(amc_body body) {
    amc_vec2 at = amc_body_position(body);
    amc_hit hit = amc_query_ray(amc_v2(at.x, at.y + 5), at, NULL);
    return hit.point.y - at.y;
}

static void nothing_leaves_a_thin_room_at_any_speed(void **state) {
    (void)state;
    enum { BODIES = 80 };
    const amc_vec2 room[] = {{-9, -9}, {0, -7}, {9, -9}, {9, 9}, {-3, 4}, {-9, 9}, {-9, -9}};
    for (int round = 0; round < 6; round++) {
        rig_open(FALLING);
        rig_add(0, 0,
                (amc_body_desc){AMC_BODY_STATIC, amc_chain(room, 7, 0),
                                .material = {.friction = 1, .elasticity = 1}});
        amc_body bodies[BODIES];
        for (int i = 0; i < BODIES; i++) {
            int row = i / 10;
            amc_body_desc body = {
                .shape = form_of(i % FORMS, 0.1 + 0.1 * (i % 3)),
                .material = {.friction = 0.1 * (i % 5), .elasticity = 0.15 * (i % 7)},
                .velocity = amc_vec2_rotate(amc_v2(20 + 12 * i, 0), i + round),
                .angular_velocity = i % 9 * 10,
                .filter.group = round % 2 != 0};
            bodies[i] = rig_add(i % 10 - 5, row - 5, body);
        }
        run_frames(300);
        for (int i = 0; i < BODIES; i++) assert_vec2(amc_body_position(bodies[i]), 0, 0, 9);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_heavy_body_cannot_press_a_light_one_through_a_thin_wall(void **state) {
    (void)state;
    for (int i = 0; i < 2 * FORMS; i++) {
        rig_open(FLOATING);
        rig_add(5, 0,
                (amc_body_desc){AMC_BODY_STATIC, amc_segment(amc_v2(0, -999), amc_v2(0, 999), 0)});
        amc_body light =
            rig_add(4, 0.1, (amc_body_desc){.shape = form_of(i % FORMS, 0.3), .mass = 1});
        rig_add(0, 0,
                (amc_body_desc){
                    .shape = amc_box(2, 4), .mass = 1000, .velocity = {i < FORMS ? 10 : 90, 0}});
        run_frames(60);
        assert_true(amc_body_position(light).x < 5);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_fast_flipper_never_passes_through_a_bullet_ball(void **state) {
    (void)state;
    for (int i = 0; i < 120; i++) {
        rig_open(FALLING);
        amc_shape blade = amc_box(3, 0.1);
        blade.offset.x = 1.5;
        bool has_motor = i % 2;
        double rate = 15 + 0.5 * i;
        amc_body flipper =
            rig_add(0, 0,
                    (amc_body_desc){has_motor ? AMC_BODY_DYNAMIC : AMC_BODY_KINEMATIC, blade,
                                    .mass = has_motor ? 20 : 0, .material.elasticity = 1});
        if (has_motor) {
            amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIVOT, .b = flipper});
            amc_joint_add(&(amc_joint_desc){AMC_JOINT_MOTOR, .b = flipper, .rate = rate});
        } else {
            amc_body_set_angular_velocity(flipper, rate);
        }
        amc_body ball = rig_add(0.8 + 0.3 * (i % 5), 0.151 + 0.17 * (i % 7 % 4),
                                (amc_body_desc){.shape = amc_circle(0.1),
                                                .mass = 0.1,
                                                .bullet = true,
                                                .velocity = {0, -8.0 * (i % 3)},
                                                .material.elasticity = 0.2 * (i % 4)});
        while (amc_body_angle(flipper) < 1.5) {
            run_frames(1);
            amc_vec2 at = amc_body_to_local(flipper, amc_body_position(ball));
            assert_true(at.y > 0 || amc_vec2_length(at) > 3);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void a_near_miss_changes_nothing_and_is_not_heard(void **state) {
    (void)state;
    for (int i = 0; i < 12 * FORMS; i++) {
        rig_open(FLOATING);
        amc_body_desc post = {i % 3 ? AMC_BODY_STATIC : AMC_BODY_DYNAMIC, amc_box(1, 1)};
        const contact_log *heard = rig_listen(rig_add(3, -0.5, post));
        double speed = 4 + 0.1 * i * i;
        amc_body flier = rig_add(0, 0.503,
                                 (amc_body_desc){.shape = form_of(i % FORMS, 1),
                                                 .velocity = {speed, 0},
                                                 .bullet = i % 5 == 0});
        run_frames(80);
        assert_vec2(amc_body_velocity(flier), speed, 0, 0);
        assert_int_equal(heard->begins, 0);
        assert_int_equal(amc_close(), 0);
    }
}

static void nothing_catches_on_the_seams_of_tiles_or_of_a_chain(void **state) {
    (void)state;
    enum { TILES = 200 };
    amc_vec2 ground[TILES];
    for (int i = 0; i < TILES; i++) ground[i] = amc_v2(0.5 * i - 3, 0);
    for (int i = 0; i < 30 * FORMS; i++) {
        rig_open((amc_physics_desc){.gravity = {0, -30}, .substeps = 4});
        bool is_chain = i / FORMS % 2;
        for (int tile = 0; tile < TILES && !is_chain; tile++)
            rig_add(ground[tile].x, -0.25, (amc_body_desc){AMC_BODY_STATIC, amc_box(0.5, 0.5)});
        if (is_chain) rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, amc_chain(ground, TILES, 0)});
        double speed = 0.5 + 0.0015 * i * i, drop = i % 3 ? 0 : 0.1 + i % 17 * 0.3;
        amc_body slider = rig_add(0, 0.5 + drop,
                                  (amc_body_desc){.shape = form_of(i % FORMS, 1),
                                                  .velocity = {speed, 0},
                                                  .fixed_rotation = i % 5 < 3});
        run_frames(90);
        assert_vec2(amc_body_velocity(slider), speed, 0, 0.02 * speed + 0.01 * drop);
        assert_near(amc_body_position(slider).y, half_height_of(slider), 0.02);
        assert_int_equal(amc_close(), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(nothing_leaves_a_thin_room_at_any_speed),
        app_test(a_heavy_body_cannot_press_a_light_one_through_a_thin_wall),
        app_test(a_fast_flipper_never_passes_through_a_bullet_ball),
        app_test(a_near_miss_changes_nothing_and_is_not_heard),
        app_test(nothing_catches_on_the_seams_of_tiles_or_of_a_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
