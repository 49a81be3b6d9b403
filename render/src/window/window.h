/* Opening and closing amc's own window, and its fullscreen modes. */
#ifndef AMC_WINDOW_WINDOW_H
#define AMC_WINDOW_WINDOW_H

#include <amc/renderer.h>

#include <SDL_render.h>

typedef struct amc_window {
    /* These two are null in a headless run, and with a lent renderer. */
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    /* `has_pads` means that amc started SDL's controller subsystem, and so must stop it. */
    bool has_pads, fullscreen, hides_cursor;
    amc_display_mode modes[AMC_MAX_DISPLAY_MODES];
    size_t mode_count;
} amc_window;

/* Opens the window, from a descriptor with its defaults filled in. Returns null, or why there can
 * be no window. */
const char *amc_window_open(amc_window *window, const amc_renderer_desc *desc, bool vsync);
void amc_window_close(amc_window *window);

/* Enters or leaves fullscreen. It does nothing if there is no window, or no change. */
void amc_window_apply_fullscreen(amc_window *window, bool fullscreen);

/* Shows or hides the cursor. It does nothing if there is no window, or no change. */
void amc_window_apply_cursor(amc_window *window, bool shown);

/* Returns the window that a renderer draws in, or null. */
SDL_Window *amc_window_of(SDL_Renderer *renderer);

/* Returns the refresh rate of a window's display in Hz, or zero if that is not known. `window` may
 * be null. */
double amc_refresh_rate(SDL_Window *window);

/* Returns the index in `offered` of the first of `wanted` that is there, or -1. */
int amc_choose_mode(const amc_display_mode *wanted, size_t wanted_count,
                    const SDL_DisplayMode *offered, int offered_count);

#endif
