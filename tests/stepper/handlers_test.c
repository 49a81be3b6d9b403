/* Handlers, sensors and sleep behave under the tuned step as under Chipmunk's. */
#include "world.h"

#include <stdio.h>
#include <string.h>

/* A diary holds one body's handler calls as text: a letter for each, and the type of the shape that
 * came first. */
typedef struct diary {
    char text[2048];
} diary;

static void note(cpArbiter *arbiter, char letter) {
    CP_ARBITER_GET_BODIES(arbiter, a, b);
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    diary *calls = cpBodyGetUserData(a) ? cpBodyGetUserData(a) : cpBodyGetUserData(b);
    size_t used = strlen(calls->text);
    snprintf(calls->text + used, sizeof calls->text - used, "%c%d%d%s%s ", letter,
             (int)cpShapeGetCollisionType(first), cpArbiterGetCount(arbiter),
             cpArbiterIsFirstContact(arbiter) ? "!" : "",
             cpArbiterGetNormal(arbiter).y > 0 ? "^" : "v");
}

enum { GROUND, PLAIN, REFUSED, PASSING, IGNORED_LATE, BOUNCED, WILD, SENSOR, REMOVED, TYPES };

static cpCollisionType type_of_visitor(cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    return cpShapeGetCollisionType(a) + cpShapeGetCollisionType(b);
}

static void remove_shape(cpSpace *space, void *shape, void *data) {
    (void)data;
    cpSpaceRemoveShape(space, shape);
}

static cpBool begin(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)data;
    note(arbiter, 'b');
    assert_true(cpSpaceIsLocked(space));
    return type_of_visitor(arbiter) != REFUSED;
}

static cpBool pre_solve(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    note(arbiter, 'p');
    cpCollisionType type = type_of_visitor(arbiter);
    if (type == BOUNCED) cpArbiterSetRestitution(arbiter, 1);
    if (type == IGNORED_LATE && !cpArbiterIsFirstContact(arbiter)) cpArbiterIgnore(arbiter);
    return type != PASSING;
}

static void post_solve(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)data;
    note(arbiter, 's');
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    if (cpShapeGetCollisionType(a) == REMOVED)
        cpSpaceAddPostStepCallback(space, remove_shape, a, NULL);
    if (!cpArbiterIsFirstContact(arbiter)) return;
    double speed = 3, gain = type_of_visitor(arbiter) == BOUNCED ? 2 : 1;
    assert_near(cpvlength(cpArbiterTotalImpulse(arbiter)), gain * speed, 0.1 * gain * speed);
    assert_true(isfinite(cpArbiterTotalKE(arbiter)));
}

static void separate(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    note(arbiter, cpArbiterIsRemoval(arbiter) ? 'r' : 'e');
}

static void listen(cpCollisionHandler *handler) {
    handler->beginFunc = begin;
    handler->preSolveFunc = pre_solve;
    handler->postSolveFunc = post_solve;
    handler->separateFunc = separate;
}

enum { VISITORS = 3 * TYPES };

static void run_visitors(step_kind kind, diary calls[VISITORS]) {
    world scene = world_new(kind, 1, 1);
    cpSpaceSetGravity(scene.space, cpv(0, -0.5));
    world_add_bin(&scene, 3 * VISITORS);
    for (cpCollisionType type = PLAIN; type < TYPES; type++)
        listen(type == WILD ? cpSpaceAddWildcardHandler(scene.space, type)
               : type % 2   ? cpSpaceAddCollisionHandler(scene.space, GROUND, type)
                            : cpSpaceAddCollisionHandler(scene.space, type, GROUND));
    for (int i = 0; i < VISITORS; i++) {
        cpShape *shape = world_drop(&scene, i < TYPES ? BOX : CIRCLE, 1, 3 * i + 1.5, 0.68);
        cpShapeSetCollisionType(shape, (cpCollisionType)(i % TYPES));
        cpShapeSetSensor(shape, i % TYPES == SENSOR);
        cpBodySetUserData(cpShapeGetBody(shape), &calls[i]);
        cpBodySetVelocity(cpShapeGetBody(shape), cpv(0, -3));
    }
    world_step(&scene, 80);
    world_free(&scene);
}

static void every_handler_is_called_as_chipmunk_calls_it(void **state) {
    (void)state;
    static diary stock[VISITORS], tuned[VISITORS];
    run_visitors(STOCK, stock);
    run_visitors(TUNED, tuned);
    for (int i = 0; i < VISITORS; i++) {
        assert_string_equal(tuned[i].text, stock[i].text);
        assert_int_equal(tuned[i].text[0], i % TYPES == GROUND ? 0 : 'b');
    }
}

static void note_listed(cpBody *body, cpArbiter *arbiter, void *unused) {
    (void)body, (void)unused;
    note(arbiter, 'l');
}

static void list_contacts(cpArbiter *arbiter, cpSpace *space, void *body) {
    separate(arbiter, space, NULL);
    cpBodyEachArbiter(body, note_listed, NULL);
}

static void cross_tiles(step_kind kind, double speed, diary *calls) {
    world scene = world_new(kind, 1, 1);
    cpBody *ball = cpShapeGetBody(world_drop(&scene, CIRCLE, 1, 5, 0.49));
    cpBodySetUserData(ball, calls);
    cpBodySetVelocity(ball, cpv(speed, 0));
    for (int i = 0; i < 9; i++)
        world_add_shape(&scene, cpBoxShapeNew2(cpSpaceGetStaticBody(scene.space),
                                               cpBBNew(10 * i, -1, 10 * i + 10, 0), 0));
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene.space);
    handler->separateFunc = list_contacts;
    handler->userData = ball;
    world_step(&scene, 15);
    world_free(&scene);
}

static void a_separate_handler_sees_the_contacts_of_its_own_step(void **state) {
    (void)state;
    for (int speed = 31; speed < 250; speed += 45) {
        diary stock = {0}, tuned = {0};
        cross_tiles(STOCK, speed, &stock);
        cross_tiles(TUNED, speed, &tuned);
        assert_contains(stock.text, "l");
        assert_string_equal(tuned.text, stock.text);
    }
}

static cpBool note_begin(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    note(arbiter, 'b');
    return cpTrue;
}

typedef enum thaw { IN_PLACE, ELSEWHERE, UNDER_A_NEW_STEPPER, NEVER, THAWS } thaw;

static void freeze_and_thaw(step_kind kind, thaw how, diary *calls) {
    world scene = world_new(kind, 1, 1);
    world_add_bin(&scene, 20);
    cpShape *shape = world_drop(&scene, CIRCLE, 1, 5, 0.495);
    cpBody *ball = cpShapeGetBody(shape);
    cpBodySetUserData(ball, calls);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene.space);
    handler->beginFunc = note_begin;
    handler->separateFunc = separate;
    world_step(&scene, 5);
    cpBodySetType(ball, CP_BODY_TYPE_STATIC);
    world_step(&scene, 9);
    if (how == UNDER_A_NEW_STEPPER && scene.stepper) {
        amc_stepper_free(scene.stepper);
        scene.stepper = amc_stepper_new(scene.space);
    }
    if (how == ELSEWHERE) cpBodySetPosition(ball, cpv(9, 9));
    cpSpaceReindexStatic(scene.space);
    world_step(&scene, 9);
    assert_string_equal(calls->text, "b01!v ");

    if (how != NEVER) {
        cpBodySetType(ball, CP_BODY_TYPE_DYNAMIC);
        cpBodySetMass(ball, 1);
        cpBodySetMoment(ball, 1);
        world_step(&scene, 9);
        assert_near(cpBodyGetPosition(ball).y, how == ELSEWHERE ? 8.9 : 0.495, 0.01);
    }
    cpSpaceRemoveShape(scene.space, shape);
    world_step(&scene, 2);
    world_free(&scene);
}

static void a_contact_lasts_while_both_its_bodies_are_static(void **state) {
    (void)state;
    for (thaw how = IN_PLACE; how < THAWS; how++) {
        diary stock = {0}, tuned = {0};
        freeze_and_thaw(STOCK, how, &stock);
        freeze_and_thaw(TUNED, how, &tuned);
        assert_string_equal(tuned.text, stock.text);
    }
}

static int count_sleepers(const world *scene) {
    int count = 0;
    for (size_t i = 0; i < scene->bodies.count; i++)
        count += cpBodyIsSleeping(scene->bodies.items[i]);
    return count;
}

/* Builds four stacks of three boxes, with a joint between the first two, and lets them sleep. */
static world sleeping_stacks(step_kind kind, int *steps) {
    world scene = world_new(kind, 1, 1);
    cpSpaceSetSleepTimeThreshold(scene.space, 2);
    world_add_bin(&scene, 20);
    for (int stack = 0; stack < 4; stack++)
        for (int row = 0; row < 3; row++) world_drop(&scene, BOX, 1, 2 + 4 * stack, row + 0.5);
    world_add_joint(&scene, 2, scene.bodies.items[0], scene.bodies.items[3]);
    for (*steps = 0; count_sleepers(&scene) < 12 && *steps < 600; ++*steps) world_step(&scene, 1);
    return scene;
}

static void bodies_fall_asleep_and_wake_by_groups(void **state) {
    (void)state;
    int stock_steps, tuned_steps;
    world stock = sleeping_stacks(STOCK, &stock_steps),
          scene = sleeping_stacks(TUNED, &tuned_steps);
    assert_near(tuned_steps, stock_steps, 10);
    world_free(&stock);

    uint64_t asleep = world_hash(&scene);
    world_step(&scene, 20);
    assert_int_equal(world_hash(&scene), asleep);

    world_drop(&scene, CIRCLE, 1, 2, 3.55);
    world_step(&scene, 15);
    assert_int_equal(count_sleepers(&scene), 6);
    cpBodyActivate(scene.bodies.items[11]);
    assert_int_equal(count_sleepers(&scene), 3);
    world_step(&scene, 400);
    assert_int_equal(count_sleepers(&scene), 13);
    assert_near(cpBodyGetPosition(scene.bodies.items[12]).y, 3.5, 0.05);
    world_free(&scene);
}

static void a_kinematic_body_keeps_what_it_touches_awake(void **state) {
    (void)state;
    int steps;
    world scene = sleeping_stacks(TUNED, &steps);
    world_add_form(&scene, world_add_body(&scene, cpBodyNewKinematic(), 14, 3.48), BOX, 1);
    world_step(&scene, 300);
    assert_int_equal(count_sleepers(&scene), 9);
    world_free(&scene);
}

static void sleepers_fall_when_the_ground_is_moved_away(void **state) {
    (void)state;
    for (int steps, steps_asleep = 0; steps_asleep < 2; steps_asleep++) {
        world scene = sleeping_stacks(TUNED, &steps);
        world_step(&scene, steps_asleep);
        cpBodySetPosition(cpSpaceGetStaticBody(scene.space), cpv(0, -2));
        cpSpaceReindexStatic(scene.space);
        world_step(&scene, 300);
        for (size_t bottom = 0; bottom < 12; bottom += 3)
            assert_near(cpBodyGetPosition(scene.bodies.items[bottom]).y, -1.5, 0.05);
        world_free(&scene);
    }
}

static void wake_user_data(cpBody *body, double dt) {
    cpBodyActivate(cpBodyGetUserData(body));
    cpBodyUpdatePosition(body, dt);
}

static void a_stack_woken_by_a_position_function_is_solved_in_that_step(void **state) {
    (void)state;
    int steps;
    world scene = sleeping_stacks(TUNED, &steps);
    world_step(&scene, 2);
    cpBody *waker = world_add_body(&scene, cpBodyNewKinematic(), 0, 50);
    cpBodySetUserData(waker, scene.bodies.items[11]);
    cpBodySetPositionUpdateFunc(waker, wake_user_data);
    world_step(&scene, 1);
    assert_int_equal(count_sleepers(&scene), 9);
    assert_near(cpvlength(cpBodyGetVelocity(scene.bodies.items[11])), 0, 1e-3);
    world_free(&scene);
}

static void sleepers_pass_from_one_step_to_the_other(void **state) {
    (void)state;
    for (step_kind kind = STOCK; kind <= TUNED; kind++) {
        int steps;
        world scene = sleeping_stacks(kind, &steps);
        amc_stepper_free(scene.stepper);
        scene.stepper = kind == STOCK ? amc_stepper_new(scene.space) : NULL;
        world_step(&scene, 5);
        assert_int_equal(count_sleepers(&scene), 12);
        cpBodyActivate(scene.bodies.items[11]);
        world_step(&scene, 1);
        assert_near(cpvlength(cpBodyGetVelocity(scene.bodies.items[11])), 0, 1e-3);
        world_free(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_handler_is_called_as_chipmunk_calls_it),
        cmocka_unit_test(a_separate_handler_sees_the_contacts_of_its_own_step),
        cmocka_unit_test(a_contact_lasts_while_both_its_bodies_are_static),
        cmocka_unit_test(bodies_fall_asleep_and_wake_by_groups),
        cmocka_unit_test(a_kinematic_body_keeps_what_it_touches_awake),
        cmocka_unit_test(sleepers_fall_when_the_ground_is_moved_away),
        cmocka_unit_test(a_stack_woken_by_a_position_function_is_solved_in_that_step),
        cmocka_unit_test(sleepers_pass_from_one_step_to_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
