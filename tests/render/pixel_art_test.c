/* The virtual resolution, and pixel snapping. */
#include "stage.h"

#include "support/program.h"

#include <stb_image.h>

static void open_with(amc_renderer_desc desc) {
    assert_true(stage_open_with(desc, (amc_settings){0}));
}

static amc_vec2 mouse_after_moving_to(int x, int y) {
    assert_true(amc_sdl_event(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = x, .y = y}}));
    run_frames(1);
    return amc_input_mouse();
}

static void add_backdrop_and_marks(void) {
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 1e4, .color = PURE_BLUE});
    stage_add(amc_v2(1, 1), &(amc_sprite_desc){.size.x = 2, .color = PURE_GREEN});
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 8, .color = PURE_RED, .on_screen = true});
}

static void a_virtual_resolution_is_scaled_centred_and_clipped(void **state) {
    (void)state;
    open_with((amc_renderer_desc){.virtual_width = 80, .virtual_height = 40});
    add_backdrop_and_marks();
    stage_add(amc_v2(0, 30), &(amc_sprite_desc){.size.x = 2});
    stage_shoot();
    assert_box(PURE_BLUE, 0, 50, 200, 100);
    assert_box(PURE_RED, 0, 50, 10, 10);
    assert_box(PURE_GREEN, MIDDLE, MIDDLE - 5, 5, 5);
    assert_int_equal(stage_count(AMC_BLACK), 200 * 100);
    assert_int_equal(amc_app_status().sprites, 3);
    assert_int_equal(amc_app_status().draw_calls, 1);

    amc_input_inject(&(amc_input_event){AMC_INPUT_RESIZE, .value = {1000, 300}});
    amc_vec2 mouse = mouse_after_moving_to(150, 75);
    assert_near(mouse.x, 60, 1e-9);
    assert_near(amc_screen_to_world(mouse).y, 10, 1e-9);
    assert_near(amc_window_size().x, 80, 0);
    assert_near(amc_camera_view().max.y, 20, 0);
}

static void a_whole_scale_counts_real_pixels_in_the_hosts_viewport(void **state) {
    (void)state;
    open_with((amc_renderer_desc){.virtual_width = 50, .virtual_height = 40, .whole_scale = true});
    add_backdrop_and_marks();
    SDL_RenderSetScale(stage.sdl, 2, 2);
    SDL_RenderSetViewport(stage.sdl, &(SDL_Rect){10, 0, 90, 100});
    stage_shoot();
    amc_vec2 mouse = mouse_after_moving_to(35 + 30, 40 + 60);
    SDL_RenderSetScale(stage.sdl, 1, 1);
    SDL_RenderSetViewport(stage.sdl, NULL);
    assert_box(PURE_BLUE, 35, 40, 150, 120);
    assert_box(PURE_RED, 35, 40, 12, 12);
    assert_near(mouse.x, 10, 1e-9);
    assert_near(mouse.y, 20, 1e-9);
}

static void a_window_too_small_for_a_whole_scale_still_shows_everything(void **state) {
    (void)state;
    open_with(
        (amc_renderer_desc){.virtual_width = 200, .virtual_height = 400, .whole_scale = true});
    add_backdrop_and_marks();
    stage_shoot();
    assert_box(PURE_BLUE, 50, 0, 100, 200);
}

static void add_bad_renderers(void *user) {
    (void)user;
    assert_refused(amc_renderer_add(&(amc_renderer_desc){.virtual_width = 320}).id,
                   "virtual_height is 0");
    assert_refused(amc_renderer_add(&(amc_renderer_desc){.whole_scale = true}).id,
                   "whole_scale needs");
}

static void half_a_resolution_is_refused(void **state) {
    (void)state;
    assert_int_equal(driven_run(&(amc_app_desc){.initialize = add_bad_renderers,
                                                .settings = {.headless = true, .frames = 1}}),
                     0);
}

/* These give cells of 1 and of 3 pixels, a scale that is not whole, and a side that is odd. */
static const amc_renderer_desc SNAPPING[] = {
    {.snap_to_pixels = true},
    {.virtual_width = 65, .virtual_height = 60, .whole_scale = true, .snap_to_pixels = true},
    {.virtual_width = 75, .virtual_height = 75, .snap_to_pixels = true}};

static amc_controlee hero;

/* The hero is white with a yellow hat, and passes a red rock and a green one. */
static void add_scene(double lag) {
    amc_camera_set_zoom(4);
    stage_add(amc_v2(2.1, -2), &(amc_sprite_desc){.size.x = 0.8, .color = PURE_RED});
    stage_add(amc_v2(4.45, -2.6), &(amc_sprite_desc){.size.x = 1, .color = PURE_GREEN});
    hero = stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 1.25});
    amc_controlee_set_parent(
        stage_add(amc_v2(0.1, 1.37), &(amc_sprite_desc){.size.x = 0.6, .color = PURE_YELLOW}),
        hero);
    amc_camera_follow(hero, lag);
}

static void walk(double step) {
    amc_controlee_set_position(hero,
                               amc_vec2_add(amc_controlee_position(hero), amc_v2(step, step / 3)));
    run_frames(1);
}

/* This is where the four things are in a picture, in pixels. */
typedef struct sighting {
    amc_bounds hero, hat, rock, other_rock;
} sighting;

static sighting look(void) {
    stage_shoot();
    return (sighting){stage_box(AMC_WHITE), stage_box(PURE_YELLOW), stage_box(PURE_RED),
                      stage_box(PURE_GREEN)};
}

static amc_bounds from(amc_bounds origin, amc_bounds box) {
    return (amc_bounds){amc_vec2_sub(box.min, origin.min), amc_vec2_sub(box.max, origin.min)};
}

#define assert_same_box(a, b) check_box(a, b, __FILE__, __LINE__)

static void nothing_shivers_while_the_camera_follows(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * SDL_arraysize(SNAPPING); i++) {
        open_with(SNAPPING[i / 2]);
        add_scene(i % 2 ? 0.04 : 0);
        amc_camera_set_offset(amc_v2(0.33, -0.71));
        for (int frame = 0; frame < 30; frame++) walk(0.0625);
        sighting first = look(), last = first;
        for (int frame = 0; frame < 24; frame++) {
            walk(0.0625);
            sighting now = look();
            assert_same_box(now.hero, first.hero);
            assert_same_box(now.hat, first.hat);
            assert_same_box(from(now.rock, now.other_rock), from(first.rock, first.other_rock));
            assert_true(now.rock.min.x <= last.rock.min.x && now.rock.min.y >= last.rock.min.y);
            last = now;
        }
        assert_true(last.rock.min.x <= first.rock.min.x - 5);
        assert_int_equal(amc_close(), 0);
    }
}

static void the_world_holds_still_while_the_target_roams_the_dead_zone(void **state) {
    (void)state;
    open_with(SNAPPING[1]);
    add_scene(0);
    amc_camera_set_dead_zone(amc_v2(8, 8));
    sighting first = look();
    for (int frame = 0; frame < 20; frame++) {
        walk(0.11);
        sighting now = look();
        assert_same_box(now.rock, first.rock);
        assert_same_box(from(now.hero, now.hat), from(first.hero, first.hat));
        /* The picture's corner is at (2, 10), and its cells have 3 pixels a side. */
        assert_true(fmod(now.hero.min.x - 2, 3) == 0 && fmod(now.hero.max.y - 10, 3) == 0);
    }
}

static void snapped_tiles_leave_no_gap_within_the_bounds_at_any_zoom_or_angle(void **state) {
    (void)state;
    open_with(SNAPPING[1]);
    for (int x = 0; x < 12; x++) {
        for (int y = 0; y < 12; y++)
            stage_add(amc_v2(x + 0.5, y + 0.5), &(amc_sprite_desc){.color = PURE_RED});
    }
    amc_camera_set_bounds(amc_rect(0, 0, 12, 12));
    hero = amc_controlee_add(stage.things, NULL);
    amc_camera_follow(hero, 0);
    amc_rng rng = {2};
    for (int frame = 0; frame < 40; frame++) {
        if (frame % 2 == 0) amc_camera_set_zoom(frame % 6 ? amc_rng_range(&rng, 8, 12) : 9);
        amc_camera_set_angle(frame % 5 < 4 ? frame % 5 * AMC_PI / 2 : 0.3);
        amc_controlee_set_position(
            hero, amc_v2(amc_rng_range(&rng, -4, 16), amc_rng_range(&rng, -4, 16)));
        run_frames(1);
        stage_shoot();
        assert_int_equal(stage_count(PURE_RED), 195 * 180);
    }
}

static void
a_snapped_layer_with_parallax_steps_with_the_world_where_its_factor_is_one(void **state) {
    (void)state;
    open_with(SNAPPING[1]);
    add_scene(0.1);
    stage_add(amc_v2(-2.2, 3.1), &(amc_sprite_desc){.color = PURE_BLUE, .layer = -1});
    amc_camera_set_parallax(-1, amc_v2(0, 1));
    sighting first = look();
    amc_bounds sky = stage_box(PURE_BLUE);
    for (int frame = 0; frame < 20; frame++) {
        walk(0.23);
        double fall = look().rock.min.y - first.rock.min.y;
        assert_box(PURE_BLUE, sky.min.x, sky.min.y + fall, 12, 12);
    }
}

static void play_a_scene(bool headless, const char *screenshot, int frames) {
    amc_renderer_desc desc = SNAPPING[1];
    desc.width = desc.height = STAGE_SIZE;
    assert_true(
        stage_open_with(desc, (amc_settings){.headless = headless, .screenshot = screenshot}));
    add_backdrop_and_marks();
    add_scene(0.1);
    for (int frame = 0; frame < frames; frame++) {
        walk(0.17);
        if (!headless) stage_shoot();
    }
    assert_int_equal(amc_close(), 0);
}

static void a_headless_screenshot_has_the_same_bars_and_snapping(void **state) {
    (void)state;
    for (int frames = 5; frames < 9; frames++) {
        const char *path = scratch_path("headless.png");
        play_a_scene(true, path, frames);
        int width, height;
        uint8_t *bytes = stbi_load(path, &width, &height, NULL, 4);
        assert_true(bytes && width == STAGE_SIZE && height == STAGE_SIZE);
        static shot headless;
        SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGBA32, bytes, 4 * width,
                          SDL_PIXELFORMAT_RGBA8888, headless.rows, sizeof headless.rows[0]);
        stbi_image_free(bytes);
        play_a_scene(false, NULL, frames);
        assert_int_equal(stage_differences(&headless, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_virtual_resolution_is_scaled_centred_and_clipped),
        app_test(a_whole_scale_counts_real_pixels_in_the_hosts_viewport),
        app_test(a_window_too_small_for_a_whole_scale_still_shows_everything),
        app_test(half_a_resolution_is_refused),
        app_test(nothing_shivers_while_the_camera_follows),
        app_test(the_world_holds_still_while_the_target_roams_the_dead_zone),
        app_test(snapped_tiles_leave_no_gap_within_the_bounds_at_any_zoom_or_angle),
        app_test(a_snapped_layer_with_parallax_steps_with_the_world_where_its_factor_is_one),
        app_test(a_headless_screenshot_has_the_same_bars_and_snapping),
    };
    return run_on_both_renderers(tests);
}
