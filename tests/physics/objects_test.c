/* The Chipmunk objects that amc allocates itself. */
#include "rig.h"

#include "support/allocations.h"

#include <chipmunk/chipmunk_private.h>

static amc_vec2 corners[AMC_MAX_POLYGON_POINTS];

static amc_shape polygon_of(size_t count) {
    for (size_t i = 0; i < count; i++)
        corners[i] = amc_vec2_add(amc_v2(1, 2),
                                  amc_vec2_rotate(amc_v2(3, 0), 6.0 * (double)i / (double)count));
    amc_shape polygon = amc_polygon(corners, count);
    polygon.radius = 0.1;
    return polygon;
}

/* Only amc's own calls are counted and failed. If they are as many as the objects, then Chipmunk,
 * which would crash, makes none. The first round leaves room in the arrays and queues. */
static void every_allocation_of_a_body_or_a_joint_can_fail_cleanly(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_controlee owner = amc_controlee_add(rig_manager(), NULL);
    amc_shape shapes[] = {amc_circle(1), amc_segment(amc_v2(0, 0), amc_v2(1, 0), 0.1),
                          amc_box(1, 1), polygon_of(40)};
    amc_body_desc desc = {.shapes = shapes, .shape_count = 4};
    amc_body other = rig_add_ball(9, 9), body = amc_body_add(owner, &desc);
    assert_true(amc_joint_add(&(amc_joint_desc){.b = other}).id &&
                amc_joint_add(&(amc_joint_desc){.b = body}).id && amc_body_remove(body));
    run_frames(2 * ROUND_TRIP);

    /* A body has one block and one for each shape. A joint has its shared joint and its
     * constraint. */
    for (int64_t nth = 1; nth <= 1 + 4; nth++) {
        allocations_fail_nth(nth, false);
        assert_refused(amc_body_add(owner, &desc).id, "out of memory");
    }
    for (int64_t nth = 1; nth <= 2; nth++) {
        allocations_fail_nth(nth, false);
        assert_refused(amc_joint_add(&(amc_joint_desc){.b = other}).id, "out of memory");
    }
    allocations_fail_nth(0, false);
    run_frames(ROUND_TRIP);
    assert_int_equal(amc_app_status().bodies, 1);
}

static void compare_with_chipmunks_own(amc_tick *tick) {
    cpShape *made = amc_tick_body(tick)->shapeList;
    int count = cpPolyShapeGetCount(made);
    cpVect points[AMC_MAX_POLYGON_POINTS];
    for (int i = 0; i < count; i++) points[i] = cpPolyShapeGetVert(made, i);
    cpShape *own = cpPolyShapeNewRaw(amc_tick_body(tick), count, points, 0.1);
    cpShapeCacheBB(own);
    assert_memory_equal(&made->massInfo, &own->massInfo, sizeof own->massInfo);
    assert_memory_equal(((cpPolyShape *)made)->planes, ((cpPolyShape *)own)->planes,
                        2 * (size_t)count * sizeof(struct cpSplittingPlane));
    cpShapeFree(own);
    journal("%d", count);
}

static void a_polygon_of_any_size_is_as_chipmunk_would_make_it(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    const size_t counts[] = {3, 6, 7, AMC_MAX_POLYGON_POINTS};
    for (size_t i = 0; i < 4; i++) {
        rig_add_control(rig_add(20 * (double)i, 0, (amc_body_desc){.shape = polygon_of(counts[i])}),
                        (amc_control_desc){.attach = compare_with_chipmunks_own});
    }
    run_frames(ROUND_TRIP);
    assert_journal("3 6 7 64");
}

static void tie_own_rope(amc_tick *tick) {
    cpSpace *space = amc_tick_space(tick);
    *(cpConstraint **)amc_tick_local(tick) =
        cpSpaceAddConstraint(space, cpSlideJointNew(cpSpaceGetStaticBody(space),
                                                    amc_tick_body(tick), cpvzero, cpvzero, 0, 999));
}

static void untie_own_rope(amc_tick *tick) {
    cpConstraint *rope = *(cpConstraint **)amc_tick_local(tick);
    if (cpConstraintGetSpace(rope)) cpSpaceRemoveConstraint(amc_tick_space(tick), rope);
    cpConstraintFree(rope);
}

static void count_constraint(cpBody *body, cpConstraint *constraint, void *count) {
    assert_true(cpConstraintGetSpace(constraint) && cpConstraintGetBodyA(constraint) == body);
    ++*(int *)count;
}

static void count_world_constraints(amc_tick *tick) {
    int *count = amc_tick_state(tick);
    *count = 0;
    cpBodyEachConstraint(cpSpaceGetStaticBody(amc_tick_space(tick)), count_constraint, count);
}

static void the_worlds_joints_stay_listed_as_amcs_and_users_come_and_go(void **state) {
    (void)state;
    enum { PLACES = 24 };
    rig_open((amc_physics_desc){0});
    amc_control counter =
        rig_add_control(rig_add_floor(), (amc_control_desc){.refresh = count_world_constraints,
                                                            .state = AMC_ZEROED(int)});
    amc_body bodies[PLACES] = {{0}};
    amc_control ties[PLACES] = {{0}};
    amc_rng rng = {5};
    for (int round = 0; round < 400; round++) {
        for (int change = round % 4; change >= 0; change--) {
            int i = amc_rng_int(&rng, 0, PLACES - 1);
            if (!amc_body_is_alive(bodies[i])) bodies[i] = rig_add_ball(2 * i, 5);
            if (amc_control_is_alive(ties[i]) && round % 3 == 0)
                amc_controlee_remove(amc_body_owner(bodies[i]));
            else if (amc_control_is_alive(ties[i]))
                amc_control_remove(ties[i]);
            else if (i % 3)
                ties[i].id =
                    amc_joint_add(&(amc_joint_desc){AMC_JOINT_SLIDE, .b = bodies[i], .max = 999})
                        .id;
            else
                ties[i] = rig_add_control(bodies[i],
                                          (amc_control_desc){.attach = tie_own_rope,
                                                             .detach = untie_own_rope,
                                                             .local = AMC_ZEROED(cpConstraint *)});
        }
        run_frames(ROUND_TRIP);
        int expected = 0;
        for (int i = 0; i < PLACES; i++) expected += amc_control_is_alive(ties[i]);
        assert_int_equal(*(const int *)amc_control_state(counter), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(every_allocation_of_a_body_or_a_joint_can_fail_cleanly),
        app_test(a_polygon_of_any_size_is_as_chipmunk_would_make_it),
        app_test(the_worlds_joints_stay_listed_as_amcs_and_users_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
