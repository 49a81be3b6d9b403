#include "texture/layout.h"

#include <stdlib.h>

enum { BORDERS = 2 };

/* Frames are put on shelves from left to right. The next goes at (x, y), if it ends within
 * `limit`. */
typedef struct shelf {
    int x, y, limit;
} shelf;

static void shelve(amc_layout *layout, shelf *pen, SDL_Rect *frame) {
    if (pen->x + frame->w + BORDERS > pen->limit) *pen = (shelf){0, layout->height, pen->limit};
    frame->x = pen->x + 1;
    frame->y = pen->y + 1;
    pen->x += frame->w + BORDERS;
    layout->width = SDL_max(layout->width, pen->x);
    layout->height = SDL_max(layout->height, pen->y + frame->h + BORDERS);
}

static int tallest_first(const void *left, const void *right) {
    const SDL_Rect *a = *(SDL_Rect *const *)left, *b = *(SDL_Rect *const *)right;
    return a->h != b->h ? b->h - a->h : (a > b) - (a < b);
}

/* Shelves the frames from the tallest down, into about a square. That wastes at most half of each
 * shelf but the first. */
static bool shelve_by_height(amc_layout *layout) {
    SDL_Rect **order = calloc((size_t)layout->count, sizeof(SDL_Rect *));
    if (!order) return false;
    double area = 0;
    shelf pen = {0};
    for (int i = 0; i < layout->count; i++) {
        order[i] = &layout->frames[i];
        area += (double)(order[i]->w + BORDERS) * (order[i]->h + BORDERS);
        pen.limit = SDL_max(pen.limit, order[i]->w + BORDERS);
    }
    pen.limit = SDL_max(pen.limit, (int)ceil(sqrt(area)));
    qsort((void *)order, (size_t)layout->count, sizeof(SDL_Rect *), tallest_first);
    for (int i = 0; i < layout->count; i++) shelve(layout, &pen, order[i]);
    free((void *)order);
    return true;
}

/* Gives a position to each frame of a layout that has only their sizes. */
static amc_layout arrange(amc_layout layout) {
    if (layout.columns) {
        shelf pen = {.limit = layout.columns * (layout.frames[0].w + BORDERS)};
        for (int i = 0; i < layout.count; i++) shelve(&layout, &pen, &layout.frames[i]);
    } else if (!shelve_by_height(&layout)) {
        amc_layout_free(&layout);
    }
    return layout;
}

amc_layout amc_layout_of(const amc_texture_desc *desc) {
    SDL_Rect *frames = calloc(desc->frame_count, sizeof *frames);
    if (!frames) return (amc_layout){0};
    for (int i = 0; i < (int)desc->frame_count; i++) {
        amc_image_rect source = amc_frame_source(desc, i);
        frames[i] = (SDL_Rect){.w = source.width, .h = source.height};
    }
    return arrange((amc_layout){frames, (int)desc->frame_count, desc->columns});
}

amc_layout amc_layout_halve(const amc_layout *larger) {
    SDL_Rect *frames = calloc((size_t)larger->count, sizeof *frames);
    if (!frames) return (amc_layout){0};
    for (int i = 0; i < larger->count; i++)
        frames[i] =
            (SDL_Rect){.w = (larger->frames[i].w + 1) / 2, .h = (larger->frames[i].h + 1) / 2};
    return arrange((amc_layout){frames, larger->count, larger->columns});
}

void amc_layout_free(amc_layout *layout) {
    free(layout->frames);
    *layout = (amc_layout){0};
}
