/* The level is loaded as a game would load it, and amc draws it piece by piece into a transparent
 * surface. No frame runs, so every animation shows its first tile. */
#include "render.h"

#include "map_files.h"
#include "read/read.h"
#include "render_canvas.h"
#include "render_marks.h"
#include "render_png.h"
#include "render_rounding.h"
#include "scenery/scenery.h"

#include <amc/level.h>
#include <amc/render.h>

#include <SDL_render.h>
#include <stdlib.h>

static const char PROGRAM[] = "amc-level";

enum { PIECE_WIDTH = 1024, PIECE_HEIGHT = 256 };

/* A canvas has at most this many pixels on a side, and this many in all. */
static const double MOST_SIDE = 262144, MOST_PIXELS = 1073741824;

typedef struct job {
    const char *map_path;
    amc_placement placement;
    amc_bounds canvas;
    int width, height;
    SDL_Renderer *sdl;
    coverage cover;
    /* This is a row of pieces, as the PNG takes it. */
    uint8_t *strip;
} job;

static bool nudge(amc_controlee controlee, amc_vec2 offset) {
    return amc_controlee_set_position(controlee,
                                      amc_vec2_add(amc_controlee_position(controlee), offset));
}

static bool prepare_object(job *work, amc_controlee owner, const amc_map_layer *layer,
                           const amc_map_object *object) {
    if (object->shape == AMC_MAP_TEXT) return true;
    if (object->shape != AMC_MAP_TILE)
        return add_mark(owner, &work->placement, layer, object, &work->cover);
    amc_object_place place = amc_place_object(&work->placement, layer, object);
    return nudge(owner, rounding_of_tile(&work->placement, place));
}

/* Takes a layer's Controlee, and those of its objects, which follow it. */
static bool prepare_layer(job *work, amc_controlee *next, const amc_map_layer *layer) {
    nudge(*next, rounding_of_layer(work->placement.map, layer));
    amc_camera_set_parallax(amc_level_layer_of(*next).draw_layer, amc_v2(1, 1));
    *next = amc_controlee_next(*next);

    const amc_map_object **order =
        (const amc_map_object **)calloc(layer->object_count + 1, sizeof(amc_map_object *));
    if (!order) return amc_addon_refuse(PROGRAM, "out of memory");
    amc_scenery_order_objects(layer, order);
    bool prepared = true;
    for (size_t i = 0; prepared && i < layer->object_count; i++, *next = amc_controlee_next(*next))
        prepared = prepare_object(work, *next, layer, order[i]);
    free((void *)order);
    return prepared;
}

/* With the parallax origin at the origin of the world, a layer without its parallax is where Tiled
 * has it. */
static bool load_level(job *work) {
    const amc_map *map = work->placement.map;
    amc_manager level = amc_level_load(&(amc_level_desc){work->map_path, .pixels_per_unit = 1,
                                                         .position = work->placement.origin,
                                                         .draw_layer = -AMC_MAX_LAYER});
    if (!level.id) return false;
    amc_controlee next = amc_manager_first(level);
    for (size_t i = 0; i < map->layer_count; i++) {
        if (!prepare_layer(work, &next, &map->layers[i])) return false;
    }
    return true;
}

static void add_renderer(void *user) {
    const job *work = user;
    amc_renderer_add(&(amc_renderer_desc){.lent = work->sdl});
}

static void unpremultiply(uint8_t *bytes, const uint32_t *pixels, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t alpha = pixels[i] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            uint32_t channel = SDL_min(pixels[i] >> shift & 255, alpha);
            *bytes++ = (uint8_t)(alpha % 255 ? (channel * 255 + alpha / 2) / alpha : channel);
        }
        *bytes++ = (uint8_t)alpha;
    }
}

static bool draw_piece(job *work, int left, int top) {
    SDL_Surface *surface = work->cover.surface;
    amc_vec2 middle = {left + surface->w / 2.0, top + surface->h / 2.0};
    SDL_FillRect(surface, NULL, 0);
    if (!amc_camera_set_position(
            amc_place_pixel(&work->placement, amc_vec2_add(work->canvas.min, middle))) ||
        !amc_sdl_draw()) {
        return false;
    }
    SDL_RenderFlush(work->sdl);
    for (ptrdiff_t y = 0; y < surface->h; y++) {
        unpremultiply(work->strip + 4 * (y * work->width + left),
                      (const uint32_t *)surface->pixels + y * (surface->pitch / 4),
                      SDL_min(surface->w, work->width - left));
    }
    return true;
}

static bool draw_canvas(job *work, const char *png_path) {
    png_writer png;
    bool begun = png_begin(&png, png_path, work->width, work->height), drawn = true;
    for (int top = 0; begun && drawn && !png.failed && top < work->height; top += PIECE_HEIGHT) {
        for (int left = 0; drawn && left < work->width; left += PIECE_WIDTH)
            drawn = draw_piece(work, left, top);
        for (ptrdiff_t y = 0; y < SDL_min(PIECE_HEIGHT, work->height - top); y++)
            png_add_row(&png, work->strip + 4 * y * work->width, work->width);
    }
    if (begun && png_end(&png)) return drawn;
    return amc_addon_refuse(PROGRAM, "cannot write %s: %s", png_path, SDL_GetError());
}

static bool prepare(job *work, const amc_map *map) {
    work->canvas = canvas_of(map);
    amc_vec2 size = amc_vec2_sub(work->canvas.max, work->canvas.min);
    if (fmin(size.x, size.y) < 1 || fmax(size.x, size.y) > MOST_SIDE ||
        size.x * size.y > MOST_PIXELS) {
        return amc_map_refuse(PROGRAM, map->place,
                              "the picture would be %.0f by %.0f pixels; it may have from 1 to "
                              "%.0f on a side, and %.0f in all",
                              size.x, size.y, MOST_SIDE, MOST_PIXELS);
    }
    work->width = (int)size.x;
    work->height = (int)size.y;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(
        0, SDL_min(work->width, PIECE_WIDTH), PIECE_HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    work->cover = (coverage){
        surface, calloc((size_t)(PIECE_WIDTH + 2) * PIECE_HEIGHT, sizeof(float)), AMC_NO_BOUNDS};
    work->sdl = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    work->strip = calloc((size_t)work->width * PIECE_HEIGHT, 4);
    if (!work->sdl || !work->cover.steps || !work->strip)
        return amc_addon_refuse(PROGRAM, "out of memory");
    amc_vec2 origin = {-map->parallax_origin.x, map->parallax_origin.y};
    return amc_placement_init(PROGRAM, &work->placement, map, 1, origin);
}

static bool run(job *work, const char *png_path) {
    amc_app_desc app = {add_renderer, .user = work, .name = PROGRAM,
                        .settings = {.single_thread = true, .no_signal_handlers = true}};
    bool drawn =
        amc_open(&app) && amc_camera_set_zoom(1) && load_level(work) && draw_canvas(work, png_path);
    return amc_close() == 0 && drawn;
}

/* A map and the image of its tileset often have one name, which is the obvious one for a picture.
 */
static bool check_target(const amc_map *map, const char *png_path) {
    return !is_file_of_map(map, png_path) ||
           amc_addon_refuse(PROGRAM, "%s is one of the map's own files; give --render another name",
                            png_path);
}

bool render_map(const char *map_path, const char *png_path) {
    amc_map *map = amc_map_read(PROGRAM, map_path);
    job work = {map_path};
    bool drawn = map && check_target(map, png_path) && prepare(&work, map) && run(&work, png_path);
    if (work.sdl) SDL_DestroyRenderer(work.sdl);
    SDL_FreeSurface(work.cover.surface);
    free(work.cover.steps);
    free(work.strip);
    amc_placement_free(&work.placement);
    amc_map_free(map);
    return drawn;
}
