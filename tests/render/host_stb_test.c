/* A host that uses stb itself, with every global switch turned from its default. */
#include "stage.h"

#include "support/program.h"

/* clang-tidy is to judge amc's code alone. */
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

static void set_switches(bool turned) {
    stbi_set_flip_vertically_on_load(turned);
    stbi_set_unpremultiply_on_load(turned);
    stbi_convert_iphone_png_to_rgb(turned);
    stbi_flip_vertically_on_write(turned);
    stbi_write_png_compression_level = turned ? 20 : 8;
    stbi_write_force_png_filter = turned ? 4 : -1;
}

/* Returns the colour that the host's stb finds first in a file. */
static amc_color first_pixel_of(const char *path) {
    int width, height, channels;
    uint8_t *pixels = stbi_load(path, &width, &height, &channels, 3);
    assert_non_null(pixels);
    amc_color color = AMC_RGB((uint32_t)(pixels[0] << 16 | pixels[1] << 8 | pixels[2]));
    stbi_image_free(pixels);
    return color;
}

static void textures_load_upright_and_the_hosts_images_stay_flipped(void **state) {
    (void)state;
    set_switches(true);
    assert_true(amc_texture_load(&(amc_texture_desc){"image", IMAGES "rgb.png"}));
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){"image", .size = {80, 80}});
    stage_shoot();
    assert_pixel(MIDDLE - 20, MIDDLE - 20, PURE_RED);
    assert_int_equal(first_pixel_of(IMAGES "rgb.png"), PURE_BLUE);
}

static void initialize(void *user) {
    (void)user;
    amc_renderer_add(&(amc_renderer_desc){.width = 8, .height = 8, .background = PURE_BLUE});
}

static void draw_the_top_half(void *user) {
    (void)user;
    amc_draw_on_screen(0);
    amc_draw_rect(amc_rect(0, 0, 8, 4), PURE_RED);
}

static void a_screenshot_has_the_same_bytes_and_the_hosts_files_stay_flipped(void **state) {
    (void)state;
    const char *paths[] = {scratch_path("plain.png"), scratch_path("turned.png")};
    for (int turned = 0; turned < 2; turned++) {
        set_switches(turned);
        amc_app_desc desc = {
            .initialize = initialize,
            .draw = draw_the_top_half,
            .settings = {.headless = true, .frames = 1, .screenshot = paths[turned]}};
        assert_int_equal(driven_run(&desc), 0);
    }
    assert_same_file(paths[0], paths[1]);

    const char *own = scratch_path("own.png");
    assert_true(stbi_write_png(own, 1, 2, 3, (uint8_t[]){255, 0, 0, 0, 0, 255}, 0));
    set_switches(false);
    assert_int_equal(first_pixel_of(paths[1]), PURE_RED);
    assert_int_equal(first_pixel_of(own), PURE_BLUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(textures_load_upright_and_the_hosts_images_stay_flipped),
        app_test(a_screenshot_has_the_same_bytes_and_the_hosts_files_stay_flipped),
    };
    return run_in_software(tests);
}
