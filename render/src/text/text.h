/* Adding the glyphs of some text to a batch. */
#ifndef AMC_TEXT_TEXT_H
#define AMC_TEXT_TEXT_H

#include "batch/batch.h"
#include "batch/turn.h"
#include "text/glyph_cache.h"
#include "text/lines.h"

/* This is text as it is to be drawn. */
typedef struct amc_text {
    amc_paragraphs paragraphs;
    /* The position is in pixels, and the anchor is as in amc_text_desc. */
    amc_vec2 position, anchor;
    /* The text is turned by this about its position. */
    amc_turn turn;
    /* This is the height of a line, in pixels. */
    double size;
    /* This is the thickness of the outline, in line heights, up to AMC_THICKEST_OUTLINE. */
    double outline;
    amc_color color, outline_color;
} amc_text;

/* Adds the glyphs to the batch, at the batch's depth. */
void amc_text_draw(amc_batch *batch, amc_glyph_cache *glyphs, const amc_text *text);

#endif
