#include "rig.h"

enum { SHOTS = 100 };

/* Fires along x from a hundred points of one tick's travel, and counts those past x = 20. */
static int count_through(amc_body_desc wall, amc_body_desc shot, amc_control_desc on_shot) {
    rig_open((amc_physics_desc){0});
    amc_body barrier = rig_add(20, 0, wall);
    amc_body shots[SHOTS];
    for (int i = 0; i < SHOTS; i++) {
        shots[i] = rig_add(0.0503 * i, 2 * (i - SHOTS / 2.0), shot);
        rig_add_control(shots[i], on_shot);
    }
    run_frames(30);
    int through = 0;
    for (int i = 0; i < SHOTS; i++)
        through += amc_body_position(shots[i]).x > amc_body_position(barrier).x;
    assert_int_equal(amc_close(), 0);
    return through;
}

static amc_body_desc bullet_of(amc_shape shape) {
    return (amc_body_desc){
        .shape = shape, .bullet = true, .velocity = {300, 0}, .material.elasticity = 0.5};
}

static amc_body_desc thin_wall(void) {
    return (amc_body_desc){AMC_BODY_STATIC, amc_segment(amc_v2(0, -999), amc_v2(0, 999), 0)};
}

static void no_bullet_passes_a_thin_wall(void **state) {
    (void)state;
    amc_body_desc unswept = bullet_of(amc_circle(0.05));
    unswept.bullet = false;
    int through = count_through(thin_wall(), unswept, (amc_control_desc){0});
    assert_true(chosen_substeps() ? through == 0 : through > 90);

    amc_shape shapes[] = {amc_circle(0.05), amc_box(0.1, 0.1), amc_box(1, 0.05),
                          amc_segment(amc_v2(-0.2, 0), amc_v2(0.2, 0), 0.05)};
    amc_body_desc walls[] = {thin_wall(),
                             {AMC_BODY_STATIC, amc_box(0.01, 999), .material.elasticity = 1},
                             {AMC_BODY_KINEMATIC, amc_box(0.02, 999), .velocity = {-40, 0}},
                             {.shape = amc_box(0.02, 999), .mass = 1e4}};
    for (size_t shape = 0; shape < 4; shape++) {
        for (size_t wall = 0; wall < 4; wall++) {
            assert_int_equal(
                count_through(walls[wall], bullet_of(shapes[shape]), (amc_control_desc){0}), 0);
        }
    }
}

static void keep_pushing(amc_tick *tick) {
    cpBodySetVelocity(amc_tick_body(tick), cpv(300, 20));
}

static void a_bullet_that_is_driven_into_a_wall_stays_out(void **state) {
    (void)state;
    assert_int_equal(count_through(thin_wall(), bullet_of(amc_circle(0.05)),
                                   (amc_control_desc){.refresh = keep_pushing}),
                     0);
}

static bool reject(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    (void)arbiter;
    return false;
}

static void a_bullet_passes_what_it_does_not_collide_with(void **state) {
    (void)state;
    amc_body_desc shot = bullet_of(amc_circle(0.05)), wall = thin_wall();
    assert_int_equal(count_through(wall, shot, (amc_control_desc){.pre_solve = reject}), SHOTS);
    wall.filter.ignores = 1;
    assert_int_equal(count_through(wall, shot, (amc_control_desc){0}), SHOTS);
}

static void a_sensor_bullet_reports_the_wall_that_it_crosses(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    const contact_log *heard = rig_listen(rig_add(22, 0, thin_wall()));
    amc_body_desc shot = bullet_of(amc_circle(0.05));
    shot.shape.sensor = true;
    amc_body tracer = rig_add(0, 0, shot);
    run_frames(20);
    assert_true(heard->begins == 1 && heard->ends == 1 && amc_body_position(tracer).x > 50);
}

static void two_bullets_meet_head_on(void **state) {
    (void)state;
    for (int offset = 0; offset < 10; offset++) {
        rig_open((amc_physics_desc){0});
        amc_body_desc shot = bullet_of(amc_circle(0.05));
        amc_body left = rig_add(0, 0, shot);
        shot.velocity.x = -200;
        amc_body right = rig_add(30 + 0.83 * offset, 0, shot);
        run_frames(20);
        assert_true(amc_body_position(left).x < amc_body_position(right).x);
        assert_near(amc_body_velocity(left).x + amc_body_velocity(right).x, 100, 1e-3);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_bullet_slides_along_the_floor_at_full_speed(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    rig_add_floor();
    amc_body puck =
        rig_add(-90, 0.05,
                (amc_body_desc){.shape = amc_circle(0.05), .bullet = true, .velocity = {120, 0}});
    run_frames(60);
    assert_vec2(amc_body_position(puck), -90 + 2 * (double)amc_app_status().ticks, 0.05, 0.02);
}

static void a_bullet_reports_the_thin_sensor_that_it_crosses(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body_desc tripwire = thin_wall();
    tripwire.shape.sensor = true;
    const contact_log *heard = rig_listen(rig_add(22, 0, tripwire));
    amc_body shot = rig_add(0, 0, bullet_of(amc_circle(0.05)));
    run_frames(20);
    assert_true(heard->begins == 1 && heard->ends == 1 && amc_body_position(shot).x > 80);
    assert_vec2(amc_body_velocity(shot), 300, 0, 0);
}

enum { PANES = 30 };

/* Thin static panes stand across the x axis, about three units apart. */
static amc_body add_pane(int index, bool sensor) {
    amc_body_desc pane = {AMC_BODY_STATIC, amc_box(0.2, 2), .material.elasticity = 1};
    pane.shape.sensor = sensor;
    return rig_add(3 + 2.7 * index, 0, pane);
}

static amc_body fire(double speed) {
    amc_body_desc shot = bullet_of(amc_circle(0.1));
    shot.velocity.x = speed;
    return rig_add(0, 0, shot);
}

static void journal_begin(amc_control self, const amc_contact *contact) {
    (void)self;
    if (contact->sensor)
        journal("%.0f", amc_controlee_position(contact->other).x);
    else
        journal("hit:%s", contact->impulse > 0 ? "hard" : "soft");
}

static const double SPEEDS[] = {40, 120, 700, 5000};

static void a_bullet_keeps_its_speed_through_sensors_and_each_hears_it(void **state) {
    (void)state;
    for (size_t i = 0; i < 8; i++) {
        rig_open((amc_physics_desc){.sleep_after = i % 2 ? 1 : 0});
        for (int pane = 0; pane < PANES; pane++) add_pane(pane, true);
        amc_body shot = fire(SPEEDS[i / 2]);
        const contact_log *heard = rig_listen(shot);
        run_frames(150);
        assert_true(heard->begins == PANES && heard->ends == PANES);
        assert_near(amc_body_position(shot).x, SPEEDS[i / 2] * (double)amc_app_status().ticks / 60,
                    1e-6);
        assert_int_equal(amc_close(), 0);
    }
}

typedef struct calls {
    uint64_t last_tick;
    int partings;
} calls;

static calls pane_calls[PANES];

static calls *calls_of(cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, pane, shot);
    return &pane_calls[lround((cpBodyGetPosition(pane).x - 3) / 2.7)];
}

static bool let_through(amc_tick *tick, cpArbiter *arbiter) {
    assert_true(calls_of(arbiter)->last_tick < amc_tick_number(tick));
    calls_of(arbiter)->last_tick = amc_tick_number(tick);
    return false;
}

static void count_parting(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    calls_of(arbiter)->partings++;
}

static void a_bullet_keeps_its_speed_through_rejected_contacts_with_one_call_a_tick(void **state) {
    (void)state;
    for (size_t i = 0; i < 4; i++) {
        rig_open((amc_physics_desc){0});
        for (int pane = 0; pane < PANES; pane++) {
            pane_calls[pane] = (calls){0};
            rig_add_control(add_pane(pane, false), (amc_control_desc){.pre_solve = let_through,
                                                                      .separate = count_parting});
        }
        amc_body shot = fire(SPEEDS[i]);
        const contact_log *heard = rig_listen(shot);
        run_frames(150);
        assert_near(amc_body_position(shot).x, SPEEDS[i] * (double)amc_app_status().ticks / 60,
                    1e-6);
        assert_int_equal(heard->begins, 0);
        for (int pane = 0; pane < PANES; pane++)
            assert_true(pane_calls[pane].last_tick > 0 && pane_calls[pane].partings == 1);
        assert_int_equal(amc_close(), 0);
    }
}

static int deflections;

static bool deflect(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    deflections++;
    cpArbiterSetRestitution(arbiter, 1);
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    set.normal = cpvnormalize(cpv(-2, 1));
    cpArbiterSetContactPointSet(arbiter, &set);
    return true;
}

static void in_one_tick_a_bullet_meets_things_in_order_up_to_the_first_solid(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    deflections = 0;
    add_pane(4, true);
    rig_add_control(add_pane(3, false), (amc_control_desc){.pre_solve = deflect});
    add_pane(2, true);
    rig_add_control(add_pane(1, false), (amc_control_desc){.pre_solve = reject});
    add_pane(0, true);
    amc_body shot = fire(5000);
    rig_add_control(shot, (amc_control_desc){.contact_begin = journal_begin});
    while (amc_app_status().ticks < 1) run_frames(1);
    assert_journal("3 8 hit:hard");
    assert_int_equal(deflections, 1);
    /* With sub-steps it flies on for the rest of the tick. */
    amc_vec2 at = amc_body_position(shot), velocity = amc_body_velocity(shot);
    assert_near(at.x - (chosen_substeps() ? at.y * velocity.x / velocity.y : 0), 11, 0.15);
    assert_true(amc_body_velocity(shot).y > 1000);
}

static bool spend_itself(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    journal("spent");
    return !amc_tick_remove(tick, amc_tick_body(tick));
}

static bool turn_back(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    journal("turned");
    cpBodySetVelocity(amc_tick_body(tick), cpv(-5000, 0));
    return false;
}

static void a_bullet_that_a_hook_removes_or_turns_goes_no_further(void **state) {
    (void)state;
    for (int turns = 0; turns < 2; turns++) {
        rig_open((amc_physics_desc){0});
        for (int pane = 0; pane < 5; pane++) add_pane(pane, false);
        amc_body shot = fire(5000);
        rig_add_control(shot, (amc_control_desc){.pre_solve = turns ? turn_back : spend_itself});
        while (amc_app_status().ticks < 1) run_frames(1);
        if (turns) assert_near(amc_body_position(shot).x, 2.9, 0.15);
        run_frames(5);
        assert_journal(turns ? "turned" : "spent");
        assert_int_equal(amc_close(), 0);
    }
}

static void launch_sleeper(amc_tick *tick) {
    if (amc_tick_number(tick) != 60) return;
    cpShape *found =
        cpSpacePointQueryNearest(amc_tick_space(tick), cpvzero, 1, CP_SHAPE_FILTER_ALL, NULL);
    assert_true(cpBodyIsSleeping(cpShapeGetBody(found)));
    cpBodySetVelocity(cpShapeGetBody(found), cpv(700, 0));
}

static void a_sleeping_bullet_is_swept_in_the_tick_that_a_hook_launches_it(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.sleep_after = 0.1, .sleep_speed = 0.1});
    rig_add_control(add_pane(0, false), (amc_control_desc){.refresh = launch_sleeper});
    amc_body shot = fire(0);
    run_frames(70);
    assert_true(amc_body_position(shot).x < -10);
}

static bool knock_back(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    CP_ARBITER_GET_BODIES(arbiter, shot, target);
    journal("knock");
    cpBodyApplyImpulseAtLocalPoint(target, cpv(30, 0), cpv(0, 0.4));
    return amc_tick_remove(tick, shot);
}

static void a_target_that_a_hook_knocks_back_is_still_hit(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    const contact_log *heard = rig_listen(rig_add_crate(9, 0));
    rig_add_control(fire(120), (amc_control_desc){.pre_solve = knock_back});
    run_frames(20);
    assert_journal("knock");
    assert_int_equal(heard->begins, 1);
}

static void bullets_do_not_meet_through_a_wall(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    add_pane(0, false);
    fire(600);
    amc_body_desc oncoming = bullet_of(amc_circle(0.1));
    oncoming.velocity.x = -600;
    oncoming.shape.sensor = true;
    amc_body tracer = rig_add(16, 0, oncoming);
    const contact_log *heard = rig_listen(tracer);
    while (amc_app_status().ticks < 1) run_frames(1);
    assert_int_equal(heard->begins, 0);
    assert_near(amc_body_position(tracer).x, 6, 1e-9);
}

static void every_pellet_hits_a_target_that_is_a_bullet_too(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    const contact_log *heard = rig_listen(
        rig_add(9, 0,
                (amc_body_desc){
                    .shape = amc_box(0.2, 9), .bullet = true, .velocity = {-30, 0}, .mass = 1e4}));
    amc_body_desc pellet = bullet_of(amc_circle(0.1));
    pellet.velocity.x = 900;
    for (int i = 0; i < 5; i++) rig_add(i, i - 2, pellet);
    while (amc_app_status().ticks < 1) run_frames(1);
    assert_int_equal(heard->begins, 5);
}

static bool accept(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    return true;
}

static void no_box_escapes_from_a_round_room_made_of_a_thin_chain(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_vec2 wall[49];
    for (int i = 0; i < 49; i++) wall[i] = amc_vec2_rotate(amc_v2(10, 0), i % 48 * AMC_PI / 24);
    rig_add(0, 0,
            (amc_body_desc){AMC_BODY_STATIC, amc_chain(wall, 49, 0), .material.elasticity = 1});
    amc_body shots[40];
    for (int i = 0; i < 40; i++) {
        amc_body_desc shot = bullet_of(amc_box(0.3, 0.3));
        shot.velocity = amc_vec2_rotate(amc_v2(60, 0), i);
        shot.material.elasticity = 1;
        shot.filter.group = 1;
        shots[i] = rig_add(0.2 * i - 4, 3, shot);
        if (i % 2) rig_add_control(shots[i], (amc_control_desc){.pre_solve = accept});
    }
    run_frames(300);
    for (int i = 0; i < 40; i++) assert_true(amc_vec2_length(amc_body_position(shots[i])) < 10);
}

static void free_shape(cpSpace *space, void *shape, void *unused) {
    (void)unused;
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

/* Chipmunk warns of a callback that is added outside a step, but runs it. */
static void put_a_doomed_shape_in_the_way(amc_tick *tick) {
    cpSpace *space = amc_tick_space(tick);
    if (amc_tick_number(tick) != 1) return;
    cpShape *own =
        cpSpaceAddShape(space, cpCircleShapeNew(cpSpaceGetStaticBody(space), 1, cpv(5, 0)));
    cpSpaceAddPostStepCallback(space, free_shape, own, NULL);
}

static void a_callback_may_free_a_shape_in_a_bullets_way(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body shot = fire(600);
    rig_add_control(
        shot, (amc_control_desc){.refresh = put_a_doomed_shape_in_the_way, .pre_solve = reject});
    while (amc_app_status().ticks < 1) run_frames(1);
    assert_near(amc_body_position(shot).x, 10, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(no_bullet_passes_a_thin_wall),
        app_test(a_bullet_that_is_driven_into_a_wall_stays_out),
        app_test(a_bullet_passes_what_it_does_not_collide_with),
        app_test(a_sensor_bullet_reports_the_wall_that_it_crosses),
        app_test(two_bullets_meet_head_on),
        app_test(a_bullet_slides_along_the_floor_at_full_speed),
        app_test(a_bullet_reports_the_thin_sensor_that_it_crosses),
        app_test(a_bullet_keeps_its_speed_through_sensors_and_each_hears_it),
        app_test(a_bullet_keeps_its_speed_through_rejected_contacts_with_one_call_a_tick),
        app_test(in_one_tick_a_bullet_meets_things_in_order_up_to_the_first_solid),
        app_test(a_bullet_that_a_hook_removes_or_turns_goes_no_further),
        app_test(a_sleeping_bullet_is_swept_in_the_tick_that_a_hook_launches_it),
        app_test(a_target_that_a_hook_knocks_back_is_still_hit),
        app_test(bullets_do_not_meet_through_a_wall),
        app_test(every_pellet_hits_a_target_that_is_a_bullet_too),
        app_test(no_box_escapes_from_a_round_room_made_of_a_thin_chain),
        app_test(a_callback_may_free_a_shape_in_a_bullets_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
