#include "stage.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(screen_and_world_positions_convert_both_ways),
        stage_test(a_fitted_area_stays_in_view_as_the_window_changes),
        stage_test(a_lagging_camera_closes_the_gap_even_while_paused),
        app_test(a_locked_target_holds_still_whatever_moves_it_and_when),
        app_test(a_steady_target_holds_still_for_a_lagging_camera_on_uneven_frames),
        stage_test(a_lagging_camera_starts_from_where_it_is_for_each_new_target),
    };
    return run_in_software(tests);
}
