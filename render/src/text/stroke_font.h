/* The built-in font: ASCII as the strokes of a round pen, so that it is smooth at any size. Any
 * other character is a box. */
#ifndef AMC_TEXT_STROKE_FONT_H
#define AMC_TEXT_STROKE_FONT_H

#include "atlas/pixel.h"

#include <SDL_rect.h>

/* The baseline is this many line heights below the top of a line. */
#define AMC_STROKE_ASCENT 0.78

/* Returns how far the pen moves after a character, in line heights. */
double amc_stroke_advance(uint32_t character);

enum { AMC_MAX_STROKES = 128 };

/* These are the strokes of one glyph. They are in pixels from its origin on the baseline, with y
 * down. */
typedef struct amc_strokes {
    struct {
        amc_vec2 from, to;
    } lines[AMC_MAX_STROKES];
    size_t count;
    double radius;
    /* This box holds every pixel that the strokes touch. */
    SDL_Rect ink;
} amc_strokes;

/* Works out a character's strokes for a line `size` pixels high, moved `shift` pixels to the
 * right. */
void amc_strokes_trace(amc_strokes *strokes, uint32_t character, int size, double shift);

/* Paints the strokes on a canvas whose top left corner is at (left, top), and which holds all of
 * the ink. */
void amc_strokes_paint(const amc_strokes *strokes, const amc_canvas *canvas, int left, int top);

#endif
