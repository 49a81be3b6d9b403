/* Showing a picture through an SDL renderer, and saving it to a file. */
#ifndef AMC_OUTPUT_OUTPUT_H
#define AMC_OUTPUT_OUTPUT_H

#include <amc/geometry.h>

#include <SDL_render.h>

typedef struct amc_renderer amc_renderer;

typedef struct amc_output {
    /* Null in a headless run, unless it is lent. */
    SDL_Renderer *sdl;
    /* Its owner clears and presents it. */
    bool lent;
    /* On a side, in pixels. */
    int largest_texture;
    /* SDL's software renderer is given finished pixels, through `staging`. */
    bool software;
    SDL_Texture *staging;
    bool has_warned;
} amc_output;

/* `sdl` may be null. */
amc_output amc_output_on(SDL_Renderer *sdl, bool lent);

/* Composes the last frame, and draws it into the viewport. */
void amc_output_draw(amc_renderer *renderer);

/* False, with the error logged. */
bool amc_output_screenshot(amc_renderer *renderer, const char *path);

void amc_output_free(amc_output *output);

#endif
