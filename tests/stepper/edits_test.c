/* Whatever is done to a space between steps, its events balance and its queries stay right. */
#include "world.h"

#include "stepper/space_edits.h"

/* An arbiter's user data points to these counts, from its begin to its separate. */
typedef struct ledger {
    int begins, separates, removals, ends_solved;
} ledger;

static bool is_dynamic(cpBody *body) {
    return cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC;
}

static cpBool open_contact(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space;
    assert_null(cpArbiterGetUserData(arbiter));
    cpArbiterSetUserData(arbiter, data);
    return ++((ledger *)data)->begins % 13 != 0;
}

static void check_contact(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space;
    assert_ptr_equal(cpArbiterGetUserData(arbiter), data);
    assert_true(isfinite(cpvlength(cpArbiterTotalImpulse(arbiter))));
    CP_ARBITER_GET_BODIES(arbiter, a, b);
    ((ledger *)data)->ends_solved += is_dynamic(a) + is_dynamic(b);
}

static void close_contact(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space;
    assert_ptr_equal(cpArbiterGetUserData(arbiter), data);
    cpArbiterSetUserData(arbiter, NULL);
    ((ledger *)data)->separates++;
    ((ledger *)data)->removals += cpArbiterIsRemoval(arbiter);
}

static void keep_ledger(world *scene, ledger *events) {
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene->space);
    handler->beginFunc = open_contact;
    handler->postSolveFunc = check_contact;
    handler->separateFunc = close_contact;
    handler->userData = events;
}

static void count_shape(cpShape *shape, void *count) {
    (void)shape;
    ++*(int *)count;
}

static void assert_queries_are_right(world *scene) {
    cpVect from = cpv(world_random(scene, -3, 14), 9), to = cpv(world_random(scene, 0, 12), -3);
    if (from.x < 3) from.x = to.x;
    if (from.x > 11) from.y = to.y = 0.5;
    cpBB box = cpBBNewForCircle(cpvlerp(from, to, 0.6), 1.5);
    int in_space = 0, in_box = 0;
    double first_hit = 1, nearest = 4;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const cpShape *shape = scene->shapes.items[i];
        if (!cpShapeGetSpace(shape)) continue;
        in_space++;
        in_box += cpBBIntersects(box, cpShapeGetBB(shape));
        if (cpShapeGetSensor(shape)) continue;
        cpSegmentQueryInfo hit;
        if (cpShapeSegmentQuery(shape, from, to, 0, &hit)) first_hit = fmin(first_hit, hit.alpha);
        nearest = fmin(nearest, cpShapePointQuery(shape, to, NULL));
    }
    int listed = 0, found = 0;
    cpSegmentQueryInfo hit;
    cpPointQueryInfo point;
    cpSpaceEachShape(scene->space, count_shape, &listed);
    cpSpaceBBQuery(scene->space, box, CP_SHAPE_FILTER_ALL, count_shape, &found);
    cpSpaceSegmentQueryFirst(scene->space, from, to, 0, CP_SHAPE_FILTER_ALL, &hit);
    cpSpacePointQueryNearest(scene->space, to, 4, CP_SHAPE_FILTER_ALL, &point);
    assert_int_equal(listed, in_space);
    assert_int_equal(found, in_box);
    assert_near(hit.alpha, first_hit, 0);
    assert_near(point.distance, nearest, 0);
}

static void count_end(cpBody *body, cpArbiter *arbiter, void *count) {
    (void)body;
    assert_true(cpArbiterGetCount(arbiter) > 0);
    ++*(int *)count;
}

/* The contacts that a step solves are exactly those that its awake bodies then list. */
static void step_and_check_graph(world *scene, ledger *events) {
    events->ends_solved = 0;
    world_step(scene, 1);
    int listed = 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        cpBody *body = scene->bodies.items[i];
        if (!cpBodyIsSleeping(body) && is_dynamic(body))
            cpBodyEachArbiter(body, count_end, &listed);
    }
    assert_int_equal(listed, events->ends_solved);
}

static void remove_some(world *scene, size_t first, size_t stride) {
    cpBody *leaving[MOST_SHAPES] = {0};
    size_t count = 0;
    for (size_t i = first; i < scene->bodies.count; i += stride)
        if (cpBodyGetSpace(scene->bodies.items[i])) leaving[count++] = scene->bodies.items[i];
    amc_space_remove_bodies(scene->space, leaving, count);
    for (size_t i = 0; i < count; i++) assert_null(cpBodyGetSpace(leaving[i]));
}

static void change_type(cpBody *body) {
    if (is_dynamic(body)) {
        cpBodyActivate(body);
        cpBodySetType(body, CP_BODY_TYPE_STATIC);
        return;
    }
    cpBodyActivateStatic(body, NULL);
    cpBodySetType(body, CP_BODY_TYPE_DYNAMIC);
    cpBodySetMass(body, 1);
    cpBodySetMoment(body, 0.2);
}

static void swap_stepper(world *scene) {
    amc_stepper *old = scene->stepper;
    scene->stepper = NULL;
    amc_stepper_free(old);
    if (!old) world_add_stepper(scene);
}

static void edit_at_random(world *scene, bool swap_steppers) {
    cpShape *shape = scene->shapes.items[amc_rng_int(&scene->rng, 3, (int)scene->shapes.count - 1)];
    cpBody *body = cpShapeGetBody(shape);
    double x = world_random(scene, 1, 9);
    int edit = amc_rng_int(&scene->rng, 0, 9);
    if (!cpShapeGetSpace(shape) || edit == 0) {
        cpShapeSetSensor(world_drop(scene, (shape_form)(edit % SHAPE_FORMS), 1, x, 6), edit == 9);
    } else if (edit == 1) {
        cpSpaceRemoveShape(scene->space, shape);
        cpSpaceRemoveBody(scene->space, body);
    } else if (edit == 2) {
        remove_some(scene, (size_t)x, 37);
    } else if (edit == 3) {
        cpSpaceRemoveShape(scene->space, shape);
        cpSpaceAddShape(scene->space, shape);
    } else if (edit == 4) {
        cpBodySetPosition(body, cpv(x, 2));
        cpSpaceReindexShapesForBody(scene->space, body);
    } else if (edit == 5) {
        change_type(body);
    } else if (edit == 6) {
        cpSpaceReindexStatic(scene->space);
        amc_space_rebalance(scene->space);
    } else if (edit == 7 && swap_steppers) {
        cpSpaceStep(scene->space, DT);
    } else if (edit == 8 && swap_steppers) {
        swap_stepper(scene);
    } else if (edit == 9 && swap_steppers && scene->stepper && chosen_substeps()) {
        assert_true(amc_stepper_set_substeps(scene->stepper, (int)x / 2));
    }
}

/* Each seed takes seconds under an emulator. */
static uint64_t seeds = sizeof AMC_EMULATOR > 1 ? 2 : 24;

static void run_edits(step_kind kind, bool swap_steppers) {
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        world scene = world_new(kind, seed, 1);
        ledger events = {0};
        keep_ledger(&scene, &events);
        cpSpaceSetIdleSpeedThreshold(scene.space, 0.5);
        if (seed % 3) cpSpaceSetSleepTimeThreshold(scene.space, 0.1);
        world_add_heap(&scene, 8, 4);
        for (int round = 0; round < 200; round++) {
            for (int step = round % 20 ? round % 4 : 60; step > 0; step--)
                step_and_check_graph(&scene, &events);
            edit_at_random(&scene, swap_steppers);
            assert_queries_are_right(&scene);
        }
        remove_some(&scene, 0, 1);
        assert_true(events.begins > 100 && events.removals > 10);
        assert_int_equal(events.begins, events.separates);
        world_step(&scene, 1);
        world_free(&scene);
    }
}

static void begins_equal_ends_through_random_edits(void **state) {
    (void)state;
    run_edits(TUNED, false);
}

static void bulk_edits_work_with_the_stock_step(void **state) {
    (void)state;
    run_edits(STOCK, false);
}

static void the_two_steps_can_take_turns_on_one_space(void **state) {
    (void)state;
    run_edits(TUNED, true);
}

static void a_spatial_hash_may_be_asked_for_under_a_stepper(void **state) {
    (void)state;
    world scene = world_new(TUNED, 1, 1);
    world_add_heap(&scene, 8, 4);
    for (int round = 0; round < 2; round++) {
        world_step(&scene, 60);
        cpSpaceUseSpatialHash(scene.space, 2, 100);
    }
    for (size_t i = 0; i < scene.bodies.count; i++)
        assert_true(cpBodyGetPosition(scene.bodies.items[i]).y > 0);
    world_free(&scene);
}

static void a_thick_ray_meets_a_shape_that_its_centre_line_misses(void **state) {
    (void)state;
    world scene = world_new(TUNED, 1, 1);
    for (int i = 0; i < 30; i++) world_drop(&scene, CIRCLE, 1, 3 * i, i == 20 ? 1.4 : 1.6);
    assert_ptr_equal(cpSpaceSegmentQueryFirst(scene.space, cpv(-5, 0), cpv(100, 0), 1,
                                              CP_SHAPE_FILTER_ALL, NULL),
                     scene.shapes.items[20]);
    world_free(&scene);
}

static void count_overlap(cpShape *shape, cpContactPointSet *points, void *count) {
    (void)points;
    count_shape(shape, count);
}

/* Each bit of the case says, for one of three shapes, whether it is a sensor or is static. */
static void a_shape_query_says_that_it_hit_a_solid_among_sensors(void **state) {
    (void)state;
    for (unsigned bits = 0; bits < 64; bits++) {
        world scene = world_new(TUNED, 1, 1);
        for (unsigned i = 0; i < 3; i++) {
            cpBody *body = bits >> (3 + i) & 1 ? cpBodyNewStatic() : cpBodyNew(1, 1);
            cpShapeSetSensor(world_add_form(&scene, world_add_body(&scene, body, 0, 0), BOX, 1),
                             bits >> i & 1);
        }
        int overlaps = 0;
        cpShape *probe = world_drop(&scene, CIRCLE, 1, 0.1, 0.2);
        assert_int_equal(cpSpaceShapeQuery(scene.space, probe, count_overlap, &overlaps),
                         bits % 8 != 7);
        assert_int_equal(overlaps, 3);
        world_free(&scene);
    }
}

/* An argument sets the number of seeds. */
int main(int argc, char **argv) {
    if (argc > 1) seeds = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(begins_equal_ends_through_random_edits),
        cmocka_unit_test(bulk_edits_work_with_the_stock_step),
        cmocka_unit_test(the_two_steps_can_take_turns_on_one_space),
        cmocka_unit_test(a_thick_ray_meets_a_shape_that_its_centre_line_misses),
        cmocka_unit_test(a_shape_query_says_that_it_hit_a_solid_among_sensors),
        cmocka_unit_test(a_spatial_hash_may_be_asked_for_under_a_stepper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
