#include "renderer.h"

#include <SDL.h>

/* A stick at rest is rarely quite centred. */
static const double DEAD_ZONE = 0.1;

enum { KEY_COUNT = AMC_MOUSE_LEFT, PAD_BUTTONS = 32, PAD_AXES = AMC_AXIS_RIGHT_TRIGGER + 1 };

/* Where events go, and who is named if they cannot. */
typedef struct input_sink {
    const char *function;
    amc_input *input;
} input_sink;

static bool feed(input_sink sink, amc_input_event event) {
    return amc_input_feed(sink.function, sink.input, &event);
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

static bool feed_axis(input_sink sink, int pad, int axis, int position) {
    double tilt = fmax(fmin(abs(position) / 32767.0, 1) - DEAD_ZONE, 0) / (1 - DEAD_ZONE);
    bool upward = axis == AMC_AXIS_LEFT_Y || axis == AMC_AXIS_RIGHT_Y;
    return feed(sink, (amc_input_event){AMC_INPUT_AXIS, .axis = AMC_PAD_AXIS(pad, axis),
                                        .value.x = (position < 0) != upward ? 0 - tilt : tilt});
}

/* The number of an open controller, or -1. */
static int pad_of(const amc_devices *devices, SDL_JoystickID id) {
    for (int pad = 0; pad < AMC_MAX_PADS; pad++) {
        SDL_GameController *controller = devices->pads[pad];
        if (controller && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller)) == id)
            return pad;
    }
    return -1;
}

static void plug_in(amc_devices *devices, int device) {
    if (pad_of(devices, SDL_JoystickGetDeviceInstanceID(device)) >= 0) return;
    for (int pad = 0; pad < AMC_MAX_PADS; pad++) {
        if (devices->pads[pad]) continue;
        devices->pads[pad] = SDL_GameControllerOpen(device);
        return;
    }
}

/* Lets go of whatever it held. */
static bool unplug(input_sink sink, amc_devices *devices, int pad) {
    SDL_GameControllerClose(devices->pads[pad]);
    devices->pads[pad] = NULL;
    bool fed = true;
    for (int button = AMC_PAD_A; button < AMC_PAD_A + PAD_BUTTONS; button++)
        fed = fed && feed_button(sink, (int)AMC_PAD_BUTTON(pad, button), false);
    for (int axis = 0; axis < PAD_AXES; axis++) fed = fed && feed_axis(sink, pad, axis, 0);
    return fed;
}

/* amc numbers a controller's buttons and axes in SDL's order. */
static bool take_pad_event(input_sink sink, amc_devices *devices, const SDL_Event *event) {
    int pad = pad_of(devices, event->cdevice.which);
    if (pad < 0) return true;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) return unplug(sink, devices, pad);
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        return event->caxis.axis >= PAD_AXES ||
               feed_axis(sink, pad, event->caxis.axis, event->caxis.value);
    }
    return event->cbutton.button >= PAD_BUTTONS ||
           feed_button(sink, (int)AMC_PAD_BUTTON(pad, AMC_PAD_A + event->cbutton.button),
                       event->type == SDL_CONTROLLERBUTTONDOWN);
}

bool amc_devices_take(const char *function, amc_renderer *renderer, const SDL_Event *event) {
    amc_devices *devices = &renderer->devices;
    input_sink sink = {function, &renderer->app->input};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
        int key = (int)event->key.keysym.scancode;
        return event->key.repeat || key <= 0 || key >= KEY_COUNT ||
               feed_button(sink, key, event->type == SDL_KEYDOWN);
    }
    case SDL_MOUSEMOTION:
        return feed_mouse(sink, devices, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        int button = AMC_MOUSE_LEFT + event->button.button - SDL_BUTTON_LEFT;
        return button < AMC_MOUSE_LEFT || button > AMC_MOUSE_FORWARD ||
               (feed_mouse(sink, devices, event->button.x, event->button.y) &&
                feed_button(sink, button, event->type == SDL_MOUSEBUTTONDOWN));
    }
    case SDL_MOUSEWHEEL: {
        const SDL_MouseWheelEvent *wheel = &event->wheel;
        bool precise = wheel->preciseX != 0 || wheel->preciseY != 0;
        amc_vec2 turn = precise ? amc_v2((double)wheel->preciseX, (double)wheel->preciseY)
                                : amc_v2(wheel->x, wheel->y);
        return feed(sink, (amc_input_event){AMC_INPUT_WHEEL, .value = turn});
    }
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(devices, event->cdevice.which);
        return true;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION:
        return take_pad_event(sink, devices, event);
    case SDL_QUIT:
        /* A host decides for itself what closing its window means. */
        if (!renderer->output.lent) renderer->app->stop_requested = true;
        return true;
    default:
        return true;
    }
}

void amc_devices_resize(amc_renderer *renderer, int width, int height) {
    amc_vec2 *reported = &renderer->devices.window_size;
    if (width < 1 || height < 1 || (width == reported->x && height == reported->y)) return;
    amc_input_event event = {AMC_INPUT_RESIZE, .value = {width, height}};
    if (amc_input_feed("amc_frame", &renderer->app->input, &event)) *reported = event.value;
}

void amc_devices_poll(amc_renderer *renderer) {
    SDL_Window *window = renderer->window.sdl;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        amc_devices_take("amc_frame", renderer, &event);
        /* It may have moved to another display, or changed the mode. */
        if (event.type == SDL_WINDOWEVENT) renderer->display.refresh_hz = amc_refresh_rate(window);
    }
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    amc_devices_resize(renderer, width, height);
    renderer->display.minimized =
        SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

/* Pixels to a unit of the window, if the renderer has one. */
static double density_of(SDL_Renderer *lent) {
    SDL_Window *window = SDL_RenderGetWindow(lent);
    int units = 0, pixels = 0;
    if (window) SDL_GetWindowSize(window, &units, NULL);
    SDL_GetRendererOutputSize(lent, &pixels, NULL);
    return units > 0 ? (double)pixels / units : 1;
}

SDL_Point amc_devices_follow_viewport(amc_devices *devices, SDL_Renderer *lent) {
    SDL_Rect viewport;
    SDL_FPoint scale;
    int logical_width;
    SDL_RenderGetViewport(lent, &viewport);
    SDL_RenderGetScale(lent, &scale.x, &scale.y);
    SDL_RenderGetLogicalSize(lent, &logical_width, NULL);

    /* With a logical size, SDL has converted the events already. */
    double density = density_of(lent);
    devices->mouse_scale =
        logical_width ? amc_v2(1, 1) : amc_v2(density / (double)scale.x, density / (double)scale.y);
    devices->mouse_offset = logical_width ? amc_v2(0, 0) : amc_v2(-viewport.x, -viewport.y);
    return (SDL_Point){viewport.w, viewport.h};
}

void amc_devices_close(amc_devices *devices) {
    for (int pad = 0; pad < AMC_MAX_PADS; pad++) {
        if (devices->pads[pad]) SDL_GameControllerClose(devices->pads[pad]);
    }
}
