/* Game controllers, which amc numbers from zero. A call that returns false has logged that the
 * frame cannot take more input. */
#ifndef AMC_WINDOW_PADS_H
#define AMC_WINDOW_PADS_H

#include <amc/internal/display.h>

#include <SDL_events.h>

/* A controller keeps its number, which is its index here, while it is plugged in. The entry of a
 * free number is null. */
typedef struct amc_pads {
    SDL_GameController *controllers[AMC_MAX_PADS];
} amc_pads;

/* Gives each free number to an attached controller that has none, and reports its buttons and
 * axes. */
bool amc_pads_open_attached(const char *function, amc_pads *pads, amc_app *app);

/* Takes an event about a controller's button, axis or removal. */
bool amc_pads_take(const char *function, amc_pads *pads, amc_app *app, const SDL_Event *event);

void amc_pads_close(amc_pads *pads);

#endif
