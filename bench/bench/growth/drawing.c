/* Whole pictures, drawn by SDL's software renderer into a few pixels. */
#include "worlds.h"

#include <amc/render.h>

#include <SDL.h>

enum { SIDE = 32 };

typedef struct drawer {
    growth_run *run;
    growth_action *draw;
} drawer;

/* The renderer lasts as long as the case's process. */
static void add_renderer(void) {
    static SDL_Renderer *software;
    if (!software) {
        software = SDL_CreateSoftwareRenderer(
            SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGBA32));
    }
    growth_expect(software, "a software renderer");
    amc_renderer_add(&(amc_renderer_desc){.lent = software});
}

static int layer_of(size_t index) {
    return (int)(index * 7919 % AMC_MAX_LAYER);
}

/* Every object is in view, and has a sprite and a body. */
static void with_objects(growth_run *run) {
    growth_open(run, (amc_physics_desc){0}, add_renderer);
    for (size_t i = 0; i < run->n; i++) {
        amc_body body =
            growth_add_body(run, growth_cell(run, i, 2),
                            (amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_box(1, 1)});
        amc_sprite_add(amc_body_owner(body), &(amc_sprite_desc){.layer = layer_of(i)});
    }
    double side = 2 * sqrt((double)run->n) + 2;
    amc_camera_fit((amc_bounds){{-2, -2}, {side, side}});
    growth_frames(3);
}

static void draw_sprites(growth_run *run) {
    growth_expect(amc_sdl_draw(), "a picture");
    growth_frames(1);
    growth_expect(amc_app_status().sprites >= run->n, "every sprite to be drawn");
}

static void call_drawer(amc_manager self) {
    const drawer *asked = amc_manager_data(self);
    asked->draw(asked->run);
}

static void draw_with_hook(growth_run *run, growth_action *draw) {
    amc_manager_add(&(amc_manager_desc){.data = AMC_COPY(drawer, run, draw), .draw = call_drawer});
    growth_frames(1);
    draw_sprites(run);
}

static void paint_shapes(growth_run *run) {
    for (size_t i = 0; i < run->n; i++) {
        amc_vec2 place = growth_cell(run, i, 2);
        amc_draw_in_world(layer_of(i));
        amc_draw_rect(amc_rect(place.x, place.y, 1, 1), AMC_RED);
        amc_draw_line(place, amc_vec2_add(place, amc_v2(1, 1)), 0, AMC_BLUE);
    }
}

static void paint_labels(growth_run *run) {
    for (size_t i = 0; i < run->n; i++)
        amc_draw_text(&(amc_text_desc){.position = growth_cell(run, i, 2)}, "%03zu", i % 1000);
}

static void paint_long_text(growth_run *run) {
    amc_draw_text(&(amc_text_desc){.anchor = {0.5, 0.5}}, "%0*d", (int)(run->n / 2), 0);
}

/* The one paragraph has a line for each word. */
static void paint_wrapped_text(growth_run *run) {
    static char words[AMC_MAX_TEXT_BYTES];
    size_t length = SDL_min(run->n / 2, sizeof words);
    for (size_t i = 0; i < length; i++) words[i] = i % 4 == 3 ? ' ' : 'a';
    amc_draw_text(&(amc_text_desc){.anchor = {0.5, 0.5}, .wrap_width = 1}, "%.*s", (int)length,
                  words);
}

static void paint_bodies(growth_run *run) {
    (void)run;
    amc_painter painter = amc_draw_painter();
    amc_physics_debug_draw(&painter, AMC_DEBUG_ALL);
}

static void draw_shapes(growth_run *run) {
    draw_with_hook(run, paint_shapes);
}

static void draw_labels(growth_run *run) {
    draw_with_hook(run, paint_labels);
}

static void draw_long_text(growth_run *run) {
    draw_with_hook(run, paint_long_text);
}

static void draw_wrapped_text(growth_run *run) {
    draw_with_hook(run, paint_wrapped_text);
}

static void draw_bodies(growth_run *run) {
    draw_with_hook(run, paint_bodies);
}

void growth_of_drawing(void) {
    enum { N = GROWTH_DENSE_N };
    static const growth_case cases[] = {
        {"draw/sprites", with_objects, .once = draw_sprites},
        {"draw/shapes", with_objects, .once = draw_shapes, .n = N},
        {"draw/labels", with_objects, .once = draw_labels, .n = N},
        {"draw/long-text", with_objects, .once = draw_long_text, .n = N},
        {"draw/wrapped-text", with_objects, .once = draw_wrapped_text, .n = N},
        {"draw/bodies", with_objects, .once = draw_bodies, .n = N},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}
