/* The files in images/ are 32 by 16 pixels in four quarters, as ImageMagick saves each kind. */
#include "stage.h"

#include "support/allocations.h"
#include "support/program.h"

#include <string.h>

/* This colour is drawn behind each image, and shows where the image is transparent. */
#define BEHIND 0x804000FFu

static const amc_color COLORS[] = {PURE_RED, PURE_GREEN, PURE_BLUE, PURE_YELLOW};
static const amc_color KEYED[] = {PURE_RED, BEHIND, PURE_BLUE, PURE_YELLOW};
static const amc_color GREYS[] = {0x404040FF, 0x808080FF, 0xC0C0C0FF, AMC_WHITE};
static const amc_color KEYED_GREYS[] = {0x404040FF, BEHIND, 0xC0C0C0FF, AMC_WHITE};

static const struct {
    const char *path;
    const amc_color *quarters;
} FILES[] = {
    {IMAGES "rgb.png", COLORS},
    {IMAGES "palette.png", COLORS},
    {IMAGES "16-bit.png", COLORS},
    {IMAGES "interlaced.png", COLORS},
    {IMAGES "palette-key.png", KEYED},
    {IMAGES "grey-key.png", KEYED_GREYS},
    {IMAGES "grey-key-16-bit.png", KEYED_GREYS},
    {IMAGES "baseline.jpg", COLORS},
    {IMAGES "progressive.jpg", COLORS},
    {IMAGES "cmyk.jpg", COLORS},
    {IMAGES "grey.jpg", GREYS},
    {IMAGES "really-a-jpeg.png", COLORS},
    {IMAGES "24-bit.bmp", COLORS},
    {IMAGES "run-length.bmp", COLORS},
    {IMAGES "palette.bmp", COLORS},
    {IMAGES "565.bmp", COLORS},
    {IMAGES "alpha.bmp", KEYED},
    {IMAGES "os2.bmp", COLORS},
};

static uint8_t bytes[8192];

static size_t read_bytes(const char *path) {
    return load_bytes(path, bytes, sizeof bytes);
}

static const char *write_bytes(size_t size) {
    const char *path = scratch_path("edited image");
    save_bytes(path, bytes, size);
    return path;
}

/* Returns where a marker first occurs in the first `size` bytes. */
static uint8_t *find(const char *marker, size_t size) {
    uint8_t *at = bytes;
    for (; memcmp(at, marker, strlen(marker)) != 0; at++) assert_true(at < bytes + size);
    return at;
}

static bool load(const char *path) {
    return amc_texture_load(&(amc_texture_desc){"image", path});
}

static bool load_pixels(const void *pixels, int width, int height, void *user) {
    (void)user;
    return amc_texture_load(&(amc_texture_desc){"image", NULL, pixels, width, height});
}

static void assert_loaded_shows(const char *path, const amc_color quarters[4]) {
    amc_controlee thing =
        stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 80, .color = BEHIND});
    amc_sprite_add(thing, &(amc_sprite_desc){"image", .size = {80, 80}});
    stage_shoot();
    for (int i = 0; i < 4; i++) {
        amc_color seen = stage.seen.rows[MIDDLE + (i / 2 ? 20 : -20)][MIDDLE + (i % 2 ? 20 : -20)];
        check_color(seen, quarters[i], 8, path, i);
    }
    amc_controlee_remove(thing);
}

/* An add-on that reads the file must find the same size and pixels. */
static void assert_shows(const char *path, const amc_color quarters[4]) {
    assert_true(load(path));
    assert_loaded_shows(path, quarters);
    amc_vec2 size = amc_texture_size("image");
    amc_vec2 measured = amc_addon_read_image("read", path, NULL, NULL);
    assert_true(measured.x == size.x && measured.y == size.y);
    amc_texture_unload("image");
    assert_near(amc_addon_read_image("read", path, load_pixels, NULL).x, size.x, 0);
    assert_loaded_shows(path, quarters);
}

static void every_kind_of_file_shows_the_same_picture(void **state) {
    (void)state;
    for (size_t i = 0; i < SDL_arraysize(FILES); i++) {
        assert_shows(FILES[i].path, FILES[i].quarters);
        assert_near(amc_texture_size("image").x, 32, 0);
        assert_near(amc_texture_size("image").y, 16, 0);
    }
    assert_true(amc_texture_load(&(amc_texture_desc){.path = FILES[0].path}));
    assert_true(amc_texture_is_loaded(FILES[0].path));
}

static void a_photograph_is_set_upright_by_its_exif_orientation(void **state) {
    (void)state;
    /* For orientations 1 to 8, these say which stored quarter is shown in each place. */
    static const char *const arrangements[] = {"0123", "1032", "3210", "2301",
                                               "0213", "2031", "3120", "1302"};
    uint8_t exif[] = {0xFF, 0xE1, 0, 34, 'E', 'x', 'i', 'f', 0,    0,    'M', 'M',
                      0,    42,   0, 0,  0,   8,   0,   1,   0x01, 0x12, 0,   3,
                      0,    0,    0, 1,  0,   0,   0,   0,   0,    0,    0,   0};
    for (uint8_t orientation = 1; orientation <= 8; orientation++) {
        size_t size = read_bytes(IMAGES "progressive.jpg");
        exif[29] = orientation;
        memmove(bytes + 2 + sizeof exif, bytes + 2, size - 2);
        memcpy(bytes + 2, exif, sizeof exif);
        amc_color quarters[4];
        for (int i = 0; i < 4; i++) quarters[i] = COLORS[arrangements[orientation - 1][i] - '0'];
        assert_shows(write_bytes(size + sizeof exif), quarters);
        assert_near(amc_texture_size("image").x, orientation < 5 ? 32 : 16, 0);
    }
}

static void bytes_after_the_image_are_ignored(void **state) {
    (void)state;
    for (size_t i = 0; i < SDL_arraysize(FILES); i++) {
        memset(bytes, 'x', sizeof bytes);
        assert_shows(write_bytes(read_bytes(FILES[i].path) + 100), FILES[i].quarters);
    }
}

static void a_file_cut_anywhere_is_refused_by_name_before_it_is_decoded(void **state) {
    (void)state;
    for (size_t i = 0; i < SDL_arraysize(FILES); i++) {
        size_t size = read_bytes(FILES[i].path);
        for (size_t missing = 1; missing + 4 <= size; missing += 1 + missing / 4)
            assert_refused(load(write_bytes(size - missing)), "edited image is cut short");
    }
    assert_false(amc_texture_is_loaded("image"));
}

static void a_header_that_claims_a_huge_image_is_refused(void **state) {
    (void)state;
    size_t size = read_bytes(IMAGES "rgb.png");
    memcpy(bytes + 16, (uint8_t[]){0, 0, 0xEA, 0x60, 0, 0, 0xEA, 0x60}, 8);
    assert_refused(load(write_bytes(size)), "edited image is 60000 by 60000 pixels");

    size = read_bytes(IMAGES "24-bit.bmp");
    bytes[20] = 1;
    assert_refused(load(write_bytes(size)), "is 65568 by 16 pixels");

    size = read_bytes(IMAGES "baseline.jpg");
    uint8_t *frame = find("\xFF\xC0", size);
    frame[5] = 0x40;
    assert_refused(load(write_bytes(size)), "is 32 by 16400 pixels");
}

static void what_is_no_image_is_refused_with_the_reason(void **state) {
    (void)state;
    int64_t before = allocations_made();
    assert_refused(load(IMAGES "absent.png"), "absent.png: No such file");
    assert_refused(load(IMAGES), "not a regular file");
    assert_refused(load(write_bytes(0)), "it is empty");
    assert_int_equal(allocations_made(), before);
    assert_refused(load(IMAGES "../CMakeLists.txt"), "is not a PNG, JPEG or BMP image");
    /* The one allocation is the copy of the file, so no decoder was started. */
    assert_int_equal(allocations_made(), before + 1);

    size_t size = read_bytes(IMAGES "rgb.png");
    memset(find("IDAT", size) + 4, 0xFF, 8);
    assert_refused(load(write_bytes(size)), "cannot decode");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(every_kind_of_file_shows_the_same_picture),
        stage_test(a_photograph_is_set_upright_by_its_exif_orientation),
        stage_test(bytes_after_the_image_are_ignored),
        stage_test(a_file_cut_anywhere_is_refused_by_name_before_it_is_decoded),
        stage_test(a_header_that_claims_a_huge_image_is_refused),
        stage_test(what_is_no_image_is_refused_with_the_reason),
    };
    return run_in_software(tests);
}
