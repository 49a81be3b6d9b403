/* Tweens of kinematic bodies, as the ticks see them. */
#include "modes.h"
#include "support/allocations.h"
#include "support/files.h"

#include <amc/internal/hash.h>
#include <amc/tween.h>

enum { MOST_TICKS = 8192 };

static amc_controlee lift;
static amc_body body;

/* The physics thread notes the lift's velocity and spin in each tick. */
static struct {
    double speeds[MOST_TICKS], spins[MOST_TICKS];
    size_t count;
    /* The next tick takes this many seconds. */
    double stall;
} seen;

/* Each frame takes up to this many seconds. */
static double unevenness;

static void watch(amc_tick *tick) {
    const cpBody *cp = amc_tick_body(tick);
    spend(seen.stall);
    seen.stall = 0;
    if (seen.count == MOST_TICKS) return;
    seen.speeds[seen.count] = cpBodyGetVelocity(cp).x;
    seen.spins[seen.count++] = cpBodyGetAngularVelocity(cp);
}

static void build(void) {
    lift = amc_controlee_add(world, NULL);
    body = amc_body_add(
        lift, &(amc_body_desc){AMC_BODY_KINEMATIC, amc_box(4, 1), .material.friction = 1});
    amc_control_add(lift, &(amc_control_desc){.refresh = watch});
}

static void take_a_while(double dt) {
    (void)dt;
    spend(amc_random(0, unevenness));
}

typedef struct rates {
    double fps, hz, unevenness;
} rates;

static const rates RATES[] = {{144, 60}, {30, 240}, {59.94, 60}, {500, 30}, {100, 120, 0.06}};
enum { RATE_COUNT = sizeof RATES / sizeof *RATES };

static void open_lift(void **state, rates wanted) {
    seen.count = 0;
    unevenness = wanted.unevenness;
    open_scenario(state, &(scenario){build,
                                     take_a_while,
                                     {.fps = wanted.fps, .hz = wanted.hz, .max_catch_up = 20},
                                     .gravity = {0, -10}});
    run_frames(3);
}

static amc_tween add(amc_tween_desc desc) {
    amc_tween tween = amc_tween_add(lift, &desc);
    assert_true(tween.id);
    return tween;
}

#define move(...) add((amc_tween_desc){.property = AMC_TWEEN_POSITION, __VA_ARGS__})
#define turn(...) add((amc_tween_desc){.property = AMC_TWEEN_ANGLE, __VA_ARGS__})

static void run_for(double seconds) {
    run_until_tick(amc_app_status().ticks + (uint64_t)(seconds * amc_app_settings().hz));
}

static double x(void) {
    return amc_body_position(body).x;
}

static void assert_at_rest(void) {
    assert_near(amc_vec2_length(amc_body_velocity(body)), 0, 0);
    assert_near(amc_body_angular_velocity(body), 0, 0);
}

/* Checks the values from the first that is not zero to the last. All but that one must be `steady`.
 * Returns how many there are. */
static size_t assert_steady(const double *values, double steady) {
    size_t first = 0, end = seen.count;
    while (first < end && values[first] == 0) first++;
    while (end > first && values[end - 1] == 0) end--;
    for (size_t i = first; i + 1 < end; i++) assert_near(values[i], steady, 1e-6);
    return end - first;
}

static void a_sequence_has_one_speed_in_every_tick_and_ends_exactly(void **state) {
    for (int i = 0; i < RATE_COUNT; i++) {
        open_lift(state, RATES[i]);
        amc_tween last = {0};
        for (int leg = 1; leg <= 30; leg++)
            last = move(.to = {leg * 0.33, 0}, .seconds = 0.11, .after = last);
        turn(.to_angle = 0.07, .seconds = 0.07, .relative = true, .repeats = 39);
        run_for(3.7);
        assert_at_rest();
        assert_near(x(), 30 * 0.33, 0);
        assert_near(amc_controlee_position(lift).x, 30 * 0.33, 0);
        assert_near(amc_body_angle(body), 40 * 0.07, 0);
        assert_int_equal(amc_close(), 0);
        assert_near((double)assert_steady(seen.speeds, 3), 3.3 * RATES[i].hz, 1);
        assert_near((double)assert_steady(seen.spins, 1), 2.8 * RATES[i].hz, 1);
    }
}

static void a_repeat_jumps_back_without_flinging_anything(void **state) {
    open_lift(state, RATES[0]);
    move(.to = {0.62, 0}, .seconds = 0.31, .repeats = 4);
    turn(.to_angle = 2 * AMC_PI, .seconds = 0.5, .repeats = 2);
    run_for(2);
    assert_near(x(), 0.62, 0);
    assert_near(amc_body_angle(body), 2 * AMC_PI, 0);
    assert_int_equal(amc_close(), 0);
    assert_int_equal(assert_steady(seen.speeds, 2), 93);
    assert_int_equal(assert_steady(seen.spins, 4 * AMC_PI), 90);
}

static void a_rider_keeps_its_place_on_a_lift_that_goes_to_and_fro(void **state) {
    for (int i = 0; i < RATE_COUNT; i++) {
        open_lift(state, RATES[i]);
        amc_body rider =
            amc_body_add(amc_controlee_add(world, &(amc_controlee_desc){.position = {0, 1}}),
                         &(amc_body_desc){.shape = amc_box(1, 1), .material.friction = 1});
        amc_tween trip = move(.to = {2, 1}, .seconds = 2, .delay = 0.3, .rest = 0.2,
                              .easing = AMC_EASE_IN_OUT_SINE, .back_and_forth = true);
        double farthest = 0;
        while (amc_tween_is_alive(trip)) {
            run_frames(1);
            amc_vec2 offset = amc_vec2_sub(amc_body_position(rider), amc_body_position(body));
            /* A step moves bodies before it solves contacts, so a rider trails by a tick. */
            assert_near(offset.x, 0, 2.5 / RATES[i].hz);
            assert_near(offset.y, 1, 0.06);
            farthest = fmax(farthest, x());
        }
        run_for(0.3);
        assert_near(farthest, 2, 0);
        assert_near(x(), 0, 0);
        assert_int_equal(amc_close(), 0);
    }
}

static void go_on(amc_tween self) {
    (void)self;
    move(.to = {0.317, 0}, .relative = true, .seconds = 0.317, .end = go_on);
}

static void legs_added_by_end_hooks_never_rush_and_lose_no_time_in_the_long_run(void **state) {
    for (int i = 0; i < RATE_COUNT; i++) {
        open_lift(state, RATES[i]);
        go_on((amc_tween){0});
        run_for(12);
        assert_int_equal(amc_close(), 0);
        double lost = 0;
        for (size_t tick = 0; tick < seen.count; tick++) {
            assert_true(seen.speeds[tick] >= 0 && seen.speeds[tick] < 1 + 1e-6);
            if (lost > 0 || seen.speeds[tick] > 0)
                lost += (1 - seen.speeds[tick]) / RATES[i].hz + 1e-12;
        }
        assert_true(lost > 0 &&
                    lost < 1 / RATES[i].fps + 2 * RATES[i].unevenness + 2 / RATES[i].hz);
    }
}

static void the_body_returns_to_the_main_threads_time_after_either_thread_stalls(void **state) {
    for (int stalled = 0; stalled < 2; stalled++) {
        open_lift(state, RATES[0]);
        double twin = 0;
        move(.to = {100, 0}, .seconds = 100);
        add((amc_tween_desc){.number = &twin, .to_number = 100, .seconds = 100});
        run_for(1);
        if (stalled) seen.stall = 1.2;
        if (!stalled) spend(1.2);
        run_for(1.5);
        assert_true(fabs(x() - twin) > 0.4);
        run_for(10);
        assert_near(x(), twin, 0.05);
        assert_int_equal(amc_close(), 0);
        for (size_t tick = 10; tick < seen.count; tick++) assert_near(seen.speeds[tick], 1, 0.3);
        assert_near(seen.speeds[seen.count - 1], 1, 1e-6);
    }
}

static void a_glide_follows_the_time_scale(void **state) {
    open_lift(state, RATES[0]);
    double twin = 0;
    move(.to = {100, 0}, .seconds = 100);
    add((amc_tween_desc){.number = &twin, .to_number = 100, .seconds = 100});
    const double scales[] = {4, 0.25, 1};
    for (int i = 0; i < 3; i++) {
        amc_set_time_scale(scales[i]);
        run_for(2);
        assert_near(x(), twin, 0.1);
    }
    assert_int_equal(amc_close(), 0);
    assert_true(assert_steady(seen.speeds, 1) > 350);
}

/* Starts a long glide, and runs until the body is under way. */
static amc_tween set_off(void) {
    amc_tween tween = move(.to = {1000, 0}, .relative = true, .seconds = 1000);
    while (amc_body_velocity(body).x == 0) run_frames(1);
    return tween;
}

/* Runs until the ticks have long since taken the latest commands. */
static void settle(void) {
    run_frames(3);
    run_for(0.1);
}

static void assert_stays(void) {
    settle();
    double before = x();
    settle();
    assert_at_rest();
    assert_near(x(), before, 0);
}

static void pausing_the_manager_or_removing_the_tween_stops_the_body(void **state) {
    open_lift(state, RATES[0]);
    amc_tween tween = set_off(), spin = turn(.to_angle = 1000, .seconds = 1000);
    amc_manager_set_paused(world, true);
    assert_stays();
    amc_manager_set_paused(world, false);
    settle();
    assert_near(amc_body_velocity(body).x, 1, 1e-6);
    amc_tween_remove(tween);
    settle();
    assert_near(amc_body_velocity(body).x, 0, 0);
    assert_near(amc_body_angular_velocity(body), 1, 1e-6);
    amc_tween_remove(spin);
    assert_stays();
}

static void a_waiting_glide_pauses_too_and_can_be_removed(void **state) {
    open_lift(state, RATES[0]);
    amc_manager_set_paused(world, true);
    amc_tween first = move(.to = {1, 0}, .delay = 0.05);
    move(.to = {2, 0}, .after = first);
    assert_stays();
    amc_tween_remove(first);
    amc_manager_set_paused(world, false);
    assert_stays();
    assert_near(x(), 0, 0);

    amc_tween middle = move(.to = {9, 0}, .delay = 0.1);
    move(.to = {1, 0}, .relative = true, .delay = 0.2);
    amc_tween_remove(middle);
    run_for(0.4);
    assert_near(x(), 1, 0);
}

static void another_type_or_no_body_ends_the_tween(void **state) {
    open_lift(state, RATES[0]);
    const amc_body_type types[] = {AMC_BODY_STATIC, AMC_BODY_DYNAMIC};
    for (int i = 0; i < 2; i++) {
        amc_tween tween = set_off();
        amc_body_set_type(body, types[i]);
        settle();
        assert_false(amc_tween_is_alive(tween));
        assert_near(amc_body_velocity(body).x, 0, 0);
        assert_refused(amc_tween_add(lift, &(amc_tween_desc){AMC_TWEEN_ANGLE}).id, "kinematic");
        amc_body_set_type(body, AMC_BODY_KINEMATIC);
    }
    amc_tween tween = set_off();
    amc_body_remove(body);
    run_frames(1);
    assert_false(amc_tween_is_alive(tween));
}

static void a_body_added_after_its_tween_glides_too(void **state) {
    open_lift(state, RATES[0]);
    lift = amc_controlee_add(world, NULL);
    move(.to = {0.3, 0}, .seconds = 0.3);
    body = amc_body_add(lift, &(amc_body_desc){AMC_BODY_KINEMATIC, amc_circle(1)});
    settle();
    assert_near(amc_body_velocity(body).x, 1, 1e-6);
    run_for(0.4);
    assert_near(x(), 0.3, 0);
}

static void send_away(amc_tween self) {
    amc_controlee_set_position(amc_tween_owner(self), amc_v2(50, 0));
    amc_body_set_velocity(body, amc_v2(0, 1));
}

static void the_program_has_the_body_back_once_the_tween_has_ended(void **state) {
    for (int i = 0; i < RATE_COUNT; i++) {
        open_lift(state, RATES[i]);
        move(.to = {1, 0}, .seconds = 0.21, .end = send_away);
        run_for(0.6);
        assert_near(x(), 50, 0);
        assert_near(amc_body_velocity(body).y, 1, 0);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_tween_that_takes_over_starts_from_where_the_body_is(void **state) {
    for (int i = 0; i < RATE_COUNT; i++) {
        open_lift(state, RATES[i]);
        set_off();
        move(.to = {9, 0}, .relative = true, .seconds = 9);
        run_for(0.5);
        amc_controlee_set_position(lift, amc_v2(50, 0));
        move(.to = {0.25, 0}, .relative = true, .seconds = 0.25);
        run_for(0.6);
        assert_near(x(), 50.25, 0);
        assert_int_equal(amc_close(), 0);
        for (size_t tick = 0; tick < seen.count; tick++)
            assert_near(seen.speeds[tick], 0.5, 0.5 + 1e-6);
    }
}

static void a_tween_goes_on_if_one_that_only_the_ticks_had_started_is_removed(void **state) {
    for (int first_goes_too = 0; first_goes_too < 2; first_goes_too++) {
        open_lift(state, RATES[0]);
        amc_tween first = move(.to = {2, 0}, .seconds = 2);
        amc_tween second = move(.to = {0, 0}, .seconds = 1, .delay = 0.3);
        run_for(0.2);
        spend(0.2);
        if (first_goes_too) amc_tween_remove(first);
        amc_tween_remove(second);
        run_for(2.2);
        assert_at_rest();
        assert_near(x(), first_goes_too ? 0.27 : 2, first_goes_too ? 0.03 : 0);
        assert_int_equal(amc_close(), 0);
        size_t reversed = 0;
        for (size_t tick = 0; tick < seen.count; tick++) {
            reversed += seen.speeds[tick] < 0;
            assert_true(seen.speeds[tick] < 1.2);
        }
        assert_true(reversed > 0);
    }
}

static amc_tween successor;

static void add_successor(amc_manager self, double dt) {
    (void)dt;
    successor = move(.to = {0, 0}, .seconds = 1);
    amc_manager_remove(self);
}

static void a_tween_goes_on_if_its_successor_is_removed_before_the_next_frame(void **state) {
    open_lift(state, RATES[0]);
    move(.to = {1, 0}, .seconds = 1);
    run_for(0.2);
    amc_manager_add(&(amc_manager_desc){.update = add_successor});
    run_frames(1);
    spend(0.1);
    amc_tween_remove(successor);
    run_for(1.2);
    assert_near(x(), 1, 0);
}

static void a_glide_ends_exactly_however_the_threads_race(void **state) {
    open_lift(state, (rates){0});
    amc_tween first = move(.to = {1, 1}, .seconds = 0.02, .easing = AMC_EASE_OUT_BACK);
    amc_tween last = move(.to = {0.1, 0.7}, .seconds = 0.02, .after = first);
    while (amc_tween_is_alive(last)) run_frames(1);
    run_frames(1);
    run_for(0.05);
    for (int i = 0; i < 50 && x() != 0.1; i++) run_for(0.05);
    assert_near(x(), 0.1, 0);
    assert_near(amc_body_position(body).y, 0.7, 0);
}

static void an_endless_glide_and_an_endless_timer_allocate_nothing(void **state) {
    open_lift(state, RATES[0]);
    move(.to = {1, 0}, .seconds = 0.1, .back_and_forth = true, .repeats = AMC_FOREVER);
    amc_timer_add(lift, &(amc_timer_desc){.seconds = 0.1, .repeats = AMC_FOREVER});
    run_for(3);
    int64_t before = allocations_made();
    run_for(3);
    assert_int_equal(allocations_made(), before);
}

static uint64_t digest;

static void fold(amc_tween self, double value) {
    (void)self;
    digest = amc_hash_double(amc_hash_double(digest, value), amc_controlee_position(lift).x);
}

static void wander(amc_tween self) {
    (void)self;
    amc_tween_desc desc = {.seconds = amc_random(0, 0.3),
                           .easing = (amc_easing)amc_random_int(0, AMC_EASE_IN_OUT_BOUNCE)};
    move(.to = {amc_random(-1, 1), 0}, .seconds = desc.seconds, .easing = desc.easing,
         .end = wander);
    desc.to_number = 1;
    desc.change = fold;
    add(desc);
}

static uint64_t run_wanderer(void **state, amc_settings settings) {
    digest = 0;
    open_scenario(state, &(scenario){build, take_a_while, settings});
    wander((amc_tween){0});
    while (amc_frame()) continue;
    digest ^= amc_app_status().state_hash;
    assert_int_equal(amc_close(), 0);
    return digest;
}

static void a_run_with_tweens_replays(void **state) {
    unevenness = 0.04;
    const char *path = scratch_path("glide.amcr");
    uint64_t live = run_wanderer(state, (amc_settings){.frames = 200, .record = path});
    unevenness = 0;
    assert_int_equal(run_wanderer(state, (amc_settings){.replay = path}), live);
    assert_int_not_equal(run_wanderer(state, (amc_settings){.frames = 199}), live);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_driven_modes(a_sequence_has_one_speed_in_every_tick_and_ends_exactly),
        in_driven_modes(a_repeat_jumps_back_without_flinging_anything),
        in_driven_modes(a_rider_keeps_its_place_on_a_lift_that_goes_to_and_fro),
        in_driven_modes(legs_added_by_end_hooks_never_rush_and_lose_no_time_in_the_long_run),
        on_two_real_threads(the_body_returns_to_the_main_threads_time_after_either_thread_stalls),
        in_driven_modes(a_glide_follows_the_time_scale),
        in_driven_modes(pausing_the_manager_or_removing_the_tween_stops_the_body),
        in_driven_modes(a_waiting_glide_pauses_too_and_can_be_removed),
        in_driven_modes(another_type_or_no_body_ends_the_tween),
        in_driven_modes(a_body_added_after_its_tween_glides_too),
        in_driven_modes(the_program_has_the_body_back_once_the_tween_has_ended),
        in_driven_modes(a_tween_that_takes_over_starts_from_where_the_body_is),
        on_two_real_threads(a_tween_goes_on_if_one_that_only_the_ticks_had_started_is_removed),
        in_driven_modes(a_tween_goes_on_if_its_successor_is_removed_before_the_next_frame),
        in_races(a_glide_ends_exactly_however_the_threads_race),
        in_driven_modes(an_endless_glide_and_an_endless_timer_allocate_nothing),
        in_driven_modes(a_run_with_tweens_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
