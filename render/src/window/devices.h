/* Turning SDL's events into amc's input. */
#ifndef AMC_WINDOW_DEVICES_H
#define AMC_WINDOW_DEVICES_H

#include "window/pads.h"

#include <amc/geometry.h>

#include <SDL_events.h>
#include <SDL_render.h>

typedef struct amc_devices {
    /* The events go to this Application. */
    amc_app *app;
    /* SDL_QUIT stops the Application only if this is set. A host decides for itself what closing
     * its window means. */
    bool stops_on_quit;
    amc_pads pads;
    /* This is the window of a lent renderer, or null. */
    SDL_Window *lent_window;
    /* The mouse positions of SDL's events are scaled and then offset by these, to give window
     * units. */
    amc_vec2 mouse_scale, mouse_offset;
    /* This is the size that was last reported to core, in window units. */
    amc_vec2 window_size;
    /* amc has turned on SDL's text input for its own window. A host does that for itself. */
    bool takes_text;
} amc_devices;

/* Passes one SDL event on as input. It logs an error and returns false if the frame cannot take
 * more. */
bool amc_devices_take(const char *function, amc_devices *devices, const SDL_Event *event);

/* Reports the window's size if it has changed. */
void amc_devices_resize(amc_devices *devices, int width, int height);

/* Takes every event that is waiting for amc's own window, and updates the display's fields. */
void amc_devices_poll(amc_devices *devices, SDL_Window *window, amc_display *display);

/* Finds where a lent renderer's viewport lies in its window, and returns its size. */
SDL_Point amc_devices_follow_viewport(amc_devices *devices, SDL_Renderer *lent);

#endif
