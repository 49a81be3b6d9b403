/* What a piece's neighbours make of it: which stretches of its edges they leave bare, and which way
 * the outline goes on from each end.
 *
 * The outline is never traced. Each piece is compared with the unmerged parts of the cells around
 * it, so its result does not depend on how those are merged, or on whether their chunks have
 * pieces. */
#ifndef AMC_GRID_NEIGHBOURS_H
#define AMC_GRID_NEIGHBOURS_H

#include "grid/grid.h"

typedef struct amc_neighbour {
    const amc_cell_part *part;
    amc_vec2 center;
} amc_neighbour;

/* This is a stretch of an edge, as distances from its start. */
typedef struct amc_interval {
    double low, high;
} amc_interval;

/* All of this is scratch. It starts zeroed but for `view`. */
typedef struct amc_neighbourhood {
    const amc_grid_view *view;
    AMC_ARRAY(amc_neighbour) near;
    AMC_ARRAY(amc_interval) hidden;
    bool out_of_memory;

    /* These are the results for the last piece. A solid touches it that can hide none of its edges,
     * such as a one-way platform beside a ledge, if it `has_open_seam`. */
    AMC_ARRAY(amc_face) faces;
    bool has_open_seam;
} amc_neighbourhood;

/* Finds the faces of a solid polygon that has no radius, and was made from `cell`. */
void amc_find_faces(amc_neighbourhood *around, const amc_collider *polygon, amc_cell cell);

/* Gives those faces their `runs_on`. */
void amc_find_runs(amc_neighbourhood *around, const amc_collider *polygon, amc_cell cell);

/* Returns the unit vector along which the outline leaves one end of a solid segment, or zero if it
 * stops there. */
amc_vec2 amc_find_onward(amc_neighbourhood *around, const amc_collider *segment, amc_cell cell,
                         size_t end);

void amc_neighbourhood_free(amc_neighbourhood *around);

#endif
