/* It comes first, because atlas.h includes stb_rect_pack.h. */
#include "stb_config.h"

#include "atlas/atlas.h"

#include <stdlib.h>
#include <string.h>

/* The stamps lie in a row at the top left: the patch, then discs of 2, 4, 8 and so on. */
enum {
    PATCH_SIZE = 4,
    SMALLEST_DISC = 2,
    DISC_MARGIN = 2,
    STAMPS_WIDTH = 160,
    STAMPS_HEIGHT = AMC_LARGEST_DISC + 2 * DISC_MARGIN
};

/* In texels. A disc is drawn at half to full size, so this is about a pixel. */
static const double DISC_EDGE = 1.4;

static void draw_stamps(const amc_canvas *canvas) {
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
}

amc_uv_box amc_disc_stamp(double diameter, double *padding) {
    int left = PATCH_SIZE, size = SMALLEST_DISC;
    for (; size < diameter && size < AMC_LARGEST_DISC; size *= 2) left += size + 2 * DISC_MARGIN;
    *padding = (size + 2.0) / size;
    float texel = 1.0f / AMC_PAGE_SIZE, side = (float)(size + 2) * texel;
    float x = (float)(left + DISC_MARGIN - 1) * texel, y = (DISC_MARGIN - 1) * texel;
    return (amc_uv_box){x, y, x + side, y + side};
}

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
    page->stale = (SDL_Rect){0, 0, STAMPS_WIDTH, STAMPS_HEIGHT};
    pack(page, &page->stale);
    draw_stamps(&page->canvas);
    return page;
}

static void remove_page(amc_atlas *atlas, amc_page *page) {
    amc_list_unlink(&atlas->pages, &page->link);
    if (page->texture) SDL_DestroyTexture(page->texture);
    free(page->canvas.pixels);
    free(page);
}

static bool is_mostly_waste(const amc_page *page) {
    return page->wasted > (size_t)AMC_PAGE_SIZE * AMC_PAGE_SIZE / 2;
}

static amc_page *find_room(amc_atlas *atlas, SDL_Rect *rect, bool nearest) {
    if (rect->w > AMC_PAGE_SIZE || rect->h > AMC_PAGE_SIZE - STAMPS_HEIGHT)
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

static void settle(amc_region *region, amc_page *page, SDL_Rect rect) {
    *region = (amc_region){.page = page, .rect = rect};
    amc_list_append(&page->regions, &region->link);
    SDL_UnionRect(&page->stale, &rect, &page->stale);
}

bool amc_atlas_place(amc_atlas *atlas, amc_region *region, int width, int height, bool nearest) {
    SDL_Rect rect = {0, 0, width, height};
    amc_page *page = find_room(atlas, &rect, nearest);
    if (page) settle(region, page, rect);
    return page != NULL;
}

amc_canvas amc_region_canvas(const amc_region *region) {
    const amc_canvas *page = &region->page->canvas;
    return (amc_canvas){amc_canvas_row(page, region->rect.y) + region->rect.x, region->rect.w,
                        region->rect.h, page->stride};
}

void amc_region_transfer(amc_region *from, amc_region *to) {
    *to = *from;
    if (!from->page) return;
    amc_list_unlink(&from->page->regions, &from->link);
    amc_list_append(&from->page->regions, &to->link);
    from->page = NULL;
}

/* Moves a page's regions to other pages, for as long as there is memory. */
static void evacuate(amc_atlas *atlas, amc_page *page) {
    while (page->regions.first) {
        amc_region *region = AMC_MEMBER(page->regions.first, amc_region, link);
        SDL_Rect rect = region->rect;
        amc_page *other = find_room(atlas, &rect, page->nearest);
        if (!other) return;

        amc_canvas from = amc_region_canvas(region);
        amc_list_unlink(&page->regions, &region->link);
        settle(region, other, rect);
        amc_canvas to = amc_region_canvas(region);
        for (int y = 0; y < to.height; y++) {
            memcpy(amc_canvas_row(&to, y), amc_canvas_row(&from, y),
                   (size_t)to.width * sizeof(amc_pixel));
        }
    }
}

void amc_atlas_release(amc_atlas *atlas, amc_region *region) {
    amc_page *page = region->page;
    if (!page) return;
    amc_list_unlink(&page->regions, &region->link);
    page->wasted += (size_t)region->rect.w * (size_t)region->rect.h;
    region->page = NULL;
    if (is_mostly_waste(page)) evacuate(atlas, page);
    if (!page->regions.first) remove_page(atlas, page);
}

amc_page *amc_atlas_stamp_page(amc_atlas *atlas) {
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
