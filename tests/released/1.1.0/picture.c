/* A program on core and render. It writes picture.png in the current folder. */
#include "check.h"

#include <amc/render.h>

enum { SIDE = 64 };

static amc_manager world;

static void add_world(void *user) {
    (void)user;
    amc_renderer_add(&(amc_renderer_desc){.width = SIDE, .height = SIDE, .background = 0x000000FF,
        .virtual_width = SIDE, .virtual_height = SIDE, .whole_scale = true, .snap_to_pixels = true});
    world = amc_manager_add(NULL);
}

static void camera(void) {
    CHECK(amc_open(&(amc_app_desc){add_world, .settings.headless = true}));
    CHECK(amc_window_size().x == SIDE && amc_window_show_cursor(false));
    CHECK(amc_profile_place(amc_v2(1, 1)));
    CHECK(amc_camera_set_angle(0.5) && amc_camera_angle() == 0.5 && amc_camera_set_angle(0));
    CHECK(amc_camera_set_parallax(-1, amc_v2(0.5, 1)) && amc_camera_parallax(-1).x == 0.5);
    amc_controlee hero = amc_controlee_add(world, &(amc_controlee_desc){.position = {10, 0}});
    CHECK(amc_camera_follow(hero, 0) && amc_camera_set_offset(amc_v2(1, 0)) && amc_frame());
    NEAR(amc_camera_position().x, 11, 0.05);
    CHECK(amc_camera_set_dead_zone(amc_v2(1, 1)) && amc_controlee_set_position(hero, amc_v2(10.25, 0)));
    CHECK(amc_camera_shake(1, 1) && amc_frame());
    NEAR(amc_camera_position().x, 11, 0.05);
    CHECK(amc_camera_shake(0, 0) && amc_camera_set_bounds((amc_bounds){{-5, -5}, {5, 5}}) && amc_frame());
    NEAR(amc_camera_view().max.x, 5, 0.05);

    amc_text_desc text = {.outline = 1, .outline_color = AMC_RED, .angle = 0};
    amc_vec2 line = amc_text_measure(&text, "two words");
    text.wrap_width = line.x * 0.8;
    NEAR(amc_text_measure(&text, "two words").y, 2 * line.y, 0.5);
    CHECK(AMC_MAX_PARALLAX_LAYERS >= 1024 && AMC_MAX_LISTED_FRAMES >= 65536 && AMC_MAX_TILES >= 1048576);
    CHECK(amc_close() == 0);
}

static bool has_color(const void *pixels, int x, int y, const char *rgb) {
    return memcmp((const char *)pixels + 4 * (y * SIDE + x), rgb, 3) == 0;
}

static bool look(const void *pixels, int width, int height, void *user) {
    (void)user;
    if (width != SIDE || height != SIDE) return false;
    CHECK(has_color(pixels, 40, 40, "\xFF\0\0"));
    CHECK(has_color(pixels, 56, 40, "\0\xFF\0"));
    CHECK(has_color(pixels, 40, 56, "\0\0\0"));
    CHECK(has_color(pixels, 56, 56, "\0\0\0"));
    CHECK(has_color(pixels, 16, 16, "\0\0\xFF"));
    return true;
}

static void tiles_and_sprites(void) {
    CHECK(amc_open(&(amc_app_desc){add_world, .settings = {.headless = true, .screenshot = "picture.png"}}));
    CHECK(amc_camera_set_zoom(16));
    static const char strip[] = "\xFF\0\0\xFF" "\0\xFF\0\xFF" "\xFF\0\xFF\xFF", blank[4 * 7 * 3];
    const amc_image_rect frames[] = {{0, 0, 1, 1}, {1, 0, 1, 1}, {.x = 2, .y = 0, .width = 1, .height = 1}};
    CHECK(amc_texture_load(&(amc_texture_desc){"strip", .pixels = strip, .width = 3, .height = 1,
        .nearest = true, .frames = frames, .frame_count = COUNT(frames), .color_key = 0xFF00FFFF}));
    CHECK(amc_texture_load(&(amc_texture_desc){"sheet", .pixels = blank, .width = 7, .height = 3,
        .margin = 1, .spacing = 1, .frame_width = 1, .frame_height = 1}));
    CHECK(amc_texture_frame_count("strip") == 3 && amc_texture_frame_count("sheet") == 3);

    const amc_tile tiles[] = {
        {.texture = "strip", .frame = 0, .size = {1, 1}, .offset = {0, 0}},
        {.keyframes = &(amc_keyframe){.frame = 1, .seconds = 1}, .keyframe_count = 1},
        {.frame = 2},
        {.empty = true}};
    amc_controlee map = amc_controlee_add(world, NULL);
    amc_tile_layer layer = amc_tile_layer_add(map, &(amc_tile_layer_desc){.tiling = {2, 2},
        .cells = (uint32_t[]){1, 0, 3, 4}, .texture = "strip", .tiles = tiles,
        .tile_count = COUNT(tiles), .color = AMC_BLUE, .layer = 1});
    CHECK(amc_tile_layer_set_color(layer, 0xFFFFFFFF));
    CHECK(amc_tile_layer_set_cell(layer, (amc_cell){1, 0}, 2 | AMC_TILE_FLIP_X));
    CHECK((amc_tile_layer_cell(layer, (amc_cell){1, 0}) & ~AMC_TILE_FLAGS) == 2);
    CHECK(!((AMC_TILE_FLIP_Y | AMC_TILE_FLIP_DIAGONAL | AMC_TILE_TURN_60 | AMC_TILE_TURN_120) & ~AMC_TILE_FLAGS));
    CHECK(amc_tile_layer_of(map).id == layer.id && amc_tile_layer_owner(layer).id == map.id);
    CHECK(amc_tile_layer_tiling(layer).cell_size.x == 1);
    amc_tile_layer other = amc_tile_layer_add(map, &(amc_tile_layer_desc){.tiling = {1, 1},
        .tiles_of = layer, .additive = true, .right_to_left = true, .bottom_to_top = true,
        .repeat_x = true, .repeat_y = true});
    CHECK(amc_tile_layer_is_alive(other) && amc_tile_layer_remove(other) && !amc_tile_layer_is_alive(other));

    amc_controlee lamp = amc_controlee_add(world, &(amc_controlee_desc){.position = {-1, 1}});
    CHECK(amc_sprite_set_flash(amc_sprite_add(lamp, &(amc_sprite_desc){.additive = true, .flash = 1}), 0));
    amc_tween_add(lamp, &(amc_tween_desc){AMC_TWEEN_COLOR, .sprite = 0, .to_color = 0x0000FFFF});
    CHECK(amc_frame() && amc_frame() && amc_close() == 0);

    amc_addon_image_reader *reader = look;
    CHECK(amc_addon_read_image("mine", "picture.png", reader, NULL).x == SIDE);
}

int main(void) {
    amc_log_set_hook(hear, NULL);
    camera();
    tiles_and_sprites();
    return summary();
}
