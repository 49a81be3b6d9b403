/* Input on which Chipmunk would abort or go silently wrong. */
#include "rig.h"

#include <float.h>

static const double NOT_NUMBERS[] = {(double)NAN, (double)INFINITY, -(double)INFINITY, 1e300};

#define assert_body_refused(part, ...) \
    assert_refused(rig_add(0, 0, (amc_body_desc){__VA_ARGS__}).id, part)
#define assert_joint_refused(part, ...) \
    assert_refused(amc_joint_add(&(amc_joint_desc){__VA_ARGS__}).id, part)

static void open_with_floor(void) {
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    rig_add_floor();
}

/* Checks that the world still steps properly, since Chipmunk often aborts only in a later step. */
static void assert_still_sound(size_t bodies) {
    amc_body witness = rig_add_ball(50, 0.6);
    run_frames(30);
    assert_near(amc_body_position(witness).y, 0.5, 0.02);
    assert_int_equal(amc_app_status().bodies, bodies + 2);
}

static void unusable_masses_are_refused_or_bounded(void **state) {
    (void)state;
    open_with_floor();
    const double masses[] = {DBL_TRUE_MIN, -1, (double)NAN, (double)INFINITY, 1e13};
    for (size_t i = 0; i < 5; i++) {
        assert_body_refused("mass is", .shape = amc_circle(1), .mass = masses[i]);
        assert_body_refused("material.density", .shape = amc_circle(1),
                            .material.density = masses[i]);
    }
    amc_shape sensor = amc_circle(1);
    sensor.sensor = true;
    amc_body dust =
        rig_add(0, 1, (amc_body_desc){.shape = amc_circle(0.001), .material.density = 1e-12});
    amc_body ghost = rig_add(5, 1, (amc_body_desc){.shape = sensor});
    amc_body wire =
        rig_add(9, 1, (amc_body_desc){.shape = amc_segment(amc_v2(0, 0), amc_v2(1, 0), 0)});
    amc_body nothing = rig_add(15, 1, (amc_body_desc){0});
    assert_near(amc_body_mass(dust), 1e-6, 0);
    assert_true(amc_body_mass(ghost) == 1 && amc_body_mass(wire) == 1 &&
                amc_body_mass(nothing) == 1);
    assert_still_sound(4);
    assert_int_equal(log_remarks(), 0);
}

static void wild_numbers_are_refused_by_name(void **state) {
    (void)state;
    open_with_floor();
    amc_body ball = rig_add_ball(0, 0.5);
    amc_body lift = rig_add(9, 9, (amc_body_desc){AMC_BODY_KINEMATIC, amc_circle(1)});
    for (size_t i = 0; i < 4; i++) {
        double bad = NOT_NUMBERS[i];
        amc_vec2 v = {0, bad};
        assert_refused(amc_controlee_set_position(amc_body_owner(ball), v), "position");
        assert_refused(amc_controlee_set_angle(amc_body_owner(ball), bad), "angle");
        assert_refused(amc_body_set_velocity(ball, v), "velocity");
        assert_refused(amc_body_set_angular_velocity(ball, bad), "angular_velocity");
        assert_refused(amc_body_apply_impulse(ball, v), "impulse");
        assert_refused(amc_body_apply_impulse_at(ball, amc_v2(1, 1), v), "point");
        assert_refused(amc_body_set_force(ball, v), "force");
        assert_refused(amc_body_set_torque(ball, bad), "torque");
        assert_refused(amc_body_move_to(lift, v, 0, 1), "position");
        assert_refused(amc_body_move_to(lift, amc_v2(0, 0), bad, 1), "angle");
        assert_refused(amc_body_move_to(lift, amc_v2(0, 0), 0, bad), "seconds");
        assert_refused(amc_physics_set_gravity(v), "gravity");
        assert_refused(amc_physics_add(&(amc_physics_desc){.drag = bad}).id, "drag");
        assert_refused(amc_physics_add(&(amc_physics_desc){.slop = bad}).id, "slop");
        assert_refused(amc_physics_add(&(amc_physics_desc){.sleep_after = bad}).id, "sleep_after");
        assert_body_refused("velocity", .velocity = v);
        assert_body_refused("material.elasticity", .material.elasticity = bad);
        assert_body_refused("material.friction", .material.friction = bad);
        assert_body_refused("material.surface_velocity", .material.surface_velocity = v);
        assert_body_refused("shape.radius", .shape = amc_circle(bad));
        assert_body_refused("shape.offset", .shape = {AMC_SHAPE_CIRCLE, 1, .offset = v});
        assert_body_refused("shape.to", .shape = amc_segment(amc_v2(0, 0), v, 0));
        assert_body_refused("shape.points[2]",
                            .shape = amc_polygon((amc_vec2[]){{0, 0}, {1, 0}, v}, 3));
        assert_refused(amc_query_ray(amc_v2(0, 0), v, NULL).body.id, "to is");
        assert_refused(amc_query_nearest(v, 1, NULL).body.id, "point");
    }
    assert_still_sound(2);
    assert_vec2(amc_body_position(ball), 0, 0.5, 0.02);
}

static void sizes_must_be_positive(void **state) {
    (void)state;
    open_with_floor();
    assert_body_refused("amc_body_add: shape.radius is -1; it must be between 0.001 and 1e+06",
                        .shape = amc_circle(-1));
    assert_body_refused("shape.type", .shape.radius = 1);
    assert_body_refused("shape.radius is 0", .shape = amc_circle(0));
    assert_body_refused("shape.size.y is 0", .shape = amc_box(1, 0));
    assert_body_refused("shapes[1].size.x is -2", .shape = amc_circle(1), .shape_count = 2,
                        .shapes = (amc_shape[]){amc_circle(1), amc_box(-2, 1)});
    assert_body_refused("within 0.001", .shape = amc_segment(amc_v2(1, 1), amc_v2(1, 1), 1));
    assert_body_refused("in one place", .shape = amc_chain((amc_vec2[]){{1, 1}, {1, 1}}, 2, 0));
    assert_body_refused("shapes[0].type", .shapes = (amc_shape[]){{0}}, .shape_count = 1);
    assert_body_refused("shape_count is 0", .shapes = (amc_shape[]){amc_circle(1)});
    assert_body_refused("points is null", .shape = amc_polygon(NULL, 3));
    assert_body_refused("need a radius", .shape = amc_segment(amc_v2(0, 0), amc_v2(1, 0), 0),
                        .bullet = true);
    assert_still_sound(0);
}

static amc_shape regular_polygon(amc_vec2 *points, size_t count, size_t stride) {
    for (size_t i = 0; i < count; i++)
        points[i] =
            amc_vec2_rotate(amc_v2(1, 0), 2 * AMC_PI * (double)(i * stride) / (double)count);
    return amc_polygon(points, count);
}

static void bad_polygons_are_refused_with_the_cause(void **state) {
    (void)state;
    open_with_floor();
    amc_vec2 points[500];
    assert_body_refused("not convex",
                        .shape = amc_polygon((amc_vec2[]){{0, 0}, {2, 0}, {1, 0.5}, {1, 2}}, 4));
    assert_body_refused("not convex",
                        .shape = amc_polygon((amc_vec2[]){{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 4));
    assert_body_refused("not convex", .shape = regular_polygon(points, 5, 2));
    assert_body_refused("one line",
                        .shape = amc_polygon((amc_vec2[]){{0, 0}, {1, 1}, {2, 2}, {3, 3}}, 4));
    assert_body_refused("one line", .shape = amc_polygon((amc_vec2[]){{1, 1}, {1, 1}, {1, 1}}, 3));
    assert_body_refused("point_count is 2", .shape = amc_polygon(points, 2));
    assert_body_refused("more than 64", .shape = regular_polygon(points, 65, 1));
    assert_body_refused("more than 64", .shape = regular_polygon(points, 500, 1));
    assert_true(rig_add(0, 2, (amc_body_desc){.shape = regular_polygon(points, 64, 1)}).id);
    assert_still_sound(1);
}

static void polygons_as_people_write_them_are_the_same_square(void **state) {
    (void)state;
    open_with_floor();
    const amc_vec2 clockwise[] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    const amc_vec2 closed[] = {{-1, -1}, {1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    const amc_vec2 subdivided[] = {{0, -1},  {0.5, -1}, {1, -1}, {1, 1},
                                   {0.1, 1}, {-1, 1},   {-1, -1}};
    amc_shape squares[] = {amc_polygon(clockwise, 4), amc_polygon(closed, 6),
                           amc_polygon(subdivided, 7)};
    amc_body bodies[3];
    for (int i = 0; i < 3; i++)
        bodies[i] = rig_add(5 * i, 1.1, (amc_body_desc){.shape = squares[i]});
    assert_still_sound(3);
    for (int i = 0; i < 3; i++) {
        assert_near(amc_body_mass(bodies[i]), 4, 1e-12);
        assert_vec2(amc_body_position(bodies[i]), 5 * i, 1, 0.02);
    }
}

static void joints_that_cannot_be_solved_are_refused(void **state) {
    (void)state;
    open_with_floor();
    amc_body ball = rig_add_ball(0, 0.5);
    amc_body post = rig_add(5, 5, (amc_body_desc){AMC_BODY_STATIC, amc_circle(1)});
    amc_body lift = rig_add(9, 5, (amc_body_desc){AMC_BODY_KINEMATIC, amc_circle(1)});
    amc_body upright =
        rig_add(3, 1, (amc_body_desc){.shape = amc_circle(1), .fixed_rotation = true});
    assert_joint_refused("same body", .a = ball, .b = ball);
    assert_joint_refused("must be a dynamic body", AMC_JOINT_PIN);
    assert_joint_refused("must be a dynamic body", .a = post, .b = lift);
    assert_joint_refused("without fixed_rotation", AMC_JOINT_MOTOR, upright, post);
    assert_joint_refused("ratio is 0", AMC_JOINT_GEAR, ball);
    assert_joint_refused("ratchet is 0", AMC_JOINT_RATCHET, ball);
    assert_joint_refused("groove_end", AMC_JOINT_GROOVE, .b = ball);
    assert_joint_refused("max is 1", AMC_JOINT_SLIDE, ball, .min = 2, .max = 1);
    assert_joint_refused("anchor_b", .b = ball, .anchor_b = {1e9, 1e9});
    assert_joint_refused("anchor_a", .b = ball, .anchor_a = {(double)NAN, 0});
    assert_joint_refused("stiffness", AMC_JOINT_SPRING, ball, .stiffness = -1);
    assert_joint_refused("max_force", .a = ball, .max_force = (double)NAN);
    assert_joint_refused("rate is set", .a = ball, .rate = 2);
    assert_joint_refused("needs a stiffness", AMC_JOINT_SPRING, ball);
    assert_joint_refused("type is 10", (amc_joint_type)10, ball);

    amc_joint gear = amc_joint_add(&(amc_joint_desc){AMC_JOINT_GEAR, ball, upright, .ratio = 1});
    assert_refused(amc_body_set_type(ball, AMC_BODY_STATIC), "nothing left to move");
    assert_true(amc_body_set_type(upright, AMC_BODY_STATIC));
    run_frames(5);
    /* The removal goes last in the commit, so the change of type lands on a joint that is there. */
    assert_true(amc_joint_remove(gear) && amc_body_set_type(ball, AMC_BODY_KINEMATIC));
    assert_still_sound(4);
}

static void calls_for_another_type_are_refused(void **state) {
    (void)state;
    open_with_floor();
    amc_body post = rig_add(5, 5, (amc_body_desc){AMC_BODY_STATIC, amc_circle(1)});
    amc_body ball = rig_add_ball(0, 0.5);
    assert_refused(amc_body_set_velocity(post, amc_v2(1, 0)), "static");
    assert_refused(amc_body_apply_impulse(post, amc_v2(1, 0)), "must be dynamic");
    assert_refused(amc_body_move_to(ball, amc_v2(1, 0), 0, 1), "must be kinematic");
    assert_refused(amc_body_set_type(ball, (amc_body_type)4), "type is 4");
    assert_body_refused("cannot have a velocity", AMC_BODY_STATIC, .velocity = {1, 0});
    assert_refused(amc_body_add(amc_body_owner(ball), &(amc_body_desc){0}).id,
                   "already has a body");
    assert_refused(amc_physics_add(NULL).id, "is taken");
    assert_refused(amc_physics_add(&(amc_physics_desc){.hz = 30}).id, "only in `initialize`");

    amc_controlee child =
        amc_controlee_add(rig_manager(), &(amc_controlee_desc){.parent = amc_body_owner(ball)});
    assert_refused(amc_body_add(child, &(amc_body_desc){0}).id, "parent");
    assert_true(amc_body_remove(post) && amc_body_remove(post));
    assert_refused(amc_body_set_filter(post, (amc_filter){0}), "has been removed");
    assert_still_sound(1);
    assert_refused(amc_body_remove(post), "stale");
}

static void a_diverging_spring_is_stopped_and_named(void **state) {
    (void)state;
    const double stiffnesses[] = {5 * 3600, 1e8, 1e18};
    for (size_t i = 0; i < 3; i++) {
        open_with_floor();
        amc_controlee_desc named = {"yo-yo", .position = {0, 10}};
        amc_body yoyo = amc_body_add(amc_controlee_add(rig_manager(), &named),
                                     &(amc_body_desc){.shape = amc_circle(0.5), .mass = 1});
        amc_joint_add(&(amc_joint_desc){AMC_JOINT_SPRING, .b = yoyo, .anchor_a = {0, 12},
                                        .anchor_b = {0.3, 0}, .stiffness = stiffnesses[i]});
        run_frames(600);
        /* Under sub-steps no spring is too stiff. */
        assert_int_equal(log_remarks(), chosen_substeps() ? 0 : i + 1);
        if (chosen_substeps())
            assert_vec2(amc_body_position(yoyo), 0, 10, 0.5);
        else
            assert_contains(log_last_remark(),
                            "Controlee \"yo-yo\" in Manager \"things\" diverged");
        assert_true(amc_vec2_length(amc_body_position(yoyo)) < 3 * AMC_MAX_COORDINATE);
        assert_still_sound(1);
        assert_int_equal(amc_close(), 0);
    }
}

static void push_with_no_number(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    cpBodyApplyImpulseAtLocalPoint(body, cpv((double)NAN, 0), cpvzero);
    cpBodyApplyForceAtLocalPoint(body, cpv(0, (double)INFINITY), cpv(1, 0));
}

static void what_a_hook_does_to_its_body_is_checked_before_the_step(void **state) {
    (void)state;
    open_with_floor();
    amc_body ball = rig_add_ball(0, 0.5);
    rig_add_control(ball, (amc_control_desc){.refresh = push_with_no_number});
    assert_still_sound(1);
    assert_contains(log_last_remark(), "(unnamed)");
    assert_vec2(amc_body_position(ball), 0, 0.5, 0.02);
}

static bool bounce_without_limit(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    cpArbiterSetRestitution(arbiter, (double)INFINITY);
    return true;
}

static void stop_own_body(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    cpBodySetAngularVelocity(own, 0);
    cpBodySetVelocity(own, cpvzero);
}

static void a_step_that_diverges_leaves_finite_bodies_and_events_to_its_hooks(void **state) {
    (void)state;
    open_with_floor();
    amc_body ball = rig_add_ball(0, 1);
    const contact_log *heard = rig_listen(ball);
    rig_add_control(
        ball, (amc_control_desc){.pre_solve = bounce_without_limit, .post_solve = stop_own_body});
    run_frames(60);
    assert_true(heard->begins > 0 && isfinite(heard->last_begin.impulse));
    assert_contains(log_last_remark(), "diverged");
}

static bool diverge_and_vanish(amc_tick *tick, cpArbiter *arbiter) {
    amc_tick_remove(tick, amc_tick_body(tick));
    return bounce_without_limit(tick, arbiter);
}

static void stop_spinning(amc_tick *tick) {
    cpBodySetAngularVelocity(amc_tick_body(tick), 0);
    journal("stopped");
}

static void a_body_that_diverges_as_it_is_removed_is_finite_in_detach(void **state) {
    (void)state;
    open_with_floor();
    rig_add_control(rig_add_ball(0, 1),
                    (amc_control_desc){.pre_solve = diverge_and_vanish, .detach = stop_spinning});
    run_frames(60);
    assert_journal("stopped");
    assert_contains(log_last_remark(), "diverged");
}

static void wreck_and_mend(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    cpBodyApplyImpulseAtLocalPoint(body, cpv((double)NAN, 0), cpvzero);
    assert_true(amc_tick_teleport(tick, body, cpv(0, 7), 1));
    cpBodyApplyImpulseAtLocalPoint(body, cpv((double)NAN, 0), cpvzero);
    cpBodySetAngularVelocity(amc_tick_body(tick), 0);
}

static void a_diverged_body_is_stopped_before_a_hook_gets_or_teleports_it(void **state) {
    (void)state;
    open_with_floor();
    amc_body ball = rig_add_ball(0, 5);
    rig_add_control(ball, (amc_control_desc){.refresh = wreck_and_mend});
    assert_still_sound(1);
    assert_vec2(amc_body_position(ball), 0, 7, 0.01);
}

static void impulses_that_add_up_past_the_limit_are_stopped(void **state) {
    (void)state;
    open_with_floor();
    amc_body ball = rig_add_ball(0, 5);
    for (int i = 0; i < 100; i++)
        assert_true(amc_body_apply_impulse_at(ball, amc_v2(1e6, 0), amc_v2(0, 1e9)));
    assert_still_sound(1);
    assert_int_equal(log_remarks(), 1);
    assert_near(amc_body_position(ball).x, 0, 0);
}

static void many_bodies_at_one_point_stay_finite(void **state) {
    (void)state;
    open_with_floor();
    amc_body last = {0};
    for (int i = 0; i < 40; i++) last = i % 2 ? rig_add_ball(0, 5) : rig_add_crate(0, 5);
    assert_still_sound(40);
    assert_true(amc_vec2_length(amc_body_position(last)) < 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(unusable_masses_are_refused_or_bounded),
        app_test(wild_numbers_are_refused_by_name),
        app_test(sizes_must_be_positive),
        app_test(bad_polygons_are_refused_with_the_cause),
        app_test(polygons_as_people_write_them_are_the_same_square),
        app_test(joints_that_cannot_be_solved_are_refused),
        app_test(calls_for_another_type_are_refused),
        app_test(a_diverging_spring_is_stopped_and_named),
        app_test(what_a_hook_does_to_its_body_is_checked_before_the_step),
        app_test(a_step_that_diverges_leaves_finite_bodies_and_events_to_its_hooks),
        app_test(a_body_that_diverges_as_it_is_removed_is_finite_in_detach),
        app_test(a_diverged_body_is_stopped_before_a_hook_gets_or_teleports_it),
        app_test(impulses_that_add_up_past_the_limit_are_stopped),
        app_test(many_bodies_at_one_point_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
