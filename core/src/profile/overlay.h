/* The F3 overlay: the latest ticks and frames as bars against their budgets. */
#ifndef AMC_PROFILE_OVERLAY_H
#define AMC_PROFILE_OVERLAY_H

#include <amc/painter.h>

typedef struct amc_app amc_app;

/* The height of its lines of text, in window units. */
#define AMC_OVERLAY_TEXT_SIZE 12.0

/* One line of ASCII, by its top left corner. `user` is the painter's. */
typedef void amc_overlay_text(void *user, amc_vec2 at, const char *text, amc_color color);

/* For the renderer, over everything else in a picture. It paints in window units, from the top left
 * corner with y down, and does nothing while the overlay is hidden. */
void amc_overlay_paint(const amc_app *app, const amc_painter *painter, amc_overlay_text *text);

#endif
