/* When frames run, and which of them are drawn. Vsync is never relied on: it may not block. */
#ifndef AMC_LOOP_PACER_H
#define AMC_LOOP_PACER_H

#include "loop/schedule.h"

typedef struct amc_app amc_app;

typedef struct amc_pacer {
    amc_schedule frames;
    /* Only in lockstep and in replays, where several frames may share a picture. */
    amc_time next_picture, last_picture;
} amc_pacer;

/* Sleeps until the next frame is due, and returns the time. */
amc_time amc_pacer_wait(amc_app *app);

/* After a frame's update: whether to draw it. */
bool amc_pacer_takes_picture(amc_app *app);

#endif
