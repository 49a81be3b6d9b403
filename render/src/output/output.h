/* Showing a finished batch through an SDL renderer. */
#ifndef AMC_OUTPUT_OUTPUT_H
#define AMC_OUTPUT_OUTPUT_H

#include "batch/batch.h"
#include "output/viewport.h"

typedef struct amc_output {
    /* The renderer is null in a headless run, unless it is lent. */
    SDL_Renderer *sdl;
    /* The renderer belongs to the host, which clears and presents it. */
    bool lent;
    /* The graphics card allows a texture this many pixels on a side. */
    int largest_texture;
    /* SDL's software renderer is given finished pixels, through `staging`. */
    bool software;
    SDL_Texture *staging;
    /* Only the first failure to draw logs a warning. */
    bool has_warned;
} amc_output;

/* Returns an output for an SDL renderer, which may be null. */
amc_output amc_output_on(SDL_Renderer *sdl, bool lent);

/* Returns the size in pixels at which to compose a picture for a viewport. */
amc_vec2 amc_output_picture_size(const amc_viewport *viewport);

/* Fills the renderer's whole target with a colour, whose alpha is ignored. */
void amc_output_clear(const amc_output *output, amc_color color);

/* Draws a finished batch of that size, whose vertices it may rescale. The users' SDL hooks run at
 * `hook_scale`, in pixels to a window unit. A scale that one of them sets does not outlast it. */
void amc_output_draw(amc_output *output, const amc_viewport *viewport, amc_batch *batch,
                     amc_vec2 hook_scale);

void amc_output_free(amc_output *output);

#endif
