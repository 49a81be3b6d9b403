/* From the same state, both steps find the same contacts. */
#include "world.h"

#include <chipmunk/chipmunk_structs.h>
#include <chipmunk/chipmunk_unsafe.h>

typedef struct touch {
    int a, b;
    cpContactPointSet points;
} touch;

typedef AMC_ARRAY(touch) touches;

static cpBool note_touch(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    touch found = {shape_number(a), shape_number(b), cpArbiterGetContactPointSet(arbiter)};
    if (found.a > found.b) {
        cpContactPointSet given = found.points;
        found = (touch){found.b, found.a, {given.count, cpvneg(given.normal)}};
        for (int i = 0; i < given.count; i++) {
            found.points.points[i].pointA = given.points[given.count - 1 - i].pointB;
            found.points.points[i].pointB = given.points[given.count - 1 - i].pointA;
            found.points.points[i].distance = given.points[given.count - 1 - i].distance;
        }
    }
    assert_true(amc_array_push(AMC_SCRATCH, (touches *)data, found));
    return cpTrue;
}

static int by_shapes(const void *left, const void *right) {
    const touch *a = left, *b = right;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

static touches touches_in_next_step(world *scene) {
    touches found = {0};
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene->space);
    cpCollisionPreSolveFunc usual = handler->preSolveFunc;
    handler->preSolveFunc = note_touch;
    handler->userData = &found;
    world_step(scene, 1);
    handler->preSolveFunc = usual;
    assert_true(found.count > 0);
    if (found.items) qsort(found.items, found.count, sizeof *found.items, by_shapes);
    return found;
}

/* Between a circle and a rounded polygon, Chipmunk 7.0.3 has the polygon's radius the wrong way. */
static void correct_rounding(const world *scene, touch *found) {
    const cpShape *a = scene->shapes.items[found->a], *b = scene->shapes.items[found->b];
    cpShapeType first = a->klass->type, second = b->klass->type;
    if (first == second || first == CP_SEGMENT_SHAPE || second == CP_SEGMENT_SHAPE) return;
    double error = 2 * cpPolyShapeGetRadius(first == CP_POLY_SHAPE ? a : b);
    cpContactPointSet *set = &found->points;
    set->points->distance -= error;
    if (first == CP_POLY_SHAPE)
        set->points->pointA = cpvadd(set->points->pointA, cpvmult(set->normal, error));
    else
        set->points->pointB = cpvsub(set->points->pointB, cpvmult(set->normal, error));
}

/* Returns how many pairs touch. */
static size_t assert_same_touches(world scenes[2], double tolerance) {
    touches stock = touches_in_next_step(&scenes[STOCK]);
    for (size_t i = 0; i < stock.count; i++) correct_rounding(scenes, &stock.items[i]);
    touches tuned = touches_in_next_step(&scenes[TUNED]);
    size_t count = stock.count;
    double length = tolerance * scenes->unit;
    assert_int_equal(tuned.count, count);
    for (size_t i = 0; i < count && i < tuned.count; i++) {
        const cpContactPointSet *want = &stock.items[i].points, *got = &tuned.items[i].points;
        assert_int_equal(by_shapes(&stock.items[i], &tuned.items[i]), 0);
        assert_near(cpvdist(got->normal, want->normal), 0, tolerance);
        assert_int_equal(got->count, want->count);
        for (int p = 0; p < want->count; p++) {
            assert_near(got->points[p].distance, want->points[p].distance, length);
            assert_near(cpvdist(got->points[p].pointA, want->points[p].pointA), 0, length);
            assert_near(cpvdist(got->points[p].pointB, want->points[p].pointB), 0, length);
        }
    }
    amc_array_free(&stock);
    amc_array_free(&tuned);
    return count;
}

static void scatter(world *scene, int count, cpVect centre, double largest) {
    for (int i = 0; i < count; i++) {
        double size = exp(world_random(scene, log(0.3), log(largest)));
        double x = world_random(scene, -9, 9), y = world_random(scene, -9, 9);
        cpShape *shape =
            world_drop(scene, (shape_form)(i % SHAPE_FORMS), size, centre.x + x, centre.y + y);
        cpBodySetAngle(cpShapeGetBody(shape), world_random(scene, -7, 7));
    }
}

static void compare_scenes(void (*build)(world *), int seeds, double tolerance) {
    const double units[] = {1, 40, 0.02};
    for (int seed = 1; seed <= seeds; seed++) {
        world scenes[2];
        for (step_kind kind = STOCK; kind <= TUNED; kind++) {
            scenes[kind] = world_new(kind, (uint64_t)seed, units[seed % 3]);
            build(&scenes[kind]);
        }
        assert_true(assert_same_touches(scenes, tolerance) > 50);
        world_free(&scenes[STOCK]);
        world_free(&scenes[TUNED]);
    }
}

static void build_jumble(world *scene) {
    scatter(scene, 400, cpvzero, 3);
}

static void shapes_of_every_form_touch_as_in_chipmunk(void **state) {
    (void)state;
    compare_scenes(build_jumble, 30, 1e-8);
}

static void build_distant_clusters(world *scene) {
    scatter(scene, 150, cpv(-1e5, 3e4), 2);
    scatter(scene, 150, cpv(1e5, 0), 2);
    scatter(scene, 100, cpvzero, 20);
}

static void distant_clusters_and_mixed_sizes_lose_no_pair(void **state) {
    (void)state;
    compare_scenes(build_distant_clusters, 6, 1e-6);
}

static void build_filtered_jumble(world *scene) {
    build_jumble(scene);
    for (size_t i = 0; i < 400; i++) {
        cpShapeFilter filter = {i % 4, 1U << (i % 3), i % 5 ? CP_ALL_CATEGORIES : 1};
        cpShapeSetFilter(scene->shapes.items[i], filter);
        cpShapeSetSensor(scene->shapes.items[i], i % 7 == 0);
        if (i % 11 == 0) world_add_form(scene, scene->bodies.items[i], BOX, 1);
    }
    for (size_t i = 1; i < 400; i++) {
        cpConstraint *motor = world_add_joint(scene, 9, scene->bodies.items[i % 3 ? i / 2 : 0],
                                              scene->bodies.items[i]);
        cpConstraintSetCollideBodies(motor, i % 2);
    }
}

static void filters_joints_and_shared_bodies_exclude_the_same_pairs(void **state) {
    (void)state;
    compare_scenes(build_filtered_jumble, 9, 1e-8);
}

static cpVect terrain_at(int index) {
    return cpv(index * 0.8 - 10, sin(index * 0.9));
}

/* Turns a shape's own corners by its body's angle, and sets that angle to zero. */
static void move_rotation_into(cpShape *shape) {
    cpTransform turn = cpTransformRotate(cpBodyGetAngle(shape->body));
    cpBodySetAngle(shape->body, 0);
    if (shape->klass->type == CP_SEGMENT_SHAPE) {
        /* cpSegmentShapeSetEndpoints would turn the normal round. */
        cpSegmentShape *segment = (cpSegmentShape *)shape;
        segment->a = cpTransformPoint(turn, segment->a);
        segment->b = cpTransformPoint(turn, segment->b);
        segment->n = cpTransformVect(turn, segment->n);
    } else if (shape->klass->type == CP_POLY_SHAPE) {
        cpVect corners[64];
        int count = cpPolyShapeGetCount(shape);
        assert_in_range(count, 3, AMC_COUNT_OF(corners));
        for (int i = 0; i < count; i++) corners[i] = cpPolyShapeGetVert(shape, i);
        cpPolyShapeSetVerts(shape, count, corners, turn);
    }
}

/* Chipmunk knows a segment's end by comparing rounded points for equality, so the last bit of a
 * corner can decide. Where Chipmunk fuses multiplies, as on arm64, the two steps agree on that bit
 * only for a body that is not rotated. */
static void build_linked_terrain(world *scene) {
    for (int i = 0; i < 25; i++) {
        cpShape *ground = world_add_wall(scene, terrain_at(i), terrain_at(i + 1));
        cpSegmentShapeSetNeighbors(ground, cpvmult(terrain_at(i - 1), scene->unit),
                                   cpvmult(terrain_at(i + 2), scene->unit));
    }
    size_t terrain = scene->shapes.count;
    scatter(scene, 200, cpvzero, 1.5);
    for (size_t i = terrain; i < scene->shapes.count; i++)
        move_rotation_into(scene->shapes.items[i]);
}

static void ends_that_a_neighbouring_segment_covers_take_no_contact(void **state) {
    (void)state;
    compare_scenes(build_linked_terrain, 15, 1e-8);
}

static void a_space_taken_over_in_mid_run_keeps_its_contacts(void **state) {
    (void)state;
    world scenes[2];
    for (step_kind kind = STOCK; kind <= TUNED; kind++) {
        scenes[kind] = world_new(STOCK, 5, 1);
        cpSpaceAddDefaultCollisionHandler(scenes[kind].space);
        world_add_heap(&scenes[kind], 12, 8);
        world_step(&scenes[kind], 70);
    }
    scenes[TUNED].stepper = amc_stepper_new(scenes[TUNED].space);
    assert_true(assert_same_touches(scenes, 1e-8) > 96);
    world_free(&scenes[STOCK]);
    world_free(&scenes[TUNED]);
}

static size_t count_touches_the_slow_way(const world *scene) {
    size_t count = 0;
    for (size_t i = 3; i < scene->shapes.count; i++)
        for (size_t j = 0; j < i; j++) {
            const cpShape *a = scene->shapes.items[i], *b = scene->shapes.items[j];
            count +=
                cpBBIntersects(cpShapeGetBB(a), cpShapeGetBB(b)) && cpShapesCollide(a, b).count;
        }
    return count;
}

static void no_pair_is_missed_or_doubled_as_bodies_fly_and_teleport(void **state) {
    (void)state;
    world scene = world_new(TUNED, 9, 1);
    world_add_heap(&scene, 10, 10);
    world_step(&scene, 30);
    for (int step = 0; step < 300; step++) {
        cpBody *body = scene.bodies.items[amc_rng_int(&scene.rng, 0, 99)];
        cpBodySetVelocity(body, cpv(world_random(&scene, -20, 20), 15));
        if (step % 3 == 0) cpBodySetPosition(body, cpv(world_random(&scene, 1, 11), 4));
        if (step % 6 == 0) cpSpaceReindexShapesForBody(scene.space, body);
        touches found = touches_in_next_step(&scene);
        assert_int_equal(found.count, count_touches_the_slow_way(&scene));
        amc_array_free(&found);
    }
    world_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_of_every_form_touch_as_in_chipmunk),
        cmocka_unit_test(distant_clusters_and_mixed_sizes_lose_no_pair),
        cmocka_unit_test(filters_joints_and_shared_bodies_exclude_the_same_pairs),
        cmocka_unit_test(ends_that_a_neighbouring_segment_covers_take_no_contact),
        cmocka_unit_test(a_space_taken_over_in_mid_run_keeps_its_contacts),
        cmocka_unit_test(no_pair_is_missed_or_doubled_as_bodies_fly_and_teleport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
