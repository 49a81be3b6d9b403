/* Colours, and the type through which physics draws without knowing the renderer. */
#ifndef AMC_PAINTER_H
#define AMC_PAINTER_H

#include <amc/geometry.h>

AMC_BEGIN_DECLS

/** A colour is 0xRRGGBBAA, and is not premultiplied. In a descriptor, zero means the default. */
typedef uint32_t amc_color;

/** Makes an opaque colour from 0xRRGGBB. */
#define AMC_RGB(rgb) ((amc_color)(rgb) << 8 | 0xFFu)

/** This colour draws nothing. It is not zero, so a descriptor does not take it for the default. */
#define AMC_TRANSPARENT 0xFFFFFF00u

/** These are a few opaque colours, by name. */
#define AMC_WHITE 0xFFFFFFFFu
#define AMC_BLACK 0x000000FFu
#define AMC_GREY 0x8B949EFFu
#define AMC_RED 0xE5484DFFu
#define AMC_ORANGE 0xF59E2BFFu
#define AMC_YELLOW 0xF7D648FFu
#define AMC_GREEN 0x4CC261FFu
#define AMC_BLUE 0x3E8EF0FFu
#define AMC_PURPLE 0xA070E8FFu

/** A painter is a set of functions that draw in world units. amc_draw_painter returns the
 *  renderer's. */
typedef struct amc_painter {
    /** This draws a line that is thin at any zoom. */
    void (*line)(void *user, amc_vec2 from, amc_vec2 to, amc_color color);
    /** This draws a filled circle. */
    void (*circle)(void *user, amc_vec2 center, double radius, amc_color color);
    /** This draws a filled polygon, which is convex and counter-clockwise. */
    void (*polygon)(void *user, const amc_vec2 *points, size_t count, amc_color color);
    /** This draws a marker that is a few pixels wide at any zoom. */
    void (*dot)(void *user, amc_vec2 at, amc_color color);
    /** Every function here is given this pointer. */
    void *user;
    /** If this is set, it returns the part of the world that shows, and the rest of a grid is not
     *  painted. */
    amc_bounds (*view)(void *user);
} amc_painter;

AMC_END_DECLS

#endif
