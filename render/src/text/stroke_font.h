/* The built-in font: ASCII as the strokes of a round pen, so that it is smooth at any size. Any
 * other character is a box. */
#ifndef AMC_TEXT_STROKE_FONT_H
#define AMC_TEXT_STROKE_FONT_H

#include "atlas/pixel.h"

#include <SDL_rect.h>

/* In lines. */
#define AMC_STROKE_ASCENT 0.78
double amc_stroke_advance(uint32_t character);

enum { AMC_MOST_STROKES = 128 };

/* One glyph in pixels, from the pen on the baseline, with y down. */
typedef struct amc_strokes {
    struct {
        amc_vec2 from, to;
    } lines[AMC_MOST_STROKES];
    size_t count;
    double radius;
    SDL_Rect ink;
} amc_strokes;

/* At `size` pixels to a line, and `shift` pixels to the right. */
void amc_strokes_trace(amc_strokes *strokes, uint32_t character, int size, double shift);

/* The canvas has its top left corner at (left, top), and takes in all of the ink. */
void amc_strokes_paint(const amc_strokes *strokes, const amc_canvas *canvas, int left, int top);

#endif
