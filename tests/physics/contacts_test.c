/* Contact events on the main thread. */
#include "rig.h"

#include <stdlib.h>

static const amc_physics_desc FALLING = {.gravity = {0, -10}};
static const amc_physics_desc SLEEPS_SOON = {.gravity = {0, -10}, .sleep_after = 0.2};

static amc_body add_sensor(double x, double y, double radius) {
    amc_shape zone = amc_circle(radius);
    zone.sensor = true;
    return rig_add(x, y, (amc_body_desc){AMC_BODY_STATIC, zone});
}

static void both_sides_hear_a_hit_from_their_own_side(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_shape parts[] = {amc_circle(0.1), amc_box(1, 4)};
    parts[0].offset = amc_v2(0, 9);
    amc_body wall = rig_add(
        3, 0,
        (amc_body_desc){AMC_BODY_STATIC, amc_circle(0.1), parts, 2, .material.elasticity = 1});
    amc_body ball = rig_add(
        0, 1,
        (amc_body_desc){
            .shape = amc_circle(0.5), .mass = 2, .material.elasticity = 1, .velocity = {6.1, 0}});
    const contact_log *of_wall = rig_listen(wall);
    const contact_log *of_ball = rig_listen(ball);
    run_frames(60);

    assert_true(of_wall->begins == 1 && of_wall->ends == 1 && of_ball->begins == 1 &&
                of_ball->ends == 1);
    const amc_contact *hit = &of_ball->last_begin, *struck = &of_wall->last_begin;
    assert_true(hit->other.id == amc_body_owner(wall).id &&
                struck->other.id == amc_body_owner(ball).id);
    assert_true(hit->shape == 0 && hit->other_shape == 2 && struck->shape == 2 && !hit->sensor);
    assert_vec2(hit->point, 2.5, 1, 0.05);
    assert_vec2(hit->normal, 1, 0, 1e-9);
    assert_vec2(struck->normal, -1, 0, 1e-9);
    assert_near(hit->impulse, 2 * 2 * 6.1, 1e-4);
    assert_int_equal(hit->tick, 20);
    assert_true(of_ball->last_end.other_shape == 2 && of_ball->last_end.tick > 20);
}

typedef struct arrivals {
    int count;
    uint64_t first_frame, last_frame, last_tick;
} arrivals;

static void note_arrival(amc_control self, const amc_contact *contact) {
    arrivals *seen = amc_control_data(self);
    int ball = *(int *)amc_controlee_data(contact->other);
    assert_int_equal(ball / 8, seen->count / 8);
    assert_true(contact->tick >= seen->last_tick && contact->tick <= amc_app_status().ticks);
    assert_true(ball >= 0);
    *(int *)amc_controlee_data(contact->other) = -1000;
    if (!seen->count++) seen->first_frame = amc_app_status().frames;
    seen->last_frame = amc_app_status().frames;
    seen->last_tick = contact->tick;
}

static void a_stalled_main_thread_gets_every_hit_once_and_in_order(void **state) {
    (void)state;
    rig_open_with((amc_physics_desc){0}, (amc_settings){.clock = AMC_CLOCK_REAL});
    static arrivals seen;
    rig_add_control(rig_add_floor(),
                    (amc_control_desc){.data = AMC_BORROW(&seen), .contact_begin = note_arrival});
    /* Eight balls land in each of 25 ticks. */
    for (int i = 0; i < 200; i++) {
        int tick = 3 + i / 8;
        amc_controlee_desc placed = {.position = {0.4 * i - 40, 0.05 + 0.1 * tick},
                                     .data = AMC_COPY(int, i)};
        amc_body_add(amc_controlee_add(rig_manager(), &placed),
                     &(amc_body_desc){.shape = amc_circle(0.1), .velocity = {0, -6}});
    }
    run_frames(1);
    driven_spend(30.5 / 60);
    run_frames(20);
    assert_int_equal(seen.count, 200);
    assert_true(seen.first_frame == 2 && seen.last_frame == 2);
}

static void take_coin(amc_control self, const amc_contact *contact) {
    assert_true(amc_controlee_is_alive(contact->other));
    ++*(int *)amc_control_data(self);
    amc_controlee_remove(contact->other);
}

static void one_of_two_players_gets_the_coin(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    add_sensor(0, 0, 1);
    static int coins;
    const contact_log *heard[2];
    for (int i = 0; i < 2; i++) {
        amc_body player = rig_add_ball(i ? 1 : -1, 0);
        rig_add_control(player,
                        (amc_control_desc){.data = AMC_BORROW(&coins), .contact_begin = take_coin});
        heard[i] = rig_listen(player);
    }
    run_frames(10);
    assert_int_equal(coins, 1);
    assert_int_equal(heard[0]->begins + heard[1]->begins, 1);
    assert_true(heard[0]->ends == heard[0]->begins && heard[1]->ends == heard[1]->begins);
}

static void log_cleanup(amc_controlee self) {
    journal("%s", amc_controlee_name(self));
}

static void remove_b_twice(amc_control self, const amc_contact *contact) {
    (void)self;
    assert_true(amc_controlee_remove(contact->other) && amc_controlee_remove(contact->other));
}

static void remove_c(amc_control self, const amc_contact *contact) {
    (void)self;
    journal("end-%s", amc_controlee_name(contact->other));
    assert_false(amc_controlee_is_alive(contact->other));
    assert_true(amc_controlee_remove(contact->other));
    amc_controlee_remove(amc_controlee_find("C"));
}

static amc_body add_named(const char *name, double x) {
    amc_controlee_desc desc = {name, .position = {x, 0}, .cleanup = log_cleanup};
    return amc_body_add(amc_controlee_add(rig_manager(), &desc),
                        &(amc_body_desc){.shape = amc_circle(0.5)});
}

static void a_chain_of_removals_cleans_each_once_in_order(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    add_named("C", 9);
    add_named("B", 0.9);
    rig_add_control(add_named("A", 0),
                    (amc_control_desc){.contact_begin = remove_b_twice, .contact_end = remove_c});
    run_frames(20);
    assert_journal("end-B B C");
    assert_int_equal(amc_close(), 0);
    assert_journal("A");
}

typedef enum upset { REMOVE, TELEPORT, FILTER, MAKE_STATIC, MAKE_KINEMATIC, RESET, UPSETS } upset;

static void apply(upset kind, amc_body body) {
    if (kind == REMOVE) amc_body_remove(body);
    if (kind == TELEPORT) amc_controlee_set_position(amc_body_owner(body), amc_v2(500, 500));
    if (kind == FILTER) amc_body_set_filter(body, (amc_filter){.ignores = ~0u});
    if (kind == MAKE_STATIC) amc_body_set_type(body, AMC_BODY_STATIC);
    if (kind == MAKE_KINEMATIC) amc_body_set_type(body, AMC_BODY_KINEMATIC);
    if (kind == RESET) amc_physics_reset();
}

static void upset_a_contact(upset kind, bool asleep, int target) {
    rig_open(asleep ? SLEEPS_SOON : FALLING);
    amc_body bodies[] = {rig_add_crate(0, 0.5), rig_add_floor(), add_sensor(0, 1.5, 1)};
    const contact_log *heard[3];
    for (int i = 0; i < 3; i++) heard[i] = rig_listen(bodies[i]);
    run_frames(60);
    assert_int_equal(amc_body_is_sleeping(bodies[0]), asleep);
    assert_true(heard[0]->begins == 2 && heard[0]->ends == 0);

    bool was_static = amc_body_type_of(bodies[target]) == AMC_BODY_STATIC;
    apply(kind, bodies[target]);
    run_frames(ROUND_TRIP + 1);
    int lost = kind == RESET || kind == MAKE_KINEMATIC || (kind == MAKE_STATIC && was_static) ? 0
               : target                                                                       ? 1
                                                                                              : 2;
    assert_int_equal(heard[0]->ends, lost);
    assert_int_equal(heard[1]->ends + heard[2]->ends, lost);
    assert_int_equal(heard[0]->begins, 2);

    assert_int_equal(amc_close(), 0);
    for (int i = 0; i < 3 && kind != RESET; i++) assert_int_equal(heard[i]->ends, heard[i]->begins);
}

static void every_way_of_separating_sends_the_ends(void **state) {
    (void)state;
    for (upset kind = REMOVE; kind < UPSETS; kind++) {
        for (int target = 0; target < 3; target++) {
            upset_a_contact(kind, false, target);
            upset_a_contact(kind, true, target);
        }
    }
}

static bool obey_input(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    return *(const bool *)amc_tick_input(tick);
}

static void a_rejected_contact_has_no_begin(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body zone = add_sensor(0, 0, 5);
    amc_control gate = rig_add_control(
        zone, (amc_control_desc){.pre_solve = obey_input, .input = AMC_ZEROED(bool)});
    const contact_log *heard = rig_listen(rig_add_ball(0, 0));
    for (int turn = 0; turn < 5; turn++) {
        amc_control_set_input(gate, &(bool){turn % 2}, sizeof(bool));
        assert_refused(amc_control_set_input(gate, &turn, sizeof turn), "`input` has 1 bytes");
        run_frames(10);
        assert_true(heard->begins == (turn + 1) / 2 && heard->ends == turn / 2);
    }
    assert_true(heard->last_begin.sensor && heard->last_begin.impulse == 0);
}

static bool ignore_for_good(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    cpArbiterIgnore(arbiter);
    return true;
}

static void an_ignored_contact_has_no_begin(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add_control(rig_add_floor(), (amc_control_desc){.pre_solve = ignore_for_good});
    amc_body ball = rig_add_ball(0, 1);
    const contact_log *heard = rig_listen(ball);
    run_frames(90);
    assert_true(amc_body_position(ball).y < -3 && heard->begins == 0);
}

static void a_sleeper_woken_inside_a_sensor_never_leaves_it(void **state) {
    (void)state;
    rig_open(SLEEPS_SOON);
    rig_add_floor();
    amc_body crate = rig_add_crate(0, 0.5);
    amc_shape zone = amc_box(4, 0.2);
    zone.sensor = true;
    const contact_log *heard = rig_listen(rig_add(0, 0.3, (amc_body_desc){AMC_BODY_STATIC, zone}));
    rig_await_sleep(crate);
    run_frames(10);
    rig_add_crate(0, 2);
    bool woke = false;
    for (int frame = 0; frame < 60; frame++) {
        run_frames(1);
        woke = woke || !amc_body_is_sleeping(crate);
    }
    assert_true(woke && heard->begins == 1 && heard->ends == 0);

    amc_body_set_velocity(crate, amc_v2(15, 0));
    run_frames(30);
    assert_true(heard->ends >= 1);
}

static void kick(amc_control self, const amc_contact *contact) {
    (void)contact;
    amc_body *stack = amc_control_data(self);
    assert_true(amc_body_is_sleeping(*stack));
    assert_true(amc_body_apply_impulse(*stack, amc_v2(20, 0)));
}

static void an_impulse_from_an_event_moves_a_sleeping_stack(void **state) {
    (void)state;
    rig_open(SLEEPS_SOON);
    rig_add_floor();
    static amc_body stack[4];
    for (int i = 0; i < 4; i++) stack[i] = rig_add_crate(0, 0.5 + i);
    rig_await_sleep(stack[0]);
    rig_add_control(rig_add_ball(-20, 0.6),
                    (amc_control_desc){.data = AMC_BORROW(stack), .contact_begin = kick});
    run_frames(90);
    assert_true(amc_body_position(stack[0]).x > 1 && amc_body_position(stack[3]).y < 3);
}

static void a_late_listener_hears_no_end_without_its_begin(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add_floor();
    amc_body ball = rig_add_ball(0, 0.5);
    const contact_log *early = rig_listen(ball);
    run_frames(20);
    const contact_log *late = rig_listen(ball);
    amc_body_set_velocity(ball, amc_v2(0, 3));
    run_frames(20);
    assert_true(early->ends == 1 && late->begins == 0 && late->ends == 0);
    run_frames(60);
    assert_true(early->begins == 2 && late->begins == 1);
}

static void fold_in(amc_control self, const amc_contact *contact) {
    uint64_t *order = amc_control_data(self);
    *order =
        *order * 1000003 + (uint64_t) * (int *)amc_controlee_data(contact->other) + contact->tick;
}

static void tell_of_parting(amc_tick *tick, cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    amc_tick_send(tick, &(double){cpBodyGetPosition(other).x}, sizeof(double));
}

static void fold_in_message(amc_control self, const void *bytes, size_t size) {
    (void)size;
    uint64_t *order = amc_control_data(self);
    *order = *order * 1000003 + (uint64_t)fabs(*(const double *)bytes);
}

static uint64_t order_of_partings(size_t heap_noise) {
    enum { BALLS = 60 };
    rig_open(FALLING);
    uint64_t order = 0;
    rig_add_control(rig_add_floor(), (amc_control_desc){.data = AMC_BORROW(&order),
                                                        .message = fold_in_message,
                                                        .contact_begin = fold_in,
                                                        .contact_end = fold_in,
                                                        .separate = tell_of_parting});
    void *noise[BALLS];
    for (int i = 0; i < BALLS; i++) {
        noise[i] = malloc(1 + heap_noise * (size_t)i % 700);
        amc_controlee_desc placed = {.position = {1.5 * i, 0.49}, .data = AMC_COPY(int, i)};
        amc_body_add(amc_controlee_add(rig_manager(), &placed),
                     &(amc_body_desc){.shape = amc_circle(0.5)});
    }
    run_frames(10);
    amc_physics_set_gravity(amc_v2(0, 10));
    run_frames(20);
    for (int i = 0; i < BALLS; i++) free(noise[i]);
    assert_int_equal(amc_close(), 0);
    return order;
}

static void separations_come_in_one_order_whatever_the_heap(void **state) {
    (void)state;
    uint64_t first = order_of_partings(0);
    assert_true(first != 0);
    for (size_t noise = 1; noise < 6; noise++) assert_true(order_of_partings(noise * 37) == first);
}

static void jump(amc_control self, const amc_contact *contact) {
    (void)contact;
    journal("%d", amc_body_apply_impulse(amc_body_of(amc_control_owner(self)), amc_v2(0, 1)));
}

static void pushing_a_body_from_the_last_events_is_no_error(void **state) {
    (void)state;
    rig_open(FALLING);
    rig_add_floor();
    rig_add_control(rig_add_ball(0, 0.5), (amc_control_desc){.contact_end = jump});
    run_frames(10);
    assert_int_equal(amc_close(), 0);
    assert_journal("1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(both_sides_hear_a_hit_from_their_own_side),
        app_test(a_stalled_main_thread_gets_every_hit_once_and_in_order),
        app_test(one_of_two_players_gets_the_coin),
        app_test(a_chain_of_removals_cleans_each_once_in_order),
        app_test(every_way_of_separating_sends_the_ends),
        app_test(a_rejected_contact_has_no_begin),
        app_test(an_ignored_contact_has_no_begin),
        app_test(a_sleeper_woken_inside_a_sensor_never_leaves_it),
        app_test(an_impulse_from_an_event_moves_a_sleeping_stack),
        app_test(a_late_listener_hears_no_end_without_its_begin),
        app_test(separations_come_in_one_order_whatever_the_heap),
        app_test(pushing_a_body_from_the_last_events_is_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
