/* Shapes and images, in the same batch as the sprites. These calls belong in draw hooks, each of
 * which starts in the world, on layer 0. They fail on a coordinate past AMC_MAX_COORDINATE, and
 * when the picture is full. */
#ifndef AMC_DRAW_H
#define AMC_DRAW_H

#include <amc/sprite.h>

AMC_BEGIN_DECLS

/** In one polygon or outline, and in one picture. */
#define AMC_MAX_DRAW_POINTS 1024
#define AMC_MAX_TRIANGLES 8388608

/** For the rest of this hook, positions and sizes are in world units with y up; or in window units
 *  from the top left corner, with y down. */
bool amc_draw_in_world(int layer);
bool amc_draw_on_screen(int layer);

/** The box from (x, y) to (x + width, y + height). */
static inline amc_bounds amc_rect(double x, double y, double width, double height) {
    amc_bounds box = {{x, y}, {x + width, y + height}};
    return box;
}

/** `opacity` is clamped to between 0 and 1, and multiplies the colour's own. */
amc_color amc_color_fade(amc_color color, double opacity);
amc_color amc_color_mix(amc_color from, amc_color to, double fraction);

bool amc_draw_rect(amc_bounds box, amc_color color);
bool amc_draw_rounded_rect(amc_bounds box, double radius, amc_color color);

/** Shades from one colour at `box.min.y` to the other at `box.max.y`. */
bool amc_draw_gradient(amc_bounds box, amc_color at_min, amc_color at_max);

bool amc_draw_circle(amc_vec2 center, double radius, amc_color color);

/** Convex or not, in either winding; its edges must not cross. */
bool amc_draw_polygon(const amc_vec2 *points, size_t count, amc_color color);

/** For these four, a `width` of zero is one window unit at any zoom. */
bool amc_draw_line(amc_vec2 from, amc_vec2 to, double width, amc_color color);
bool amc_draw_ring(amc_vec2 center, double radius, double width, amc_color color);
bool amc_draw_polyline(const amc_vec2 *points, size_t count, double width, amc_color color);
bool amc_draw_outline(const amc_vec2 *points, size_t count, double width, amc_color color);

/** What such a sprite would show, for this picture only. `layer` and `on_screen` are the hook's,
 *  and not the descriptor's. */
bool amc_draw_sprite(const amc_sprite_desc *desc, amc_vec2 position, double angle);

/** For amc_physics_debug_draw. It draws in the world, on the hook's layer. */
amc_painter amc_draw_painter(void);

AMC_END_DECLS

#endif
