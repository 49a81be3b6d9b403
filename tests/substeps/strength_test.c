/* What sub-steps hold that Chipmunk's method does not, over a range of masses and sizes. A scene of
 * another size has its gravity and its slop in proportion. */
#include "physics/rig.h"

#include <amc/internal/array.h>

static const double SIZES[] = {0.05, 1, 32};

static void open_at(double size, double gravity) {
    rig_open(
        (amc_physics_desc){.gravity = {0, -gravity * size}, .slop = 0.01 * size, .substeps = 4});
}

static void add_floor(double size) {
    rig_add(
        0, -2 * size,
        (amc_body_desc){AMC_BODY_STATIC, amc_box(200 * size, 4 * size), .material.friction = 0.8});
}

static void a_heavy_crate_does_not_crush_a_light_one(void **state) {
    (void)state;
    const double ratios[] = {1, 10, 30, 100};
    for (size_t i = 0; i < AMC_COUNT_OF(SIZES) * AMC_COUNT_OF(ratios); i++) {
        double size = SIZES[i % 3], mass = i % 2 ? 0.01 : 500;
        open_at(size, 10);
        add_floor(size);
        amc_body_desc crate = {
            .shape = amc_box(size, size), .material.friction = 0.8, .mass = mass};
        rig_add(0, 0.5 * size, crate);
        crate.mass *= ratios[i / 3];
        amc_body heavy = rig_add(0.05 * size, 2 * size, crate);
        for (int frame = 0; frame < 300; frame++) {
            run_frames(1);
            assert_true(amc_body_position(heavy).y > 1.25 * size);
            if (frame >= 240) assert_vec2(amc_body_velocity(heavy), 0, 0, 0.03 * size);
        }
        assert_near(amc_body_position(heavy).y, 1.5 * size, 0.1 * size);
        assert_int_equal(amc_close(), 0);
    }
}

enum { LINKS = 20 };

static amc_vec2 near_end(int part, double size) {
    return amc_v2((part < LINKS ? -0.25 : -0.5) * size, 0);
}

static double sum_of_gaps(const amc_body *parts, double size) {
    double sum = 0;
    for (int i = 0; i <= LINKS; i++) {
        amc_vec2 held = i ? amc_body_to_world(parts[i - 1], amc_v2(0.25 * size, 0)) : amc_v2(0, 0);
        sum += amc_vec2_length(amc_vec2_sub(held, amc_body_to_world(parts[i], near_end(i, size))));
    }
    return sum;
}

static void a_chain_with_a_heavy_ball_hardly_stretches(void **state) {
    (void)state;
    const double ratios[] = {1, 5, 20};
    for (size_t n = 0; n < AMC_COUNT_OF(SIZES) * AMC_COUNT_OF(ratios); n++) {
        double size = SIZES[n % 3], mass = n % 2 ? 0.01 : 500;
        open_at(size, 10);
        amc_body parts[LINKS + 1];
        for (int i = 0; i <= LINKS; i++) {
            amc_body_desc part = {
                .shape = amc_box(size / 2, size / 8), .mass = mass, .filter.group = 1};
            if (i == LINKS) part.shape = amc_circle(size / 2), part.mass *= ratios[n / 3];
            parts[i] = rig_add(0.5 * size * i - near_end(i, size).x, 0, part);
            amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIVOT, i ? parts[i - 1] : (amc_body){0},
                                            parts[i], amc_v2(i ? 0.25 * size : 0, 0),
                                            near_end(i, size)});
        }
        for (int frame = 0; frame < 600; frame++) {
            run_frames(1);
            assert_near(sum_of_gaps(parts, size), 0, 0.1 * LINKS * size / 2);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void a_fast_landing_does_not_sink_into_the_floor(void **state) {
    (void)state;
    enum { PLAYERS = 40 };
    for (size_t n = 0; n < AMC_COUNT_OF(SIZES); n++) {
        double size = SIZES[n];
        open_at(size, 30);
        add_floor(size);
        amc_body players[PLAYERS];
        for (int i = 0; i < PLAYERS; i++) {
            amc_body_desc player = {.shape = amc_box(size, 2 * size),
                                    .mass = pow(10, i % 7 - 3),
                                    .fixed_rotation = i % 3 != 0,
                                    .bullet = i % 2};
            players[i] = rig_add(2 * size * i, (2 + 1.013 * i) * size, player);
        }
        for (int frame = 0; frame < 150; frame++) {
            run_frames(1);
            for (int i = 0; i < PLAYERS; i++)
                assert_true(amc_body_position(players[i]).y > 0.98 * size);
        }
        assert_near(amc_body_position(players[PLAYERS - 1]).y, size, 0.01 * size);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_swing_keeps_its_energy_for_a_minute(void **state) {
    (void)state;
    for (size_t n = 0; n < AMC_COUNT_OF(SIZES); n++) {
        double size = SIZES[n];
        open_at(size, 10);
        amc_body bobs[6];
        for (int i = 0; i < 6; i++) {
            amc_body_desc bob = {
                .shape = amc_circle(size / 4), .mass = pow(10, i - 2), .filter.group = 1};
            bobs[i] = rig_add((3 + i) * size, 0, bob);
            amc_joint_add(&(amc_joint_desc){i % 2 ? AMC_JOINT_SLIDE : AMC_JOINT_PIN, .b = bobs[i],
                                            .max = i % 2 ? (3 + i) * size : 0});
        }
        run_frames(3600);
        for (int i = 0; i < 6; i++) {
            amc_vec2 velocity = amc_body_velocity(bobs[i]);
            double lost =
                -amc_body_position(bobs[i]).y - amc_vec2_dot(velocity, velocity) / (20 * size);
            assert_near(lost / ((3 + i) * size), 0, 0.1);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void a_rider_never_loses_a_lift(void **state) {
    (void)state;
    for (size_t n = 0; n < 2 * AMC_COUNT_OF(SIZES); n++) {
        double size = SIZES[n % 3], rate = n % 2 ? 1.25 : 0.6;
        open_at(size, 10);
        amc_body lift = rig_add(0, 0,
                                (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(4 * size, size / 2),
                                                .material.friction = 1});
        amc_body rider = rig_add(0, 1.25 * size,
                                 (amc_body_desc){.shape = amc_box(size, 2 * size),
                                                 .mass = n < 3 ? 0.01 : 500,
                                                 .fixed_rotation = true,
                                                 .material.friction = 0.8});
        const contact_log *heard = rig_listen(rider);
        for (int frame = 1; frame <= 1200; frame++) {
            double along = (cos(rate * frame / 60) - 1) * size;
            amc_body_move_to(lift, amc_v2(along, 3 * along), 0, 1.0 / 60);
            run_frames(1);
            amc_vec2 at = amc_body_to_local(lift, amc_body_position(rider));
            assert_near(at.x, 0, 0.1 * size);
            assert_near(at.y, 1.25 * size, 0.01 * size);
        }
        assert_true(heard->begins == 1 && heard->ends == 0);
        assert_int_equal(amc_close(), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_heavy_crate_does_not_crush_a_light_one),
        app_test(a_chain_with_a_heavy_ball_hardly_stretches),
        app_test(a_fast_landing_does_not_sink_into_the_floor),
        app_test(a_swing_keeps_its_energy_for_a_minute),
        app_test(a_rider_never_loses_a_lift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
