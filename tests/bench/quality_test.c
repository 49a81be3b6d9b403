/* The measures of quality, and the engines that they judge. */
#include "quality/overlap.h"
#include "quality/ragdoll.h"
#include "quality/run.h"

#include "support/check.h"

#include <amc/random.h>

#include <chipmunk/chipmunk.h>

static quality_shape moved(quality_shape shape, double x, double y, double angle) {
    for (int i = 0; i < shape.corner_count; i++)
        shape.corners[i] = quality_to_world((quality_pose){{x, y}, angle}, shape.corners[i]);
    return shape;
}

static double depth(quality_shape a, quality_shape b) {
    assert_near(quality_depth(&b, &a), quality_depth(&a, &b), 1e-12);
    return quality_depth(&a, &b);
}

static void depth_is_the_shortest_move_that_parts_two_shapes(void **state) {
    (void)state;
    quality_shape ball = quality_circle(0.5), box = quality_box(amc_v2(0, 0), 2, 2);
    quality_shape rod = quality_capsule(amc_v2(-1, 0), amc_v2(1, 0), 0.1);
    assert_near(depth(ball, moved(ball, 0.48, 0.64, 0)), 0.2, 1e-12);
    assert_near(depth(box, moved(ball, 0.2, 0.9, 0)), 0.6, 1e-12);
    assert_near(depth(box, moved(ball, 1.24, 1.32, 0)), 0.1, 1e-12);
    assert_near(depth(box, moved(box, 1.7, 0.5, 0)), 0.3, 1e-12);
    assert_near(depth(box, moved(box, 0, 2.3, AMC_PI / 4)), sqrt(2) - 1.3, 1e-12);
    assert_near(depth(box, moved(box, 5, 6, 0)), -5, 1e-12);
    assert_near(depth(rod, moved(rod, 2.15, 0, 0)), 0.05, 1e-12);
    assert_near(depth(rod, moved(rod, 0, 0.7, AMC_PI / 2)), 0.5, 1e-12);
}

static void depth_agrees_with_chipmunk_on_turned_boxes_and_balls(void **state) {
    (void)state;
    amc_rng rng = {1};
    cpBody *still = cpBodyNewKinematic();
    cpShape *box = cpBoxShapeNew(still, 2, 1, 0), *ball = cpCircleShapeNew(still, 0.3, cpvzero);
    for (int i = 0; i < 200; i++) {
        double angle = amc_rng_range(&rng, 0, 7);
        cpVect at = cpv(amc_rng_range(&rng, -1.5, 1.5), amc_rng_range(&rng, -1.5, 1.5));
        cpShapeUpdate(box, cpTransformRotate(angle));
        cpShapeUpdate(ball, cpTransformTranslate(at));
        cpContactPointSet touch = cpShapesCollide(ball, box);
        double found = depth(moved(quality_box(amc_v2(0, 0), 2, 1), 0, 0, angle),
                             moved(quality_circle(0.3), at.x, at.y, 0));
        assert_near(fmax(found, 0), touch.count ? -touch.points[0].distance : 0, 1e-9);
    }
    cpShapeFree(box);
    cpShapeFree(ball);
    cpBodyFree(still);
}

static void add_ball(quality_plan *plan, double x, double density, int group) {
    quality_add_body(plan, (quality_body){{x, 0}, .density = density, .group = group});
    quality_add_shape(plan, quality_circle(0.5));
}

static void overlap_counts_only_live_pairs_that_should_collide(void **state) {
    (void)state;
    quality_plan plan = {0};
    quality_add_batch(&plan, 0, 10);
    add_ball(&plan, 0, 0, 0), add_ball(&plan, 0.1, 0, 0);
    add_ball(&plan, 10, 1, 3), add_ball(&plan, 10.1, 1, 3);
    add_ball(&plan, 20, 1, 3), add_ball(&plan, 20.9, 0, 4);
    quality_add_batch(&plan, 2, 4);
    add_ball(&plan, 30, 1, 0), add_ball(&plan, 30.7, 1, 0);
    quality_pose poses[8];
    for (size_t i = 0; i < 8; i++) poses[i] = (quality_pose){plan.bodies[i].position};

    quality_overlap found;
    assert_true(quality_find_overlap(&plan, poses, 3, &found));
    assert_near(found.deepest, 0.3, 1e-12);
    assert_near(found.mean, 0.2, 1e-12);
    assert_true(quality_find_overlap(&plan, poses, 4, &found));
    assert_near(found.deepest, 0.1, 1e-12);
    quality_plan_destroy(&plan);
}

static void gaps_drops_speeds_and_escapes_come_from_poses(void **state) {
    (void)state;
    quality_plan plan = {.bound_radius = 2.2};
    quality_add_batch(&plan, 0, 10);
    add_ball(&plan, 0, 1, 1), add_ball(&plan, 2, 1, 1);
    quality_add_joint(&plan, (quality_joint){0, 1, {1, 0}});
    const quality_pose before[] = {{{0, 0}}, {{2, -0.9}}};
    const quality_pose after[] = {{{0, 0}, AMC_PI / 2}, {{2, -1}}};

    quality_score score = {0};
    quality_sample_joints(&score, &plan, after, 9);
    quality_sample_joints(&score, &plan, before, 9);
    quality_sample_end(&score, &plan, before, after, 9);
    assert_near(score.values[QUALITY_JOINT_GAP], sqrt(5), 1e-12);
    assert_near(score.values[QUALITY_TOP_DROP], 1, 1e-12);
    assert_near(score.values[QUALITY_LAST_SPEED], 6, 1e-9);
    assert_near(score.values[QUALITY_ESCAPED], 1, 0);
    quality_plan_destroy(&plan);
}

static void the_seven_scenes_have_their_stated_sizes(void **state) {
    (void)state;
    const size_t bodies[] = {10000,    1 + 5050, 1 + 22000, 1 + 75 * 25 * 11,
                             1 + 9600, 2 + 3038, 2 + 2025};
    const size_t joints[] = {2 * 9900 - 6, 0, 0, 18750, 0, 1, 1};
    for (size_t i = 0; i < QUALITY_SCENE_COUNT; i++) {
        quality_plan plan;
        assert_true(quality_plan_init(&plan, &quality_scenes[i]));
        assert_int_equal(plan.body_count, bodies[i]);
        assert_int_equal(plan.joint_count, joints[i]);
        for (const quality_joint *joint = plan.joints; joint < plan.joints + joints[i]; joint++) {
            assert_int_not_equal(plan.bodies[joint->a].group, 0);
            assert_int_equal(plan.bodies[joint->a].group, plan.bodies[joint->b].group);
        }
        quality_plan_destroy(&plan);
    }
}

/* Ragdolls come and go on a floor. The last body is the tip of an arm that a motor lifts. */
static void lay_out_workshop(quality_plan *plan, int steps) {
    plan->allows_sleep = true;
    size_t ground = quality_add_body(plan, (quality_body){.friction = 0.6, .group = 9});
    quality_add_shape(plan, quality_box(amc_v2(0, -1), 40, 2));
    for (int i = 0; i < 3; i++) {
        quality_add_batch(plan, 20 * i, 20 * i + 50);
        quality_add_ragdoll(plan, amc_v2(3 * i, 0.1), 1 + i);
    }
    quality_add_batch(plan, 0, steps);
    size_t arm = quality_add_body(plan, (quality_body){{-9, 5}, .density = 1, .group = 9});
    quality_add_shape(plan, quality_box(amc_v2(0, 0), 2, 0.5));
    quality_add_joint(
        plan,
        (quality_joint){
            ground, arm, {-10, 5}, .max_angle = AMC_PI / 6, .motor_rate = 1, .motor_torque = 50});
}

static void every_engine_builds_the_same_world(void **state) {
    (void)state;
    const quality_scene scene = {"workshop", 75, ~0U, lay_out_workshop};
    quality_entrant entrants[] = {{&quality_stock_engine},
                                  {&quality_tuned_engine},
                                  {&quality_substeps_engine},
                                  {quality_box2d_engine()}};
    size_t count = quality_box2d_engine() ? 4 : 3;
    assert_true(quality_run(&scene, entrants, count));
    for (size_t i = 0; i < count; i++) {
        const double *values = entrants[i].score.values;
        assert_int_equal(entrants[i].blew_up_at, 0);
        assert_near(values[QUALITY_TOP_DROP], -0.5, 0.02);
        assert_near(values[QUALITY_JOINT_GAP], 0, 0.05);
        assert_true(values[QUALITY_DEEPEST_OVERLAP] > 0 && values[QUALITY_DEEPEST_OVERLAP] < 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_is_the_shortest_move_that_parts_two_shapes),
        cmocka_unit_test(depth_agrees_with_chipmunk_on_turned_boxes_and_balls),
        cmocka_unit_test(overlap_counts_only_live_pairs_that_should_collide),
        cmocka_unit_test(gaps_drops_speeds_and_escapes_come_from_poses),
        cmocka_unit_test(the_seven_scenes_have_their_stated_sizes),
        cmocka_unit_test(every_engine_builds_the_same_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
