/* Replay: runs a program on a recording's schedule, and finds where it differs. Main thread.
 *
 * A cycle may be published only after every frame that saw an earlier one has synced. So the cycles
 * that a frame saw run between the sync before and its own, and the first of them overlaps the
 * frame before, as soon as its commits are made. In lockstep the gate already gives that order. */
#ifndef AMC_REPLAY_PLAYER_H
#define AMC_REPLAY_PLAYER_H

#include "replay/reader.h"

typedef struct amc_player {
    amc_reader reader;
    /* The running frame's record, and the one after. */
    amc_frame_record current, next;
    /* Of the coming sync's cycles: 1 if the first has been ordered early. */
    size_t cycles_ordered;
    /* Of the whole file. */
    uint64_t frames;
    bool cut;
    bool diverged;
} amc_player;

/* Sets `app->player`, and checks the whole file. False, with the error logged, if it is not fit. */
bool amc_player_open(amc_app *app);
void amc_player_start(amc_app *app);
void amc_player_free(amc_player *player);

/* Compares what happened with what was recorded, and fails the run where they differ. */
void amc_player_check_frame(amc_app *app, const amc_frame_record *live);
void amc_player_check_end(amc_app *app, const amc_frame_record *live);

/* The rest does nothing outside a replay. In the order of a frame: */

/* Moves to the next record. False, and the run stops, when that is not a frame. */
bool amc_player_advance(amc_app *app);

/* Puts the recorded input in the place of what came live. */
void amc_player_feed_input(amc_app *app);

/* Before the sync: orders the cycles that it is to see. */
void amc_player_run_cycles(amc_app *app);

/* After the sync, and after the commit: starts the next frame's first cycle if it can. */
void amc_player_run_ahead(amc_app *app);

/* After closing's commit: orders the cycles that no frame saw. */
void amc_player_run_last_cycles(amc_app *app);

#endif
