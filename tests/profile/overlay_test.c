#include "costs.h"
#include "support/fixture.h"

#include <amc/internal/display.h>

#include <stdio.h>
#include <string.h>

typedef struct picture {
    int polygons, green_bars, red_bars;
    /* The panel has its top left corner here. */
    amc_vec2 corner;
    char text[1024];
} picture;

static void count_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {
    (void)count;
    picture *seen = user;
    if (seen->polygons++ == 0) seen->corner = points[0];
    seen->green_bars += color == AMC_GREEN;
    seen->red_bars += color == AMC_RED;
}

static void keep_text(void *user, amc_vec2 at, const char *text, amc_color color) {
    (void)at, (void)color;
    picture *seen = user;
    size_t length = strlen(seen->text);
    snprintf(seen->text + length, sizeof seen->text - length, "%s\n", text);
}

static picture paint(void) {
    picture seen = {0};
    amc_app_paint_overlay(amc_current_app(), amc_v2(0, 0),
                          &(amc_painter){.polygon = count_polygon, .user = &seen}, keep_text);
    return seen;
}

static void tap_f3(void) {
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_F3});
    amc_input_inject(&(amc_input_event){AMC_INPUT_RELEASE, AMC_KEY_F3});
    run_frames(2);
}

static void f3_shows_it_and_hides_it(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){0}));
    assert_int_equal(paint().polygons, 0);
    tap_f3();
    assert_contains(paint().text, "frame");
    assert_null(strstr(paint().text, "tick"));
    tap_f3();
    assert_int_equal(paint().polygons, 0);
}

static void take_f3(void *user, double dt) {
    (void)user, (void)dt;
    amc_input_consume(AMC_KEY_F3);
}

static void a_program_can_keep_f3_for_itself(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){.update = take_f3}));
    tap_f3();
    assert_int_equal(paint().polygons, 0);
    assert_true(amc_profile_show(true));
    assert_true(paint().polygons > 0);
}

static void bars_past_their_budget_are_red(void **state) {
    (void)state;
    amc_app_desc desc = costly_app((amc_settings){.hz = 500});
    assert_true(driven_open(&desc));
    amc_profile_show(true);
    run_frames(10);
    picture seen = paint();
    assert_int_equal(seen.green_bars, 10);
    assert_int_equal(seen.red_bars, amc_profile_measure(AMC_MEASURE_TICK).count);
    assert_contains(seen.text, "max 4.11, budget 2.00");
    assert_contains(seen.text, "60 fps");
    assert_contains(seen.text, "refresh\n0.47\nstep\n3.00\n");
    assert_contains(seen.text, "draw\n1.50\n");
}

static void it_goes_where_it_is_placed_and_shift_f3_takes_it_round(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){0}));
    amc_input_inject(&(amc_input_event){AMC_INPUT_RESIZE, .value = {1000, 800}});
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_LEFT_SHIFT});
    const amc_vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (size_t i = 0; i < 5; i++) {
        tap_f3();
        assert_int_equal(paint().corner.x > 500, corners[i].x > 0);
        assert_int_equal(paint().corner.y > 400, corners[i].y > 0);
    }
    assert_true(amc_profile_place(amc_v2(0.5, 0)));
    assert_near(paint().corner.x, (1000 - 316) / 2.0, 0);
    assert_refused(amc_profile_place(amc_v2(0, 2)), "anchor.y is 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(f3_shows_it_and_hides_it),
        app_test(a_program_can_keep_f3_for_itself),
        app_test(bars_past_their_budget_are_red),
        app_test(it_goes_where_it_is_placed_and_shift_f3_takes_it_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
