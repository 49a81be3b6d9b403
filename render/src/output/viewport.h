/* Where an SDL renderer draws, and at what scale.
 *
 * SDL2 and sdl2-compat disagree here. Under sdl2-compat the scale that is read includes the logical
 * size's, while the scale that is set multiplies it, and a viewport moves when the scale changes.
 * So amc only reads these from a lent renderer, and draws in that renderer's own units. */
#ifndef AMC_OUTPUT_VIEWPORT_H
#define AMC_OUTPUT_VIEWPORT_H

#include <amc/geometry.h>

#include <SDL_render.h>

typedef struct amc_viewport {
    /* The rectangle is in the renderer's units. */
    SDL_Rect rect;
    /* The scale is in pixels to a unit. */
    amc_vec2 scale;
    bool has_logical_size;
} amc_viewport;

amc_viewport amc_viewport_of(SDL_Renderer *sdl);

/* Returns a size in pixels that the viewport does not exceed. SDL gives only whole units. */
SDL_Point amc_viewport_pixel_bound(const amc_viewport *viewport);

/* Makes SDL_RenderGetScale give `scale`, and leaves a renderer that already does untouched. */
void amc_viewport_set_scale(SDL_Renderer *sdl, amc_vec2 scale);

#endif
