/* The public calls of a program that has lent amc its SDL renderer. */
#include "renderer.h"

static amc_renderer *get_lent(const char *function) {
    amc_renderer *renderer = amc_renderer_get(function, AMC_READ);
    if (!renderer) return NULL;
    if (renderer->output.lent && amc_app_is_idle(renderer->app)) return renderer;
    amc_log_refusal(function, renderer->output.lent
                                  ? "it belongs between calls to amc_frame, and not in a hook"
                                  : "it needs a renderer that was lent to amc_renderer_add");
    return NULL;
}

bool amc_sdl_event(const SDL_Event *event) {
    amc_renderer *renderer = get_lent(__func__);
    return renderer && amc_check_given(__func__, "event", event) &&
           amc_devices_take(__func__, &renderer->devices, event);
}

bool amc_sdl_draw(void) {
    amc_renderer *renderer = get_lent(__func__);
    if (!renderer) return false;
    SDL_Point size = amc_renderer_follow_viewport(renderer);
    amc_devices_resize(&renderer->devices, size.x, size.y);
    amc_phase outer = amc_app_begin_drawing(renderer->app);
    amc_renderer_draw(renderer);
    amc_app_end_drawing(renderer->app, outer);
    return true;
}
