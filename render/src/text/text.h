/* Laying out UTF-8 text, and adding its glyphs to a batch. */
#ifndef AMC_TEXT_TEXT_H
#define AMC_TEXT_TEXT_H

#include "batch/batch.h"
#include "text/glyph_cache.h"

/* This is text as it is to be drawn. */
typedef struct amc_text {
    const char *characters;
    const amc_font *font;
    /* The position is in pixels, and the anchor is as in amc_text_desc. */
    amc_vec2 position, anchor;
    /* This is the height of a line, in pixels. */
    double size;
    amc_color color;
} amc_text;

/* Returns the width and height of some text, in line heights. */
amc_vec2 amc_text_extent(const amc_font *font, const char *characters);

/* Adds the glyphs to the batch, at the batch's depth. */
void amc_text_draw(amc_batch *batch, amc_glyph_cache *glyphs, const amc_text *text);

#endif
