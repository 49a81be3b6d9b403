#include "output/viewport.h"

#include <stdlib.h>

static amc_vec2 scale_of(SDL_Renderer *sdl) {
    SDL_FPoint scale;
    SDL_RenderGetScale(sdl, &scale.x, &scale.y);
    return amc_v2((double)scale.x, (double)scale.y);
}

/* SDL rounds a logical size down to whole pixels, and those down to whole units again. A side that
 * differs from the logical size by more than that belongs to a viewport which the host has set. */
static int undo_rounding(int side, int logical_side, double scale) {
    bool rounded = scale != floor(scale) && abs(side - logical_side) <= 1 + 1 / scale;
    return logical_side && rounded ? logical_side : side;
}

amc_viewport amc_viewport_of(SDL_Renderer *sdl) {
    SDL_Point logical;
    SDL_RenderGetLogicalSize(sdl, &logical.x, &logical.y);
    amc_viewport viewport = {.scale = scale_of(sdl), .has_logical_size = logical.x != 0};
    SDL_RenderGetViewport(sdl, &viewport.rect);
    viewport.rect.w = undo_rounding(viewport.rect.w, logical.x, viewport.scale.x);
    viewport.rect.h = undo_rounding(viewport.rect.h, logical.y, viewport.scale.y);
    return viewport;
}

static int pixel_bound(int side, double scale) {
    return scale == 1 ? side : (int)ceil((side + 1) * scale);
}

SDL_Point amc_viewport_pixel_bound(const amc_viewport *viewport) {
    return (SDL_Point){pixel_bound(viewport->rect.w, viewport->scale.x),
                       pixel_bound(viewport->rect.h, viewport->scale.y)};
}

void amc_viewport_set_scale(SDL_Renderer *sdl, amc_vec2 scale) {
    amc_vec2 current = scale_of(sdl);
    if (current.x == scale.x && current.y == scale.y) return;
    SDL_RenderSetScale(sdl, 1, 1);
    amc_vec2 base = scale_of(sdl);
    SDL_RenderSetScale(sdl, (float)(scale.x / base.x), (float)(scale.y / base.y));
}
