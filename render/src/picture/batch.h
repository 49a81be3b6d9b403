/* One picture as a list of triangles in pixels, sorted by layer into as few draw calls as the atlas
 * allows. It knows nothing of where the picture will be shown. */
#ifndef AMC_PICTURE_BATCH_H
#define AMC_PICTURE_BATCH_H

#include "atlas/atlas.h"

#include <amc/embed.h>
#include <amc/internal/array.h>

/* A vertex before it is clipped, after which single precision is enough. Colours are
 * premultiplied. */
typedef struct amc_corner {
    amc_vec2 at;
    SDL_Color color;
    SDL_FPoint uv;
} amc_corner;

/* Consecutive triangles on one page, or else a user's hook. */
typedef struct amc_section {
    /* In vertices. */
    uint32_t first, count;
    /* Null while any shared page will do. */
    amc_page *page;
    amc_sdl_hook *hook;
    void *user;
    uint16_t depth;
} amc_section;

typedef AMC_ARRAY(amc_section) amc_sections;
typedef AMC_ARRAY(SDL_Vertex) amc_vertices;

#define AMC_OUT_OF_MEMORY "out of memory"

/* A zeroed batch is empty. */
typedef struct amc_batch {
    amc_vec2 size;
    /* Of what is added next: higher covers lower. */
    uint16_t depth;
    /* Why something was left out of this picture, or null. */
    const char *problem;

    /* In the order added; after amc_batch_finish in the order drawn, one section to a draw call. */
    amc_vertices vertices;
    amc_sections sections;
    uint16_t highest_depth;
    bool needs_sorting;
    amc_vertices spare_vertices;
    amc_sections spare_sections;
} amc_batch;

void amc_batch_begin(amc_batch *batch, amc_vec2 size);

/* `page` is null for the stamps. What lies outside the picture is dropped, and then a quad returns
 * false. Its corners are the image's top left, top right, bottom right and bottom left. */
void amc_batch_triangle(amc_batch *batch, amc_page *page, amc_corner a, amc_corner b, amc_corner c);
bool amc_batch_quad(amc_batch *batch, amc_page *page, const amc_vec2 corners[4], amc_uv_box uv,
                    SDL_Color color);
void amc_batch_hook(amc_batch *batch, amc_sdl_hook *hook, void *user);

void amc_batch_finish(amc_batch *batch, amc_atlas *atlas);
void amc_batch_free(amc_batch *batch);

/* Whether any of the box from `low` to `high` is in the picture. Not if they are NaN. */
static inline bool amc_batch_shows(const amc_batch *batch, amc_vec2 low, amc_vec2 high) {
    return high.x > 0 && high.y > 0 && low.x < batch->size.x && low.y < batch->size.y;
}

static inline amc_bounds amc_bounds_of(const amc_vec2 *points, size_t count) {
    amc_bounds box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        box.min = amc_v2(SDL_min(box.min.x, points[i].x), SDL_min(box.min.y, points[i].y));
        box.max = amc_v2(SDL_max(box.max.x, points[i].x), SDL_max(box.max.y, points[i].y));
    }
    return box;
}

#endif
