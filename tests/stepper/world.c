#include "world.h"

#include <amc/internal/hash.h>

void world_add_stepper(world *scene) {
    assert_non_null(scene->stepper = amc_stepper_new(scene->space));
    assert_true(amc_stepper_set_substeps(scene->stepper, chosen_substeps()));
}

world world_new(step_kind kind, uint64_t seed, double unit) {
    world scene = {.space = cpSpaceNew(), .rng = {seed}, .unit = unit};
    scene.numbers = calloc(MOST_SHAPES, sizeof *scene.numbers);
    assert_true(amc_array_reserve(AMC_SCRATCH, &scene.bodies, MOST_SHAPES) &&
                amc_array_reserve(AMC_SCRATCH, &scene.shapes, MOST_SHAPES) &&
                amc_array_reserve(AMC_SCRATCH, &scene.joints, MOST_SHAPES) && scene.numbers);
    cpSpaceSetGravity(scene.space, cpv(0, -10 * unit));
    cpSpaceSetCollisionSlop(scene.space, 0.01 * unit);
    if (kind != STOCK) world_add_stepper(&scene);
    if (kind == SUBSTEPS) assert_true(amc_stepper_set_substeps(scene.stepper, 4));
    return scene;
}

void world_free(world *scene) {
    /* cpSpaceFree skips every other sleeping group, and leaks its contacts. */
    for (size_t i = 0; i < scene->bodies.count; i++) cpBodyActivate(scene->bodies.items[i]);
    amc_stepper_free(scene->stepper);
    cpSpaceFree(scene->space);
    for (size_t i = 0; i < scene->joints.count; i++) cpConstraintFree(scene->joints.items[i]);
    for (size_t i = 0; i < scene->shapes.count; i++) cpShapeFree(scene->shapes.items[i]);
    for (size_t i = 0; i < scene->bodies.count; i++) cpBodyFree(scene->bodies.items[i]);
    amc_array_free(&scene->joints);
    amc_array_free(&scene->shapes);
    amc_array_free(&scene->bodies);
    free(scene->numbers);
}

void world_step(world *scene, int steps) {
    for (int i = 0; i < steps; i++) {
        if (scene->stepper)
            amc_stepper_step(scene->stepper, DT);
        else
            cpSpaceStep(scene->space, DT);
    }
}

double world_random(world *scene, double low, double high) {
    return amc_rng_range(&scene->rng, low, high);
}

int shape_number(const cpShape *shape) {
    return *(int *)cpShapeGetUserData(shape);
}

cpBody *world_add_body(world *scene, cpBody *body, double x, double y) {
    cpBodySetPosition(body, cpvmult(cpv(x, y), scene->unit));
    assert_true(amc_array_push(AMC_SCRATCH, &scene->bodies, body));
    return cpSpaceAddBody(scene->space, body);
}

cpShape *world_add_shape(world *scene, cpShape *shape) {
    size_t number = scene->shapes.count++;
    assert_true(number < MOST_SHAPES);
    scene->shapes.items[number] = shape;
    scene->numbers[number] = (int)number;
    cpShapeSetUserData(shape, &scene->numbers[number]);
    cpShapeSetFriction(shape, 0.7);
    return cpSpaceAddShape(scene->space, shape);
}

static cpShape *new_polygon(world *scene, cpBody *body, int count, double size, double rounding) {
    cpVect corners[32];
    for (int i = 0; i < count; i++) {
        double angle = 2 * AMC_PI * (i + world_random(scene, -0.2, 0.2)) / count;
        corners[i] = cpvmult(cpvforangle(angle), size / 2 - rounding);
    }
    return cpPolyShapeNew(body, count, corners, cpTransformIdentity, rounding);
}

cpShape *world_add_form(world *scene, cpBody *body, shape_form form, double size) {
    size *= scene->unit;
    int corners = amc_rng_int(&scene->rng, 3, 8);
    cpVect end = cpv(0.3 * size, 0);
    cpShape *shape = form == CIRCLE    ? cpCircleShapeNew(body, size / 2, cpvzero)
                     : form == BOX     ? cpBoxShapeNew(body, size, size, 0)
                     : form == POLYGON ? new_polygon(scene, body, corners, size, 0)
                     : form == ROUNDED ? new_polygon(scene, body, corners, size, size / 20)
                     : form == CAPSULE ? cpSegmentShapeNew(body, cpvneg(end), end, size / 5)
                                       : new_polygon(scene, body, 14, size, 0);
    return world_add_shape(scene, shape);
}

cpShape *world_drop(world *scene, shape_form form, double size, double x, double y) {
    double moment = cpMomentForBox(1, size * scene->unit, size * scene->unit);
    return world_add_form(scene, world_add_body(scene, cpBodyNew(1, moment), x, y), form, size);
}

cpShape *world_add_wall(world *scene, cpVect from, cpVect to) {
    return world_add_shape(scene, cpSegmentShapeNew(cpSpaceGetStaticBody(scene->space),
                                                    cpvmult(from, scene->unit),
                                                    cpvmult(to, scene->unit), scene->unit));
}

void world_add_bin(world *scene, double width) {
    world_add_wall(scene, cpv(-1, -1), cpv(width + 1, -1));
    world_add_wall(scene, cpv(-1, -1), cpv(-1, 100));
    world_add_wall(scene, cpv(width + 1, -1), cpv(width + 1, 100));
}

void world_add_heap(world *scene, int columns, int rows) {
    const double pitch = 1.25;
    world_add_bin(scene, columns * pitch);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            shape_form form = (shape_form)amc_rng_int(&scene->rng, 0, MANY_SIDED - 1);
            double size = world_random(scene, 0.7, 1.1), jitter = world_random(scene, -0.05, 0.05);
            world_drop(scene, form, size, (column + 0.5) * pitch + jitter, (row + 0.5) * pitch);
        }
    }
}

cpConstraint *world_add_joint(world *scene, int kind, cpBody *a, cpBody *b) {
    double unit = scene->unit;
    cpVect near = cpv(0.2 * unit, 0.1 * unit), far = cpv(unit, 0.3 * unit);
    cpConstraint *joint =
        kind == 0 ? cpPivotJointNew(a, b, cpBodyLocalToWorld(b, cpvneg(near)))
        : kind == 1
            ? cpGrooveJointNew(a, b, near, far, cpBodyWorldToLocal(b, cpBodyLocalToWorld(a, far)))
        : kind == 2 ? cpPinJointNew(a, b, near, cpvneg(near))
        : kind == 3 ? cpSlideJointNew(a, b, near, cpvneg(near), 1.5 * unit, 1.7 * unit)
        : kind == 4 ? cpDampedSpringNew(a, b, near, cpvneg(near), unit, 40, 2)
        : kind == 5 ? cpDampedRotarySpringNew(a, b, 0.5, 4 * unit * unit, 0.3 * unit * unit)
        : kind == 6 ? cpRotaryLimitJointNew(a, b, -0.1, 0.1)
        : kind == 7 ? cpRatchetJointNew(a, b, 0, scene->joints.count % 2 ? 0.1 : -0.1)
        : kind == 8 ? cpGearJointNew(a, b, 0.1, -1.5)
                    : cpSimpleMotorNew(a, b, 2);
    assert_true(amc_array_push(AMC_SCRATCH, &scene->joints, joint));
    return cpSpaceAddConstraint(scene->space, joint);
}

uint64_t world_hash(const world *scene) {
    uint64_t hash = 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const cpBody *body = scene->bodies.items[i];
        cpVect position = cpBodyGetPosition(body), velocity = cpBodyGetVelocity(body);
        double numbers[] = {position.x, position.y, cpBodyGetAngle(body),
                            velocity.x, velocity.y, cpBodyGetAngularVelocity(body)};
        for (size_t n = 0; n < AMC_COUNT_OF(numbers); n++) hash = amc_hash_double(hash, numbers[n]);
    }
    return hash;
}

cpBody *world_drop_box(world *scene, double width, double height, double x, double y) {
    width *= scene->unit;
    height *= scene->unit;
    cpBody *body = world_add_body(scene, cpBodyNew(1, cpMomentForBox(1, width, height)), x, y);
    world_add_shape(scene, cpBoxShapeNew(body, width, height, 0));
    return body;
}

void worlds_build(world scenes[2], world_builder *build, int variant, double unit) {
    for (step_kind kind = STOCK; kind <= TUNED; kind++) {
        scenes[kind] = world_new(kind, (uint64_t)variant + 1, unit);
        build(&scenes[kind], variant);
    }
}

void worlds_free(world scenes[2]) {
    world_free(&scenes[STOCK]);
    world_free(&scenes[TUNED]);
}

void assert_same_motion(world scenes[2], int steps, double tolerance) {
    world_step(&scenes[STOCK], steps);
    world_step(&scenes[TUNED], steps);
    double length = tolerance * scenes->unit;
    for (size_t i = 0; i < scenes->bodies.count; i++) {
        const cpBody *want = scenes[STOCK].bodies.items[i], *got = scenes[TUNED].bodies.items[i];
        assert_near(cpvdist(cpBodyGetPosition(got), cpBodyGetPosition(want)), 0, length);
        assert_near(cpvdist(cpBodyGetVelocity(got), cpBodyGetVelocity(want)), 0, length);
        assert_near(cpvdist(cpBodyGetRotation(got), cpBodyGetRotation(want)), 0, tolerance);
        assert_near(cpBodyGetAngularVelocity(got), cpBodyGetAngularVelocity(want), tolerance);
    }
}
