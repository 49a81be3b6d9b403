/* The playback plays the best creatures again, one after another, slowly enough to be watched. Its
 * episode has an Application of its own beside the window's, as each episode of the batch has. */
#ifndef COINS_PLAYBACK_H
#define COINS_PLAYBACK_H

#include "episode.h"
#include "evolution.h"

enum { TRAIL_TICKS = 30 };

/* This says whose episode to play: the best of a generation, on one of the maps that it was scored
 * on. Only the last generation's best is shown on the unseen maps. */
typedef struct showing {
    int generation, map;
    bool is_unseen;
} showing;

typedef struct playback {
    const evolution *run;
    /* The handle is null at first, until the generation that `shown` names has finished. */
    amc_application world;
    showing shown;
    episode play;
    /* The picture blends from this, the creature one tick ago, by the fraction `ticks_due`. */
    creature before;
    double ticks_due;
    /* This is where the creature was at each of the last ticks, by the tick's number. */
    amc_vec2 trail[TRAIL_TICKS];
    bool is_over;
    /* So many episodes have been played to their end, and the last had these scores. */
    int episodes, last_coins, last_batch_coins;
} playback;

/* Call these between frames, and not from a hook. They leave the current Application as it was. */

/* Plays so many seconds of game time. When an episode is over, it prints the score, and soon goes
 * on to the next generation, or from the last to the unseen maps. */
void playback_advance(playback *self, double seconds);

/* Starts a generation's episode at once. Past the last generation are the unseen maps. */
void playback_jump(playback *self, int index);

void playback_close(playback *self);

/* Returns the coins that the creature in view collected on this map in the batch. */
int playback_batch_coins(const playback *self);

#endif
