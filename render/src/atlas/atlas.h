/* The atlas: pages of pixels that textures and glyphs share, so that one draw call can show many.
 * All of it is scratch.
 *
 * Every shared page begins with the same shape masks, which are a white patch and a few discs.
 * Shapes are textured with those, and so fit into a draw call on any shared page. */
#ifndef AMC_ATLAS_ATLAS_H
#define AMC_ATLAS_ATLAS_H

#include "atlas/pixel.h"

#include <amc/internal/list.h>

#include <SDL_render.h>
#include <stb_rect_pack.h>

enum { AMC_PAGE_SIZE = 2048, AMC_LARGEST_DISC = 64 };

/* These are texture coordinates, which run from 0 to 1 across a page. */
typedef struct amc_uv_box {
    float left, top, right, bottom;
} amc_uv_box;

typedef struct amc_page {
    amc_link link;
    amc_canvas canvas;
    /* The page is sampled at the nearest texel, and not bilinearly. */
    bool nearest;
    /* A page that is not shared holds one very large image, and has no shape masks. */
    bool shared;
    amc_list regions;
    /* So many pixels were packed and have been released. The packer cannot use them again. */
    size_t wasted;
    /* This is the graphics card's copy of the page, or null until the output has made one. */
    SDL_Texture *texture;
    /* This part of the page has changed since the output last uploaded it. */
    SDL_Rect dirty;
    /* The packer last refused this size, or none if it is zero. A page only fills up, so it has no
     * room for anything as large. */
    SDL_Point refused;
    stbrp_context packer;
    stbrp_node skyline[AMC_PAGE_SIZE];
} amc_page;

/* A region is a rectangle on a page. The struct must stay at its address, because the atlas updates
 * it when it moves the pixels to another page. */
typedef struct amc_atlas_region {
    amc_link link;
    /* The page is null while the region has not been placed. */
    amc_page *page;
    SDL_Rect rect;
} amc_atlas_region;

/* A zeroed atlas is empty. */
typedef struct amc_atlas {
    amc_list pages;
} amc_atlas;

/* Places a region on transparent pixels, which the caller must fill before the next picture is
 * output. It moves no other region. Returns false when out of memory. */
bool amc_atlas_place(amc_atlas *atlas, amc_atlas_region *region, int width, int height,
                     bool nearest);

/* Does the same for a region of another's size and filtering. It goes on that one's page if there
 * is room, so that one draw call can show both. */
bool amc_atlas_place_twin(amc_atlas *atlas, amc_atlas_region *region,
                          const amc_atlas_region *other);

amc_canvas amc_atlas_region_canvas(const amc_atlas_region *region);

/* Takes a region off its page, if it has one. Other regions may move to win back the space, so this
 * must not be called while a picture is being composed. */
void amc_atlas_release(amc_atlas *atlas, amc_atlas_region *region);

/* Returns a page for a draw call that has only shapes, or null when out of memory. */
amc_page *amc_atlas_mask_page(amc_atlas *atlas);

/* Frees every page, without a visit to the regions, whose owners may already be gone. */
void amc_atlas_free(amc_atlas *atlas);

static inline bool amc_atlas_is_empty(const amc_atlas *atlas) {
    return !atlas->pages.first;
}

/* Checks every page against its regions, for assertions. */
bool amc_atlas_is_valid(const amc_atlas *atlas);

/* Returns the texture coordinates of a rectangle, given in pixels from a region's top left. */
static inline amc_uv_box amc_atlas_region_uv(const amc_atlas_region *region, int x, int y,
                                             int width, int height) {
    float across = 1 / (float)region->page->canvas.width;
    float down = 1 / (float)region->page->canvas.height;
    x += region->rect.x;
    y += region->rect.y;
    return (amc_uv_box){(float)x * across, (float)y * down, (float)(x + width) * across,
                        (float)(y + height) * down};
}

/* The middle of the white patch has this as both of its texture coordinates. */
#define AMC_WHITE_UV (2.0f / AMC_PAGE_SIZE)
#define AMC_WHITE_BOX ((amc_uv_box){AMC_WHITE_UV, AMC_WHITE_UV, AMC_WHITE_UV, AMC_WHITE_UV})

/* Returns the disc that suits a diameter in pixels. The box includes the disc's soft edge, so it is
 * `*padding` times as wide as the disc. */
amc_uv_box amc_disc_mask(double diameter, double *padding);

#endif
