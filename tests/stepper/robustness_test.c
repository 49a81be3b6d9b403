/* The stepper repeats itself to the bit, and outlasts misuse, wild numbers and lack of memory.
 */
#include "world.h"

#include "stepper/simd/denormals.h"
#include "stepper/stepper.h"
#include "support/allocations.h"
#include "support/log_capture.h"

#include <float.h>

/* Builds a heap of bodies in which neighbours are joined by every kind of joint. */
static world jointed_heap(void) {
    world scene = world_new(TUNED, 3, 1);
    world_add_heap(&scene, 12, 8);
    for (size_t i = 0; i < 60; i += 2)
        world_add_joint(&scene, (int)(i / 2) % JOINT_KINDS, scene.bodies.items[i],
                        scene.bodies.items[i + 1]);
    return scene;
}

static uint64_t hash_after_a_run(world *scene) {
    world_step(scene, 200);
    uint64_t hash = world_hash(scene);
    world_free(scene);
    return hash;
}

static void both_kernels_give_the_same_bits(void **state) {
    (void)state;
    world chosen = jointed_heap(), portable = jointed_heap();
    bool differ = amc_stepper_use_portable_kernel(portable.stepper);
    assert_int_equal(hash_after_a_run(&portable), hash_after_a_run(&chosen));
    if (!differ) skip();
}

static void the_layout_of_the_heap_makes_no_difference(void **state) {
    (void)state;
    world first = jointed_heap();
    uint64_t expected = hash_after_a_run(&first);

    enum { BLOCKS = 3000 };
    static void *blocks[BLOCKS];
    amc_rng rng = {7};
    for (int i = 0; i < BLOCKS; i++) blocks[i] = malloc((size_t)amc_rng_int(&rng, 100, 700));
    for (int i = 0; i < BLOCKS; i++) {
        int hole = amc_rng_int(&rng, 0, BLOCKS - 1);
        free(blocks[hole]);
        blocks[hole] = NULL;
    }
    world second = jointed_heap();
    assert_int_equal(hash_after_a_run(&second), expected);
    for (int i = 0; i < BLOCKS; i++) free(blocks[i]);
}

static void steady_steps_allocate_nothing(void **state) {
    (void)state;
    world scene = jointed_heap();
    world_step(&scene, 900);
    int64_t before = allocations_made();
    world_step(&scene, 300);
    assert_int_equal(allocations_made(), before);
    world_free(&scene);
}

static void denormals_are_flushed_only_until_the_mode_is_restored(void **state) {
    (void)state;
    volatile float smallest = FLT_MIN, denormal = FLT_MIN / 4;
    amc_float_mode mode = amc_flush_denormals();
    volatile float as_result = smallest / 4, as_operand = denormal * 8;
    amc_set_float_mode(mode);
    assert_true(as_result == 0 && as_operand == 0);
    assert_true(smallest / 4 > 0 && denormal * 8 > 0);
}

static void assert_heap_is_in_its_bin(const world *scene) {
    for (size_t i = 0; i < scene->bodies.count; i++) {
        cpVect position = cpBodyGetPosition(scene->bodies.items[i]);
        assert_true(position.y > 0 && position.y < 6 && position.x > 0 && position.x < 6.25);
    }
}

/* Returns whether an allocation was failed. */
static bool run_short_of_memory(int64_t nth, bool and_later) {
    int64_t live = allocations_live();
    size_t remarks = log_remarks();
    world scene = world_new(STOCK, 1, 1);
    cpSpaceSetSleepTimeThreshold(scene.space, 0.2);
    allocations_fail_nth(nth, and_later);
    scene.stepper = amc_stepper_new(scene.space);
    assert_int_equal(log_take_errors(), !scene.stepper);
    if (scene.stepper) assert_true(amc_stepper_set_substeps(scene.stepper, chosen_substeps()));
    world_add_heap(&scene, 5, 4);
    for (size_t i = 0; i < 20; i += 2)
        world_add_joint(&scene, 5, scene.bodies.items[i], scene.bodies.items[i + 1]);
    cpBody *faller = cpShapeGetBody(world_drop(&scene, CIRCLE, 1, 3, 90));
    scene.bodies.count--;

    world_step(&scene, 60);
    assert_heap_is_in_its_bin(&scene);
    assert_near(cpBodyGetPosition(faller).y, 90 - 10 * DT * DT * 59 * 60 / 2,
                chosen_substeps() ? 0.3 : 1e-9);
    bool failed = allocations_failed() > 0;
    bool made_do = failed && scene.stepper;
    assert_int_equal(log_remarks() - remarks, made_do);
    if (made_do) assert_contains(log_last_remark(), "this run will not repeat exactly");
    allocations_fail_nth(0, false);
    world_step(&scene, 2);
    scene.bodies.count++;
    world_free(&scene);
    assert_int_equal(allocations_live(), live);
    return failed;
}

static void any_allocation_may_fail_and_the_step_is_still_taken(void **state) {
    (void)state;
    int64_t nth = 1;
    while (run_short_of_memory(nth, false)) run_short_of_memory(nth++, true);
    assert_true(nth > 30);
}

static double wild_force(cpConstraint *spring, double length) {
    (void)length;
    return *(double *)cpConstraintGetUserData(spring);
}

static void usual_velocity(cpBody *body, cpVect gravity, double damping, double dt) {
    cpBodyUpdateVelocity(body, gravity, damping, dt);
}

static void wild_velocities_neither_abort_nor_reach_other_bodies(void **state) {
    (void)state;
    double forces[] = {1e12, 1e30, 1e300, HUGE_VAL, nan("")};
    for (size_t i = 0; i < AMC_COUNT_OF(forces); i++) {
        world scene = jointed_heap();
        world_add_wall(&scene, cpv(1000, 999), cpv(1010, 999));
        cpBody *bystander = cpShapeGetBody(world_drop(&scene, BOX, 1, 1005, 1000.5));
        world_step(&scene, 40);
        cpConstraint *spring =
            world_add_joint(&scene, 4, scene.bodies.items[3], scene.bodies.items[20]);
        cpDampedSpringSetSpringForceFunc(spring, wild_force);
        cpConstraintSetUserData(spring, &forces[i]);
        cpBodySetVelocityUpdateFunc(scene.bodies.items[3], usual_velocity);
        world_step(&scene, 40);

        for (size_t n = 0; n < scene.bodies.count; n++)
            assert_true(isfinite(cpvlength(cpBodyGetPosition(scene.bodies.items[n]))));
        assert_near(cpBodyGetPosition(bystander).y, 1000.5, 0.02);
        world_free(&scene);
    }
}

static void a_spring_that_diverges_does_not_abort(void **state) {
    (void)state;
    world scene = jointed_heap();
    cpDampedSpringSetStiffness(scene.joints.items[4], 1e9);
    world_step(&scene, 300);
    double reach = cpvlength(cpBodyGetPosition(scene.bodies.items[8]));
    assert_true(chosen_substeps() ? reach < 20 : reach > 1e9 && isfinite(reach));
    world_free(&scene);
}

static void step_from_inside(cpBody *body, void *stepper) {
    amc_stepper_step(stepper, DT);
    assert_int_equal(log_take_errors(), 1);
    assert_refused(amc_stepper_set_substeps(stepper, 2), "in a step or a query");
    assert_refused(amc_stepper_new(cpBodyGetSpace(body)), "in a step or a query");
}

static void misuse_is_refused_and_moves_nothing(void **state) {
    (void)state;
    world scene = world_new(TUNED, 1, 1);
    world_drop(&scene, BOX, 1, 0, 0);
    uint64_t before = world_hash(&scene);
    assert_refused(amc_stepper_new(NULL), "space is null");
    assert_refused(amc_stepper_new(scene.space), "has a stepper already");
    assert_refused(amc_stepper_set_substeps(NULL, 4), "stepper is null");
    assert_refused(amc_stepper_set_substeps(scene.stepper, -1), "from 0 to 64");
    assert_refused(amc_stepper_set_substeps(scene.stepper, AMC_MAX_SUBSTEPS + 1), "from 0 to 64");
    cpSpaceEachBody(scene.space, step_from_inside, scene.stepper);
    amc_stepper_step(scene.stepper, 0);
    amc_stepper_step(scene.stepper, nan(""));
    amc_stepper_step(NULL, DT);
    amc_stepper_free(NULL);
    assert_int_equal(log_take_errors(), 2);
    assert_int_equal(world_hash(&scene), before);
    world_free(&scene);
}

static void another_chipmunk_gets_the_stock_step_and_a_note(void **state) {
    (void)state;
    const char *real_version = cpVersionString;
    cpVersionString = "7.1.0";
    world scenes[] = {world_new(STOCK, 1, 1), world_new(TUNED, 1, 1)};
    cpVersionString = real_version;
    assert_contains(log_last_remark(), "with 7.1.0, cpSpaceStep is used");
    world_add_heap(&scenes[STOCK], 6, 4);
    world_add_heap(&scenes[TUNED], 6, 4);
    assert_int_equal(hash_after_a_run(&scenes[TUNED]), hash_after_a_run(&scenes[STOCK]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_kernels_give_the_same_bits),
        cmocka_unit_test(the_layout_of_the_heap_makes_no_difference),
        cmocka_unit_test(steady_steps_allocate_nothing),
        cmocka_unit_test(denormals_are_flushed_only_until_the_mode_is_restored),
        logged_test(any_allocation_may_fail_and_the_step_is_still_taken),
        cmocka_unit_test(wild_velocities_neither_abort_nor_reach_other_bodies),
        cmocka_unit_test(a_spring_that_diverges_does_not_abort),
        logged_test(misuse_is_refused_and_moves_nothing),
        logged_test(another_chipmunk_gets_the_stock_step_and_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
