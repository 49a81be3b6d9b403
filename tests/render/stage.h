/* An Application that draws through a renderer of the test's own, whose pixels can be read. */
#ifndef AMC_TESTS_RENDER_STAGE_H
#define AMC_TESTS_RENDER_STAGE_H

#include "support/fixture.h"

#include <amc/render.h>

#include <SDL.h>

/* These are in pixels. At first a world unit is a pixel, and the origin is in the middle. */
enum { STAGE_SIZE = 200, MIDDLE = STAGE_SIZE / 2 };

#define PURE_RED 0xFF0000FFu
#define PURE_GREEN 0x00FF00FFu
#define PURE_BLUE 0x0000FFFFu
#define PURE_YELLOW 0xFFFF00FFu

typedef struct shot {
    amc_color rows[STAGE_SIZE][STAGE_SIZE];
} shot;

extern struct stage {
    SDL_Renderer *sdl;
    amc_manager things;
    /* If a test sets this, it is called as the Application's draw hook. */
    void (*draw)(void);
    /* This is the latest picture, drawn on black. */
    shot seen;
} stage;

/* The first macro runs a group on SDL's software renderer. The second then runs it on OpenGL
 * too. */
#define run_in_software(tests) \
    cmocka_run_group_tests_name("software", tests, stage_use_software, stage_stop)
#define run_on_both_renderers(tests) \
    (run_in_software(tests) +        \
     cmocka_run_group_tests_name("OpenGL", tests, stage_use_opengl, stage_stop))

/* This is an app_test whose Application is already open. */
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_open, fixture_stop)

/* Each channel must be within 2 of the colour's. */
#define assert_pixel(x, y, color) check_color(stage.seen.rows[y][x], (color), 2, __FILE__, __LINE__)

/* The pixels of exactly that colour must reach just to the sides of that rectangle. */
#define assert_box(color, x, y, width, height) \
    check_box(stage_box(color), amc_rect(x, y, width, height), __FILE__, __LINE__)

int stage_use_software(void **state);
int stage_use_opengl(void **state);
int stage_stop(void **state);
int stage_open(void **state);

/* Opens the Application of an app_test, with these options for its renderer. It is lent the
 * stage's, unless the run is headless. */
bool stage_open_with(amc_renderer_desc renderer, amc_settings settings);

/* Draws the last frame into `stage.seen`. */
void stage_shoot(void);

/* Loads a texture from colours, which are given in rows from the top. */
void stage_load(amc_texture_desc desc, const amc_color *colors);
void stage_load_plain(const char *id, int width, int height, amc_color color);

/* Loads "flag", a texture of 2 by 2 hard-edged pixels: red and green above, blue and yellow
 * below. */
void stage_load_flag(void);

amc_controlee stage_add(amc_vec2 position, const amc_sprite_desc *sprite);

/* These measure the latest picture. stage_count counts the pixels of exactly that colour. stage_ink
 * sums one channel (0 is red), with a pixel at full strength counting as 1. */
int stage_count(amc_color color);
double stage_ink(int channel);

/* Returns the least box that holds the pixels of exactly that colour, of which there must be some.
 */
amc_bounds stage_box(amc_color color);

/* Counts the pixels of the latest picture that differ from `other` by more than `tolerance`. */
int stage_differences(const shot *other, int tolerance);

/* Skips the test if SDL is older than 2.24, whose virtual joysticks use freed memory once one that
 * is open has been detached. */
void skip_unless_sdl_can_detach(void);

void check_color(amc_color actual, amc_color expected, int tolerance, const char *file, int line);
void check_box(amc_bounds actual, amc_bounds expected, const char *file, int line);

#endif
