/* Textures that share pages without showing it. */
#include "stage.h"

#include "renderer.h"

static int page_count(void) {
    int count = 0;
    for (amc_link *link = amc_renderer_of(amc_current_app())->atlas.pages.first; link;
         link = link->next)
        count++;
    return count;
}

/* Draws nine tiles of 8 texels, at 3.7 times their size and at fractions of a pixel. */
static void assert_red_tiles_are_pure_and_seamless(const char *texture, int frame) {
    amc_controlee floor = amc_controlee_add(stage.things, NULL);
    for (int y = -8; y <= 8; y += 8) {
        for (int x = -8; x <= 8; x += 8)
            amc_controlee_set_parent(
                stage_add(amc_v2(x, y), &(amc_sprite_desc){texture, frame, {8, 8}}), floor);
    }
    amc_camera_set_zoom(3.7);
    for (int step = 0; step < 8; step++) {
        amc_camera_set_position(amc_v2(step * 0.25 / 3.7, step * 0.5 / 3.7));
        stage_shoot();
        assert_int_equal(stage_count(PURE_RED) + stage_count(AMC_BLACK), STAGE_SIZE * STAGE_SIZE);
        assert_in_range(stage_count(PURE_RED), 88 * 88, 89 * 89);
        for (int i = -38; i <= 38; i++) assert_pixel(MIDDLE + i, MIDDLE + i, PURE_RED);
    }
}

static void red_packed_beside_blue_shows_no_blue_and_no_seam(void **state) {
    (void)state;
    char id[8];
    for (int i = 0; i < 700; i++) {
        snprintf(id, sizeof id, "%d", i);
        stage_load_plain(id, 8, 8, i == 300 ? PURE_RED : PURE_BLUE);
    }
    assert_red_tiles_are_pure_and_seamless("300", 0);
}

static void a_frame_of_a_sheet_shows_none_of_its_neighbours(void **state) {
    (void)state;
    amc_color colors[24 * 16];
    for (int i = 0; i < 24 * 16; i++)
        colors[i] = i / 24 >= 8 && i % 24 / 8 == 1 ? PURE_RED : PURE_BLUE;
    stage_load((amc_texture_desc){"sheet", .width = 24, .height = 16, .columns = 3, .rows = 2},
               colors);
    assert_int_equal(amc_texture_frame_count("sheet"), 6);
    assert_near(amc_texture_size("sheet").x, 8, 0);
    assert_red_tiles_are_pure_and_seamless("sheet", 4);
}

static void filtering_into_transparency_leaves_no_dark_fringe(void **state) {
    (void)state;
    stage_load((amc_texture_desc){"fading", .width = 2, .height = 1}, (amc_color[]){AMC_WHITE, 0});
    amc_controlee thing = stage_add(amc_v2(0, 0), &(amc_sprite_desc){"fading", .size = {100, 10}});
    stage_shoot();
    assert_pixel(MIDDLE, MIDDLE, 0x7D7D7DFF);
    amc_sprite_add(thing, &(amc_sprite_desc){.size = {100, 10}, .layer = -1});
    stage_shoot();
    for (int x = -50; x < 50; x++) assert_pixel(MIDDLE + x, MIDDLE, AMC_WHITE);
}

static void fine_stripes_drawn_small_are_their_mean_and_do_not_sparkle(void **state) {
    (void)state;
    enum { WIDTH = 402, HEIGHT = 201 };
    static amc_color colors[WIDTH * HEIGHT];
    for (int round = 0; round < 2; round++) {
        amc_color stripe = round ? PURE_GREEN : PURE_RED;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            colors[i] = i % WIDTH < HEIGHT ? PURE_BLUE : i % 2 ? stripe : AMC_BLACK;
        stage_load((amc_texture_desc){"stripes", .width = WIDTH, .height = HEIGHT, .columns = 2},
                   colors);
        if (!round) stage_add(amc_v2(0, 0), &(amc_sprite_desc){"stripes", 1});
        for (int size = 7; size < 100; size += 23) {
            amc_camera_set_zoom(size);
            stage_shoot();
            assert_near(stage_ink(2), 0, 0);
            for (int x = 1 - size / 2; x < size / 2 - 1; x++)
                assert_pixel(MIDDLE + x, MIDDLE, amc_color_mix(stripe, AMC_BLACK, 0.5));
        }
    }
}

static void sprites_follow_their_id_through_unloading_and_replacing(void **state) {
    (void)state;
    stage_load_plain("coat", 4, 4, PURE_RED);
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){"coat", .size.x = 10});
    stage_shoot();
    stage_load_plain("coat", 9, 3, PURE_GREEN);
    stage_shoot();
    assert_int_equal(stage_count(PURE_GREEN), 100);

    assert_true(amc_texture_unload("coat"));
    assert_false(amc_texture_is_loaded("coat"));
    assert_refused(amc_texture_unload("coat"), "no texture has the id \"coat\"");
    stage_shoot();
    assert_int_equal(stage_count(AMC_BLACK), STAGE_SIZE * STAGE_SIZE);
    stage_load_plain("coat", 1, 1, PURE_BLUE);
    stage_shoot();
    assert_int_equal(stage_count(PURE_BLUE), 100);
}

static void unloading_wins_back_its_space_and_keeps_the_rest(void **state) {
    (void)state;
    char id[8];
    for (uint32_t round = 0; round < 14; round++) {
        snprintf(id, sizeof id, "%u", round);
        stage_load_plain(id, 3, 3, round << 28 | 0xFF);
        stage_add(amc_v2(6 * round, 0), &(amc_sprite_desc){id, .size.x = 4});
        stage_load_plain("level", 1100, 700, AMC_WHITE);
        if (round % 4 == 0) stage_shoot();
        amc_texture_unload("level");
        assert_in_range(page_count(), 1, 2);
    }
    stage_shoot();
    for (uint32_t round = 0; round < 14; round++)
        assert_pixel(MIDDLE + 6 * round, MIDDLE, round << 28 | 0xFF);
}

static void an_image_wider_than_a_page_is_drawn_among_shapes(void **state) {
    (void)state;
    stage_load_plain("wide", AMC_MAX_TEXTURE_SIZE, 2, PURE_GREEN);
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 60, .color = PURE_RED});
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){"wide", .size = {40, 40}});
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 20, .color = PURE_BLUE});
    stage_shoot();
    assert_int_equal(stage_count(PURE_RED), 3600 - 1600);
    assert_int_equal(stage_count(PURE_GREEN), 1600 - 400);
    assert_int_equal(stage_count(PURE_BLUE), 400);
}

static void a_bad_descriptor_leaves_the_old_image(void **state) {
    (void)state;
    const uint32_t pixels[6] = {0};
    stage_load_flag();
    assert_refused(amc_texture_load(&(amc_texture_desc){"flag"}), "exactly one of path and pixels");
    assert_refused(amc_texture_load(&(amc_texture_desc){"flag", NULL, pixels, 3, 2, 2}),
                   "not 2 by 1 equal frames");
    assert_refused(amc_texture_load(&(amc_texture_desc){"flag", NULL, pixels, 9000, 1}),
                   "width is 9000");
    assert_refused(amc_texture_load(&(amc_texture_desc){NULL, NULL, pixels, 1, 1}), "id is null");
    assert_refused(amc_object_add(stage.things, &(amc_object_desc){.texture = "flog"}).id,
                   "\"flog\"");
    assert_int_equal(amc_manager_count(stage.things), 0);

    amc_sprite flag =
        amc_sprite_of(stage_add(amc_v2(0, 0), &(amc_sprite_desc){"flag", .size.x = 10}));
    assert_refused(amc_sprite_set_texture(flag, "flag", 1), "frame is 1; texture \"flag\" has 1");
    stage_shoot();
    assert_int_equal(stage_count(PURE_YELLOW), 25);
}

static void a_page_that_refused_one_image_still_takes_a_narrower_or_shorter_one(void **state) {
    (void)state;
    stage_load_plain("first", 1500, 1500, PURE_RED);
    stage_load_plain("second", 1500, 1500, PURE_RED);
    assert_int_equal(page_count(), 2);
    for (int i = 0; i < 2; i++) {
        stage_load_plain(i ? "narrow" : "other narrow", 300, 1500, PURE_RED);
        stage_load_plain(i ? "short" : "other short", 1500, 300, PURE_RED);
    }
    assert_int_equal(page_count(), 2);
}

enum { SHEET_WIDTH = 36, SHEET_HEIGHT = 24 };

/* Loads an image that is blue but for one red rectangle. */
static void load_with_red(amc_texture_desc desc, SDL_Rect red) {
    amc_color colors[SHEET_WIDTH * SHEET_HEIGHT];
    for (int i = 0; i < SHEET_WIDTH * SHEET_HEIGHT; i++) {
        SDL_Point at = {i % SHEET_WIDTH, i / SHEET_WIDTH};
        colors[i] = SDL_PointInRect(&at, &red) ? PURE_RED : PURE_BLUE;
    }
    desc.id = "sheet";
    desc.width = SHEET_WIDTH;
    desc.height = SHEET_HEIGHT;
    stage_load(desc, colors);
}

static void the_margin_and_the_spacing_of_a_sheet_never_show(void **state) {
    (void)state;
    load_with_red((amc_texture_desc){.columns = 3, .rows = 2, .margin = 2, .spacing = 4},
                  (SDL_Rect){26, 14, 8, 8});
    assert_near(amc_texture_size("sheet").y, 8, 0);
    assert_red_tiles_are_pure_and_seamless("sheet", 5);
}

static void a_frame_size_gives_as_many_frames_as_fit(void **state) {
    (void)state;
    load_with_red(
        (amc_texture_desc){.margin = 1, .spacing = 1, .frame_width = 8, .frame_height = 8},
        (SDL_Rect){10, 10, 8, 8});
    assert_int_equal(amc_texture_frame_count("sheet"), 8);
    assert_red_tiles_are_pure_and_seamless("sheet", 5);
}

static void listed_frames_are_pure_at_any_size_and_keep_the_sprites_scale(void **state) {
    (void)state;
    const amc_image_rect frames[] = {{0, 0, 3, 20}, {9, 5, 12, 6}, {0, 0, 36, 24}, {10, 5, 3, 3}};
    load_with_red((amc_texture_desc){.frames = frames, .frame_count = 4}, (SDL_Rect){9, 5, 12, 6});
    amc_sprite sprite = amc_sprite_of(
        stage_add(amc_v2(0, 0), &(amc_sprite_desc){"sheet", 1, .size.y = 20, .pivot = {0, -0.5}}));
    stage_shoot();
    assert_box(PURE_RED, MIDDLE - 20, MIDDLE - 20, 40, 20);
    assert_int_equal(stage_count(PURE_RED), 800);
    amc_camera_set_zoom(0.1);
    stage_shoot();
    assert_int_equal(stage_count(PURE_RED), 8);

    amc_camera_set_zoom(1);
    amc_sprite_set_texture(sprite, "sheet", 3);
    stage_shoot();
    assert_box(PURE_RED, MIDDLE - 5, MIDDLE - 10, 10, 10);
    assert_near(amc_sprite_describe(sprite).size.x, 10, 1e-12);
    amc_sprite_set_size(sprite, amc_v2(3, 3));
    amc_sprite_set_texture(sprite, "sheet", 1);
    assert_near(amc_sprite_describe(sprite).size.x, 12, 1e-12);
}

static bool load_blank(amc_texture_desc desc) {
    static const uint32_t pixels[20 * 10];
    desc.id = "blank";
    desc.pixels = pixels;
    desc.width = 20;
    desc.height = 10;
    return amc_texture_load(&desc);
}

static void frames_that_do_not_fit_are_refused(void **state) {
    (void)state;
    const amc_image_rect frames[] = {{0, 0, 20, 10}, {15, 0, 6, 1}};
    assert_refused(load_blank((amc_texture_desc){.columns = 2, .spacing = 1}), "spacing 1");
    assert_refused(load_blank((amc_texture_desc){.margin = 5}), "margin 5");
    assert_refused(load_blank((amc_texture_desc){.margin = -1}), "margin is -1");
    assert_refused(load_blank((amc_texture_desc){.frame_height = 11}), "has no room for 1 by 1");
    assert_refused(load_blank((amc_texture_desc){.columns = 3, .frame_width = 7}), "has no room");
    assert_refused(load_blank((amc_texture_desc){.frames = frames, .frame_count = 2}),
                   "frames[1] is 6 by 1 at (15, 0)");
    assert_refused(load_blank((amc_texture_desc){.frames = frames}), "frame_count is 0");
    assert_refused(load_blank((amc_texture_desc){.frame_count = 1}), "frames is null");
    assert_refused(load_blank((amc_texture_desc){.rows = 2, .frames = frames, .frame_count = 1}),
                   "in place of a grid");
    assert_false(amc_texture_is_loaded("blank"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(red_packed_beside_blue_shows_no_blue_and_no_seam),
        stage_test(a_frame_of_a_sheet_shows_none_of_its_neighbours),
        stage_test(filtering_into_transparency_leaves_no_dark_fringe),
        stage_test(fine_stripes_drawn_small_are_their_mean_and_do_not_sparkle),
        stage_test(sprites_follow_their_id_through_unloading_and_replacing),
        stage_test(unloading_wins_back_its_space_and_keeps_the_rest),
        stage_test(an_image_wider_than_a_page_is_drawn_among_shapes),
        stage_test(a_bad_descriptor_leaves_the_old_image),
        stage_test(a_page_that_refused_one_image_still_takes_a_narrower_or_shorter_one),
        stage_test(the_margin_and_the_spacing_of_a_sheet_never_show),
        stage_test(a_frame_size_gives_as_many_frames_as_fit),
        stage_test(listed_frames_are_pure_at_any_size_and_keep_the_sprites_scale),
        stage_test(frames_that_do_not_fit_are_refused),
    };
    return run_on_both_renderers(tests);
}
