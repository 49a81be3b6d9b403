/* Shapes and images for one picture, in the same batch as the sprites.
 *
 * The amc_draw calls belong in draw hooks, each of which starts in the world and on layer 0. They
 * fail outside one, on a coordinate past AMC_MAX_COORDINATE, on a negative radius or width, and
 * once the picture is full. A line `width` of zero is one window unit at any zoom. */
#ifndef AMC_DRAW_H
#define AMC_DRAW_H

#include <amc/sprite.h>

AMC_BEGIN_DECLS

/** A polygon or an outline has at most this many points. */
#define AMC_MAX_DRAW_POINTS 1024

/** A picture is full when it has this many triangles. */
#define AMC_MAX_TRIANGLES 8388608

/** Makes the rest of this hook draw on a layer of the world, in world units with y up. */
bool amc_draw_in_world(int layer);

/** Makes the rest of this hook draw on a layer of the screen, in window units from the top left
 *  corner with y down. */
bool amc_draw_on_screen(int layer);

/** Returns the box from (x, y) to (x + width, y + height). */
static inline amc_bounds amc_rect(double x, double y, double width, double height) {
    amc_bounds box = {{x, y}, {x + width, y + height}};
    return box;
}

/** Returns the colour with its alpha multiplied by `opacity`, which is clamped to between 0 and 1.
 *  It works on any thread. */
amc_color amc_color_fade(amc_color color, double opacity);

/** Returns the colour that is a `fraction` of the way from one to the other. The fraction is
 *  clamped to between 0 and 1. It works on any thread. */
amc_color amc_color_mix(amc_color from, amc_color to, double fraction);

/** Fills a box. Its edges are hard, so that boxes tile without a seam. */
bool amc_draw_rect(amc_bounds box, amc_color color);

/** Fills a box with rounded corners. `radius` is cut down to half of its shorter side. */
bool amc_draw_rounded_rect(amc_bounds box, double radius, amc_color color);

/** Fills a box that shades from one colour at `box.min.y` to the other at `box.max.y`. */
bool amc_draw_gradient(amc_bounds box, amc_color at_min, amc_color at_max);

/** Fills a circle. */
bool amc_draw_circle(amc_vec2 center, double radius, amc_color color);

/** Fills a polygon of at least three points, in either winding. It may be concave, but its edges
 *  must not cross. */
bool amc_draw_polygon(const amc_vec2 *points, size_t count, amc_color color);

/** Draws a straight line. */
bool amc_draw_line(amc_vec2 from, amc_vec2 to, double width, amc_color color);

/** Draws a circle's outline, half inside the radius and half outside it. */
bool amc_draw_ring(amc_vec2 center, double radius, double width, amc_color color);

/** Draws a line through any number of points, from two up. */
bool amc_draw_polyline(const amc_vec2 *points, size_t count, double width, amc_color color);

/** Draws a closed line through at least three points. */
bool amc_draw_outline(const amc_vec2 *points, size_t count, double width, amc_color color);

/** Draws what a sprite of that descriptor would show at that position, turned by `angle` radians.
 *  It uses the hook's space and layer, and not the descriptor's `on_screen` and `layer`. */
bool amc_draw_sprite(const amc_sprite_desc *desc, amc_vec2 position, double angle);

/** Returns a painter for amc_physics_debug_draw. It draws as the amc_draw calls do, in the space
 *  and on the layer of the running hook. */
amc_painter amc_draw_painter(void);

AMC_END_DECLS

#endif
