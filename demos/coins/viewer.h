/* The viewer is the window's Application: its keys, and the loop of its frames. */
#ifndef COINS_VIEWER_H
#define COINS_VIEWER_H

#include "playback.h"

typedef struct viewer {
    playback show;
    double speed;
    bool is_paused, is_fast;
    /* This is the length of the last frame, in seconds. */
    double dt;
} viewer;

/* Opens the Application, which is headless if there is no display. `self` must stay at its
 * address until viewer_close. */
bool viewer_open(viewer *self, const evolution *run, const options *given);

/* Runs frames until the Application stops, or with `once` until an episode has ended. */
void viewer_run(viewer *self, bool once);

/* Writes any screenshot, and returns whether the Application ran without a failure. */
bool viewer_close(viewer *self);

#endif
