/* The tape: how both loops are recorded and replayed. Main thread, unless it says otherwise.
 *
 * With --record or --replay, each frame is gathered into a record before any of its hooks runs.
 * Recording writes that record. Replay feeds the frame from the file, has the gated ticker run the
 * recorded cycles, and compares the record with the file's. Without either, `app->tape` is null
 * and these calls do nothing. */
#ifndef AMC_REPLAY_TAPE_H
#define AMC_REPLAY_TAPE_H

#include "loop/ticker.h"
#include "replay/player.h"
#include "replay/writer.h"

#include <amc/app.h>

typedef struct amc_tape {
    /* Each cycle's amc_cycle, from the physics thread. Not among the events, where they would count
     * against the cap and come mixed with the program's hooks. */
    amc_queue cycles;
    /* The frame as it really went. */
    amc_frame_record live;
    amc_writer writer;

    /* Between a physics thread that is crashing and main: see crash.c. */
    bool watches_crashes;
    _Atomic uint64_t fatal_commits;
    atomic_bool crash_written;
} amc_tape;

/* Before `initialize`. `desc` has the settings as they were given. False, with the error logged, if
 * the run cannot start. */
bool amc_tape_open(amc_app *app, const amc_app_desc *desc);

/* After `initialize`, once the settings are settled. */
void amc_tape_start(amc_app *app);

/* Physics thread, before a cycle's snapshot is published. */
void amc_tape_note_cycle(amc_tick *tick);

/* After the frame's sync, and after the last one when closing. */
void amc_tape_frame(amc_app *app, double dt);
void amc_tape_end(amc_app *app);

/* Those two take the mailbox's posts through the first of these, and the second delivers them. */
void amc_tape_hold_post(amc_app *app, const void *bytes, size_t size);
void amc_tape_deliver_posts(amc_app *app);

/* Ends the recording with the cycle that is crashing. */
void amc_tape_write_crash(amc_app *app);
void amc_tape_watch_crashes(amc_tape *tape, bool watch);

void amc_tape_free(amc_app *app);

#endif
