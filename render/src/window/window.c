#include "window/window.h"

#include <amc/internal/system.h>
#include <amc/log.h>

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OFFERED_MODES = 512, HIGHEST_WINDOW_ID = 1 << 16 };

/* SDL has one queue of events, so two windows that one thread polled would take each other's. */
static _Thread_local bool thread_has_window;

static void stop_video(void) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(SDL_INIT_EVERYTHING)) SDL_Quit();
}

/* Returns null, or why video cannot start. The drivers are named because SDL would otherwise
 * succeed without a display, on a driver that shows nothing. */
static const char *start_video(void) {
    const char *drivers = amc_video_drivers(), *named = getenv("SDL_VIDEODRIVER");
    bool chosen = !drivers || SDL_WasInit(SDL_INIT_VIDEO) || (named && *named);
    if (!chosen && !*drivers) return "there is no display";
    if (!chosen) SDL_SetHintWithPriority("SDL_VIDEODRIVER", drivers, SDL_HINT_OVERRIDE);
    /* Core handles signals, and naming a render driver would turn batching off. */
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1", SDL_HINT_DEFAULT);
    const char *failure = "the display cannot be opened";
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return failure;
    /* Before 2.0.22, SDL ignores the hint and may choose any driver. */
    if (chosen || strstr(drivers, SDL_GetCurrentVideoDriver())) return NULL;
    stop_video();
    return failure;
}

int amc_choose_mode(const amc_display_mode *wanted, size_t wanted_count,
                    const SDL_DisplayMode *offered, int offered_count) {
    for (const amc_display_mode *mode = wanted; mode < wanted + wanted_count; mode++) {
        for (int i = 0; i < offered_count; i++) {
            /* 24 bits of colour in 32 of storage go by either number. */
            Uint32 format = offered[i].format, bits = (Uint32)mode->bits;
            if (offered[i].w == mode->width && offered[i].h == mode->height &&
                (!bits || bits == SDL_BITSPERPIXEL(format) ||
                 bits == 8 * SDL_BYTESPERPIXEL(format))) {
                return i;
            }
        }
    }
    return -1;
}

static bool enter_fullscreen(const amc_window *window) {
    SDL_DisplayMode offered[MAX_OFFERED_MODES];
    int display = SDL_GetWindowDisplayIndex(window->sdl), count = 0;
    while (count < MAX_OFFERED_MODES && SDL_GetDisplayMode(display, count, &offered[count]) == 0)
        count++;
    int chosen = amc_choose_mode(window->modes, window->mode_count, offered, count);
    return (chosen >= 0 && SDL_SetWindowDisplayMode(window->sdl, &offered[chosen]) == 0 &&
            SDL_SetWindowFullscreen(window->sdl, SDL_WINDOW_FULLSCREEN) == 0) ||
           SDL_SetWindowFullscreen(window->sdl, SDL_WINDOW_FULLSCREEN_DESKTOP) == 0;
}

/* A display that refuses gets a warning and no error, so that the game cannot tell. */
void amc_window_apply_fullscreen(amc_window *window, bool fullscreen) {
    if (!window->sdl || window->fullscreen == fullscreen) return;
    window->fullscreen = fullscreen;
    if (fullscreen ? !enter_fullscreen(window) : SDL_SetWindowFullscreen(window->sdl, 0))
        amc_log(AMC_LOG_WARNING, "amc: cannot change the screen mode: %s", SDL_GetError());
}

void amc_window_apply_cursor(amc_window *window, bool shown) {
    if (!window->sdl || window->hides_cursor == !shown) return;
    window->hides_cursor = !shown;
    SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
}

const char *amc_window_open(amc_window *window, const amc_renderer_desc *desc, bool vsync) {
    const char *problem =
        thread_has_window ? "another Application of this thread has a window" : start_video();
    if (problem) return problem;
    /* The window is hidden at first, since SDL may make it anew when it chooses a renderer. */
    window->sdl = SDL_CreateWindow(
        desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, desc->width, desc->height,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->sdl)
        window->renderer =
            SDL_CreateRenderer(window->sdl, -1, vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    if (!window->renderer) {
        if (window->sdl) SDL_DestroyWindow(window->sdl);
        window->sdl = NULL;
        stop_video();
        return "the display cannot make a window";
    }
    thread_has_window = true;
    /* Starting the controllers may fail, since a game runs without them. */
    window->has_pads = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    SDL_StopTextInput();
    SDL_ShowWindow(window->sdl);
    for (; window->mode_count < desc->mode_count; window->mode_count++)
        window->modes[window->mode_count] = desc->modes[window->mode_count];
    amc_window_apply_fullscreen(window, desc->fullscreen);
    return NULL;
}

void amc_window_close(amc_window *window) {
    if (!window->sdl) return;
    thread_has_window = false;
    /* SDL has one cursor for the process, which may have other windows. */
    amc_window_apply_cursor(window, true);
    if (window->fullscreen) SDL_SetWindowFullscreen(window->sdl, 0);
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->sdl);
    if (window->has_pads) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    stop_video();
}

/* SDL_RenderGetWindow needs SDL 2.0.22, so this tries window ids, which count up from 1. */
SDL_Window *amc_window_of(SDL_Renderer *renderer) {
    if (!SDL_WasInit(SDL_INIT_VIDEO)) return NULL;
    for (Uint32 id = 1; id <= HIGHEST_WINDOW_ID; id++) {
        SDL_Window *window = SDL_GetWindowFromID(id);
        if (window && SDL_GetRenderer(window) == renderer) return window;
    }
    return NULL;
}

double amc_refresh_rate(SDL_Window *window) {
    SDL_DisplayMode mode;
    return window && SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0
               ? mode.refresh_rate
               : 0;
}
