/* Bodies move under the tuned step as they do under Chipmunk's. */
#include "world.h"

static void orbit(cpBody *body, cpVect gravity, double damping, double dt) {
    cpBodyUpdateVelocity(body, cpvperp(gravity), damping, dt);
}

static void hurry(cpBody *body, double dt) {
    cpBodyUpdatePosition(body, 2 * dt);
}

static void build_flight(world *scene, int variant) {
    (void)variant;
    cpSpaceSetDamping(scene->space, 0.9);
    for (int i = 0; i < 60; i++) {
        cpBody *body = cpShapeGetBody(world_drop(scene, BOX, 1, i * 3000, 0));
        cpBodySetCenterOfGravity(body, cpv(0.2, -0.1));
        cpBodySetAngle(body, i % 9 ? world_random(scene, -100, 100) : 1e6 - 9);
        cpBodySetVelocity(body, cpv(world_random(scene, -9, 9), 30));
        cpBodySetAngularVelocity(body, i % 4 ? world_random(scene, -50, 50) : 0);
        cpBodyApplyForceAtLocalPoint(body, cpv(i, 5), cpv(0, i % 2));
        if (i % 5 == 0) cpBodySetVelocityUpdateFunc(body, orbit);
        if (i % 7 == 0) cpBodySetPositionUpdateFunc(body, hurry);
    }
    cpBodySetVelocity(world_add_body(scene, cpBodyNewKinematic(), 0, 0), cpv(1, 2));
}

static void free_flight_is_the_same(void **state) {
    (void)state;
    world scenes[2];
    worlds_build(scenes, build_flight, 0, 1);
    assert_same_motion(scenes, 600, 1e-9);
    worlds_free(scenes);
}

/* Adds enough lone bodies for their contacts to be batched. The two steps differ only in how they
 * solve the two points of a box. */
static void build_lone_contacts(world *scene, int variant) {
    for (int i = 0; i < 24; i++) {
        cpBody *base = world_add_body(scene, cpBodyNewKinematic(), i * 100, -10);
        cpShape *floor = world_add_form(scene, base, BOX, 20);
        cpShape *shape = world_drop(scene, i % 2 ? CIRCLE : BOX, 1, i * 100, 0.48 + 0.1 * variant);
        cpBodySetMass(cpShapeGetBody(shape), 0.5 + i);
        cpBodySetMoment(cpShapeGetBody(shape), (0.5 + i) * scene->unit * scene->unit / 6);
        cpBodySetVelocity(cpShapeGetBody(shape),
                          cpv(i * 0.1 * scene->unit, -variant * scene->unit));
        cpShapeSetElasticity(floor, 1);
        cpShapeSetElasticity(shape, i % 2 ? 0.4 * variant : 0);
        if (i % 3 == 0) cpShapeSetSurfaceVelocity(floor, cpv(2 * scene->unit, 1));
        if (i % 5 == 0) cpBodySetVelocity(base, cpvmult(cpv(1, 0.2), scene->unit));
    }
}

static void friction_bounce_and_surface_velocity_act_the_same(void **state) {
    (void)state;
    for (int variant = 0; variant < 3; variant++) {
        world scenes[2];
        worlds_build(scenes, build_lone_contacts, variant, variant == 1 ? 50 : 1);
        assert_same_motion(scenes, 30, 1e-2);
        worlds_free(scenes);
    }
}

/* The variant gives the kind of joint, and then how many chains of them there are. */
static void build_chains(world *scene, int variant) {
    for (int chain = 0; chain < (variant < JOINT_KINDS ? 11 : 1); chain++) {
        cpBody *last = world_add_body(scene, cpBodyNewKinematic(), chain * 50, 0);
        for (int link = 1; link <= 9; link++) {
            cpBody *body = cpBodyNew(link, 0.5 * scene->unit * scene->unit);
            world_add_body(scene, body, chain * 50 + link * 2, 0);
            cpBodySetAngularVelocity(body, world_random(scene, -2, 2));
            cpConstraint *joint = world_add_joint(scene, variant % JOINT_KINDS, last, body);
            if (chain % 4 == 3) cpConstraintSetMaxForce(joint, 10 * scene->unit);
            last = body;
        }
    }
}

static void each_of_the_ten_joints_acts_the_same(void **state) {
    (void)state;
    for (int variant = 0; variant < 2 * JOINT_KINDS; variant++) {
        world scenes[2];
        worlds_build(scenes, build_chains, variant, variant % 3 ? 1 : 30);
        assert_same_motion(scenes, 15, variant < JOINT_KINDS ? 1e-3 : 1e-9);
        for (size_t i = 0; i < scenes->joints.count; i++) {
            double want = cpConstraintGetImpulse(scenes[STOCK].joints.items[i]);
            assert_near(cpConstraintGetImpulse(scenes[TUNED].joints.items[i]), want,
                        1e-3 * (fabs(want) + scenes->unit * scenes->unit));
        }
        worlds_free(scenes);
    }
}

/* One chain is too narrow to batch, and its links are on the ground, whose contacts are batched. */
static void build_dragged_chain(world *scene, int variant) {
    (void)variant;
    world_add_bin(scene, 60);
    cpBody *last = world_add_body(scene, cpBodyNewKinematic(), 40, 0.5);
    cpBodySetVelocity(last, cpv(1, 0));
    for (int link = 1; link <= 12; link++) {
        cpBody *body = cpShapeGetBody(world_drop(scene, CIRCLE, 1, 40 - link * 2, 0.495));
        cpBodySetMoment(body, HUGE_VAL);
        world_add_joint(scene, 2, last, body);
        last = body;
    }
}

static void joints_left_to_chipmunk_work_with_batched_contacts(void **state) {
    (void)state;
    world scenes[2];
    worlds_build(scenes, build_dragged_chain, 0, 1);
    assert_same_motion(scenes, 40, 1e-3);
    assert_true(cpBodyGetVelocity(scenes[TUNED].bodies.items[12]).x > 0.3);
    worlds_free(scenes);
}

static void a_body_with_more_contacts_than_colours_carries_them_all(void **state) {
    (void)state;
    world scene = world_new(TUNED, 1, 1);
    cpSpaceSetGravity(scene.space, cpvzero);
    cpBody *raft = world_add_body(&scene, cpBodyNew(100, HUGE_VAL), 0, -0.5);
    world_add_shape(&scene, cpBoxShapeNew(raft, 300, 1, 0));
    for (int i = -50; i < 50; i++)
        cpBodySetVelocity(cpShapeGetBody(world_drop(&scene, CIRCLE, 1, 2 * i, 0.5)), cpv(0, -0.2));
    world_step(&scene, 3);
    for (size_t i = 0; i < scene.bodies.count; i++)
        assert_near(cpBodyGetVelocity(scene.bodies.items[i]).y, -0.1, 1e-3);
    world_free(&scene);
}

typedef struct rest {
    double height, speed; /* These are means, in units. */
    double depth;         /* This is the depth of the deepest contact. */
} rest;

static void add_depth(cpBody *body, cpArbiter *arbiter, void *data) {
    (void)body;
    rest *sum = data;
    for (int i = 0; i < cpArbiterGetCount(arbiter); i++)
        sum->depth = fmax(sum->depth, -cpArbiterGetDepth(arbiter, i));
}

static rest measure_rest(const world *scene) {
    rest sum = {0};
    for (size_t i = 0; i < scene->bodies.count; i++) {
        cpBody *body = scene->bodies.items[i];
        sum.height += cpBodyGetPosition(body).y;
        sum.speed += cpvlength(cpBodyGetVelocity(body));
        cpBodyEachArbiter(body, add_depth, &sum);
    }
    double bodies = (double)scene->bodies.count * scene->unit;
    return (rest){sum.height / bodies, sum.speed / bodies, sum.depth / scene->unit};
}

static void build_heap(world *scene, int variant) {
    (void)variant;
    world_add_heap(scene, 20, 10);
}

static void heaps_settle_as_high_with_no_more_overlap_or_jitter(void **state) {
    (void)state;
    rest sums[2] = {{0}};
    for (int seed = 0; seed < 10; seed++) {
        world scenes[2];
        worlds_build(scenes, build_heap, seed, seed % 2 ? 1 : 32);
        for (step_kind kind = STOCK; kind <= TUNED; kind++) {
            world_step(&scenes[kind], 420);
            rest settled = measure_rest(&scenes[kind]);
            sums[kind].height += settled.height;
            sums[kind].depth += settled.depth;
            sums[kind].speed += settled.speed;
        }
        worlds_free(scenes);
    }
    assert_near(sums[TUNED].height / sums[STOCK].height, 1, 0.01);
    assert_true(sums[TUNED].depth <= 1.05 * sums[STOCK].depth);
    assert_true(sums[TUNED].speed <= 1.5 * sums[STOCK].speed);
}

static void a_pyramid_with_a_base_of_20_stands_for_a_minute(void **state) {
    (void)state;
    world scene = world_new(TUNED, 1, 1);
    world_add_bin(&scene, 40);
    cpShape *top = NULL;
    for (int row = 0; row < 20; row++)
        for (int column = 0; column < 20 - row; column++)
            top = world_drop(&scene, BOX, 1, 10.5 + row * 0.5 + column, row + 0.5);
    world_step(&scene, 3600);
    cpVect position = cpBodyGetPosition(cpShapeGetBody(top));
    assert_near(position.x, 20, 0.1);
    assert_near(position.y, 19.5, 0.25);
    assert_near(measure_rest(&scene).speed, 0, 1e-3);
    world_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_flight_is_the_same),
        cmocka_unit_test(friction_bounce_and_surface_velocity_act_the_same),
        cmocka_unit_test(each_of_the_ten_joints_acts_the_same),
        cmocka_unit_test(joints_left_to_chipmunk_work_with_batched_contacts),
        cmocka_unit_test(a_body_with_more_contacts_than_colours_carries_them_all),
        cmocka_unit_test(heaps_settle_as_high_with_no_more_overlap_or_jitter),
        cmocka_unit_test(a_pyramid_with_a_base_of_20_stands_for_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
