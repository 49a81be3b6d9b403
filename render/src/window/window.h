/* amc's own window. */
#ifndef AMC_WINDOW_WINDOW_H
#define AMC_WINDOW_WINDOW_H

#include <amc/renderer.h>

#include <SDL_render.h>

typedef struct amc_window {
    /* Both null in a headless run, and with a lent renderer. */
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    bool has_pads, fullscreen;
    amc_display_mode modes[AMC_MAX_DISPLAY_MODES];
    size_t mode_count;
} amc_window;

/* `desc` has its defaults filled in. Null, or why there can be no window. */
const char *amc_window_open(amc_window *window, const amc_renderer_desc *desc, bool vsync);
void amc_window_close(amc_window *window);

/* Returns the window that a renderer draws in, or null. */
SDL_Window *amc_window_of(SDL_Renderer *renderer);

/* Zero if it is not known. `window` may be null. */
double amc_refresh_rate(SDL_Window *window);

/* The index in `offered` of the first of `wanted` that is there, or -1. */
int amc_choose_mode(const amc_display_mode *wanted, size_t wanted_count,
                    const SDL_DisplayMode *offered, int offered_count);

#endif
