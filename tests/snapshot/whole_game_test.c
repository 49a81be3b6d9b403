/* Restores a game that has some of everything, and sees the same frames and pictures again. */
#include "support/fixture.h"

#include <amc/internal/array.h>
#include <amc/internal/display.h>
#include <amc/internal/hash.h>
#include <amc/physics.h>
#include <amc/render.h>

#include <stdio.h>

enum { STRETCH = 150 };

/* The hooks fold all that they see into this, which is the test's one piece of state outside. */
static uint64_t seen;

static amc_body grid;

static void see(double value) {
    seen = amc_hash_double(seen, value);
}

static void see_vector(amc_vec2 v) {
    see(v.x), see(v.y);
}

static void see_contact(amc_control self, const amc_contact *contact) {
    (void)self;
    see(contact->impulse), see_vector(contact->point);
}

/* A thing's data counts down its life in frames, and its `state` counts its ticks. */
static void age(amc_control self, double dt) {
    (void)dt;
    int *frames_left = amc_control_data(self);
    see(*(const int *)amc_control_state(self));
    see_vector(amc_controlee_position(amc_control_owner(self)));
    if (--*frames_left == 0) amc_controlee_remove(amc_control_owner(self));
}

static void count_and_jump(amc_tick *tick) {
    ++*(int *)amc_tick_state(tick);
    if (amc_input_pressed(AMC_KEY_SPACE) && amc_random(0, 1) < 0.2)
        cpBodySetVelocity(amc_tick_body(tick), cpv(0, 5));
}

static amc_body add_thing(amc_manager things, amc_vec2 position, int frames_to_live) {
    static const amc_keyframe blink[] = {{"strip", 0, 0.1}, {"strip", 1, 0.25}};
    amc_controlee thing =
        amc_controlee_add(things, &(amc_controlee_desc){.position = position, .name = "thing"});
    int kind = amc_random_int(0, 9);
    amc_body body = amc_body_add(
        thing, &(amc_body_desc){.shape = kind % 2 ? amc_box(0.8, 0.6) : amc_circle(0.4),
                                .bullet = kind == 0,
                                .velocity = {0, kind == 0 ? -60 : 0},
                                .material.friction = 0.6});
    amc_sprite_play(amc_sprite_add(thing, &(amc_sprite_desc){.texture = "strip"}),
                    &(amc_animation_desc){blink, AMC_COUNT_OF(blink)});
    amc_control_add(thing, &(amc_control_desc){.data = AMC_COPY_OF(frames_to_live),
                                               .state = AMC_ZEROED(int),
                                               .update = age,
                                               .refresh = count_and_jump,
                                               .contact_begin = see_contact,
                                               .contact_end = see_contact});
    return body;
}

static void add_jointed_pair(amc_manager things) {
    amc_vec2 at = {amc_random(-8, -1), amc_random(4, 8)};
    amc_body a = add_thing(things, at, amc_random_int(30, 300));
    amc_body b = add_thing(things, amc_v2(at.x + 1, at.y), amc_random_int(30, 300));
    amc_joint_type type = amc_random_int(0, 1) ? AMC_JOINT_PIN : AMC_JOINT_PIVOT;
    assert_true(amc_joint_add(&(amc_joint_desc){.type = type, .a = a, .b = b}).id);
    amc_camera_follow(amc_body_owner(a), 0.5);
}

static void play(amc_manager things, double dt) {
    (void)dt;
    uint64_t frame = amc_app_status().frames;
    if (frame % 7 == 0) add_jointed_pair(things);
    if (frame % 11 == 0) amc_grid_set_cell(grid, (amc_cell){amc_random_int(30, 39), 0}, frame % 2);
    amc_input_type edge = frame % 200 == 100 ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE;
    amc_input_inject(&(amc_input_event){edge, AMC_KEY_SPACE});

    amc_hit hits[8];
    size_t count = amc_query_box((amc_bounds){{-6, 0}, {12, 2}}, NULL, hits, AMC_COUNT_OF(hits));
    for (size_t i = 0; i < count && i < AMC_COUNT_OF(hits); i++)
        see_vector(amc_body_position(hits[i].body));
    see_vector(amc_controlee_position(amc_controlee_find("thing")));
    see_vector(amc_camera_position());
    seen = amc_hash_word(seen, amc_app_status().state_hash);
}

static void initialize(void *user) {
    (void)user;
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 255};
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.3});
    amc_renderer_add(&(amc_renderer_desc){.width = 320, .height = 200});
    amc_camera_set_zoom(10);
    amc_texture_load(&(amc_texture_desc){
        .id = "strip", .pixels = pixels, .width = 2, .height = 1, .columns = 2});
    amc_manager things = amc_manager_add(&(amc_manager_desc){.update = play});
    amc_controlee ground = amc_controlee_add(things, &(amc_controlee_desc){.position = {0, -0.5}});
    amc_body_add(ground, &(amc_body_desc){.type = AMC_BODY_STATIC,
                                          .shape = amc_box(100, 1),
                                          .material.friction = 1});
    grid = amc_grid_add(amc_controlee_add(things, &(amc_controlee_desc){.position = {-40, 1}}),
                        &(amc_grid_desc){{40, 1}});
    /* These stand apart, so that they fall asleep. */
    for (int i = 0; i < 20; i++) add_thing(things, amc_v2(5 + i, 0.5), 100000);
}

static void see_picture(void) {
    const char *path = "whole_game.png";
    amc_display *display = amc_app_display(amc_current_app());
    amc_phase outer = amc_app_begin_drawing(amc_current_app());
    assert_true(display->screenshot(display, path));
    amc_app_end_drawing(amc_current_app(), outer);

    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (int byte; (byte = fgetc(file)) != EOF;) see(byte);
    fclose(file);
    remove(path);
}

static uint64_t run_stretch(void) {
    seen = 0;
    for (int i = 0; i < STRETCH; i++) assert_true(amc_frame());
    see_picture();
    return seen;
}

static void check_reruns(amc_settings settings) {
    enum { ROUNDS = 3 };
    settings.headless = true;
    assert_true(amc_open(&(amc_app_desc){.initialize = initialize, .settings = settings}));
    amc_snapshot starts[ROUNDS];
    uint64_t first_runs[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        starts[round] = amc_snapshot_take();
        first_runs[round] = run_stretch();
    }
    assert_int_not_equal(first_runs[0], first_runs[1]);

    static const int order[] = {1, 0, 2, 2, 0};
    for (size_t i = 0; i < AMC_COUNT_OF(order); i++) {
        assert_true(amc_snapshot_restore(starts[order[i]]));
        assert_int_equal(run_stretch(), first_runs[order[i]]);
    }
    assert_int_equal(amc_close(), 0);
}

static void a_restored_game_repeats_itself_on_two_threads(void **state) {
    (void)state;
    check_reruns((amc_settings){0});
}

static void a_restored_game_repeats_itself_with_sub_steps_on_one_thread(void **state) {
    (void)state;
    check_reruns((amc_settings){.single_thread = true, .substeps = 4});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_restored_game_repeats_itself_on_two_threads),
        app_test(a_restored_game_repeats_itself_with_sub_steps_on_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
