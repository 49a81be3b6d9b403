/* Time travel lets a replay of a `rewindable` program pause, change speed and go back.
 *
 * To reach a frame, it restores the keyframe before it and plays on from there, flat out and
 * unseen. It cannot run those frames itself, since a program that owns its loop has logic between
 * them. So it acts as amc_frame or amc_step is about to return, and the program's loop does the
 * rest. */
#ifndef AMC_APP_TIME_TRAVEL_H
#define AMC_APP_TIME_TRAVEL_H

#include "app/app.h"
#include "snapshot/keyframes.h"
#include "snapshot/transport.h"

struct amc_time_travel {
    amc_keyframes keyframes;
    amc_transport transport;
    /* The add-ons have been told to be mute. */
    bool is_mute;
    /* A seek shows how far it has come at this time. */
    amc_time next_picture;

    /* These serve amc-stress, which has the replay go back at random. It next does so at
     * `next_rewind`, and last did at `last_rewind`. */
    bool rewinds_at_random;
    amc_rng random;
    uint64_t next_rewind, last_rewind;
};

/* Gives the Application time travel, if this run is to have it. No cycle may have run. */
void amc_time_travel_open(amc_app *app);
void amc_time_travel_close(amc_app *app);

/* Keeps the keyframes and follows the controls. While the replay is paused, it does not return. */
void amc_time_travel_after_frames(amc_app *app);

/* A snapshot that the recording never restores is not taken under time travel, or the keyframes
 * would keep it alive. The first returns whether that is so of a snapshot. The second deals with a
 * restore of one all the same, and returns what the program is to be told. */
bool amc_time_travel_skips_snapshot(const amc_app *app, uint64_t serial);
bool amc_time_travel_miss_restore(amc_app *app);

#endif
