/* The pacer decides when frames run, and which of them are drawn. It never relies on vsync, which
 * may not block. */
#ifndef AMC_LOOP_PACER_H
#define AMC_LOOP_PACER_H

#include "context/context.h"
#include "context/interrupts.h"
#include "loop/frame_source.h"
#include "loop/schedule.h"

#include <amc/internal/display.h>

typedef struct amc_pacer {
    const amc_context *context;
    /* This is the display if it has a window, and otherwise null. */
    const amc_display *window;
    const amc_interrupt_watch *interrupts;
    amc_wake_signal *wake;
    /* While this is set, no frame is drawn. */
    bool skips_pictures;

    bool has_begun;
    amc_schedule frames;
    /* Only a gated source uses these, since several of its frames may share a picture. */
    amc_time next_picture, last_picture;
} amc_pacer;

/* Returns the seconds between pictures, or zero if there is no cap. */
double amc_pacer_picture_period(const amc_pacer *pacer);

/* Sleeps until the source's next frame is due, and returns the time. */
amc_time amc_pacer_wait(amc_pacer *pacer, const amc_frame_source *source);

/* Returns whether the frame that has just been updated is to be drawn. */
bool amc_pacer_takes_picture(amc_pacer *pacer, const amc_frame_source *source);

/* A frame of amc_step has no deadline. It is drawn if this returns true, and then reports that with
 * the second. The period runs from the picture's end, so that vsync cannot hold every frame up. */
bool amc_pacer_picture_is_due(const amc_pacer *pacer);
void amc_pacer_note_picture(amc_pacer *pacer);

#endif
