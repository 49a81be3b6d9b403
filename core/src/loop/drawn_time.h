/* The drawn time is the moment of the simulation that a frame shows, on the real clock.
 *
 * It is now − period − margin, measured in ticks, so pauses and dropped ticks leave no gap in it.
 * The margin covers the time that a tick takes to be published: without it, a slow tick would leave
 * the frame with no pose to blend towards. */
#ifndef AMC_LOOP_DRAWN_TIME_H
#define AMC_LOOP_DRAWN_TIME_H

#include <amc/internal/simulation.h>

typedef struct amc_drawn_time {
    double tick;
    /* The margin is in seconds. */
    double margin;
    amc_time moved_at;
} amc_drawn_time;

/* Moves the drawn time on to `now`, but never back and never past the tick that was seen. A
 * `fixed_margin` of zero lets the margin adapt. */
void amc_drawn_time_advance(amc_drawn_time *drawn, const amc_progress *seen, amc_time now,
                            double fixed_margin);

#endif
