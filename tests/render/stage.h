/* An Application that draws through a renderer of the test's own, whose pixels can be read. */
#ifndef AMC_TESTS_RENDER_STAGE_H
#define AMC_TESTS_RENDER_STAGE_H

#include "support/fixture.h"

#include <amc/render.h>

#include <SDL.h>

/* In pixels. At first a world unit is a pixel, and the origin is in the middle. */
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
    /* The Application's draw hook, if a test sets it. */
    void (*draw)(void);
    /* The latest picture, on black. */
    shot seen;
} stage;

/* Runs a group on SDL's software renderer; or on that and then on OpenGL. */
#define run_in_software(tests) \
    cmocka_run_group_tests_name("software", tests, stage_use_software, stage_stop)
#define run_on_both_renderers(tests) \
    (run_in_software(tests) +        \
     cmocka_run_group_tests_name("OpenGL", tests, stage_use_opengl, stage_stop))

/* An app_test whose Application is open. */
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_open, fixture_stop)

/* Each channel must be within 2 of the colour's. */
#define assert_pixel(x, y, color) check_color(stage.seen.rows[y][x], (color), 2, __FILE__, __LINE__)

int stage_use_software(void **state);
int stage_use_opengl(void **state);
int stage_stop(void **state);
int stage_open(void **state);

/* Draws the last frame into `stage.seen`. */
void stage_shoot(void);

/* From colours, in rows from the top. */
void stage_load(amc_texture_desc desc, const amc_color *colors);
void stage_load_plain(const char *id, int width, int height, amc_color color);

/* "flag": 2 by 2 hard-edged pixels; red and green above, blue and yellow below. */
void stage_load_flag(void);

amc_controlee stage_add(amc_vec2 position, const amc_sprite_desc *sprite);

/* In the latest picture: pixels of exactly that colour, and the sum of one channel (0 is red) in
 * whole pixels. */
int stage_count(amc_color color);
double stage_ink(int channel);

/* Pixels of the latest picture that are not within `tolerance` of another's. */
int stage_differences(const shot *other, int tolerance);

/* Skips the test if SDL is older than 2.24, whose virtual joysticks use freed memory once one that
 * is open has been detached. */
void skip_unless_sdl_can_detach(void);

void check_color(amc_color actual, amc_color expected, int tolerance, const char *file, int line);

#endif
