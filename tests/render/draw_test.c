/* Shapes, draw hooks, and SDL calls between layers. */
#include "stage.h"

#include "output/raster.h"
#include "renderer.h"

static double size;
static amc_vec2 points[AMC_MAX_DRAW_POINTS];
static size_t point_count;

static void shoot(void (*draw)(void)) {
    stage.draw = draw;
    stage_shoot();
}

static void draw_round_things(void) {
    amc_draw_circle(amc_v2(0.3, 0.2), size, PURE_RED);
}

static void draw_thin_things(void) {
    amc_draw_ring(amc_v2(0, 0), 80 / amc_camera_zoom(), size, PURE_RED);
    amc_draw_line(amc_v2(0, 0), amc_vec2_scale(amc_v2(30, 40), 1 / amc_camera_zoom()), size,
                  PURE_GREEN);
}

static void draw_pill(void) {
    amc_draw_rounded_rect((amc_bounds){{50, 20}, {-50, -20}}, 1000, PURE_RED);
}

static void shapes_cover_their_true_area(void **state) {
    (void)state;
    const double radii[] = {1.5, 5, 16, 31.9, 32.1, 90};
    for (size_t i = 0; i < SDL_arraysize(radii); i++) {
        size = radii[i];
        shoot(draw_round_things);
        assert_near(sqrt(stage_ink(0) / AMC_PI), size, 0.15);
    }
    const double widths[] = {0.4, 1, 2.5, 12};
    for (size_t i = 0; i < SDL_arraysize(widths); i++) {
        size = widths[i];
        shoot(draw_thin_things);
        assert_near(stage_ink(0) / (2 * AMC_PI * 80), size, 0.05);
        assert_near(stage_ink(1) / 50, size, 0.03 * size + 0.03);
    }
    shoot(draw_pill);
    assert_near(stage_ink(0), 60 * 40 + AMC_PI * 400, 15);
}

static void a_width_of_zero_is_one_window_unit_at_any_zoom(void **state) {
    (void)state;
    size = 0;
    for (int power = -6; power <= 6; power += 3) {
        amc_camera_set_zoom(pow(10, power));
        shoot(draw_thin_things);
        assert_near(stage_ink(1), 50, 2);
    }
}

static void draw_hairpin(void) {
    amc_draw_polyline((amc_vec2[]){{-90, 0}, {90, 0}, {-90, size}}, 3, 6, PURE_RED);
}

static void a_line_keeps_its_width_into_a_sharp_turn(void **state) {
    (void)state;
    for (int opening = 0; opening < 90; opening += 20) {
        size = opening;
        shoot(draw_hairpin);
        for (int x = 11; x < 189; x++) assert_pixel(x, MIDDLE + 2, PURE_RED);
        assert_pixel(199, MIDDLE, AMC_BLACK);
    }
}

static void draw_polygon(void) {
    assert_true(amc_draw_polygon(points, point_count, 0xFF000080));
}

static bool is_inside(amc_vec2 point) {
    bool inside = false;
    for (size_t i = 0; i < point_count; i++) {
        amc_vec2 a = points[i], b = points[(i + 1) % point_count];
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

/* The polygon is translucent, so that a triangle drawn twice would show. */
static void a_concave_polygon_is_filled_once_in_either_winding(void **state) {
    (void)state;
    amc_rng rng = {11};
    for (int round = 0; round < 12; round++) {
        point_count = (size_t)amc_rng_int(&rng, 5, 16);
        for (size_t i = 0; i < point_count; i++) {
            double angle = (round % 2 ? 2 : -2) * AMC_PI * (double)i / (double)point_count;
            points[i] = amc_vec2_rotate(amc_v2(amc_rng_range(&rng, 30, 95), 0), angle);
        }
        if (round % 3 == 0) points[point_count++] = points[0];
        shoot(draw_polygon);
        for (int probe = 0; probe < 400; probe++) {
            int x = amc_rng_int(&rng, 0, STAGE_SIZE - 1), y = amc_rng_int(&rng, 0, STAGE_SIZE - 1),
                around = 0;
            for (int i = 0; i < 16; i++)
                around += is_inside(amc_vec2_add(amc_v2(x + 0.5 - MIDDLE, MIDDLE - y - 0.5),
                                                 amc_vec2_rotate(amc_v2(5, 0), i * AMC_PI / 8)));
            if (around % 16 == 0) assert_pixel(x, y, around ? 0x800000FF : AMC_BLACK);
        }
    }
}

static void a_polygon_that_crosses_itself_or_has_no_area_does_no_harm(void **state) {
    (void)state;
    amc_rng rng = {3};
    point_count = AMC_MAX_DRAW_POINTS;
    for (size_t i = 0; i < point_count; i++) {
        points[i].x = amc_rng_int(&rng, -5, 5);
        points[i].y = amc_rng_int(&rng, -5, 5);
    }
    shoot(draw_polygon);
    assert_pixel(MIDDLE + 12, MIDDLE, AMC_BLACK);
    memset(points, 0, sizeof points);
    shoot(draw_polygon);
    assert_near(stage_ink(0), 0, 0);
}

static void draw_huge_things(void) {
    amc_draw_gradient((amc_bounds){{-1e9, -1e9}, {0, 1e9}}, PURE_RED, PURE_BLUE);
    amc_draw_line(amc_v2(-1e9, 0), amc_v2(1e9, 0), 1e-5, PURE_GREEN);
}

static void shapes_far_larger_than_the_picture_keep_their_edges(void **state) {
    (void)state;
    amc_camera_set_zoom(AMC_MAX_ZOOM);
    shoot(draw_huge_things);
    assert_pixel(MIDDLE - 1, 10, 0x800080FF);
    assert_pixel(MIDDLE, 10, AMC_BLACK);
    assert_near(stage_ink(1), 10 * STAGE_SIZE, 5);
}

static void fill_with_sdl(SDL_Renderer *renderer, void *user) {
    assert_refused(amc_draw_rect(amc_rect(0, 0, 1, 1), PURE_RED), "belongs in the draw hook");
    SDL_SetRenderDrawColor(renderer, 0, 255, 0, 255);
    SDL_RenderFillRect(renderer, user);
}

static void draw_sandwich(void) {
    static SDL_Rect filling = {0, 0, 20, 10};
    amc_draw_on_screen(3);
    amc_draw_rect(amc_rect(0, 0, 10, 10), PURE_BLUE);
    amc_draw_on_screen(2);
    amc_draw_with_sdl(fill_with_sdl, &filling);
    amc_draw_on_screen(1);
    amc_draw_rect(amc_rect(0, 0, 30, 10), PURE_RED);
}

static void sdl_calls_land_between_layers_in_the_hosts_units(void **state) {
    (void)state;
    SDL_RenderSetLogicalSize(stage.sdl, MIDDLE, MIDDLE);
    stage_shoot();
    run_frames(1);
    shoot(draw_sandwich);
    assert_int_equal(stage_count(PURE_RED), 400);
    assert_int_equal(stage_count(PURE_GREEN), 400);
    assert_int_equal(stage_count(PURE_BLUE), 400);
    float scale;
    SDL_RenderGetScale(stage.sdl, &scale, NULL);
    assert_true(scale == 2);
}

static void draw_everywhere(void) {
    amc_draw_rect(amc_rect(-1000, -1000, 2000, 2000), PURE_RED);
}

static void it_keeps_to_the_hosts_viewport_and_the_mouse_is_relative_to_it(void **state) {
    (void)state;
    SDL_RenderSetViewport(stage.sdl, &(SDL_Rect){50, 20, 100, 60});
    shoot(draw_everywhere);
    assert_int_equal(stage_count(PURE_RED), 6000);
    assert_pixel(50, 20, PURE_RED);
    amc_sdl_event(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 100, .y = 50}});
    run_frames(1);
    assert_near(amc_vec2_length(amc_screen_to_world(amc_input_mouse())), 0, 0);
    SDL_RenderSetViewport(stage.sdl, NULL);
}

static void draw_in_a_corner(amc_control self) {
    (void)self;
    amc_draw_rect(amc_rect(0, 0, 10, 10), PURE_GREEN);
    amc_draw_on_screen(5);
}

static void each_hook_starts_in_the_world_and_hidden_ones_do_not_run(void **state) {
    (void)state;
    amc_controlee owner = amc_controlee_add(stage.things, NULL);
    for (int i = 0; i < 2; i++)
        amc_control_add(owner, &(amc_control_desc){.draw = draw_in_a_corner});
    stage_shoot();
    assert_pixel(MIDDLE, MIDDLE - 1, PURE_GREEN);
    assert_int_equal(stage_count(PURE_GREEN), 100);
    amc_controlee_set_visible(owner, false);
    stage_shoot();
    assert_int_equal(stage_count(PURE_GREEN), 0);
}

static void misbehave(void) {
    assert_refused(amc_draw_circle(amc_v2((double)NAN, 0), 1, PURE_RED), "center is (nan, 0)");
    assert_refused(amc_draw_ring(amc_v2(0, 0), -1, 0, PURE_RED), "radius is -1");
    assert_refused(amc_draw_polygon(points, 2, PURE_RED), "count is 2");
    assert_refused(amc_draw_in_world(AMC_MAX_LAYER + 1), "layer is 10001");
    assert_refused(amc_camera_set_zoom(2), "a draw hook cannot change the world");
    assert_refused(amc_texture_unload("any"), "a draw hook cannot change the world");
    assert_refused(amc_sdl_draw(), "not in a hook");
}

static void misuse_is_refused_and_draws_nothing(void **state) {
    (void)state;
    assert_refused(amc_draw_rect(amc_rect(0, 0, 9, 9), PURE_RED), "belongs in the draw hook");
    assert_refused(amc_renderer_add(NULL).id, "only once");
    shoot(misbehave);
    assert_near(stage_ink(0), 0, 0);
    amc_manager_remove(amc_manager_find("Renderer"));
    shoot(draw_everywhere);
    assert_near(stage_ink(0), 0, 0);
}

static void draw_a_medley(void) {
    amc_draw_gradient(amc_rect(-90, -90, 180, 180), AMC_ORANGE, 0x2040FF80);
    amc_draw_sprite(&(amc_sprite_desc){"smooth", .size.x = 90, .color = 0xFFFFFFC0}, amc_v2(9, 7),
                    0.6);
    amc_draw_text(&(amc_text_desc){{-80, 80}, .size = 31}, "Medley");
    size = 3;
    draw_thin_things();
    draw_round_things();
}

static void the_picture_is_the_same_as_a_headless_one(void **state) {
    (void)state;
    stage_load((amc_texture_desc){"smooth", .width = 2, .height = 2},
               (amc_color[]){PURE_RED, 0, PURE_BLUE, AMC_WHITE});
    shoot(draw_a_medley);

    static shot headless;
    const amc_batch *batch = &amc_renderer_of(amc_current_app())->picture.batch;
    amc_canvas canvas = {headless.rows[0], STAGE_SIZE, STAGE_SIZE, STAGE_SIZE};
    amc_raster_clear(&canvas, AMC_BLACK);
    amc_raster_section(&canvas, batch, &batch->sections.items[0]);
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) headless.rows[y][x] <<= 8;
    }
    assert_in_range(stage_differences(&headless, 4), 0, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(shapes_cover_their_true_area),
        stage_test(a_width_of_zero_is_one_window_unit_at_any_zoom),
        stage_test(a_line_keeps_its_width_into_a_sharp_turn),
        stage_test(a_concave_polygon_is_filled_once_in_either_winding),
        stage_test(a_polygon_that_crosses_itself_or_has_no_area_does_no_harm),
        stage_test(shapes_far_larger_than_the_picture_keep_their_edges),
        stage_test(sdl_calls_land_between_layers_in_the_hosts_units),
        stage_test(it_keeps_to_the_hosts_viewport_and_the_mouse_is_relative_to_it),
        stage_test(each_hook_starts_in_the_world_and_hidden_ones_do_not_run),
        stage_test(misuse_is_refused_and_draws_nothing),
        stage_test(the_picture_is_the_same_as_a_headless_one),
    };
    return run_on_both_renderers(tests);
}
