/* Static and sleeping bodies are left out of ticks and frames, and yet nothing of them is missed.
 * These tests count the work that is done, and time nothing. */
#include "rig.h"

#include "frame/physics.h"

static const amc_physics_desc SLEEPS_SOON = {.sleep_after = 0.1, .sleep_speed = 0.01};

static amc_physics *physics(void) {
    return amc_physics_of(amc_current_app());
}

static amc_body add_tile(double x, double y) {
    return rig_add(x, y, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 1)});
}

static void only_moving_bodies_are_published_drawn_and_indexed(void **state) {
    (void)state;
    enum { MOVING = 5 };
    rig_open(SLEEPS_SOON);
    for (int i = 0; i < 300; i++) {
        add_tile(i, -9);
        rig_add(2 * i, -5, (amc_body_desc){.shape = amc_circle(0.5), .bullet = i % 2});
    }
    for (int i = 0; i < MOVING; i++) amc_body_set_velocity(rig_add_ball(3 * i, 0), amc_v2(0, 1));
    run_frames(20);
    assert_int_equal(amc_query_box((amc_bounds){{-9, -20}, {999, 20}}, NULL, NULL, 0),
                     600 + MOVING);
    assert_int_equal(amc_app_status().bodies, 600 + MOVING);

    assert_int_equal(physics()->sim.active.count, MOVING);
    assert_int_equal(physics()->handoff.publications[0].entries.count, MOVING);
    assert_int_equal(physics()->handoff.publications[1].entries.count, MOVING);
    assert_int_equal(physics()->cache.moving.count, MOVING);
    assert_int_equal(physics()->cache.forests.moving.leaves.count, MOVING);
}

typedef enum way { KEPT_POINTER, QUERY, WAYS } way;

static void keep_body(amc_tick *tick) {
    *(cpBody **)amc_tick_local(tick) = amc_tick_body(tick);
}

static void move_kept(amc_tick *tick) {
    if (amc_tick_number(tick) == 30) cpBodySetPosition(*(cpBody **)amc_tick_local(tick), cpv(7, 8));
}

static void move_found(amc_tick *tick) {
    if (amc_tick_number(tick) != 30) return;
    cpSpace *space = amc_tick_space(tick);
    cpBody *found =
        cpShapeGetBody(cpSpacePointQueryNearest(space, cpvzero, 0.1, CP_SHAPE_FILTER_ALL, NULL));
    cpBodySetPosition(found, cpv(7, 8));
    cpSpaceReindexShapesForBody(space, found);
}

static void a_resting_body_that_a_hook_moves_through_chipmunk_is_seen_to_move(void **state) {
    (void)state;
    for (int i = 0; i < 2 * WAYS; i++) {
        rig_open(SLEEPS_SOON);
        amc_body body = i % 2 ? add_tile(0, 0) : rig_add_ball(0, 0);
        for (int tile = 0; tile < 400; tile++) add_tile(tile, -5);
        if (i / 2 == KEPT_POINTER)
            rig_add_control(body, (amc_control_desc){.attach = keep_body,
                                                     .refresh = move_kept,
                                                     .local = AMC_ZEROED(cpBody *)});
        else
            rig_add_control(add_tile(0, 50), (amc_control_desc){.refresh = move_found});
        while (amc_app_status().ticks < 30) {
            assert_int_equal(amc_query_nearest(amc_v2(0, 0), 1, NULL).body.id, body.id);
            run_frames(1);
        }
        assert_vec2(amc_body_position(body), 7, 8, 0);
        assert_int_equal(amc_query_nearest(amc_v2(7, 8), 1, NULL).body.id, body.id);
        assert_int_equal(amc_close(), 0);
    }
}

typedef struct model {
    amc_body bodies[200];
    amc_filter filters[200];
    amc_rng rng;
} model;

static amc_vec2 somewhere(model *m) {
    return amc_v2(amc_rng_range(&m->rng, 0, 40), amc_rng_range(&m->rng, 0, 40));
}

static amc_filter some_filter(model *m) {
    return (amc_filter){1U << amc_rng_int(&m->rng, 0, 2), 0, (uint32_t)amc_rng_int(&m->rng, 0, 2)};
}

static void change_one(model *m) {
    int index = amc_rng_int(&m->rng, 0, AMC_COUNT_OF(m->bodies) - 1),
        change = amc_rng_int(&m->rng, 0, 4);
    amc_body *body = &m->bodies[index];
    amc_vec2 place = somewhere(m);
    amc_body_type type = amc_rng_int(&m->rng, 0, 1) ? AMC_BODY_DYNAMIC : AMC_BODY_STATIC;
    if (!amc_body_is_alive(*body)) {
        m->filters[index] = some_filter(m);
        *body = rig_add(place.x, place.y,
                        (amc_body_desc){type, amc_circle(0.5), .filter = m->filters[index]});
    } else if (change == 0) {
        amc_controlee_remove(amc_body_owner(*body));
    } else if (change == 1) {
        amc_controlee_set_position(amc_body_owner(*body), place);
    } else if (change == 2) {
        amc_body_set_type(*body, type);
    } else if (change == 3) {
        amc_body_set_filter(*body, m->filters[index] = some_filter(m));
    } else if (amc_body_type_of(*body) == AMC_BODY_DYNAMIC) {
        amc_body_set_velocity(*body, amc_v2(place.x / 4 - 5, place.y / 4 - 5));
    }
}

static void assert_nearest_is_right(model *m) {
    amc_vec2 point = somewhere(m);
    amc_filter wanted = some_filter(m);
    amc_query_filter filter = {.categories = wanted.categories,
                               .skip_group = wanted.group,
                               .skip_body = m->bodies[amc_rng_int(&m->rng, 0, 9)]};
    double nearest = 99;
    for (size_t i = 0; i < AMC_COUNT_OF(m->bodies); i++) {
        if (amc_body_is_alive(m->bodies[i]) && m->filters[i].categories == wanted.categories &&
            (!wanted.group || m->filters[i].group != wanted.group) &&
            m->bodies[i].id != filter.skip_body.id)
            nearest =
                fmin(nearest,
                     amc_vec2_length(amc_vec2_sub(amc_body_position(m->bodies[i]), point)) - 0.5);
    }
    amc_hit hit = amc_query_nearest(point, 99, &filter);
    assert_near(hit.body.id ? hit.distance : 99, nearest, 1e-9);
}

/* The truth is read from Chipmunk's bodies, at the tick that the frame will see next. */
typedef struct truth {
    uint64_t hash;
    double x_sum;
    int sleepers;
} truth;

static void add_to_truth(cpBody *body, void *context) {
    truth *sum = context;
    amc_motion motion = {{amc_from_cpv(cpBodyGetPosition(body)), cpBodyGetAngle(body)},
                         amc_from_cpv(cpBodyGetVelocity(body)),
                         cpBodyGetAngularVelocity(body)};
    sum->hash += amc_motion_hash(&motion);
    sum->x_sum += motion.pose.position.x;
    sum->sleepers += cpBodyIsSleeping(body);
}

static int assert_frame_shows_the_truth(const model *m) {
    run_frames(ROUND_TRIP - 1);
    truth real = {0}, shown = {0};
    cpSpaceEachBody(physics()->sim.space, add_to_truth, &real);
    run_frames(1);
    for (size_t i = 0; i < AMC_COUNT_OF(m->bodies); i++) {
        if (!amc_body_is_alive(m->bodies[i])) continue;
        shown.x_sum += amc_controlee_position(amc_body_owner(m->bodies[i])).x;
        shown.sleepers += amc_body_is_sleeping(m->bodies[i]);
    }
    assert_int_equal(amc_app_status().state_hash, real.hash);
    assert_near(shown.x_sum, real.x_sum, 1e-9);
    assert_int_equal(shown.sleepers, real.sleepers);
    return real.sleepers;
}

static void poses_hashes_and_queries_stay_right_as_bodies_rest_wake_and_change(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        rig_open((amc_physics_desc){
            .drag = 9, .sleep_after = seed % 2 ? 0.1 : 1e-3, .sleep_speed = 0.5});
        model m = {.rng = {seed}};
        int sleepers = 0;
        for (int round = 0; round < 150; round++) {
            for (int i = round % 25 ? round % 7 : 700; i > 0; i--) {
                change_one(&m);
                if (round % 50) assert_nearest_is_right(&m);
            }
            sleepers += assert_frame_shows_the_truth(&m);
            assert_nearest_is_right(&m);
        }
        assert_true(sleepers > 1000);
        assert_true(physics()->cache.forests.resting.leaves.count < 4 * AMC_COUNT_OF(m.bodies));
        assert_int_equal(amc_close(), 0);
    }
}

static void count_contact(cpBody *body, cpArbiter *arbiter, void *count) {
    (void)body, (void)arbiter;
    ++*(int *)count;
}

static void count_contacts(amc_tick *tick) {
    int *count = amc_tick_state(tick);
    *count = 0;
    cpBodyEachArbiter(amc_tick_body(tick), count_contact, count);
}

/* Sub-steps make a contact before the shapes meet, and a body may fall asleep with it. */
static void a_static_body_that_changes_wakes_a_sleeper_that_it_holds_across_a_gap(void **state) {
    (void)state;
    for (int change = 0; change < 3; change++) {
        rig_open((amc_physics_desc){.sleep_after = 0.05, .sleep_speed = 9, .substeps = 4});
        amc_shape shapes[] = {amc_box(200, 1), amc_circle(0.1)};
        amc_body floor = rig_add(0, -1, (amc_body_desc){AMC_BODY_STATIC, .shapes = shapes, 2});
        amc_body balls[40];
        amc_control counters[AMC_COUNT_OF(balls)];
        for (int i = 0; i < (int)AMC_COUNT_OF(balls); i++) {
            balls[i] = rig_add(2 * i, 0.01 * i,
                               (amc_body_desc){.shape = amc_circle(0.5), .velocity = {0, -3}});
            counters[i] = rig_add_control(
                balls[i], (amc_control_desc){.refresh = count_contacts, .state = AMC_ZEROED(int)});
        }
        run_frames(10);
        amc_body held = {0};
        for (size_t i = 0; i < AMC_COUNT_OF(balls); i++) {
            if (*(const int *)amc_control_state(counters[i])) held = balls[i];
        }
        assert_true(amc_body_is_sleeping(held));
        if (amc_app_settings().stepper != AMC_STEPPER_STOCK)
            assert_true(amc_body_position(held).y > 1e-3);

        if (change == 0) amc_body_set_type(floor, AMC_BODY_KINEMATIC);
        if (change == 1) amc_controlee_set_position(amc_body_owner(floor), amc_v2(0, -9));
        if (change == 2) amc_body_set_shape(floor, 0, amc_box(200, 0.1));
        for (int i = 0; i < 5 && amc_body_is_sleeping(held); i++) run_frames(1);
        assert_false(amc_body_is_sleeping(held));
        assert_int_equal(amc_close(), 0);
    }
}

/* Sub-steps keep a resting contact from one step to the next, without looking at it anew. */
static void a_body_stays_awake_on_one_that_has_become_kinematic(void **state) {
    (void)state;
    for (int i = 0; i < 16; i++) {
        rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2, .sleep_speed = 9});
        add_tile(0, -1);
        amc_body_type type = i % 2 ? AMC_BODY_STATIC : AMC_BODY_DYNAMIC;
        amc_body base = rig_add(0, 0, (amc_body_desc){type, amc_box(1, 1)});
        amc_body top = rig_add(0, 1, (amc_body_desc){.shape = amc_box(0.5, 1)});
        run_frames(3 + i / 2);
        amc_body_set_type(base, AMC_BODY_KINEMATIC);
        for (int frame = 0; frame < 40; frame++) {
            run_frames(1);
            assert_false(amc_body_is_sleeping(top));
        }
        assert_int_equal(amc_close(), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(only_moving_bodies_are_published_drawn_and_indexed),
        app_test(a_resting_body_that_a_hook_moves_through_chipmunk_is_seen_to_move),
        app_test(poses_hashes_and_queries_stay_right_as_bodies_rest_wake_and_change),
        app_test(a_static_body_that_changes_wakes_a_sleeper_that_it_holds_across_a_gap),
        app_test(a_body_stays_awake_on_one_that_has_become_kinematic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
