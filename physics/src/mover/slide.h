/* Moving a mover in straight lines, and along what it meets. */
#ifndef AMC_MOVER_SLIDE_H
#define AMC_MOVER_SLIDE_H

#include "mover/move.h"

/* Moves the mover by `way`, or as far along it as it can go. */
amc_block amc_advance(amc_move *move, amc_vec2 way);

/* Moves the mover as something else pushes it, which leaves its velocity alone. */
void amc_shove(amc_move *move, amc_vec2 way);

/* Moves the mover through the air, or in a view from above. It loses its velocity towards the walls
 * and ceilings that it meets. */
void amc_fly_along(amc_move *move, amc_vec2 way);

/* Notes that a wall has stopped the mover, which loses its sideways velocity towards that. */
void amc_stop_at_wall(amc_move *move, const amc_block *block);

static inline bool amc_is_top_down(const amc_move *move) {
    return move->up.x == 0 && move->up.y == 0;
}

static inline bool amc_is_ceiling(const amc_move *move, amc_vec2 normal) {
    return amc_is_ground(move, amc_vec2_scale(normal, -1));
}

/* Returns a vector without its part along a unit vector. */
static inline amc_vec2 amc_vec2_rejected(amc_vec2 v, amc_vec2 unit) {
    return amc_vec2_moved(v, unit, -amc_vec2_dot(v, unit));
}

#endif
