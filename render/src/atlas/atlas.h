/* The atlas: pages of pixels that textures and glyphs share, so that one draw call can show many.
 *
 * Every shared page begins with the same stamps, a white patch and a few discs. Shapes are drawn
 * with those, and so fit into a draw call on any shared page. */
#ifndef AMC_ATLAS_ATLAS_H
#define AMC_ATLAS_ATLAS_H

#include "atlas/pixel.h"
#include <amc/internal/list.h>

#include <SDL_render.h>
#include <stb_rect_pack.h>

enum { AMC_PAGE_SIZE = 2048, AMC_LARGEST_DISC = 64 };

/* Texture coordinates, from 0 to 1 across a page. */
typedef struct amc_uv_box {
    float left, top, right, bottom;
} amc_uv_box;

typedef struct amc_page {
    amc_link link;
    amc_canvas canvas;
    bool nearest;
    /* Otherwise it holds one image that is too large to share a page, and no stamps. */
    bool shared;
    amc_list regions;
    /* Area that was packed and has been released, which the packer cannot use again. */
    size_t wasted;
    /* The output's copy, or null; and the part of the page that has changed since it was made. */
    SDL_Texture *texture;
    SDL_Rect stale;
    /* The packer last refused this size, or none if it is zero. A page only fills up, so it has no
     * room for anything as large. */
    SDL_Point refused;
    stbrp_context packer;
    stbrp_node skyline[AMC_PAGE_SIZE];
} amc_page;

/* A place on a page. It must stay at its address, since the atlas may move it to another page. */
typedef struct amc_region {
    amc_link link;
    /* Null while it has no place. */
    amc_page *page;
    SDL_Rect rect;
} amc_region;

/* A zeroed atlas is empty. */
typedef struct amc_atlas {
    amc_list pages;
} amc_atlas;

/* Finds a transparent place for the caller to fill before the next picture is output. It moves
 * nothing else. False when out of memory. */
bool amc_atlas_place(amc_atlas *atlas, amc_region *region, int width, int height, bool nearest);
amc_canvas amc_region_canvas(const amc_region *region);

/* Hands a place, or the lack of one, to another region. */
void amc_region_transfer(amc_region *from, amc_region *to);

/* May move other regions to win back space, so not while a picture is being composed. */
void amc_atlas_release(amc_atlas *atlas, amc_region *region);

/* A page for a draw call that has only shapes. Null when out of memory. */
amc_page *amc_atlas_stamp_page(amc_atlas *atlas);

void amc_atlas_free(amc_atlas *atlas);

/* Of a rectangle of pixels within a region. */
static inline amc_uv_box amc_region_uv(const amc_region *region, int x, int y, int width,
                                       int height) {
    float across = 1 / (float)region->page->canvas.width;
    float down = 1 / (float)region->page->canvas.height;
    x += region->rect.x;
    y += region->rect.y;
    return (amc_uv_box){(float)x * across, (float)y * down, (float)(x + width) * across,
                        (float)(y + height) * down};
}

/* Both texture coordinates of the middle of the white patch. */
#define AMC_WHITE_UV (2.0f / AMC_PAGE_SIZE)

/* The disc that suits a diameter in pixels. The box takes in the disc's soft edge, so it is
 * `*padding` times as wide as the disc. */
amc_uv_box amc_disc_stamp(double diameter, double *padding);

#endif
