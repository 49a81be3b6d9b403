/* Paints outlines by the exact share of each pixel that they cover, as tmxrasterizer's marks are
 * painted. amc's own shapes have edges that are near to that, but not the same. */
#ifndef AMC_LEVEL_PROGRAM_RENDER_COVERAGE_H
#define AMC_LEVEL_PROGRAM_RENDER_COVERAGE_H

#include <amc/geometry.h>
#include <amc/painter.h>

#include <SDL_surface.h>

/** Points are in the pixels of the surface, which is premultiplied ARGB. */
typedef struct coverage {
    SDL_Surface *surface;
    /** Each pixel has here how much more of it is covered than of the one on its left. A row has
     *  two more of these than it has pixels, and all are zero at first and after painting. */
    float *steps;
    /** The edges so far are within this box. It starts as AMC_NO_BOUNDS. */
    amc_bounds touched;
} coverage;

/** Adds the inside of a polygon. */
void cover_polygon(coverage *cover, const amc_vec2 *points, size_t count);

/** Adds a line through at least one point, with round joins and ends. No point may be the same as
 *  the one before it. */
void cover_line(coverage *cover, const amc_vec2 *points, size_t count, bool closed, double width);

/** Paints what has been added, and starts afresh. With `even_odd`, what is covered twice is not. */
void paint_covered(coverage *cover, amc_color color, bool even_odd);

#endif
