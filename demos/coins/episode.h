/* An episode: one creature's life on one map, in an Application of its own. The batch and the
 * window both play by these calls, so a brain and a map have one score wherever they run. */
#ifndef COINS_EPISODE_H
#define COINS_EPISODE_H

#include "arena.h"
#include "creature.h"

enum { TICKS_A_SECOND = 20, EPISODE_TICKS = 60 * TICKS_A_SECOND };

/* These two decide all that happens in an episode. */
typedef struct trial {
    brain mind;
    uint64_t map;
} trial;

typedef struct episode {
    trial plan;
    arena land;
    creature eater;
    int ticks;
} episode;

/* Opens the episode's Application, on a thread that has no current one. `self` must stay at its
 * address until amc_close, which ends the episode. */
bool episode_open(episode *self, const trial *plan);

/* Plays one tick. Returns false, and does nothing, once the creature is dead or time is up. */
bool episode_step(episode *self);

#endif
