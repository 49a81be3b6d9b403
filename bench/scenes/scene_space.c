#include "scene_space.h"

#include <stdlib.h>

static cpVect vect(amc_scene_vec v) {
    return cpv(v.x, v.y);
}

static int corners_of(const amc_scene_shape *shape, cpVect vertices[AMC_SCENE_MAX_CORNERS]) {
    amc_scene_vec corners[AMC_SCENE_MAX_CORNERS];
    int count = amc_scene_corners(shape, corners);
    for (int i = 0; i < count; i++) vertices[i] = vect(corners[i]);
    return count;
}

static cpShape *add_shape(cpSpace *space, cpBody *body, const amc_scene_body *plan, cpVect offset) {
    cpVect vertices[AMC_SCENE_MAX_CORNERS];
    int count = corners_of(&plan->shape, vertices);
    cpShape *shape = count ? cpPolyShapeNew(body, count, vertices, cpTransformTranslate(offset), 0)
                           : cpCircleShapeNew(body, plan->shape.radius, offset);
    cpShapeSetFriction(shape, plan->friction);
    cpShapeSetElasticity(shape, plan->elasticity);
    return cpSpaceAddShape(space, shape);
}

static void add_body(amc_scene_space *world, size_t index, const amc_scene_body *plan) {
    cpVect vertices[AMC_SCENE_MAX_CORNERS];
    int count = corners_of(&plan->shape, vertices);
    double moment = count ? cpMomentForPoly(AMC_SCENE_MASS, count, vertices, cpvzero, 0)
                          : cpMomentForCircle(AMC_SCENE_MASS, 0, plan->shape.radius, cpvzero);
    cpBody *body = cpSpaceAddBody(world->space, cpBodyNew(AMC_SCENE_MASS, moment));
    cpBodySetPosition(body, vect(plan->position));
    cpBodySetAngle(body, plan->angle);
    cpBodySetVelocity(body, vect(plan->velocity));
    world->bodies[index] = body;
    world->shapes[index] = add_shape(world->space, body, plan, cpvzero);
}

static void add_joint(amc_scene_space *world, size_t index) {
    const amc_scene_joint *plan = &world->scene->joints[index];
    cpBody *a =
        plan->a == AMC_SCENE_WORLD ? cpSpaceGetStaticBody(world->space) : world->bodies[plan->a];
    cpConstraint *joint = cpPivotJointNew(a, world->bodies[plan->b], vect(plan->pivot));
    cpConstraintSetCollideBodies(joint, cpFalse);
    world->joints[index] = cpSpaceAddConstraint(world->space, joint);
}

static void add_sides(cpSpace *space, cpBody *body, const amc_scene_body *sides, cpShape **shapes) {
    for (int i = 0; i < AMC_SCENE_SIDES; i++)
        shapes[i] = add_shape(space, body, &sides[i], vect(sides[i].position));
}

static void free_lists(amc_scene_space *world) {
    free(world->bodies);
    free(world->shapes);
    free(world->joints);
    *world = (amc_scene_space){0};
}

bool amc_scene_space_init(amc_scene_space *world, const amc_scene *scene) {
    *world = (amc_scene_space){
        .scene = scene,
        .bodies = calloc(scene->body_count, sizeof *world->bodies),
        .shapes = calloc(scene->body_count, sizeof *world->shapes),
        .joints = calloc(scene->joint_count + 1, sizeof *world->joints),
    };
    if (!world->bodies || !world->shapes || !world->joints) {
        free_lists(world);
        return false;
    }

    cpSpace *space = world->space = cpSpaceNew();
    cpSpaceSetGravity(space, vect(scene->gravity));
    cpSpaceSetIterations(space, AMC_SCENE_ITERATIONS);
    cpSpaceSetCollisionSlop(space, AMC_SCENE_SLOP);

    add_sides(space, cpSpaceGetStaticBody(space), scene->walls, world->wall_shapes);
    if (scene->drum_spin != 0) {
        world->drum = cpSpaceAddBody(space, cpBodyNewKinematic());
        cpBodySetAngularVelocity(world->drum, scene->drum_spin);
        add_sides(space, world->drum, scene->drum, world->drum_shapes);
    }
    for (size_t i = 0; i < scene->body_count; i++) add_body(world, i, &scene->bodies[i]);
    for (size_t i = 0; i < scene->joint_count; i++) add_joint(world, i);
    return true;
}

void amc_scene_space_destroy(amc_scene_space *world) {
    if (!world->space) return;
    cpSpaceFree(world->space);
    for (size_t i = 0; i < world->scene->joint_count; i++) cpConstraintFree(world->joints[i]);
    for (size_t i = 0; i < world->scene->body_count; i++) {
        cpShapeFree(world->shapes[i]);
        cpBodyFree(world->bodies[i]);
    }
    for (int i = 0; i < AMC_SCENE_SIDES; i++) {
        cpShapeFree(world->wall_shapes[i]);
        cpShapeFree(world->drum_shapes[i]);
    }
    cpBodyFree(world->drum);
    free_lists(world);
}

void amc_scene_space_churn(amc_scene_space *world, uint64_t tick) {
    const amc_scene *scene = world->scene;
    for (size_t nth = 0; nth < scene->churn_count; nth++) {
        size_t index = amc_scene_churned(scene, tick, nth);
        cpSpaceRemoveShape(world->space, world->shapes[index]);
        cpSpaceRemoveBody(world->space, world->bodies[index]);
        cpVect position = cpBodyGetPosition(world->bodies[index]);
        cpShapeFree(world->shapes[index]);
        cpBodyFree(world->bodies[index]);

        amc_scene_body plan = scene->bodies[index];
        plan.position = (amc_scene_vec){position.x, position.y};
        add_body(world, index, &plan);
    }
}
