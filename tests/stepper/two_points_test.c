/* Contacts with two points, over many seeds, and on both sides of the eight contacts at which they
 * start to be batched. */
#include "world.h"

typedef struct tower_kind {
    int iterations;
    /* Each box is up to this far off centre and askew, and is dropped from this far. */
    double offset, tilt, drop;
} tower_kind;

static int count_fallen(step_kind kind, tower_kind built, int height, int towers, uint64_t seed) {
    world scene = world_new(kind, seed, seed % 2 ? 1 : 32);
    cpSpaceSetIterations(scene.space, built.iterations);
    world_add_bin(&scene, 30.0 * towers);
    for (int i = 0; i < towers * height; i++) {
        int tower = i / height, floor = i % height;
        double x = 15 + 30 * tower + world_random(&scene, -built.offset, built.offset);
        cpBody *box = world_drop_box(&scene, 1, 1, x, floor + 0.5 + built.drop * floor);
        cpBodySetAngle(box, world_random(&scene, -built.tilt, built.tilt));
    }
    world_step(&scene, 1500);
    int fallen = 0;
    for (int top = height - 1; top < towers * height; top += height)
        fallen += cpBodyGetPosition(scene.bodies.items[top]).y < (height - 1.5) * scene.unit;
    world_free(&scene);
    return fallen;
}

static void no_tower_of_up_to_twelve_boxes_falls(void **state) {
    (void)state;
    const tower_kind kinds[] = {{10, 0.01}, {11, 0.01}, {10, 0.01, 0.001}, {10, 0.02, 0.01, 0.02}};
    const int heights[] = {7, 8, 9, 10, 11, 12};
    uint64_t seed = 0;
    for (size_t kind = 0; kind < AMC_COUNT_OF(kinds); kind++) {
        for (size_t i = 0; i < AMC_COUNT_OF(heights); i++) {
            assert_int_equal(count_fallen(TUNED, kinds[kind], heights[i], 1, ++seed), 0);
            assert_int_equal(count_fallen(TUNED, kinds[kind], heights[i], 7, ++seed), 0);
        }
    }
}

static void no_more_tall_towers_fall_than_under_chipmunk(void **state) {
    (void)state;
    const tower_kind kinds[] = {{10, 0.01}, {10, 0.1}, {5, 0.01}, {10, 0.02, 0.01, 0.02}};
    for (uint64_t i = 0; i < AMC_COUNT_OF(kinds); i++) {
        int height = kinds[i].iterations < 10 ? 11 : 15;
        assert_true(count_fallen(TUNED, kinds[i], height, 6, i) <=
                    count_fallen(STOCK, kinds[i], height, 6, i));
    }
}

static void boxes_that_land_flat_bounce_flat(void **state) {
    (void)state;
    const int counts[] = {1, 7, 8, 9, 40};
    for (uint64_t seed = 0; seed < 40; seed++) {
        world scene = world_new(TUNED, seed, seed % 2 ? 1 : 50);
        cpSpaceSetIterations(scene.space, (int)(seed % 4) * 3 + 1);
        int count = counts[seed % AMC_COUNT_OF(counts)];
        world_add_bin(&scene, 10.0 * count);
        double height = world_random(&scene, 1, 5);
        for (int i = 0; i < count; i++)
            world_drop_box(&scene, world_random(&scene, 0.5, 6), 1, 5 + 10 * i, height);
        for (size_t i = 0; i < scene.shapes.count; i++)
            cpShapeSetElasticity(scene.shapes.items[i], 0.8);
        world_step(&scene, 200);
        for (int i = 0; i < count; i++) {
            assert_near(cpBodyGetAngle(scene.bodies.items[i]), 0, 1e-3);
            assert_near(cpBodyGetPosition(scene.bodies.items[i]).x / scene.unit, 5 + 10 * i, 1e-2);
        }
        world_free(&scene);
    }
}

static double energy_of(const world *scene) {
    double energy = 0;
    for (size_t i = 0; i < scene->bodies.count; i++)
        energy += cpBodyKineticEnergy(scene->bodies.items[i]);
    return energy;
}

static void elastic_polygons_keep_their_energy_at_any_number_of_iterations(void **state) {
    (void)state;
    for (int seed = 0; seed < 12; seed++) {
        world scene = world_new(TUNED, (uint64_t)seed, seed % 2 ? 1 : 10);
        cpSpaceSetGravity(scene.space, cpvzero);
        cpSpaceSetIterations(scene.space, 10 + seed / 2 % 2);
        int side = seed < 4 ? 2 : 14;
        world_add_bin(&scene, 1.6 * side);
        world_add_wall(&scene, cpv(-1, 1.6 * side + 1), cpv(1.6 * side + 1, 1.6 * side + 1));
        for (int i = 0; i < side * side; i++) {
            int row = i / side;
            cpShape *shape = world_drop(&scene, seed % 3 ? ROUNDED : BOX, 1, 0.8 + 1.6 * (i % side),
                                        0.8 + 1.6 * row);
            cpVect velocity = {world_random(&scene, -4, 4), world_random(&scene, -4, 4)};
            cpBodySetVelocity(cpShapeGetBody(shape), cpvmult(velocity, scene.unit));
        }
        for (size_t i = 0; i < scene.shapes.count; i++) {
            cpShapeSetElasticity(scene.shapes.items[i], 1);
            cpShapeSetFriction(scene.shapes.items[i], 0);
        }
        double before = energy_of(&scene);
        world_step(&scene, 500);
        assert_near(energy_of(&scene) / before, 1, 0.02);
        world_free(&scene);
    }
}

static void count_call(cpArbiter *arbiter, cpSpace *space, void *calls) {
    (void)arbiter, (void)space;
    ++*(int *)calls;
}

static void a_box_put_exactly_on_the_floor_never_leaves_it(void **state) {
    (void)state;
    for (int count = 1; count < 20; count += 6) {
        world scene = world_new(TUNED, (uint64_t)count, 1);
        int partings = 0;
        cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene.space);
        handler->separateFunc = count_call;
        handler->userData = &partings;
        world_add_bin(&scene, 10.0 * count);
        for (int i = 0; i < count; i++)
            world_drop_box(&scene, world_random(&scene, 0.5, 6), 1, 5 + 10 * i, 0.5);
        world_step(&scene, 600);
        assert_int_equal(partings, 0);
        world_free(&scene);
    }
}

static void check_weight(cpBody *body, cpArbiter *arbiter, void *calls) {
    cpVect impulse = cpvmult(cpArbiterTotalImpulse(arbiter), 1 / DT);
    assert_near(cpvlength(cpvadd(impulse, cpSpaceGetGravity(cpBodyGetSpace(body)))), 0, 1e-3);
    ++*(int *)calls;
}

static void a_contact_reports_the_whole_load_and_friction_of_both_points(void **state) {
    (void)state;
    for (int count = 1; count < 20; count += 9) {
        world scene = world_new(TUNED, 1, 1);
        cpSpaceSetGravity(scene.space, cpv(3, -10));
        world_add_bin(&scene, 10.0 * count);
        for (int i = 0; i < count; i++) world_drop_box(&scene, 1 + 0.2 * i, 1, 5 + 10 * i, 0.5);
        world_step(&scene, 60);
        int calls = 0;
        for (int i = 0; i < count; i++)
            cpBodyEachArbiter(scene.bodies.items[i], check_weight, &calls);
        assert_int_equal(calls, count);
        world_free(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tower_of_up_to_twelve_boxes_falls),
        cmocka_unit_test(no_more_tall_towers_fall_than_under_chipmunk),
        cmocka_unit_test(boxes_that_land_flat_bounce_flat),
        cmocka_unit_test(elastic_polygons_keep_their_energy_at_any_number_of_iterations),
        cmocka_unit_test(a_box_put_exactly_on_the_floor_never_leaves_it),
        cmocka_unit_test(a_contact_reports_the_whole_load_and_friction_of_both_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
