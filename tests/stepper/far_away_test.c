/* Far from the origin, where a float cannot tell shapes apart, the broad phase still can. */
#include "world.h"

#include "stepper/state.h"

enum { SIDE = 16 };

typedef struct layout {
    int count;
    cpVect corners[4];
} layout;

static const layout LAYOUTS[] = {{1, {{9e8, 9e8}}},
                                 {1, {{-9e8, 5}}},
                                 {2, {{0, 0}, {3e8, -7e8}}},
                                 {4, {{-9e8, -9e8}, {9e8, 9e8}, {9e8, -9e8}, {40, 40}}}};

/* Balls three units apart drift above a row of tiles. */
static void add_cluster(world *scene, cpVect corner) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        cpShape *ball =
            world_drop(scene, CIRCLE, 1, corner.x + 3 * (i % SIDE), corner.y + 3 * row + 1.2);
        cpVect velocity = {world_random(scene, -2, 2), world_random(scene, -2, 2)};
        cpBodySetVelocity(cpShapeGetBody(ball), cpvmult(velocity, scene->unit));
    }
    for (int i = 0; i < 3 * SIDE; i++)
        world_add_form(scene, world_add_body(scene, cpBodyNewStatic(), corner.x + i, corner.y), BOX,
                       1);
}

static cpBool count_touch(cpArbiter *arbiter, cpSpace *space, void *touches) {
    (void)arbiter, (void)space;
    ++*(int *)touches;
    return cpTrue;
}

static void count_shape(cpShape *shape, void *count) {
    (void)shape;
    ++*(int *)count;
}

static void assert_queries_are_right(world *scene) {
    for (int round = 0; round < 20; round++) {
        cpBody *near =
            scene->bodies.items[amc_rng_int(&scene->rng, 0, (int)scene->bodies.count - 1)];
        cpVect from = cpvadd(cpBodyGetPosition(near), cpvmult(cpv(1.5, 1.5), scene->unit));
        cpVect to = cpvadd(from, cpvmult(cpvforangle(round), 9 * scene->unit));
        cpBB box = cpBBNewForCircle(from, 4 * scene->unit);
        cpSegmentQueryInfo hit;
        double first = 1;
        int inside = 0, found = 0;
        for (size_t i = 0; i < scene->shapes.count; i++) {
            const cpShape *shape = scene->shapes.items[i];
            inside += cpBBIntersects(box, cpShapeGetBB(shape));
            if (cpBBIntersects(cpBBNewForCircle(from, 10 * scene->unit), cpShapeGetBB(shape)) &&
                cpShapeSegmentQuery(shape, from, to, 0, &hit))
                first = fmin(first, hit.alpha);
        }
        cpSpaceBBQuery(scene->space, box, CP_SHAPE_FILTER_ALL, count_shape, &found);
        cpSpaceSegmentQueryFirst(scene->space, from, to, 0, CP_SHAPE_FILTER_ALL, &hit);
        assert_int_equal(found, inside);
        assert_near(hit.alpha, first, 0);
    }
}

static void assert_few_pairs_and_none_missed(world *scene) {
    int touches = 0, expected = 0;
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene->space);
    cpCollisionHandler usual = *handler;
    handler->preSolveFunc = count_touch;
    handler->userData = &touches;
    world_step(scene, 1);
    handler->preSolveFunc = usual.preSolveFunc;

    for (size_t i = 0; i < scene->shapes.count; i++) {
        for (size_t j = 0; j < i; j++) {
            const cpShape *a = scene->shapes.items[i], *b = scene->shapes.items[j];
            if (a->body->m < HUGE_VAL || b->body->m < HUGE_VAL)
                expected += cpBBIntersects(a->bb, b->bb) && cpShapesCollide(a, b).count;
        }
    }
    assert_true(expected > 0);
    assert_int_equal(touches, expected);
    assert_true(scene->stepper->pairs.active.count < 10 * scene->shapes.count);
    assert_queries_are_right(scene);
}

static void distant_clusters_make_few_pairs_and_lose_none(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 2 * AMC_COUNT_OF(LAYOUTS); seed++) {
        world scene = world_new(TUNED, seed, seed % 2 ? 1 : 0.002);
        const layout *clusters = &LAYOUTS[seed / 2];
        for (int i = 0; i < clusters->count; i++) {
            add_cluster(&scene, clusters->corners[i]);
            world_step(&scene, 50);
            assert_few_pairs_and_none_missed(&scene);
        }
        world_free(&scene);
    }
}

static void contacts_and_sleep_go_on_when_a_distant_cluster_appears(void **state) {
    (void)state;
    world scene = world_new(TUNED, 1, 1);
    cpSpaceSetSleepTimeThreshold(scene.space, 0.3);
    world_add_bin(&scene, 20);
    cpBody *sleeper = world_drop_box(&scene, 1, 1, 2, 0.5);
    cpBody *slider = world_drop_box(&scene, 1, 1, 4, 0.5);
    cpShapeSetFriction(scene.shapes.items[4], 0);
    cpBodySetVelocity(slider, cpv(1, 0));
    int begins = 0;
    cpShapeSetCollisionType(scene.shapes.items[0], 1);
    cpCollisionHandler *handler = cpSpaceAddWildcardHandler(scene.space, 1);
    handler->beginFunc = count_touch;
    handler->userData = &begins;
    world_step(&scene, 60);

    add_cluster(&scene, cpv(9e8, 9e8));
    world_step(&scene, 10);
    assert_true(scene.stepper->pairs.active.count < 10 * scene.shapes.count);
    assert_true(cpBodyIsSleeping(sleeper));
    cpBodyActivate(sleeper);
    world_step(&scene, 10);
    assert_int_equal(begins, 2);
    assert_near(cpBodyGetPosition(sleeper).y, 0.5, 0.01);
    assert_near(cpBodyGetPosition(slider).y, 0.5, 0.01);
    world_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distant_clusters_make_few_pairs_and_lose_none),
        cmocka_unit_test(contacts_and_sleep_go_on_when_a_distant_cluster_appears),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
