#include "sweep.h"

#include "support/program.h"

#include <amc/render.h>

#include <stdio.h>

static const char FONT[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

static bool has_font;
static char image[1024];
static amc_manager things;
static amc_sprite walker;

static void load_sheet(const char *id, int side) {
    static const unsigned char pixels[8 * 8 * 4];
    amc_texture_load(&(amc_texture_desc){
        .id = id, .pixels = pixels, .width = side, .height = side, .columns = 2});
}

static void add_renderer(void *user) {
    (void)user;
    amc_renderer_add(&(amc_renderer_desc){.width = 32, .height = 24});
}

static void add_tile_layers(amc_controlee owner) {
    static const amc_keyframe steps[] = {{"sheet", 0, 0.01}, {"listed", 0, 0.01}};
    static const amc_tile tiles[] = {{"file"}, {.keyframes = steps, .keyframe_count = 2}};
    static const uint32_t cells[300] = {2, 1, [20] = 1, [299] = 1};
    amc_tile_layer first = amc_tile_layer_add(
        owner, &(amc_tile_layer_desc){{300, 1, {0.05, 0.05}}, cells, NULL, tiles, 2});
    amc_tile_layer second =
        amc_tile_layer_add(owner, &(amc_tile_layer_desc){{1, 1}, .tiles_of = first});
    bool set = amc_tile_layer_set_cell(second, (amc_cell){0, 0}, 1);
    assert_int_equal(amc_tile_layer_cell(second, (amc_cell){0, 0}), set);
}

static void initialize(void *user) {
    add_renderer(user);
    load_sheet("sheet", 4);
    amc_texture_load(&(amc_texture_desc){.id = "file", .path = image, .nearest = true});
    static const unsigned char pixels[16 * 16 * 4];
    static const amc_image_rect frames[] = {{0, 0, 16, 16}, {1, 1, 2, 3}};
    amc_texture_load(
        &(amc_texture_desc){"listed", NULL, pixels, 16, 16, .frames = frames, .frame_count = 2});
    if (has_font) amc_font_load("sans", FONT);

    things = amc_manager_add(&(amc_manager_desc){.id = "Things"});
    amc_controlee hero = amc_controlee_add(things, NULL);
    walker = amc_sprite_add(hero, &(amc_sprite_desc){.texture = "sheet"});
    amc_sprite_add(hero, &(amc_sprite_desc){.round = true, .layer = 1});
    amc_object_add(things, &(amc_object_desc){.texture = "file", .name = "rock", .layer = -1});
    amc_sprite_add(hero, &(amc_sprite_desc){.texture = "listed", .size.y = 0.1, .flash = 0.5});
    add_tile_layers(hero);
    amc_camera_follow(hero, 0.1);
    amc_camera_set_parallax(-1, amc_v2(0.5, 0));
    amc_profile_show(true);
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    static const amc_keyframe steps[] = {{"sheet", 0, 0.01}, {"sheet", 1, 0.01}};
    amc_sprite_play(walker, &(amc_animation_desc){.keyframes = steps, .keyframe_count = 2});
    if (amc_app_status().frames == 1) return;
    load_sheet("sheet", 8);
    load_sheet("spare", 2);
    amc_texture_unload("spare");
    amc_controlee_remove(amc_object_add(things, &(amc_object_desc){.texture = "sheet"}));
}

static void draw(void *user) {
    (void)user;
    static const amc_vec2 arrow[] = {{0, 0}, {0.2, 0.1}, {0, 0.2}, {0.1, 0.1}};
    amc_draw_polygon(arrow, 4, AMC_GREEN);
    amc_draw_outline(arrow, 4, 0, AMC_GREEN);
    amc_draw_circle(amc_v2(0, 0), 0.2, AMC_GREEN);
    amc_draw_on_screen(3);
    amc_draw_text(&(amc_text_desc){0}, "built in");
    if (has_font) amc_draw_text(&(amc_text_desc){.font = "sans", .outline = 1}, "Zoë");
}

static void loading_and_drawing_survive_each_failure(void **state) {
    (void)state;
    has_font = file_exists(FONT);
    snprintf(image, sizeof image, "%s", scratch_path("image.png"));
    amc_settings settings = {.headless = true, .frames = 2, .screenshot = image};
    assert_int_equal(amc_run(&(amc_app_desc){.initialize = add_renderer, .settings = settings}), 0);

    settings.screenshot = NULL_DEVICE;
    sweep_allocations((amc_app_desc){
        .initialize = initialize, .update = update, .draw = draw, .settings = settings});
}

int main(void) {
    const struct CMUnitTest tests[] = {app_test(loading_and_drawing_survive_each_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
