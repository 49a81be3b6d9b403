/* A batch is one picture as a list of triangles in pixels, sorted by depth into as few draw calls
 * as the atlas allows. It knows nothing of where the picture will be shown. */
#ifndef AMC_BATCH_BATCH_H
#define AMC_BATCH_BATCH_H

#include "atlas/atlas.h"

#include <amc/embed.h>
#include <amc/internal/array.h>

/* A corner is a vertex before it is clipped, when it still needs double precision. Its colour is
 * premultiplied, and a channel above the alpha adds light. */
typedef struct amc_corner {
    amc_vec2 at;
    SDL_Color color;
    SDL_FPoint uv;
} amc_corner;

/* A section is either a run of triangles on one page, or a user's SDL hook. */
typedef struct amc_section {
    /* These two count vertices. A hook's section has none. */
    uint32_t first, count;
    /* The page is null while the section has only shapes, for which any shared page will do. */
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
    /* The triangles are textured from the pages of this atlas. */
    amc_atlas *atlas;
    /* This is the size of the picture, in pixels. */
    amc_vec2 size;
    /* Whatever lies wholly outside this part of the picture is left out. At first it is all. */
    amc_bounds shown;
    /* Whatever is added next gets this depth. A higher depth covers a lower one. */
    uint16_t depth;
    /* This says why something was left out of this picture, or is null. */
    const char *problem;

    /* These are in the order added. After amc_batch_finish they are in the order drawn, and each
     * section is one draw call or one hook. */
    amc_vertices vertices;
    amc_sections sections;
    /* The batch needs sorting once a section has been added below the highest depth so far. */
    uint16_t highest_depth;
    bool needs_sorting;
    /* Sorting copies into these two. */
    amc_vertices spare_vertices;
    amc_sections spare_sections;
} amc_batch;

/* Empties the batch for a picture of that size in pixels. */
void amc_batch_begin(amc_batch *batch, amc_atlas *atlas, amc_vec2 size);

/* Adds the part of a triangle that is near the picture. `page` is null for a shape. */
void amc_batch_triangle(amc_batch *batch, amc_page *page, amc_corner a, amc_corner b, amc_corner c);

/* Adds a quad, or returns false if it is outside the picture or there is no room for it. The
 * corners are the image's top left, top right, bottom right and bottom left. */
bool amc_batch_quad(amc_batch *batch, amc_page *page, const amc_vec2 corners[4], amc_uv_box uv,
                    SDL_Color color);
void amc_batch_hook(amc_batch *batch, amc_sdl_hook *hook, void *user);

/* Sorts the sections by depth, merges neighbours that can share a draw call, and gives each a
 * page. */
void amc_batch_finish(amc_batch *batch);

/* Checks the sections of a finished batch against its vertices, for assertions. */
bool amc_batch_is_valid(const amc_batch *batch);

void amc_batch_free(amc_batch *batch);

/* Returns whether any of the box from `low` to `high` is shown. A box with NaN is not. */
static inline bool amc_batch_shows(const amc_batch *batch, amc_vec2 low, amc_vec2 high) {
    const amc_bounds *shown = &batch->shown;
    return high.x > shown->min.x && high.y > shown->min.y && low.x < shown->max.x &&
           low.y < shown->max.y;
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
