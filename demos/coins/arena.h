/* The arena: walls and coins, which a seed lays out in the current Application. */
#ifndef COINS_ARENA_H
#define COINS_ARENA_H

#include <amc/core.h>

#define ARENA_WIDTH 20.0
#define ARENA_HEIGHT 16.0
#define COIN_RADIUS 0.35

enum { BORDER_WALLS = 4, MAX_WALLS = BORDER_WALLS + 6, COINS = 8 };

/* These are the categories of shapes, by which a ray tells what it has met. */
enum { WALL = 1, COIN = 2, CREATURE = 4 };

typedef struct arena {
    amc_bounds walls[MAX_WALLS];
    int wall_count;
    amc_vec2 coins[COINS];
    /* The creature starts here, clear of every wall and coin. */
    amc_vec2 start;
} arena;

/* Adds the walls and coins, from the Application's random stream. `self` must outlast them. */
void arena_add(arena *self);

/* Moves a coin to a new place, out of reach of the creature that is at `eater`. */
void arena_move_coin(amc_controlee coin, amc_vec2 eater);

#endif
