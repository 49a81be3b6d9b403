/* A plan in a cpSpace, under cpSpaceStep or either of the stepper's methods. */
#include "engine.h"

#include <amc/physics.h>

#include <stdlib.h>

/* Each part of a joint is a constraint of its own in Chipmunk. */
enum { PIVOT, LIMIT, MOTOR, SPRING, JOINT_PARTS };

typedef struct chipmunk_world {
    const quality_plan *plan;
    cpSpace *space;
    amc_stepper *stepper;
    /* These follow the plan's order, and are null for what has not been added. */
    cpBody **bodies;
    cpShape **shapes;
    cpConstraint *(*joints)[JOINT_PARTS];
} chipmunk_world;

static cpShape *new_shape(cpBody *body, const quality_shape *plan) {
    cpVect corners[QUALITY_MAX_CORNERS];
    for (int i = 0; i < QUALITY_MAX_CORNERS; i++) corners[i] = amc_to_cpv(plan->corners[i]);
    if (plan->corner_count == 1) return cpCircleShapeNew(body, plan->radius, corners[0]);
    if (plan->corner_count == 2)
        return cpSegmentShapeNew(body, corners[0], corners[1], plan->radius);
    return cpPolyShapeNewRaw(body, plan->corner_count, corners, plan->radius);
}

static void add_body(chipmunk_world *world, size_t index) {
    const quality_body *plan = &world->plan->bodies[index];
    cpBody *body = plan->density > 0 ? cpBodyNew(0, 0) : cpBodyNewStatic();
    cpBodySetPosition(body, amc_to_cpv(plan->position));
    cpBodySetVelocity(body, amc_to_cpv(plan->velocity));
    world->bodies[index] = cpSpaceAddBody(world->space, body);

    const quality_shape *shapes = &world->plan->shapes[plan->first_shape];
    for (size_t i = 0, count = plan->shape_count; i < count; i++) {
        cpShape *shape = world->shapes[plan->first_shape + i] = new_shape(body, &shapes[i]);
        if (plan->is_loop) {
            cpSegmentShapeSetNeighbors(shape,
                                       amc_to_cpv(shapes[(i + count - 1) % count].corners[0]),
                                       amc_to_cpv(shapes[(i + 1) % count].corners[1]));
        }
        /* Chipmunk multiplies two shapes' values, so square roots give their geometric mean. */
        cpShapeSetFriction(shape, sqrt(plan->friction));
        cpShapeSetElasticity(shape, sqrt(plan->bounce));
        cpShapeSetFilter(
            shape, cpShapeFilterNew((cpGroup)plan->group, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        cpSpaceAddShape(world->space, shape);
        if (plan->density > 0) cpShapeSetDensity(shape, plan->density);
    }
    if (plan->starts_asleep) cpBodySleep(body);
}

static cpConstraint *new_spring(cpBody *a, cpBody *b, const quality_joint *plan) {
    double moment = 1 / (1 / cpBodyGetMoment(a) + 1 / cpBodyGetMoment(b));
    double rate = 2 * AMC_PI * plan->spring_hz;
    return cpDampedRotarySpringNew(a, b, 0, moment * rate * rate,
                                   2 * moment * rate * plan->spring_damping_ratio);
}

static void add_joint(chipmunk_world *world, size_t index) {
    const quality_joint *plan = &world->plan->joints[index];
    cpBody *a = world->bodies[plan->a], *b = world->bodies[plan->b];
    cpConstraint **parts = world->joints[index];
    parts[PIVOT] = cpPivotJointNew2(a, b, amc_to_cpv(quality_anchor(world->plan, plan, plan->a)),
                                    amc_to_cpv(quality_anchor(world->plan, plan, plan->b)));
    if (plan->min_angle < plan->max_angle)
        parts[LIMIT] = cpRotaryLimitJointNew(a, b, plan->min_angle, plan->max_angle);
    if (plan->motor_torque > 0) {
        parts[MOTOR] = cpSimpleMotorNew(a, b, -plan->motor_rate);
        cpConstraintSetMaxForce(parts[MOTOR], plan->motor_torque);
    }
    if (plan->spring_hz > 0) parts[SPRING] = new_spring(a, b, plan);

    /* The part that is solved last is met best, so the pivot comes last, as it does in Box2D. */
    for (int part = JOINT_PARTS; part-- > 0;) {
        if (parts[part]) cpSpaceAddConstraint(world->space, parts[part]);
    }
}

static void add(void *created, const quality_batch *batch) {
    for (size_t i = batch->first_body; i < batch->body_end; i++) add_body(created, i);
    for (size_t i = batch->first_joint; i < batch->joint_end; i++) add_joint(created, i);
}

static void free_batch(chipmunk_world *world, const quality_batch *batch) {
    for (size_t i = batch->first_joint; i < batch->joint_end; i++) {
        for (int part = 0; part < JOINT_PARTS; part++) {
            cpConstraintFree(world->joints[i][part]);
            world->joints[i][part] = NULL;
        }
    }
    for (size_t i = batch->first_body; i < batch->body_end; i++) {
        if (!world->bodies[i]) continue;
        const quality_body *plan = &world->plan->bodies[i];
        for (size_t nth = 0; nth < plan->shape_count; nth++)
            cpShapeFree(world->shapes[plan->first_shape + nth]);
        cpBodyFree(world->bodies[i]);
        world->bodies[i] = NULL;
    }
}

static void remove_batch(void *created, const quality_batch *batch) {
    chipmunk_world *world = created;
    for (size_t i = batch->first_joint; i < batch->joint_end; i++) {
        for (int part = 0; part < JOINT_PARTS; part++)
            if (world->joints[i][part])
                cpSpaceRemoveConstraint(world->space, world->joints[i][part]);
    }
    for (size_t i = batch->first_body; i < batch->body_end; i++) {
        const quality_body *plan = &world->plan->bodies[i];
        for (size_t nth = 0; nth < plan->shape_count; nth++)
            cpSpaceRemoveShape(world->space, world->shapes[plan->first_shape + nth]);
        cpSpaceRemoveBody(world->space, world->bodies[i]);
    }
    free_batch(world, batch);
}

static void destroy(void *created) {
    chipmunk_world *world = created;
    if (world->space) {
        amc_stepper_free(world->stepper);
        cpSpaceFree(world->space);
        for (size_t i = 0; i < world->plan->batch_count; i++)
            free_batch(world, &world->plan->batches[i]);
    }
    free(world->bodies);
    free(world->shapes);
    free(world->joints);
    free(world);
}

static chipmunk_world *create(const quality_plan *plan) {
    chipmunk_world *world = malloc(sizeof *world);
    if (!world) return NULL;
    *world = (chipmunk_world){plan, .bodies = calloc(plan->body_count, sizeof *world->bodies),
                              .shapes = calloc(plan->shape_count, sizeof *world->shapes),
                              .joints = calloc(plan->joint_count + 1, sizeof *world->joints)};
    if (!world->bodies || !world->shapes || !world->joints) {
        destroy(world);
        return NULL;
    }
    cpSpace *space = world->space = cpSpaceNew();
    cpSpaceSetGravity(space, amc_to_cpv(plan->gravity));
    cpSpaceSetCollisionSlop(space, 0.01);
    if (plan->allows_sleep) {
        cpSpaceSetSleepTimeThreshold(space, 0.5);
        cpSpaceSetIdleSpeedThreshold(space, 0.05);
    }
    return world;
}

static void *create_stock(const quality_plan *plan) {
    chipmunk_world *world = create(plan);
    if (!world) return NULL;
    add(world, &plan->batches[0]);
    /* Chipmunk's trees grow as deep as a row of shapes is long. A stepper that is freed leaves
     * balanced ones, like those that the PhysicsManager gives cpSpaceStep. */
    amc_stepper_free(amc_stepper_new(world->space));
    return world;
}

static void *create_with_stepper(const quality_plan *plan, int substeps) {
    chipmunk_world *world = create(plan);
    if (!world) return NULL;
    world->stepper = amc_stepper_new(world->space);
    if (!world->stepper || !amc_stepper_set_substeps(world->stepper, substeps)) {
        destroy(world);
        return NULL;
    }
    add(world, &plan->batches[0]);
    return world;
}

static void *create_tuned(const quality_plan *plan) {
    return create_with_stepper(plan, 0);
}

static void *create_substeps(const quality_plan *plan) {
    return create_with_stepper(plan, 4);
}

static void step(void *created) {
    chipmunk_world *world = created;
    if (world->stepper)
        amc_stepper_step(world->stepper, 1.0 / QUALITY_HZ);
    else
        cpSpaceStep(world->space, 1.0 / QUALITY_HZ);
}

static quality_pose pose(const void *created, size_t index) {
    const cpBody *body = ((const chipmunk_world *)created)->bodies[index];
    return (quality_pose){amc_from_cpv(cpBodyGetPosition(body)), cpBodyGetAngle(body)};
}

const quality_engine quality_stock_engine = {create_stock, add, remove_batch, step, pose, destroy};
const quality_engine quality_tuned_engine = {create_tuned, add, remove_batch, step, pose, destroy};
const quality_engine quality_substeps_engine = {create_substeps, add, remove_batch, step, pose,
                                                destroy};
