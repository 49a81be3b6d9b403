#include "modes.h"

run_mode mode;
amc_manager world;

static scenario running;

static void initialize(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = running.gravity});
    world = amc_manager_add(&(amc_manager_desc){.id = "World"});
    if (running.build) running.build();
}

static void update(void *user, double dt) {
    (void)user;
    if (running.update) running.update(dt);
}

void open_scenario(void **state, const scenario *wanted) {
    mode = *(const run_mode *)*state;
    running = *wanted;
    amc_app_desc desc = {.initialize = initialize, .update = update, .settings = wanted->settings};
    desc.settings.clock = mode.clock;
    desc.settings.single_thread = mode.single_thread;
    if (mode.racing && desc.settings.hz == 0) desc.settings.hz = 1000;
    if (mode.racing && desc.settings.fps == 0) desc.settings.fps = 1000;
    assert_true(mode.racing ? amc_open(&desc) : driven_open(&desc));
}

void run_to_the_end(void) {
    while (amc_frame()) continue;
    assert_int_equal(amc_close(), 0);
}

void run_until_tick(uint64_t tick) {
    while (amc_app_status().ticks < tick) run_frames(1);
}

void run_until_seconds(double seconds) {
    while (driven_seconds() < seconds) run_frames(1);
}

amc_control add_lone_control(const amc_control_desc *desc) {
    amc_control control = amc_control_add(amc_controlee_add(world, NULL), desc);
    assert_true(control.id);
    return control;
}

amc_controlee add_ball(amc_vec2 velocity) {
    amc_controlee ball = amc_controlee_add(world, NULL);
    amc_body_desc body = {.shape = amc_circle(0.5), .velocity = velocity};
    assert_true(amc_body_add(ball, &body).id);
    return ball;
}

void spend(double seconds) {
    if (!mode.racing) driven_spend(seconds);
}
