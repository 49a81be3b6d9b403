#include "window/devices.h"

#include "output/viewport.h"
#include "window/window.h"

#include <amc/internal/utf8.h>

#include <SDL.h>
#include <string.h>

enum { KEY_COUNT = AMC_MOUSE_LEFT };

/* Events go to `app`, and an error names `function`. */
typedef struct input_sink {
    const char *function;
    amc_app *app;
} input_sink;

static bool feed(input_sink sink, amc_input_event event) {
    return amc_app_feed_input(sink.function, sink.app, &event);
}

static bool feed_button(input_sink sink, int button, bool down) {
    return feed(sink,
                (amc_input_event){down ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE, (amc_button)button});
}

static bool feed_mouse(input_sink sink, const amc_devices *devices, int x, int y) {
    amc_vec2 scaled = {x * devices->mouse_scale.x, y * devices->mouse_scale.y};
    return feed(sink, (amc_input_event){AMC_INPUT_MOUSE,
                                        .value = amc_vec2_add(scaled, devices->mouse_offset)});
}

/* With "natural" scrolling the system reports the opposite of the way that the wheel turned. */
static bool feed_wheel(input_sink sink, const SDL_MouseWheelEvent *wheel) {
    bool precise = wheel->preciseX != 0 || wheel->preciseY != 0;
    amc_vec2 turn = precise ? amc_v2((double)wheel->preciseX, (double)wheel->preciseY)
                            : amc_v2(wheel->x, wheel->y);
    if (wheel->direction == SDL_MOUSEWHEEL_FLIPPED) turn = amc_vec2_sub(amc_v2(0, 0), turn);
    return feed(sink, (amc_input_event){AMC_INPUT_WHEEL, .value = turn});
}

static bool feed_character(input_sink sink, uint32_t character) {
    return !amc_app_wants_text(sink.app) ||
           feed(sink, (amc_input_event){AMC_INPUT_TEXT, .character = character});
}

/* The system may send control characters or broken UTF-8, which the player did not mean to type. */
static bool feed_text(input_sink sink, const SDL_TextInputEvent *event) {
    char text[sizeof event->text + 1] = "";
    memcpy(text, event->text, sizeof event->text);
    for (const char *rest = text; *rest;) {
        uint32_t character = amc_utf8_decode(&rest);
        if (amc_is_printable(character) && !feed_character(sink, character)) return false;
    }
    return true;
}

/* A button is a place on the keyboard, and does not repeat. Erasing goes by what the layout makes
 * of the key, and repeats as typing does. */
static bool feed_key(input_sink sink, const SDL_KeyboardEvent *event) {
    int key = (int)event->keysym.scancode;
    bool down = event->type == SDL_KEYDOWN;
    if (down && event->keysym.sym == SDLK_BACKSPACE && !feed_character(sink, '\b')) return false;
    return event->repeat || key <= 0 || key >= KEY_COUNT || feed_button(sink, key, down);
}

/* A host may have other windows, and pass on their events too. */
static bool feed_focus(input_sink sink, const amc_devices *devices, const SDL_WindowEvent *event) {
    bool lost = event->event == SDL_WINDOWEVENT_FOCUS_LOST;
    if (!lost && event->event != SDL_WINDOWEVENT_FOCUS_GAINED) return true;
    if (devices->lent_window && event->windowID != SDL_GetWindowID(devices->lent_window))
        return true;
    return feed(sink, (amc_input_event){lost ? AMC_INPUT_FOCUS_LOST : AMC_INPUT_FOCUS_GAINED});
}

bool amc_devices_take(const char *function, amc_devices *devices, const SDL_Event *event) {
    input_sink sink = {function, devices->app};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return feed_key(sink, &event->key);
    case SDL_TEXTINPUT:
        return feed_text(sink, &event->text);
    case SDL_WINDOWEVENT:
        return feed_focus(sink, devices, &event->window);
    case SDL_MOUSEMOTION:
        return feed_mouse(sink, devices, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        int button = AMC_MOUSE_LEFT + event->button.button - SDL_BUTTON_LEFT;
        return button < AMC_MOUSE_LEFT || button > AMC_MOUSE_FORWARD ||
               (feed_mouse(sink, devices, event->button.x, event->button.y) &&
                feed_button(sink, button, event->type == SDL_MOUSEBUTTONDOWN));
    }
    case SDL_MOUSEWHEEL:
        return feed_wheel(sink, &event->wheel);
    case SDL_CONTROLLERDEVICEADDED:
        return amc_pads_open_attached(function, &devices->pads, sink.app);
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION:
        return amc_pads_take(function, &devices->pads, sink.app, event);
    case SDL_QUIT:
        if (devices->stops_on_quit) amc_app_request_stop(devices->app);
        return true;
    default:
        return true;
    }
}

void amc_devices_resize(amc_devices *devices, int width, int height) {
    amc_vec2 *reported = &devices->window_size;
    if (width < 1 || height < 1 || (width == reported->x && height == reported->y)) return;
    amc_input_event event = {AMC_INPUT_RESIZE, .value = {width, height}};
    if (amc_app_feed_input("amc_frame", devices->app, &event)) *reported = event.value;
}

/* While text input is on, an input method may keep keys such as W, A, S and D for itself. */
static void follow_text_demand(amc_devices *devices) {
    bool wanted = amc_app_wants_text(devices->app);
    if (wanted == devices->takes_text) return;
    devices->takes_text = wanted;
    (wanted ? SDL_StartTextInput : SDL_StopTextInput)();
}

void amc_devices_poll(amc_devices *devices, SDL_Window *window, amc_display *display) {
    follow_text_demand(devices);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        amc_devices_take("amc_frame", devices, &event);
        /* The window may have moved to another display, or changed the mode. */
        if (event.type == SDL_WINDOWEVENT) display->refresh_hz = amc_refresh_rate(window);
    }
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    amc_devices_resize(devices, width, height);
    display->minimized = SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

/* Returns the pixels to a unit of the window, or 1 without a window. */
static double density_of(SDL_Renderer *lent, SDL_Window *window) {
    int units = 0, pixels = 0;
    if (window) SDL_GetWindowSize(window, &units, NULL);
    SDL_GetRendererOutputSize(lent, &pixels, NULL);
    return units > 0 ? (double)pixels / units : 1;
}

SDL_Point amc_devices_follow_viewport(amc_devices *devices, SDL_Renderer *lent) {
    amc_viewport viewport = amc_viewport_of(lent);
    if (viewport.has_logical_size) {
        /* SDL has converted the events already. */
        devices->mouse_scale = amc_v2(1, 1);
        devices->mouse_offset = amc_v2(0, 0);
    } else {
        double density = density_of(lent, devices->lent_window);
        devices->mouse_scale = amc_v2(density / viewport.scale.x, density / viewport.scale.y);
        devices->mouse_offset = amc_v2(-viewport.rect.x, -viewport.rect.y);
    }
    return (SDL_Point){viewport.rect.w, viewport.rect.h};
}
