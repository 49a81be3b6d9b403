/* Bounces keep their energy and their symmetry, and still come to an end. */
#include "physics/rig.h"

static const amc_physics_desc FALLING = {.gravity = {0, -10}, .substeps = 4};

static void add_elastic_floor(void) {
    rig_add(0, -0.5,
            (amc_body_desc){AMC_BODY_STATIC, amc_box(200, 1),
                            .material = {.friction = 1, .elasticity = 1}});
}

/* Returns the height that a body would rise to. */
static double reach_of(amc_body body) {
    amc_vec2 velocity = amc_body_velocity(body);
    return amc_body_position(body).y + velocity.y * velocity.y / 20;
}

static void an_elastic_ball_keeps_its_height_for_a_minute(void **state) {
    (void)state;
    enum { BALLS = 12 };
    for (int substeps = 1; substeps <= 8; substeps *= 2) {
        rig_open((amc_physics_desc){FALLING.hz, FALLING.gravity, .substeps = substeps});
        add_elastic_floor();
        amc_body balls[BALLS];
        for (int i = 0; i < BALLS; i++) {
            amc_body_desc ball = {
                .shape = amc_circle(0.5), .material.elasticity = 1, .bullet = i % 2};
            balls[i] = rig_add(3 * i, 1 + 0.37 * i * i, ball);
        }
        run_frames(3600);
        double highest[BALLS] = {0};
        for (int frame = 0; frame < 400; frame++) {
            run_frames(1);
            for (int i = 0; i < BALLS; i++)
                highest[i] = fmax(highest[i], amc_body_position(balls[i]).y);
        }
        for (int i = 0; i < BALLS; i++)
            assert_near((highest[i] - 0.5) / (0.5 + 0.37 * i * i), 1, 0.02);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_ball_that_hits_at_the_very_end_of_a_sub_step_bounces(void **state) {
    (void)state;
    enum { BALLS = 96 };
    rig_open((amc_physics_desc){.substeps = 4});
    add_elastic_floor();
    amc_body balls[BALLS];
    for (int i = 0; i < BALLS; i++) {
        double speed = 2 + 3 * (i % 5), gap = speed * (1 + i) / 240;
        balls[i] = rig_add(2 * i - 96, 0.3 + gap,
                           (amc_body_desc){.shape = amc_circle(0.3),
                                           .material.elasticity = 1,
                                           .velocity = {0, -speed}});
    }
    run_frames(40);
    for (int i = 0; i < BALLS; i++)
        assert_near(amc_body_velocity(balls[i]).y, 2 + 3 * (i % 5), 1e-3);
}

static void a_flat_box_bounces_flat(void **state) {
    (void)state;
    rig_open(FALLING);
    add_elastic_floor();
    amc_body boxes[8];
    for (int i = 0; i < 8; i++) {
        amc_body_desc box = {.shape = amc_box(0.5 + i, 1),
                             .material = {.friction = i % 2, .elasticity = 0.8}};
        boxes[i] = rig_add(10 * i - 40, 3 + 0.71 * i, box);
    }
    run_frames(90);
    for (int i = 0; i < 8; i++)
        assert_near((reach_of(boxes[i]) - 0.5) / (2.5 + 0.71 * i), 0.64, 0.03);
    for (int frame = 0; frame < 800; frame++) {
        run_frames(1);
        for (int i = 0; i < 8; i++) assert_near(amc_body_angle(boxes[i]), 0, 0.01);
    }
    for (int i = 0; i < 8; i++) assert_vec2(amc_body_position(boxes[i]), 10 * i - 40, 0.5, 0.01);
}

static void a_row_of_balls_passes_a_hit_along(void **state) {
    (void)state;
    for (int gaps = 0; gaps < 2; gaps++) {
        rig_open((amc_physics_desc){.substeps = 4});
        amc_body_desc ball = {.shape = amc_circle(0.5), .material.elasticity = 1};
        amc_body row[5];
        for (int i = 0; i < 5; i++) row[i] = rig_add(i * (1 + 0.003 * gaps), 0, ball);
        ball.velocity.x = 5;
        amc_body striker = rig_add(-2.03, 0, ball);
        run_frames(60);
        assert_vec2(amc_body_velocity(striker), 0, 0, 0.01);
        for (int i = 0; i < 5; i++) assert_vec2(amc_body_velocity(row[i]), i == 4 ? 5 : 0, 0, 0.01);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_gas_keeps_its_energy(void **state) {
    (void)state;
    enum { BALLS = 100 };
    rig_open((amc_physics_desc){.substeps = 4});
    const amc_vec2 room[] = {{-1, -1}, {20, -1}, {20, 20}, {-1, 20}, {-1, -1}};
    rig_add(0, 0,
            (amc_body_desc){AMC_BODY_STATIC, amc_chain(room, 5, 0), .material.elasticity = 1});
    amc_body balls[BALLS];
    for (int i = 0; i < BALLS; i++) {
        int row = i / 10;
        amc_body_desc ball = {.shape = amc_circle(0.5),
                              .material.elasticity = 1,
                              .velocity = amc_vec2_rotate(amc_v2(8, 0), i)};
        balls[i] = rig_add(2 * (i % 10), 2 * row, ball);
    }
    run_frames(1200);
    double sum = 0;
    for (int i = 0; i < BALLS; i++)
        sum += amc_vec2_dot(amc_body_velocity(balls[i]), amc_body_velocity(balls[i]));
    assert_near(sum / (BALLS * 64), 1, 0.03);
}

static void a_heap_of_bouncy_bodies_comes_to_rest(void **state) {
    (void)state;
    enum { BODIES = 60 };
    rig_open(FALLING);
    const amc_vec2 bin[] = {{-1, 40}, {-1, 0}, {7, 0}, {7, 40}};
    rig_add(0, 0,
            (amc_body_desc){AMC_BODY_STATIC, amc_chain(bin, 4, 0),
                            .material = {.friction = 1, .elasticity = 1}});
    amc_body bodies[BODIES];
    for (int i = 0; i < BODIES; i++) {
        int row = i / 5;
        amc_body_desc body = {.shape = i % 2 ? amc_circle(0.5) : amc_box(1, 0.8),
                              .material = {.friction = 0.7, .elasticity = 0.8}};
        bodies[i] = rig_add(1.4 * (i % 5) + 0.03 * row, 1 + 1.4 * row, body);
    }
    run_frames(1200);
    for (int i = 0; i < BODIES; i++) assert_vec2(amc_body_velocity(bodies[i]), 0, 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(an_elastic_ball_keeps_its_height_for_a_minute),
        app_test(a_ball_that_hits_at_the_very_end_of_a_sub_step_bounces),
        app_test(a_flat_box_bounces_flat),
        app_test(a_row_of_balls_passes_a_hit_along),
        app_test(a_gas_keeps_its_energy),
        app_test(a_heap_of_bouncy_bodies_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
