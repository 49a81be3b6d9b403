/* Chipmunk objects that a hook has made, and may free at any moment. */
#include "rig.h"

enum { CROWD = 12, MARK = 7 };

static cpConstraint *rope;
static cpShape *patch;
static uintptr_t patch_address;

static void tie_rope(amc_tick *tick) {
    cpSpace *space = amc_tick_space(tick);
    rope =
        cpSlideJointNew(cpSpaceGetStaticBody(space), amc_tick_body(tick), cpvzero, cpvzero, 0, 9);
    cpSpaceAddConstraint(space, rope);
}

static void free_rope(amc_tick *tick) {
    (void)tick;
    journal(cpConstraintGetSpace(rope) ? "tied" : "cut");
    cpConstraintFree(rope);
}

static void
a_constraint_left_with_nothing_to_move_is_removed_before_a_hook_can_free_it(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add_ball(0, 0);
    amc_control holder =
        rig_add_control(ball, (amc_control_desc){.attach = tie_rope, .detach = free_rope});
    run_frames(ROUND_TRIP);
    amc_body_set_type(ball, AMC_BODY_STATIC);
    amc_control_remove(holder);
    run_frames(ROUND_TRIP);
    assert_journal("cut");
}

static void lay_patch(amc_tick *tick) {
    static int mark = MARK;
    cpSpace *space = amc_tick_space(tick);
    patch = cpBoxShapeNew(cpSpaceGetStaticBody(space), 100, 1, 0);
    patch_address = (uintptr_t)patch;
    cpShapeSetSensor(patch, cpTrue);
    cpShapeSetUserData(patch, &mark);
    cpSpaceAddShape(space, patch);
}

static void free_patch(amc_tick *tick) {
    if (patch && cpShapeGetSpace(patch)) cpSpaceRemoveShape(amc_tick_space(tick), patch);
    cpShapeFree(patch);
    patch = NULL;
}

/* These list the balls by number, in the order that they met the patch and left it. */
static int met[CROWD], met_count, parted_count;
static bool frees_on_parting;

static bool note_meeting(amc_tick *tick, cpArbiter *arbiter) {
    if (cpArbiterIsFirstContact(arbiter)) met[met_count++] = *(const int *)amc_tick_input(tick);
    return true;
}

static void note_parting(amc_tick *tick, cpArbiter *arbiter) {
    assert_int_equal(*(const int *)amc_tick_input(tick), met[parted_count++]);
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    CP_ARBITER_GET_BODIES(arbiter, own_body, other_body);
    assert_true(own_body == amc_tick_body(tick) && other_body == cpShapeGetBody(other));
    assert_true(patch ? other == patch
                      : (uintptr_t)other != patch_address && !cpShapeGetSpace(other));
    assert_int_equal(*(const int *)cpShapeGetUserData(other), MARK);
    if (frees_on_parting) free_patch(tick);
}

static amc_control cover_a_patch(amc_body balls[CROWD]) {
    met_count = parted_count = 0;
    frees_on_parting = false;
    rig_open((amc_physics_desc){0});
    amc_control keeper =
        amc_control_add(amc_controlee_add(rig_manager(), NULL),
                        &(amc_control_desc){.attach = lay_patch, .detach = free_patch});
    for (int i = 0; i < CROWD; i++) {
        balls[i] = rig_add_ball(2 * i, 0);
        rig_add_control(balls[i], (amc_control_desc){.input = AMC_COPY(int, i),
                                                     .pre_solve = note_meeting,
                                                     .separate = note_parting});
    }
    run_frames(ROUND_TRIP);
    assert_int_equal(met_count, CROWD);
    return keeper;
}

static void bodies_part_from_a_users_shape_in_the_order_that_they_met_it(void **state) {
    (void)state;
    for (int frees = 0; frees < 2; frees++) {
        amc_body balls[CROWD];
        cover_a_patch(balls);
        frees_on_parting = frees;
        for (int i = 0; i < CROWD; i++) amc_body_set_velocity(balls[i], amc_v2(0, 600));
        run_frames(ROUND_TRIP);
        assert_int_equal(parted_count, CROWD);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_shape_that_is_freed_separates_in_order_through_a_placeholder(void **state) {
    (void)state;
    amc_body balls[CROWD];
    amc_control_remove(cover_a_patch(balls));
    run_frames(ROUND_TRIP);
    assert_int_equal(parted_count, CROWD);
}

static void a_shape_that_a_separate_hook_frees_parts_from_the_rest_in_order(void **state) {
    (void)state;
    amc_body balls[CROWD];
    cover_a_patch(balls);
    frees_on_parting = true;
    amc_body_set_velocity(balls[met[0]], amc_v2(0, 600));
    run_frames(ROUND_TRIP);
    assert_int_equal(parted_count, CROWD);
}

static cpBody *weight;

static void hang_weight(amc_tick *tick) {
    cpSpace *space = amc_tick_space(tick);
    weight = cpSpaceAddBody(space, cpBodyNew(1, 1));
    rope = cpSpaceAddConstraint(space, cpPivotJointNew(weight, amc_tick_body(tick), cpvzero));
}

static bool bounce_without_limit(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    cpArbiterSetRestitution(arbiter, (double)INFINITY);
    return true;
}

static void a_users_body_that_diverges_with_one_of_amcs_is_stopped(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    rig_add_floor();
    rig_add_control(rig_add_ball(0, 1),
                    (amc_control_desc){.attach = hang_weight, .pre_solve = bounce_without_limit});
    run_frames(60);
    assert_contains(log_last_remark(), "diverged");
    assert_true(cpvlength(cpBodyGetPosition(weight)) < 5);
    assert_int_equal(amc_close(), 0);
    cpConstraintFree(rope);
    cpBodyFree(weight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_constraint_left_with_nothing_to_move_is_removed_before_a_hook_can_free_it),
        app_test(bodies_part_from_a_users_shape_in_the_order_that_they_met_it),
        app_test(a_shape_that_is_freed_separates_in_order_through_a_placeholder),
        app_test(a_shape_that_a_separate_hook_frees_parts_from_the_rest_in_order),
        app_test(a_users_body_that_diverges_with_one_of_amcs_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
