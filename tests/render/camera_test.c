#include "stage.h"

#include "support/program.h"

#include <amc/physics.h>

static shot earlier;

static void screen_and_world_positions_convert_both_ways(void **state) {
    (void)state;
    amc_camera_set_position(amc_v2(10, 20));
    amc_camera_set_zoom(4);
    amc_vec2 screen = amc_world_to_screen(amc_v2(15, 30));
    assert_near(screen.x, MIDDLE + 20, 0);
    assert_near(screen.y, MIDDLE - 40, 0);
    assert_near(amc_screen_to_world(screen).x, 15, 0);
    assert_near(amc_screen_to_world(screen).y, 30, 0);
    assert_near(amc_camera_view().min.x, -15, 0);
    assert_near(amc_camera_view().max.y, 45, 0);
    assert_refused(amc_camera_set_zoom(0), "zoom is 0");
}

static void a_fitted_area_stays_in_view_as_the_window_changes(void **state) {
    (void)state;
    amc_camera_fit(amc_rect(0, 0, 20, 10));
    assert_near(amc_camera_zoom(), 10, 0);
    amc_input_inject(&(amc_input_event){AMC_INPUT_RESIZE, .value = {1000, 300}});
    run_frames(1);
    assert_near(amc_camera_zoom(), 30, 0);
    assert_near(amc_camera_position().x, 10, 0);
    assert_refused(amc_camera_fit(amc_rect(0, 0, 0, 1)), "area is 0 by 1");
}

static void a_lagging_camera_closes_the_gap_even_while_paused(void **state) {
    (void)state;
    amc_controlee target = stage_add(amc_v2(100, 0), NULL);
    amc_camera_follow(target, 0.5);
    amc_set_paused(true);
    run_frames(30);
    assert_near(amc_camera_position().x, 100 * (1 - exp(-1)), 1e-9);
    amc_controlee_remove(target);
    run_frames(5);
    assert_near(amc_camera_position().x, 100 * (1 - exp(-1)), 1e-9);
}

static amc_controlee runner;

static void reverse_now_and_then(amc_tick *tick) {
    cpBodySetVelocity(amc_tick_body(tick), cpv(amc_tick_number(tick) % 4 < 2 ? 50 : -30, 7));
}

static void nudge_late(amc_manager self, double dt) {
    (void)self;
    amc_controlee_set_position(amc_controlee_find("rider"),
                               amc_v2(0, 100 * dt * (double)amc_app_status().frames));
}

static void initialize_slow_ticks(void *user) {
    (void)user;
    amc_renderer_add(&(amc_renderer_desc){.lent = stage.sdl});
    amc_physics_add(&(amc_physics_desc){.hz = 10});
    stage.things = amc_manager_add(&(amc_manager_desc){.late_update = nudge_late});
    runner = amc_controlee_add(stage.things, NULL);
    amc_body_add(runner, &(amc_body_desc){.shape = amc_circle(1)});
    amc_control_add(runner, &(amc_control_desc){.refresh = reverse_now_and_then});
    amc_controlee rider =
        amc_controlee_add(stage.things, &(amc_controlee_desc){"rider", .parent = runner});
    amc_sprite_add(rider, &(amc_sprite_desc){.round = true});
    amc_camera_follow(rider, 0);
}

static void a_locked_target_holds_still_whatever_moves_it_and_when(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){.initialize = initialize_slow_ticks}));
    stage_shoot();
    earlier = stage.seen;
    for (int frame = 0; frame < 60; frame++) {
        run_frames(1);
        stage_shoot();
        assert_int_equal(stage_differences(&earlier, 0), 0);
    }
    assert_true(amc_controlee_position(runner).y > 5);
    assert_pixel(MIDDLE, MIDDLE, AMC_WHITE);
}

typedef enum mover { BODY, UPDATE, LATE_UPDATE, UPDATE_THAT_FOLLOWS_AGAIN, MOVERS } mover;

static const double SPEED = 10, LAG = 0.2;
static mover moved_by;

static void move_runner(double dt) {
    amc_controlee_set_position(runner, amc_v2(amc_controlee_position(runner).x + SPEED * dt, 0));
}

static void move_in_update(amc_manager self, double dt) {
    (void)self;
    if (moved_by == UPDATE || moved_by == UPDATE_THAT_FOLLOWS_AGAIN) move_runner(dt);
    if (moved_by == UPDATE_THAT_FOLLOWS_AGAIN) amc_camera_follow(runner, LAG);
}

static void move_late(amc_manager self, double dt) {
    (void)self;
    if (moved_by == LATE_UPDATE) move_runner(dt);
}

static void initialize_steady_runner(void *user) {
    (void)user;
    amc_physics_add(NULL);
    amc_renderer_add(NULL);
    runner = amc_controlee_add(
        amc_manager_add(&(amc_manager_desc){.update = move_in_update, .late_update = move_late}),
        NULL);
    if (moved_by == BODY)
        amc_body_add(runner, &(amc_body_desc){.shape = amc_circle(1), .velocity = {SPEED, 0}});
    amc_camera_follow(runner, LAG);
}

static void a_steady_target_holds_still_for_a_lagging_camera_on_uneven_frames(void **state) {
    (void)state;
    for (moved_by = BODY; moved_by < MOVERS; moved_by++) {
        assert_true(driven_open(&(amc_app_desc){
            .initialize = initialize_steady_runner,
            .settings = {.headless = true, .clock = AMC_CLOCK_REAL, .fps = AMC_FPS_UNCAPPED}}));
        amc_rng rng = {1};
        while (driven_seconds() < 6) {
            driven_spend(amc_rng_range(&rng, 0.01, 0.04));
            run_frames(1);
            double gap = amc_controlee_position(runner).x - amc_camera_position().x;
            /* At the first zoom, this is a twentieth of a pixel. */
            if (driven_seconds() > 3) assert_near(gap, SPEED * LAG, 0.05 / 40);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void a_lagging_camera_starts_from_where_it_is_for_each_new_target(void **state) {
    (void)state;
    amc_camera_follow(stage_add(amc_v2(-500, 0), NULL), 0);
    run_frames(1);
    amc_camera_follow(stage_add(amc_v2(100, 0), NULL), 0.5);
    assert_near(amc_camera_position().x, -500, 0);
    run_frames(30);
    assert_near(amc_camera_position().x, 100 - 600 * exp(-1), 1e-9);
}

static double gap_seen_late;

static void look_late(amc_manager self, double dt) {
    (void)self, (void)dt;
    gap_seen_late = amc_controlee_position(runner).x - amc_camera_position().x;
}

static void initialize_renderer_last(void *user) {
    (void)user;
    amc_manager_desc first = {.update = move_in_update, .late_update = look_late};
    runner = amc_controlee_add(amc_manager_add(&first), NULL);
    amc_renderer_add(NULL);
    amc_camera_follow(runner, LAG);
}

static void every_late_update_sees_the_camera_of_its_own_frame(void **state) {
    (void)state;
    moved_by = UPDATE;
    assert_true(driven_open(
        &(amc_app_desc){.initialize = initialize_renderer_last, .settings.headless = true}));
    run_frames(10);
    assert_true(gap_seen_late > 1);
    assert_near(amc_controlee_position(runner).x - amc_camera_position().x, gap_seen_late, 0);
}

static double seen_in_update;

static void look_and_follow_afresh(amc_manager self, double dt) {
    (void)self, (void)dt;
    seen_in_update = amc_camera_position().x;
    amc_camera_follow((amc_controlee){0}, 0);
    amc_camera_follow(runner, 0.5);
}

static void
a_lagging_camera_waits_for_every_update_and_then_goes_after_its_new_target(void **state) {
    (void)state;
    runner = stage_add(amc_v2(100, 0), NULL);
    amc_manager_add(&(amc_manager_desc){.update = look_and_follow_afresh});
    run_frames(29);
    double shown = amc_camera_position().x;
    run_frames(1);
    assert_near(seen_in_update, shown, 0);
    assert_near(amc_camera_position().x, 100 * (1 - exp(-1)), 1e-9);
}

static void
an_offset_and_a_shake_keep_the_target_and_placing_says_once_that_it_does_not(void **state) {
    (void)state;
    runner = stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 10});
    amc_camera_follow(runner, 0);
    amc_camera_set_offset(amc_v2(30, 20));
    amc_camera_shake(5, 0.1);
    run_frames(10);
    amc_controlee_set_position(runner, amc_v2(500, 500));
    stage_shoot();
    assert_box(AMC_WHITE, MIDDLE - 35, MIDDLE + 15, 10, 10);

    for (int i = 0; i < 2; i++) {
        amc_camera_follow(runner, 0);
        amc_camera_set_position(amc_v2(1, 1));
        assert_near(amc_camera_position().x, 1, 0);
    }
    assert_int_equal(log_remarks(), 1);
    assert_contains(log_last_remark(), "stops following");
}

static void the_target_moves_freely_in_the_dead_zone_and_drags_its_edge(void **state) {
    (void)state;
    runner = stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 2});
    amc_camera_follow(runner, 0);
    amc_camera_set_dead_zone(amc_v2(40, 10));
    const amc_vec2 path[][2] = {{{19, -4}, {0, 0}}, {{50, 0}, {30, 0}}, {{11, 25}, {30, 20}}};
    for (size_t i = 0; i < SDL_arraysize(path); i++) {
        amc_controlee_set_position(runner, path[i][0]);
        run_frames(1);
        assert_near(amc_vec2_length(amc_vec2_sub(amc_camera_position(), path[i][1])), 0, 1e-9);
    }
    amc_camera_set_angle(AMC_PI / 2);
    amc_controlee_set_position(runner, amc_v2(1000, 1000));
    stage_shoot();
    assert_box(AMC_WHITE, MIDDLE + 19, MIDDLE + 4, 2, 2);
    assert_refused(amc_camera_set_dead_zone(amc_v2(1, -1)), "size.y is -1");
}

static void bounds_hold_at_any_zoom_angle_lag_and_shake(void **state) {
    (void)state;
    amc_bounds world = amc_rect(100, -50, 600, 400);
    stage_add(amc_v2(400, 150), &(amc_sprite_desc){.size = {600, 400}, .color = PURE_RED});
    runner = amc_controlee_add(stage.things, NULL);
    amc_camera_set_bounds(world);
    amc_rng rng = {3};
    int touches = 0;
    for (int turn = 0; turn < 60; turn++) {
        amc_controlee_set_position(
            runner, amc_v2(amc_rng_range(&rng, -500, 1300), amc_rng_range(&rng, -500, 800)));
        amc_camera_follow(runner, turn % 2 ? 0.02 : 0);
        amc_camera_set_zoom(amc_rng_range(&rng, 0.75, 4));
        amc_camera_set_angle(turn % 3 ? amc_rng_range(&rng, -7, 7) : 0);
        amc_camera_shake(30, 1);
        run_frames(2);
        stage_shoot();
        assert_int_equal(stage_count(PURE_RED), STAGE_SIZE * STAGE_SIZE);
        touches += fabs(amc_camera_view().min.x - world.min.x) < 1e-9;
    }
    assert_true(touches > 3);
}

static void a_world_smaller_than_the_view_is_centred_until_the_camera_is_freed(void **state) {
    (void)state;
    stage_add(amc_v2(30, 0), &(amc_sprite_desc){.size = {60, 1000}});
    amc_camera_set_bounds(amc_rect(0, -500, 60, 1000));
    amc_camera_follow(amc_controlee_add(stage.things, &(amc_controlee_desc){.position = {-9, 900}}),
                      0);
    amc_camera_shake(10, 1);
    stage_shoot();
    assert_box(AMC_WHITE, MIDDLE - 30, 0, 60, STAGE_SIZE);
    assert_near(amc_camera_position().y, 400, 0);
    assert_refused(amc_camera_set_bounds(amc_rect(5, 5, 0, 0)), "area is 0 by 0");
    amc_camera_set_bounds((amc_bounds){0});
    assert_near(amc_camera_position().y, 900, 0);
}

static void initialize_shake(void *user) {
    amc_physics_add(user);
    amc_renderer_add(NULL);
    amc_camera_shake(2, 1);
}

static void a_shake_is_the_same_at_any_rate_and_leaves_the_random_stream_alone(void **state) {
    (void)state;
    amc_vec2 seen[2][11];
    double drawn[2];
    for (int run = 0; run < 2; run++) {
        amc_physics_desc physics = {.hz = run ? 240 : 30};
        assert_true(driven_open(&(amc_app_desc){.initialize = initialize_shake,
                                                .user = &physics,
                                                .settings = {.headless = true, .seed = 1}}));
        for (int tenth = 0; tenth <= 10; tenth++) {
            run_frames((int)physics.hz / 10);
            amc_bounds view = amc_camera_view();
            seen[run][tenth] = amc_vec2_lerp(view.min, view.max, 0.5);
            assert_near(amc_vec2_length(amc_camera_position()), 0, 0);
        }
        drawn[run] = amc_random(0, 1);
        assert_int_equal(amc_close(), 0);
    }
    assert_near(drawn[0], drawn[1], 0);
    double travel = 0;
    for (int tenth = 0; tenth <= 10; tenth++) {
        amc_vec2 at = seen[0][tenth];
        assert_near(amc_vec2_length(amc_vec2_sub(at, seen[1][tenth])), 0, 1e-9);
        assert_true(fmax(fabs(at.x), fabs(at.y)) <= 2 * fmax(0.9 - tenth / 10.0, 0) + 1e-9);
        travel += amc_vec2_length(at);
    }
    assert_true(travel > 3);
}

static void a_shake_ends_with_its_episode(void **state) {
    (void)state;
    assert_true(amc_step(600) && amc_camera_shake(40, 0.1) && amc_step(1));
    assert_true(amc_camera_view().min.x != -amc_camera_view().max.x);
    assert_true(amc_reset(0) && amc_step(60));
    assert_near(amc_camera_view().min.x, -amc_camera_view().max.x, 0);
}

static void a_shake_moves_the_world_alone_and_a_weaker_one_does_not_cut_it_short(void **state) {
    (void)state;
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 10});
    stage_add(amc_v2(10, 10),
              &(amc_sprite_desc){.size.x = 10, .color = PURE_RED, .on_screen = true});
    amc_camera_shake(40, 1);
    amc_camera_shake(1, 0.01);
    amc_set_paused(true);
    run_frames(12);
    stage_shoot();
    amc_vec2 at = amc_world_to_screen(amc_v2(0, 0));
    assert_true(fabs(at.x - MIDDLE) > 10);
    assert_box(AMC_WHITE, round(at.x) - 5, round(at.y) - 5, 10, 10);
    assert_box(PURE_RED, 5, 5, 10, 10);
    amc_camera_shake(0, 0);
    assert_near(amc_world_to_screen(amc_v2(0, 0)).x, MIDDLE, 0);
}

static void draw_one_of_each(void) {
    amc_draw_rect(amc_rect(20, 10, 40, 20), PURE_RED);
    amc_draw_rounded_rect(amc_rect(-70, 10, 50, 20), 8, PURE_GREEN);
    amc_draw_gradient(amc_rect(-60, -40, 30, 20), PURE_BLUE, PURE_YELLOW);
    amc_draw_line(amc_v2(0, 0), amc_v2(10, 80), 3, AMC_WHITE);
    amc_draw_sprite(&(amc_sprite_desc){"flag", .size = {40, 20}, .pivot = {0.5, 0}},
                    amc_v2(-20, 60), 0);
    amc_draw_text(&(amc_text_desc){{0, 0}, .size = 68, .outline = 3, .outline_color = PURE_RED},
                  "Fj");
}

static void a_quarter_turn_of_the_camera_turns_the_whole_picture_clockwise(void **state) {
    (void)state;
    stage_load_flag();
    stage_add(amc_v2(60, 70), &(amc_sprite_desc){"flag", .size = {20, 40}});
    stage.draw = draw_one_of_each;
    stage_shoot();
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++)
            earlier.rows[x][STAGE_SIZE - 1 - y] = stage.seen.rows[y][x];
    }
    amc_camera_set_angle(AMC_PI / 2);
    stage_shoot();
    assert_near(amc_camera_angle(), AMC_PI / 2, 0);
    assert_int_equal(stage_differences(&earlier, 8), 0);
}

static void a_turned_camera_converts_points_to_where_they_are_drawn(void **state) {
    (void)state;
    amc_vec2 spot = {18, 27};
    stage_add(spot, &(amc_sprite_desc){.size.x = 3, .round = true});
    amc_camera_set_position(amc_v2(10, 20));
    amc_camera_set_zoom(4);
    amc_camera_set_angle(atan2(3, 4));
    stage_shoot();
    amc_vec2 screen = amc_world_to_screen(spot);
    amc_bounds box = stage_box(AMC_WHITE);
    assert_near(amc_vec2_length(amc_vec2_sub(amc_vec2_lerp(box.min, box.max, 0.5), screen)), 0,
                0.75);
    assert_near(screen.x, MIDDLE + 4 * (8 * 0.8 + 7 * 0.6), 1e-9);
    assert_near(amc_vec2_length(amc_vec2_sub(amc_screen_to_world(screen), spot)), 0, 1e-9);
    assert_near(amc_camera_view().max.x, 10 + 25 * 1.4, 1e-9);
    amc_camera_fit(amc_rect(0, 0, 10, 10));
    assert_near(amc_camera_zoom(), 20 / 1.4, 1e-9);
}

static void draw_on_a_far_layer(void) {
    amc_draw_in_world(-2);
    amc_draw_rect(amc_rect(0, 0, 10, 10), PURE_BLUE);
}

static void parallax_scales_the_scrolling_of_sprites_and_hooks_on_each_axis(void **state) {
    (void)state;
    stage_add(amc_v2(500, 0), &(amc_sprite_desc){.size.x = 10, .color = PURE_RED, .layer = -1});
    stage_add(amc_v2(1000, 0), &(amc_sprite_desc){.size.x = 10, .color = PURE_GREEN, .layer = 1});
    stage_add(amc_v2(10, 10), &(amc_sprite_desc){.size.x = 10, .layer = -1, .on_screen = true});
    stage.draw = draw_on_a_far_layer;
    amc_camera_set_parallax(1, amc_v2(3, 3));
    amc_camera_set_parallax(-1, amc_v2(0.5, 1));
    amc_camera_set_parallax(-2, amc_v2(0, 0));
    amc_camera_set_parallax(1, amc_v2(1, 1));
    assert_true(amc_camera_parallax(-1).x == 0.5 && amc_camera_parallax(1).x == 1);
    amc_camera_set_position(amc_v2(1060, 30));
    stage_shoot();
    assert_box(PURE_RED, MIDDLE - 35, MIDDLE + 25, 10, 10);
    assert_box(PURE_GREEN, MIDDLE - 65, MIDDLE + 25, 10, 10);
    assert_box(PURE_BLUE, MIDDLE, MIDDLE - 10, 10, 10);
    assert_box(AMC_WHITE, 5, 5, 10, 10);

    for (int layer = 2; layer < AMC_MAX_PARALLAX_LAYERS; layer++)
        assert_true(amc_camera_set_parallax(layer, amc_v2(2, 2)));
    assert_refused(amc_camera_set_parallax(0, amc_v2(2, 2)), "1024 layers have a parallax");
    assert_true(amc_camera_set_parallax(2, amc_v2(0, 2)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(screen_and_world_positions_convert_both_ways),
        stage_test(a_fitted_area_stays_in_view_as_the_window_changes),
        stage_test(a_lagging_camera_closes_the_gap_even_while_paused),
        app_test(a_locked_target_holds_still_whatever_moves_it_and_when),
        app_test(a_steady_target_holds_still_for_a_lagging_camera_on_uneven_frames),
        stage_test(a_lagging_camera_starts_from_where_it_is_for_each_new_target),
        app_test(every_late_update_sees_the_camera_of_its_own_frame),
        stage_test(a_lagging_camera_waits_for_every_update_and_then_goes_after_its_new_target),
        stage_test(an_offset_and_a_shake_keep_the_target_and_placing_says_once_that_it_does_not),
        stage_test(the_target_moves_freely_in_the_dead_zone_and_drags_its_edge),
        stage_test(bounds_hold_at_any_zoom_angle_lag_and_shake),
        stage_test(a_world_smaller_than_the_view_is_centred_until_the_camera_is_freed),
        app_test(a_shake_is_the_same_at_any_rate_and_leaves_the_random_stream_alone),
        stage_test(a_shake_ends_with_its_episode),
        stage_test(a_shake_moves_the_world_alone_and_a_weaker_one_does_not_cut_it_short),
        stage_test(a_quarter_turn_of_the_camera_turns_the_whole_picture_clockwise),
        stage_test(a_turned_camera_converts_points_to_where_they_are_drawn),
        stage_test(parallax_scales_the_scrolling_of_sprites_and_hooks_on_each_axis),
    };
    return run_in_software(tests);
}
