/* amc_step, by which a program drives its world from outside. */
#include "modes.h"

#include "support/fake_display.h"
#include "support/files.h"

#include <string.h>

typedef struct reading {
    uint64_t tick;
    int input, messages, presses;
} reading;

static amc_control probe;
static uint64_t echoed;

static void read_out(amc_tick *tick) {
    reading *shown = amc_tick_state(tick);
    shown->tick = amc_tick_number(tick);
    shown->input = *(const int *)amc_tick_input(tick);
    shown->presses += amc_input_pressed(AMC_KEY_SPACE);
    amc_tick_send(tick, &shown->tick, sizeof shown->tick);
}

static void count_message(amc_tick *tick, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    ((reading *)amc_tick_state(tick))->messages++;
}

static void hear_echo(amc_control self, const void *bytes, size_t size) {
    (void)self;
    uint64_t before = echoed;
    memcpy(&echoed, bytes, size);
    assert_int_equal(echoed, before + 1);
}

static void add_probe(void) {
    echoed = 0;
    probe = add_lone_control(&(amc_control_desc){.refresh = read_out,
                                                 .receive = count_message,
                                                 .message = hear_echo,
                                                 .input = AMC_ZEROED(int),
                                                 .state = AMC_ZEROED(reading)});
}

static reading shown(void) {
    return *(const reading *)amc_control_state(probe);
}

static void press_space(void) {
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    amc_input_inject(&(amc_input_event){AMC_INPUT_RELEASE, AMC_KEY_SPACE});
}

static void what_was_asked_acts_on_the_first_tick_and_shows_on_return(void **state) {
    open_scenario(state, &(scenario){.build = add_probe, .settings.hz = 60});
    amc_body ball = amc_body_of(add_ball(amc_v2(0, 0)));
    for (int i = 1; i <= 200; i++) {
        amc_control_set_input(probe, &i, sizeof i);
        amc_control_send(probe, NULL, 0);
        press_space();
        amc_body_set_velocity(ball, amc_v2(i, 0));
        assert_true(amc_step(1));

        reading now = shown();
        assert_true(now.input == i && now.messages == i && now.presses == i);
        assert_true(now.tick == (uint64_t)i && echoed == now.tick);
        assert_true(amc_app_status().ticks == now.tick && amc_app_status().frames == now.tick);
        assert_near(amc_body_velocity(ball).x, i, 1e-4);
        amc_vec2 place = amc_body_position(ball);
        assert_near(place.x, i * (i + 1) / 120.0, 1e-3);
        assert_near(amc_controlee_position(amc_body_owner(ball)).x, place.x, 0);
        assert_int_equal(amc_query_nearest(place, 0.01, NULL).body.id, ball.id);
    }
}

static void answer_the_tick(double dt) {
    int frame = (int)amc_app_status().frames;
    assert_near(dt, 1.0 / 60, 0);
    assert_true(shown().tick == (uint64_t)frame && echoed == (uint64_t)frame);
    assert_int_equal(shown().input, frame - 1);
    amc_control_set_input(probe, &frame, sizeof frame);
}

static void each_tick_has_an_update_that_sees_it_and_reaches_the_next(void **state) {
    open_scenario(state, &(scenario){add_probe, answer_the_tick, .settings.hz = 60});
    assert_true(amc_step(0) && amc_app_status().frames == 0);
    assert_true(amc_step(70) && amc_step(30));
    assert_int_equal(shown().input, 99);
}

static void send_the_frames_number(double dt) {
    (void)dt;
    int frame = (int)amc_app_status().frames;
    amc_control_set_input(probe, &frame, sizeof frame);
}

static void frames_and_steps_can_be_mixed(void **state) {
    open_scenario(state, &(scenario){.build = add_probe, .update = send_the_frames_number});
    run_frames(3);
    amc_control_set_input(probe, &(int){-1}, sizeof(int));
    assert_true(amc_step(1));
    assert_true(shown().tick == 4 && shown().input == -1 && echoed == 4);
    /* The stepped frame's update shows two frames later, as that of any frame does. */
    run_frames(2);
    assert_true(shown().tick == 5 && shown().input == 4 && echoed == 5);
}

static void contact_began(amc_control self, const amc_contact *contact) {
    (void)self;
    journal("begin@%d", (int)(contact->tick - amc_app_status().ticks));
}

static void cleaned_up(amc_controlee self) {
    (void)self;
    journal("cleanup");
}

static void contacts_and_cleanups_of_the_last_tick_come_before_it_returns(void **state) {
    open_scenario(state, &(scenario){0});
    amc_control_add(add_ball(amc_v2(0, 0)), &(amc_control_desc){.contact_begin = contact_began});
    amc_controlee other = amc_controlee_add(
        world, &(amc_controlee_desc){.position = {0.5, 0}, .cleanup = cleaned_up});
    amc_body_add(other, &(amc_body_desc){.shape = amc_circle(0.5)});
    assert_true(amc_step(1));
    assert_journal("begin@0");
    assert_true(amc_controlee_remove(other) && amc_step(1));
    assert_journal("cleanup");
}

static void a_pause_holds_the_ticks_and_nothing_sleeps(void **state) {
    open_scenario(state, &(scenario){.build = add_probe, .settings.fps = 1});
    assert_true(amc_step(5) && amc_set_paused(true) && amc_step(100));
    assert_int_equal(shown().tick, 5);
    assert_true(amc_single_step() && amc_step(1));
    assert_int_equal(shown().tick, 6);
    assert_true(amc_set_paused(false) && amc_set_time_scale(0.01) && amc_step(4));
    assert_int_equal(shown().tick, 10);
    assert_near(driven_seconds(), 0, 0);
}

static fake_display window;

static void take_1_ms(double dt) {
    (void)dt;
    spend(0.001);
}

static void add_window(void) {
    window = (fake_display){0};
    fake_display_add(&window);
}

static void a_window_is_polled_in_each_frame_and_drawn_when_a_picture_is_due(void **state) {
    open_scenario(state, &(scenario){add_window, take_1_ms, .settings.fps = 50});
    assert_true(amc_step(1000));
    assert_near(driven_seconds(), 1, 1e-6);
    assert_int_equal(window.polls, 1000);
    assert_in_range(window.pictures, 48, 51);
    window.close = true;
    assert_false(amc_step(1000));
    assert_int_equal(amc_app_status().ticks, 1001);
}

static void stop_at_seven(amc_tick *tick) {
    if (amc_tick_number(tick) == 7) amc_stop();
}

static void it_ends_with_the_run(void **state) {
    open_scenario(state, &(scenario){.settings.frames = 10});
    assert_false(amc_step(UINT64_MAX));
    assert_true(amc_app_status().ticks == 10 && !amc_step(1) && !amc_step(0) && !amc_reset(1));
    assert_int_equal(amc_close(), 0);

    /* The last tick may also be one that an ordinary frame has begun. */
    for (int frames = 0; frames <= 7; frames += 7) {
        open_scenario(state, &(scenario){0});
        add_lone_control(&(amc_control_desc){.refresh = stop_at_seven});
        run_frames(frames);
        assert_false(amc_step(100));
        assert_int_equal(amc_app_status().ticks, 7);
        assert_int_equal(amc_close(), 0);
    }
}

static void step_from_a_hook(double dt) {
    (void)dt;
    assert_refused(amc_step(1), "amc_step: it cannot be called from a hook");
    assert_refused(amc_reset(1), "amc_reset: it cannot be called from a hook");
    assert_refused(amc_app_switch((amc_application){0}), "it cannot be called from a hook");
    journal("tried");
}

static void it_is_refused_in_a_hook_and_on_the_real_clock(void **state) {
    assert_refused(amc_step(1), "no Application is open");
    open_scenario(state, &(scenario){.update = step_from_a_hook});
    if (mode.clock == AMC_CLOCK_REAL) {
        assert_refused(amc_step(1), "amc_step: it needs lockstep");
        assert_refused(amc_reset(1), "amc_reset: it needs lockstep");
        run_frames(1);
    } else {
        assert_true(amc_step(1));
    }
    assert_journal("tried");
}

/* The cart-pole's controller takes out most of the pole's spin in one tick, so an action that came
 * late would overshoot by more each time. Returns for how many of 600 ticks the pole stood. */
static int balance(bool (*advance)(void)) {
    amc_body cart = amc_body_add(
        amc_controlee_add(world, NULL),
        &(amc_body_desc){.shape = amc_box(0.5, 0.2), .mass = 1, .fixed_rotation = true});
    amc_body pole = amc_body_add(
        amc_controlee_add(world, &(amc_controlee_desc){.position = {0, 0.5}}),
        &(amc_body_desc){.shape = amc_box(0.05, 1), .mass = 0.1, .angular_velocity = 0.5});
    amc_joint_add(
        &(amc_joint_desc){AMC_JOINT_GROOVE, .b = cart, .anchor_a = {-9, 0}, .groove_end = {9, 0}});
    amc_joint_add(&(amc_joint_desc){.a = cart, .b = pole, .anchor_b = {0, -0.5}});

    int ticks = 0;
    for (; ticks < 600 && fabs(amc_body_angle(pole)) < 0.2; ticks++) {
        double force = 10 * amc_body_position(cart).x + 15 * amc_body_velocity(cart).x -
                       150 * amc_body_angle(pole) - 35 * amc_body_angular_velocity(pole);
        assert_true(amc_body_set_force(cart, amc_v2(force, 0)) && advance());
    }
    if (ticks == 600) assert_near(amc_body_angle(pole), 0, 1e-3);
    return ticks;
}

static bool step_once(void) {
    return amc_step(1);
}

static void a_cart_pole_that_topples_under_frames_stands_under_steps(void **state) {
    open_scenario(state, &(scenario){.gravity = {0, -10}});
    assert_int_equal(balance(step_once), 600);
    assert_true(amc_reset(0));
    world = amc_manager_add(NULL);
    assert_in_range(balance(amc_frame), 1, 300);
}

static amc_body steered;

static void steer(void *user, const void *bytes, size_t size) {
    (void)user;
    amc_vec2 velocity;
    memcpy(&velocity, bytes, size);
    amc_body_set_velocity(steered, velocity);
}

static void add_steered(void) {
    world = amc_manager_add(NULL);
    steered = amc_body_of(add_ball(amc_v2(amc_random(1, 2), 0)));
}

static void initialize_steered(void *user) {
    (void)user;
    amc_physics_add(NULL);
    add_steered();
}

/* The actions are posts, which a replay takes from its recording. Returns the exit status. */
static int play_steered(amc_settings settings, uint64_t ticks, double speed, amc_vec2 *end) {
    assert_true(amc_open(&(amc_app_desc){initialize_steered, .mail = steer, .settings = settings}));
    bool runs = true;
    for (int i = 0; runs && i < 40; i++) {
        amc_vec2 velocity = {speed, i};
        amc_mailbox_post(amc_app_mailbox(), &velocity, sizeof velocity);
        runs = i % 7 == 3 ? amc_frame() : amc_step(ticks);
        if (runs && i % 7 != 3) assert_near(amc_body_velocity(steered).y, i, 1e-4);
        if (runs && i % 16 == 10 && (runs = amc_reset(1) && amc_reset((uint64_t)i))) add_steered();
    }
    if (runs) *end = amc_body_position(steered);
    return amc_close();
}

static void steps_and_resets_are_recorded_and_replayed(void **state) {
    (void)state;
    const char *path = scratch_path("stepped.amcr");
    amc_vec2 live = {0}, again = {0};
    assert_int_equal(play_steered((amc_settings){.record = path, .batch = true}, 3, 2, &live), 0);
    assert_true(live.x > 0);
    for (int batch = 0; batch < 2; batch++) {
        assert_int_equal(play_steered((amc_settings){.replay = path, .batch = batch}, 3, 9, &again),
                         0);
        assert_memory_equal(&again, &live, sizeof live);
    }
}

static void a_replay_checks_even_the_last_stepped_tick(void **state) {
    (void)state;
    const char *path = scratch_path("stepped.amcr");
    amc_app_desc desc = {initialize_steered, .settings.record = path};
    assert_true(amc_open(&desc) && amc_step(20) && amc_close() == 0);
    desc.settings = (amc_settings){.replay = path, .batch = true};
    assert_true(amc_open(&desc) && amc_step(19) && amc_body_set_velocity(steered, amc_v2(0, 1)));
    assert_false(amc_step(2));
    assert_int_equal(amc_close(), 1);
    assert_contains(log_last_error(), "diverged at tick 20");
    assert_int_equal(log_take_errors(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_every_lockstep(what_was_asked_acts_on_the_first_tick_and_shows_on_return),
        in_every_lockstep(each_tick_has_an_update_that_sees_it_and_reaches_the_next),
        in_every_lockstep(frames_and_steps_can_be_mixed),
        in_lockstep(contacts_and_cleanups_of_the_last_tick_come_before_it_returns),
        in_lockstep(a_pause_holds_the_ticks_and_nothing_sleeps),
        in_lockstep(a_window_is_polled_in_each_frame_and_drawn_when_a_picture_is_due),
        in_lockstep(it_ends_with_the_run),
        in_driven_modes(it_is_refused_in_a_hook_and_on_the_real_clock),
        in_lockstep(a_cart_pole_that_topples_under_frames_stands_under_steps),
        app_test(steps_and_resets_are_recorded_and_replayed),
        app_test(a_replay_checks_even_the_last_stepped_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
