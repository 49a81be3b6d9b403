/* The F3 overlay shows the latest ticks and frames as bars against their budgets, and what their
 * phases cost. */
#ifndef AMC_PROFILE_OVERLAY_H
#define AMC_PROFILE_OVERLAY_H

#include "profile/profile.h"

#include <amc/internal/display.h>

/* The overlay shows these beside the profiler's own figures. */
typedef struct amc_overlay_facts {
    /* A tick and a frame should each take less than this many seconds. Without ticks, the first is
     * zero. */
    double tick_budget, frame_budget;
    const amc_progress *seen;
    amc_vec2 window_size;
} amc_overlay_facts;

/* Answers a press of F3, which shows or hides the overlay. With Shift it shows the overlay, and
 * moves it clockwise to the next corner if it was shown already. */
void amc_overlay_press(amc_profile *profile, bool shifted);

void amc_overlay_paint(const amc_profile *profile, amc_overlay_facts facts,
                       const amc_painter *painter, amc_overlay_text *text);

/* Paints a rectangle, given by its top left corner and its size. */
void amc_overlay_fill(const amc_painter *painter, double x, double y, double width, double height,
                      amc_color color);

#endif
