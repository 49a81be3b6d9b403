/* This header comes first, because atlas.h includes stb_rect_pack.h. */
#include "asset/stb_config.h"

#include "atlas/atlas.h"

#include <amc/internal/assertion.h>

#include <stdlib.h>
#include <string.h>

/* The shape masks lie in a row at the top left of a page. The patch comes first, and then discs
 * that are 2, 4, 8 and more texels wide. */
enum {
    PATCH_SIZE = 4,
    SMALLEST_DISC = 2,
    DISC_MARGIN = 2,
    MASKS_WIDTH = 160,
    MASKS_HEIGHT = AMC_LARGEST_DISC + 2 * DISC_MARGIN
};

/* A disc's edge fades over this many texels. It is drawn at half to full size, so that is about one
 * pixel. */
static const double DISC_EDGE = 1.4;

static void draw_masks(const amc_canvas *canvas) {
    for (int y = 0; y < PATCH_SIZE; y++) {
        for (int x = 0; x < PATCH_SIZE; x++) amc_canvas_row(canvas, y)[x] = amc_white_pixel(1);
    }
    int left = PATCH_SIZE;
    for (int diameter = SMALLEST_DISC; diameter <= AMC_LARGEST_DISC; diameter *= 2) {
        int side = diameter + 2 * DISC_MARGIN;
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                double inside = (diameter - hypot(2 * x + 1 - side, 2 * y + 1 - side)) / 2;
                amc_canvas_row(canvas, y)[left + x] = amc_white_pixel(0.5 + inside / DISC_EDGE);
            }
        }
        left += side;
    }
    AMC_ASSERT(left <= MASKS_WIDTH);
}

amc_uv_box amc_disc_mask(double diameter, double *padding) {
    int left = PATCH_SIZE, size = SMALLEST_DISC;
    for (; size < diameter && size < AMC_LARGEST_DISC; size *= 2) left += size + 2 * DISC_MARGIN;
    *padding = (size + 2.0) / size;
    float texel = 1.0f / AMC_PAGE_SIZE, side = (float)(size + 2) * texel;
    float x = (float)(left + DISC_MARGIN - 1) * texel, y = (DISC_MARGIN - 1) * texel;
    return (amc_uv_box){x, y, x + side, y + side};
}

/* Finds a position on a shared page for a rectangle of the given size, or returns false. */
static bool pack(amc_page *page, SDL_Rect *rect) {
    if (page->refused.x && rect->w >= page->refused.x && rect->h >= page->refused.y) return false;
    stbrp_rect packed = {.w = rect->w, .h = rect->h};
    if (!stbrp_pack_rects(&page->packer, &packed, 1)) {
        page->refused = (SDL_Point){rect->w, rect->h};
        return false;
    }
    rect->x = packed.x;
    rect->y = packed.y;
    return true;
}

static amc_page *add_page(amc_atlas *atlas, int width, int height, bool nearest) {
    amc_page *page = calloc(1, sizeof *page);
    amc_pixel *pixels = page ? calloc((size_t)width * (size_t)height, sizeof *pixels) : NULL;
    if (!pixels) {
        free(page);
        return NULL;
    }
    page->canvas = (amc_canvas){pixels, width, height, width};
    page->nearest = nearest;
    amc_list_append(&atlas->pages, &page->link);
    return page;
}

static amc_page *add_shared_page(amc_atlas *atlas, bool nearest) {
    amc_page *page = add_page(atlas, AMC_PAGE_SIZE, AMC_PAGE_SIZE, nearest);
    if (!page) return NULL;
    page->shared = true;
    stbrp_init_target(&page->packer, AMC_PAGE_SIZE, AMC_PAGE_SIZE, page->skyline, AMC_PAGE_SIZE);
    page->dirty = (SDL_Rect){0, 0, MASKS_WIDTH, MASKS_HEIGHT};
    pack(page, &page->dirty);
    draw_masks(&page->canvas);
    return page;
}

static void remove_page(amc_atlas *atlas, amc_page *page) {
    amc_list_unlink(&atlas->pages, &page->link);
    if (page->texture) SDL_DestroyTexture(page->texture);
    free(page->canvas.pixels);
    free(page);
}

/* A page that is mostly waste takes no new regions, and its others are moved off it. */
static bool is_mostly_waste(const amc_page *page) {
    return page->wasted > (size_t)AMC_PAGE_SIZE * AMC_PAGE_SIZE / 2;
}

/* Sets the rectangle's position, and returns its page, which may be new. Returns null when out of
 * memory. */
static amc_page *find_room(amc_atlas *atlas, SDL_Rect *rect, bool nearest) {
    if (rect->w > AMC_PAGE_SIZE || rect->h > AMC_PAGE_SIZE - MASKS_HEIGHT)
        return add_page(atlas, rect->w, rect->h, nearest);
    for (amc_link *link = atlas->pages.first; link; link = link->next) {
        amc_page *page = AMC_MEMBER(link, amc_page, link);
        if (page->shared && page->nearest == nearest && !is_mostly_waste(page) && pack(page, rect))
            return page;
    }
    amc_page *page = add_shared_page(atlas, nearest);
    if (page) pack(page, rect);
    return page;
}

static size_t area_of(SDL_Rect rect) {
    return (size_t)rect.w * (size_t)rect.h;
}

static bool is_vacant(const amc_page *page, SDL_Rect rect) {
    for (amc_link *link = page->regions.first; link; link = link->next) {
        if (SDL_HasIntersection(&AMC_MEMBER(link, amc_atlas_region, link)->rect, &rect))
            return false;
    }
    return true;
}

static void assign(amc_atlas_region *region, amc_page *page, SDL_Rect rect) {
    AMC_ASSERT(is_vacant(page, rect));
    *region = (amc_atlas_region){.page = page, .rect = rect};
    amc_list_append(&page->regions, &region->link);
    SDL_UnionRect(&page->dirty, &rect, &page->dirty);
}

bool amc_atlas_place(amc_atlas *atlas, amc_atlas_region *region, int width, int height,
                     bool nearest) {
    AMC_ASSERT(!region->page && width > 0 && height > 0);
    SDL_Rect rect = {0, 0, width, height};
    amc_page *page = find_room(atlas, &rect, nearest);
    if (page) assign(region, page, rect);
    return page != NULL;
}

bool amc_atlas_place_twin(amc_atlas *atlas, amc_atlas_region *region,
                          const amc_atlas_region *other) {
    amc_page *page = other->page;
    SDL_Rect rect = other->rect;
    if (!page->shared || !pack(page, &rect))
        return amc_atlas_place(atlas, region, rect.w, rect.h, page->nearest);
    assign(region, page, rect);
    return true;
}

amc_canvas amc_atlas_region_canvas(const amc_atlas_region *region) {
    const amc_canvas *page = &region->page->canvas;
    return (amc_canvas){amc_canvas_row(page, region->rect.y) + region->rect.x, region->rect.w,
                        region->rect.h, page->stride};
}

/* Moves a page's regions to other pages, for as long as there is memory. */
static void move_regions_off(amc_atlas *atlas, amc_page *page) {
    while (page->regions.first) {
        amc_atlas_region *region = AMC_MEMBER(page->regions.first, amc_atlas_region, link);
        SDL_Rect rect = region->rect;
        amc_page *other = find_room(atlas, &rect, page->nearest);
        if (!other) return;
        AMC_ASSERT(other != page);

        amc_canvas from = amc_atlas_region_canvas(region);
        amc_list_unlink(&page->regions, &region->link);
        assign(region, other, rect);
        amc_canvas to = amc_atlas_region_canvas(region);
        for (int y = 0; y < to.height; y++) {
            memcpy(amc_canvas_row(&to, y), amc_canvas_row(&from, y),
                   (size_t)to.width * sizeof(amc_pixel));
        }
    }
}

void amc_atlas_release(amc_atlas *atlas, amc_atlas_region *region) {
    amc_page *page = region->page;
    if (!page) return;
    amc_list_unlink(&page->regions, &region->link);
    page->wasted += area_of(region->rect);
    region->page = NULL;
    if (is_mostly_waste(page)) move_regions_off(atlas, page);
    if (!page->regions.first) remove_page(atlas, page);
}

amc_page *amc_atlas_mask_page(amc_atlas *atlas) {
    for (amc_link *link = atlas->pages.first; link; link = link->next) {
        amc_page *page = AMC_MEMBER(link, amc_page, link);
        if (page->shared && !page->nearest) return page;
    }
    return add_shared_page(atlas, false);
}

void amc_atlas_free(amc_atlas *atlas) {
    for (amc_link *link = atlas->pages.first, *next; link; link = next) {
        next = link->next;
        remove_page(atlas, AMC_MEMBER(link, amc_page, link));
    }
}

static bool lies_on(const amc_page *page, SDL_Rect rect) {
    return rect.x >= 0 && rect.y >= 0 && rect.x + rect.w <= page->canvas.width &&
           rect.y + rect.h <= page->canvas.height;
}

/* That regions do not overlap is asserted as each is assigned, which takes far less time. */
static bool page_is_valid(const amc_page *page) {
    size_t used = 0, whole = area_of((SDL_Rect){0, 0, page->canvas.width, page->canvas.height});
    for (amc_link *link = page->regions.first; link; link = link->next) {
        const amc_atlas_region *region = AMC_MEMBER(link, amc_atlas_region, link);
        bool covers_masks = region->rect.x < MASKS_WIDTH && region->rect.y < MASKS_HEIGHT;
        if (region->page != page || !lies_on(page, region->rect) || (page->shared && covers_masks))
            return false;
        used += area_of(region->rect);
    }
    return lies_on(page, page->dirty) &&
           (page->shared ? used + page->wasted < whole : used == whole);
}

bool amc_atlas_is_valid(const amc_atlas *atlas) {
    for (amc_link *link = atlas->pages.first; link; link = link->next) {
        if (!page_is_valid(AMC_MEMBER(link, amc_page, link))) return false;
    }
    return true;
}
