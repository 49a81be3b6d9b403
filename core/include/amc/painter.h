/* Colours, and the type through which physics draws without knowing the renderer. */
#ifndef AMC_PAINTER_H
#define AMC_PAINTER_H

#include <amc/geometry.h>

AMC_BEGIN_DECLS

/** 0xRRGGBBAA, not premultiplied. In a descriptor, zero means the default. */
typedef uint32_t amc_color;

/** An opaque colour from 0xRRGGBB. */
#define AMC_RGB(rgb) ((amc_color)(rgb) << 8 | 0xFFu)

#define AMC_TRANSPARENT 0xFFFFFF00u
#define AMC_WHITE 0xFFFFFFFFu
#define AMC_BLACK 0x000000FFu
#define AMC_GREY 0x8B949EFFu
#define AMC_RED 0xE5484DFFu
#define AMC_ORANGE 0xF59E2BFFu
#define AMC_YELLOW 0xF7D648FFu
#define AMC_GREEN 0x4CC261FFu
#define AMC_BLUE 0x3E8EF0FFu
#define AMC_PURPLE 0xA070E8FFu

/** Something that draws in world units. Lines are thin at any zoom; the rest is filled. */
typedef struct amc_painter {
    void (*line)(void *user, amc_vec2 from, amc_vec2 to, amc_color color);
    void (*circle)(void *user, amc_vec2 center, double radius, amc_color color);
    /** Convex and counter-clockwise. */
    void (*polygon)(void *user, const amc_vec2 *points, size_t count, amc_color color);
    /** A marker of a few pixels. */
    void (*dot)(void *user, amc_vec2 at, amc_color color);
    void *user;
} amc_painter;

AMC_END_DECLS

#endif
