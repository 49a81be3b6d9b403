/* Cuts any polygon into convex pieces. It may wind either way, repeat points, touch itself or cross
 * itself. */
#ifndef AMC_LEVEL_COLLISION_CONVEX_H
#define AMC_LEVEL_COLLISION_CONVEX_H

#include <amc/shape.h>

/** This is given each piece: 3 to AMC_MAX_POLYGON_POINTS corners, counter-clockwise, which last for
 *  the call. It returns false to stop the cutting. */
typedef bool amc_piece_taker(void *user, const amc_vec2 *corners, size_t count);

typedef struct amc_cut {
    const amc_vec2 *points;
    size_t count;
    /** The pieces leave out what is within this distance of the outline. */
    double inset;
    /** The work is taken from this count, which runs out instead of the user's patience. A polygon
     *  costs its corners and crossings, times the edges that one upright line can meet. */
    size_t *steps_left;
    amc_piece_taker *take;
    void *user;
} amc_cut;

/** Without an inset, the pieces cover what Tiled fills, by the even-odd rule, and do not overlap.
 *  Returns false if `take` did, if no steps are left, or if there is no memory. */
bool amc_cut_polygon(const amc_cut *cut);

#endif
