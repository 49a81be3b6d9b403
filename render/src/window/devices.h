/* SDL's events, as amc's input. */
#ifndef AMC_WINDOW_DEVICES_H
#define AMC_WINDOW_DEVICES_H

#include "window/pads.h"

#include <amc/geometry.h>

#include <SDL_events.h>

typedef struct amc_renderer amc_renderer;

typedef struct amc_devices {
    amc_pads pads;
    /* The window of a lent renderer, or null. */
    SDL_Window *lent_window;
    /* From the mouse positions of SDL's events to window units: scale, then offset. */
    amc_vec2 mouse_scale, mouse_offset;
    /* As last reported to core. */
    amc_vec2 window_size;
} amc_devices;

/* False, with the error logged, if the frame cannot take more input. */
bool amc_devices_take(const char *function, amc_renderer *renderer, const SDL_Event *event);

/* Reports the window's size if it has changed. */
void amc_devices_resize(amc_renderer *renderer, int width, int height);

/* Everything that has happened to amc's own window. */
void amc_devices_poll(amc_renderer *renderer);

/* Finds where a lent renderer's viewport lies in its window, and returns its size. */
SDL_Point amc_devices_follow_viewport(amc_devices *devices, SDL_Renderer *lent);

#endif
