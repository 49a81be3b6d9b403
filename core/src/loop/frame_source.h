/* A frame source gives frames their time and their input, and decides when ticks run beside them.
 *
 * There are three sources: the real clock and lockstep, in live_source.c, and a recording, in
 * replay/player.c. A frame asks its source, and never which one that is. The hooks are listed in
 * the order of a frame, and all run on the main thread. */
#ifndef AMC_LOOP_FRAME_SOURCE_H
#define AMC_LOOP_FRAME_SOURCE_H

#include "input/inbox.h"
#include "input/input.h"

#include <amc/internal/time.h>

typedef struct amc_frame_time {
    /* The updates are given this many seconds. */
    double dt;
    /* On the real clock, this is the time since the first frame. In lockstep it is zero. */
    amc_time elapsed;
} amc_frame_time;

typedef struct amc_frame_source amc_frame_source;
struct amc_frame_source {
    /* Moves on to the next frame. Returns false if there is none. */
    bool (*advance)(amc_frame_source *source);
    /* Returns the seconds from the last frame to this one, or zero to run flat out. */
    double (*period)(const amc_frame_source *source);
    /* Begins the frame, which the clock has reached at `now`. */
    amc_frame_time (*begin)(amc_frame_source *source, amc_time now);
    /* Settles the frame's events in `input->incoming`, which it may keep or replace. */
    void (*supply_input)(amc_frame_source *source, amc_input *input);
    /* Runs or orders whichever cycles the coming sync must see. */
    void (*before_sync)(amc_frame_source *source, amc_time now);
    /* Returns the moment to draw, in ticks, given what the sync has just seen. */
    double (*drawn_tick)(amc_frame_source *source, amc_time now);
    /* Returns how many dropped ticks the program is to be told of. */
    uint64_t (*dropped_ticks)(const amc_frame_source *source);
    /* May order a cycle that is to overlap the rest of the frame. Only a gated ticker gets this. */
    void (*after_sync)(amc_frame_source *source);
    /* Passes the frame's mailbox posts to the receiver. */
    void (*supply_posts)(amc_frame_source *source, amc_post_receiver receiver);
    /* May order a cycle that needs the commit which has just been made. */
    void (*after_commit)(amc_frame_source *source);
    /* Orders the cycles that must run before the ticks are halted for the program's snapshots. */
    void (*before_halt)(amc_frame_source *source);
    /* Follows the commit of closing, and orders any cycles that no frame saw. */
    void (*before_stop)(amc_frame_source *source);

    /* This is set if the source orders each cycle through the ticker's gate. It must then run every
     * frame as well, so it keeps up by skipping pictures and not by making frames longer. */
    bool is_gated;
};

#endif
