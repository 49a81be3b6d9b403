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

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(screen_and_world_positions_convert_both_ways),
        stage_test(a_fitted_area_stays_in_view_as_the_window_changes),
        stage_test(a_lagging_camera_closes_the_gap_even_while_paused),
        app_test(a_locked_target_holds_still_whatever_moves_it_and_when),
    };
    return run_in_software(tests);
}
