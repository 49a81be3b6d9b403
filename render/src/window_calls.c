/* The public calls that concern the window. */
#include "renderer.h"

amc_vec2 amc_window_size(void) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    return renderer ? amc_renderer_window_size(renderer) : amc_v2(0, 0);
}

bool amc_window_set_title(const char *title) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    if (!renderer || !amc_check_given(__func__, "title", title)) return false;
    if (renderer->window.sdl) SDL_SetWindowTitle(renderer->window.sdl, title);
    return true;
}

bool amc_window_show_cursor(bool shown) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    if (renderer) amc_window_apply_cursor(&renderer->window, shown);
    return renderer != NULL;
}

bool amc_window_set_fullscreen(bool fullscreen) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer) return false;
    renderer->fullscreen = fullscreen;
    amc_window_apply_fullscreen(&renderer->window, fullscreen);
    return true;
}

bool amc_window_is_fullscreen(void) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    return renderer && renderer->fullscreen;
}
