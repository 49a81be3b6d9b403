/* The player is a recording as a source of frames. It runs a program on the recorded schedule, and
 * finds where the run differs from the recording. It belongs to the main thread.
 *
 * A cycle may be published only after every frame that saw an earlier one has synced. So the cycles
 * that a frame saw run between the sync before and its own, and the first of them overlaps the
 * frame before, as soon as its commits are made. Lockstep already gives that order, so a recording
 * of lockstep leaves the cycles to the live source. */
#ifndef AMC_REPLAY_PLAYER_H
#define AMC_REPLAY_PLAYER_H

#include "loop/frame_source.h"
#include "loop/ticker.h"
#include "replay/reader.h"

/* A position says where the player is, between two frames. Its fields are as the player's. */
typedef struct amc_player_position {
    amc_reader_place before_next, save_place;
    uint64_t frames_begun;
    size_t cycles_ordered;
} amc_player_position;

typedef struct amc_player {
    amc_frame_source source;
    /* This is the source that the run would have had, on the recorded clock. */
    amc_frame_source *live;
    amc_context *context;
    amc_ticker *ticker;

    amc_reader reader;
    /* The survey's restores are sorted. */
    amc_survey survey;
    /* These are the records of the running frame and of the one after, which is at `before_next`.
     */
    amc_frame_record current, next;
    amc_reader_place before_next;
    /* So many of the coming sync's cycles have been ordered early. */
    size_t cycles_ordered;
    /* The file holds `frames` frames, of which `frames_begun` have begun. Under time travel, as
     * many as `farthest` had at some time. */
    uint64_t frames, frames_begun, farthest;
    /* The running frame has run before. */
    bool is_repeating;
    /* In a window, each frame takes so many times as long as it did. Zero is flat out. */
    double slowdown;
    /* The next call on a save should find its record at `save_place`. The other place follows the
     * start. */
    amc_reader_place save_place, after_start;
    /* The run is closing, and the recording has no end of its own at this point. */
    bool has_ended_early;
    bool diverged;
} amc_player;

/* Opens the context's replay, and checks the whole file. If that is unfit, it logs why and returns
 * null. */
amc_player *amc_player_open(amc_context *context);
void amc_player_free(amc_player *player);

/* Gives the run the recorded clock and window size, once `initialize` has returned. */
void amc_player_settle(amc_player *player, amc_vec2 *window_size);

/* Returns the player as a source, to be used in place of `live`. */
amc_frame_source *amc_player_source(amc_player *player, amc_frame_source *live, amc_ticker *ticker);

/* These two are for time travel, and no cycle may be running. */
amc_player_position amc_player_tell(const amc_player *player);
void amc_player_seek(amc_player *player, const amc_player_position *position);

/* Returns whether the recorded run ever restores the snapshot of that serial. */
bool amc_player_restores(const amc_player *player, uint64_t serial);

/* Compares what happened in a frame, or at the end, with what was recorded, and fails the run where
 * they differ. */
void amc_player_check(amc_player *player, const amc_frame_record *happened);

/* Checks what the last hooks did. */
void amc_player_finish(amc_player *player);

/* Gives a call on a save its recorded result. Returns false if there is none, after failing the run
 * if there should have been. */
bool amc_player_answer_save(amc_player *player, amc_save_call *call);

/* Moves on to the saves that follow a record, which ends at `after`. It fails the run if the
 * program has left out any that come before. */
void amc_player_pass_saves(amc_player *player, amc_reader_place after);

/* Fails the run after the reader has. The file was whole when it was surveyed, so it has changed.
 */
void amc_player_lose_file(amc_player *player);

/* Fails the run, unless it has diverged before. */
void amc_player_diverge(amc_player *player, uint64_t tick, const char *format, ...)
    AMC_PRINTF(3, 4);

/* Returns the tick that the latest sync saw, as the run counts it. */
uint64_t amc_player_tick_seen(const amc_player *player);

#endif
