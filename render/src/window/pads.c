/* amc numbers a controller's buttons and axes in SDL's order. */
#include "window/pads.h"

#include <SDL.h>
#include <stdlib.h>

/* A stick at rest is rarely quite centred. */
static const double DEAD_ZONE = 0.1;

enum { PAD_BUTTONS = 32, PAD_AXES = AMC_AXIS_RIGHT_TRIGGER + 1 };

static bool feed_button(const char *function, amc_app *app, int pad, int button, bool down) {
    amc_input_event event = {down ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE,
                             AMC_PAD_BUTTON(pad, AMC_PAD_A + button)};
    return amc_app_feed_input(function, app, &event);
}

static bool feed_axis(const char *function, amc_app *app, int pad, int axis, int position) {
    double tilt = fmax(fmin(abs(position) / 32767.0, 1) - DEAD_ZONE, 0) / (1 - DEAD_ZONE);
    bool upward = axis == AMC_AXIS_LEFT_Y || axis == AMC_AXIS_RIGHT_Y;
    amc_input_event event = {AMC_INPUT_AXIS, .axis = AMC_PAD_AXIS(pad, axis),
                             .value.x = (position < 0) != upward ? 0 - tilt : tilt};
    return amc_app_feed_input(function, app, &event);
}

/* Returns the number of an open controller, or -1. */
static int number_of(const amc_pads *pads, SDL_JoystickID id) {
    for (int pad = 0; pad < AMC_MAX_PADS; pad++) {
        SDL_GameController *controller = pads->controllers[pad];
        if (controller && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller)) == id)
            return pad;
    }
    return -1;
}

static SDL_GameController *open_unnumbered(const amc_pads *pads) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (!SDL_IsGameController(device) ||
            number_of(pads, SDL_JoystickGetDeviceInstanceID(device)) >= 0) {
            continue;
        }
        SDL_GameController *controller = SDL_GameControllerOpen(device);
        if (controller) return controller;
    }
    return NULL;
}

/* Reports what a controller holds now. If the host had it open already, those events have gone
 * by. */
static bool feed_state(const char *function, amc_app *app, int pad,
                       SDL_GameController *controller) {
    bool fed = true;
    for (int button = 0; button < SDL_min(SDL_CONTROLLER_BUTTON_MAX, (int)PAD_BUTTONS); button++) {
        if (SDL_GameControllerGetButton(controller, button))
            fed = fed && feed_button(function, app, pad, button, true);
    }
    for (int axis = 0; axis < PAD_AXES; axis++) {
        int position = SDL_GameControllerGetAxis(controller, axis);
        if (position) fed = fed && feed_axis(function, app, pad, axis, position);
    }
    return fed;
}

bool amc_pads_open_attached(const char *function, amc_pads *pads, amc_app *app) {
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER)) return true;
    bool fed = true;
    for (int pad = 0; pad < AMC_MAX_PADS; pad++) {
        if (pads->controllers[pad]) continue;
        pads->controllers[pad] = open_unnumbered(pads);
        if (!pads->controllers[pad]) break;
        fed = fed && feed_state(function, app, pad, pads->controllers[pad]);
    }
    return fed;
}

/* Releases whatever the controller held, and offers its number to one that is waiting. */
static bool unplug(const char *function, amc_pads *pads, amc_app *app, int pad) {
    SDL_GameControllerClose(pads->controllers[pad]);
    pads->controllers[pad] = NULL;
    bool fed = true;
    for (int button = 0; button < PAD_BUTTONS; button++)
        fed = fed && feed_button(function, app, pad, button, false);
    for (int axis = 0; axis < PAD_AXES; axis++) fed = fed && feed_axis(function, app, pad, axis, 0);
    return amc_pads_open_attached(function, pads, app) && fed;
}

bool amc_pads_take(const char *function, amc_pads *pads, amc_app *app, const SDL_Event *event) {
    int pad = number_of(pads, event->cdevice.which);
    if (pad < 0) return true;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) return unplug(function, pads, app, pad);
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        return event->caxis.axis >= PAD_AXES ||
               feed_axis(function, app, pad, event->caxis.axis, event->caxis.value);
    }
    return event->cbutton.button >= PAD_BUTTONS ||
           feed_button(function, app, pad, event->cbutton.button,
                       event->type == SDL_CONTROLLERBUTTONDOWN);
}

void amc_pads_close(amc_pads *pads) {
    for (int pad = 0; pad < AMC_MAX_PADS; pad++) {
        if (pads->controllers[pad]) SDL_GameControllerClose(pads->controllers[pad]);
    }
}
