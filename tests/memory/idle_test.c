/* The whole process's heap, Chipmunk's part included, stays flat through a simulated hour in each
 * state in which a program may be left standing. */
#include "support/files.h"
#include "support/fixture.h"

#include <amc/physics.h>
#if AMC_TEST_HAS_RENDER
#include <amc/render.h>
#endif

/* A sanitizer counts bytes exactly and runs slowly, so a shorter run shows as much. */
#ifdef AMC_TEST_SANITIZED
enum { MINUTES = 6 };
#else
enum { MINUTES = 60 };
#endif

/* In the first half of a run, buffers may still be growing to their working size: a queue takes its
 * second block of 64 KiB only when it has filled the first. In the second half, the slack is for
 * the freed blocks that malloc keeps at hand. One leaked block a second would come to over 50 KB.
 */
enum { EARLY_SLACK_BYTES = 512 * 1024, LATE_SLACK_BYTES = 4096 };

typedef struct idle_state {
    const char *name;
    /* Runs between frames, once the Application is open. */
    void (*enter)(void);
    amc_settings settings;
    bool has_no_physics, has_renderer, never_sleeps, on_two_threads;
} idle_state;

static amc_manager world;

static amc_body add_body(double x, double y, amc_body_desc desc) {
    return amc_body_add(amc_controlee_add(world, &(amc_controlee_desc){.position = {x, y}}), &desc);
}

static amc_body add_ground(void) {
    return add_body(0, -1, (amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_box(40, 2)});
}

static void ignore_contact(amc_control self, const amc_contact *contact) {
    (void)self, (void)contact;
}

static bool accept_contact(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    return true;
}

static amc_body add_resting_ball(double x) {
    amc_body ball = add_body(x, 0.5, (amc_body_desc){.shape = amc_circle(0.5)});
    amc_control_add(amc_body_owner(ball), &(amc_control_desc){.contact_begin = ignore_contact,
                                                              .pre_solve = accept_contact});
    return ball;
}

static void add_shapeless_body(void) {
    add_body(0, 0, (amc_body_desc){.type = AMC_BODY_KINEMATIC, .velocity = {1, 0}});
}

static void add_only_ground(void) {
    add_ground();
}

static void add_one_contact(void) {
    add_ground();
    add_resting_ball(0);
}

/* These are enough contacts and joints for the tuned step to solve them in batches. */
static void add_level(void) {
    add_ground();
    for (int i = 0; i < 5; i++) {
        amc_joint_add(&(amc_joint_desc){
            .type = AMC_JOINT_PIN, .b = add_resting_ball(2 * i), .anchor_a = {2 * i + 1, 0.5}});
    }
}

static void add_ball_in_sensor(void) {
    add_one_contact();
    amc_body_desc field = {.type = AMC_BODY_STATIC, .shape = amc_box(4, 4)};
    field.shape.sensor = true;
    add_body(0, 0, field);
}

static void reset_level(void) {
    add_level();
    run_frames(10);
    amc_physics_reset();
}

static void remove_level(void) {
    add_level();
    run_frames(10);
    while (amc_manager_count(world)) amc_controlee_remove(amc_manager_first(world));
}

static void remove_physics(void) {
    add_level();
    run_frames(10);
    amc_manager_remove(amc_manager_find("PhysicsManager"));
}

static void pause_level(void) {
    add_level();
    run_frames(10);
    amc_set_paused(true);
}

#if AMC_TEST_HAS_RENDER
static void add_animated_sprite(void) {
    static const amc_keyframe keyframes[] = {{.seconds = 0.1}, {.seconds = 0.1}};
    amc_controlee owner = amc_controlee_add(world, NULL);
    amc_texture_load(&(amc_texture_desc){"dot", .pixels = &(uint32_t){0}, .width = 1, .height = 1});
    amc_sprite_play(amc_sprite_add(owner, &(amc_sprite_desc){.texture = "dot"}),
                    &(amc_animation_desc){.keyframes = keyframes, .keyframe_count = 2});
    amc_camera_follow(owner, 0.5);
}
#endif

static void poll_everything(amc_control self, double dt) {
    amc_zone_begin("poll");
    amc_query_nearest(amc_v2(0, 0), HUGE_VAL, NULL);
    amc_control_set_input(self, &dt, sizeof dt);
    amc_control_send(self, &dt, sizeof dt);
    amc_zone_end();
}

static void echo(amc_tick *tick, const void *bytes, size_t size) {
    amc_tick_send(tick, bytes, size);
}

static void ignore_message(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
}

static void add_poller(void) {
    add_one_contact();
    amc_control_add(amc_controlee_add(world, NULL),
                    &(amc_control_desc){.update = poll_everything,
                                        .receive = echo,
                                        .message = ignore_message,
                                        .input = AMC_ZEROED(double)});
}

static void pause_poller(void) {
    world = amc_manager_add(&(amc_manager_desc){.runs_while_paused = true});
    add_poller();
    amc_set_paused(true);
}

/* Two threads run at a low rate, since each frame and tick costs a switch between them. */
static idle_state states[] = {
    {"without_a_physics_manager", .has_no_physics = true},
    {"with_an_empty_space"},
    {"with_a_shapeless_body", add_shapeless_body},
    {"with_only_static_bodies", add_only_ground},
    {"after_a_reset", reset_level},
    {"after_the_last_body_is_removed", remove_level},
    {"after_the_physics_manager_is_removed", remove_physics},
    {"with_one_resting_contact", add_one_contact, .never_sleeps = true},
    {"with_resting_contacts_and_joints", add_level, .never_sleeps = true},
    {"with_every_body_asleep", add_level},
    {"with_a_sleeper_in_a_sensor", add_ball_in_sensor},
    {"with_queries_and_messages", add_poller},
    {"while_paused", pause_level},
    {"while_paused_under_a_menu", pause_poller},
#if AMC_TEST_HAS_RENDER
    {"with_a_renderer", add_animated_sprite, .has_renderer = true},
#endif
    {"on_the_real_clock", add_one_contact, {.clock = AMC_CLOCK_REAL}},
    {"while_recording", add_one_contact, {.record = NULL_DEVICE, .report = NULL_DEVICE}},
    {"on_two_threads", NULL, {.clock = AMC_CLOCK_REAL, .hz = 5, .fps = 5}, .on_two_threads = true},
};

/* Each minute is checked, so that a leak fails the test before it fills the machine. */
static void assert_heap_stays_flat(void (*advance)(void *subject), void *subject, int rate,
                                   const char *stepper) {
    for (int i = 0; i < rate; i++) advance(subject);
    size_t limit = amc_profile_memory() + EARLY_SLACK_BYTES;
    for (int minute = 1; minute <= MINUTES; minute++) {
        for (int i = 0; i < 60 * rate; i++) advance(subject);
        size_t now = amc_profile_memory();
        if (now > limit)
            fail_msg("%s step: the heap is %zu bytes over in minute %d", stepper, now - limit,
                     minute);
        if (minute == MINUTES / 2) limit = now + LATE_SLACK_BYTES;
    }
}

static void initialize(void *user) {
    const idle_state *idle = user;
    if (!idle->has_no_physics) {
        amc_physics_add(
            &(amc_physics_desc){.gravity = {0, -1}, .sleep_after = idle->never_sleeps ? 0 : 1});
    }
#if AMC_TEST_HAS_RENDER
    if (idle->has_renderer) amc_renderer_add(NULL);
#endif
    world = amc_manager_add(&(amc_manager_desc){.id = "World"});
}

static void run_frame(void *unused) {
    (void)unused;
    run_frames(1);
}

static void stand_idle(idle_state *idle, amc_stepper_mode stepper, const char *name) {
    amc_app_desc app = {.initialize = initialize, .user = idle, .settings = idle->settings};
    app.settings.headless = true;
    app.settings.single_thread = !idle->on_two_threads;
    app.settings.stepper = stepper;
    assert_true(driven_open(&app));
    if (idle->enter) idle->enter();
    assert_heap_stays_flat(run_frame, NULL, (int)amc_app_settings().hz, name);
    assert_true(amc_app_status().seconds >= 60 * MINUTES);
    assert_int_equal(amc_close(), 0);
}

static void the_heap_stays_flat(void **state) {
    stand_idle(*state, AMC_STEPPER_TUNED, "tuned");
    stand_idle(*state, AMC_STEPPER_STOCK, "stock");
}

static void step(void *stepper) {
    amc_stepper_step(stepper, 1.0 / 60);
}

static void the_heap_stays_flat_under_a_bare_stepper(void **state) {
    (void)state;
    cpSpace *space = cpSpaceNew();
    amc_stepper *stepper = amc_stepper_new(space);
    assert_heap_stays_flat(step, stepper, 60, "tuned");

    cpShape *shape =
        cpSpaceAddShape(space, cpCircleShapeNew(cpSpaceGetStaticBody(space), 1, cpvzero));
    step(stepper);
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
    assert_heap_stays_flat(step, stepper, 60, "tuned");
    amc_stepper_free(stepper);
    cpSpaceFree(space);
}

int main(void) {
    enum { STATES = sizeof states / sizeof *states };
    struct CMUnitTest tests[STATES + 1] = {app_test(the_heap_stays_flat_under_a_bare_stepper)};
    for (size_t i = 0; i < STATES; i++) {
        tests[i + 1] = (struct CMUnitTest){states[i].name, the_heap_stays_flat, fixture_start,
                                           fixture_stop, &states[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
