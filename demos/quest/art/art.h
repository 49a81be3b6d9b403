/* amc-quest-art makes the pictures and sounds in ../data, and is no part of the game. It uses amc's
 * maths in place of the C library's, so it makes the same pixels and samples everywhere. */
#ifndef QUEST_ART_H
#define QUEST_ART_H

#include <amc/core.h>

#include <stdio.h>

/* A tile of the ground has this many pixels on a side. */
enum { TILE = 48 };

/* A canvas is a part of a picture. Its coordinates are in pixels, with y up, from the middle of its
 * bottom edge. Nothing is painted outside it. */
typedef struct canvas {
    uint8_t *pixels;
    /* The whole picture is this many pixels wide. */
    int stride;
    int width, height;
    /* Shapes are moved by this much. */
    amc_vec2 shift;
    /* If this is set, paint stays only on earlier paint, as shading should. */
    bool shading;
} canvas;

/* Returns a part of a canvas, given in pixels from its top left corner. */
canvas part_of(const canvas *whole, int left, int top, int width, int height);

/* Blends a colour into one pixel, whose row counts from the bottom. */
void dab(const canvas *on, int column, int row, amc_color color, double coverage);

void oval(const canvas *on, double x, double y, double x_radius, double y_radius, amc_color color);
void disc(const canvas *on, double x, double y, double radius, amc_color color);
void box(const canvas *on, double x, double y, double width, double height, double rounding,
         amc_color color);

/* Paints a line with round ends, whose radius may taper. */
void line(const canvas *on, amc_vec2 from, double from_radius, amc_vec2 to, double to_radius,
          amc_color color);

/* Paints a polygon, grown by `rounding` on all sides. */
void polygon(const canvas *on, const amc_vec2 *points, size_t count, double rounding,
             amc_color color);

/* Paints a triangle that stands on a level base, or hangs from it if `height` is negative. */
void peak(const canvas *on, double x, double y, double width, double height, amc_color color);

void star(const canvas *on, amc_vec2 center, double radius, int points, double angle,
          amc_color color);

/* Draws a line around everything that has been painted. */
void outline(const canvas *on, amc_color color);

amc_color mix(amc_color from, amc_color to, double fraction);

/* Each level has a theme. */
typedef enum theme { HILLS, CAVES, PEAKS, THEME_COUNT } theme;

void paint_things(const canvas *sheet);
void paint_lift(const canvas *on);
void paint_tiles(const canvas *sheet, theme look);
void paint_plants(const canvas *sheet, theme look);
void paint_sky(const canvas *on, theme look);
void paint_far(const canvas *on, theme look);
void paint_near(const canvas *on, theme look);

/* Sound is mono, at this many samples a second. */
enum { RATE = 22050, MAX_SAMPLES = 40 * RATE, EFFECT_COUNT = 8 };

typedef struct track {
    const char *name;
    size_t length;
    double samples[MAX_SAMPLES];
} track;

/* Each of these fills a zeroed track, and names it. */
void compose_effect(track *out, int index);
void compose_tune(track *out, theme look);

#endif
