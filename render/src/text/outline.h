/* The outline of a glyph, which is the glyph grown all round. It works from pixels, and so with any
 * font. */
#ifndef AMC_TEXT_OUTLINE_H
#define AMC_TEXT_OUTLINE_H

#include "text/font.h"

/* Draws `plain`, grown by `radius` pixels, into a new region of the atlas. Returns false when out
 * of memory. */
bool amc_glyph_grow(amc_atlas *atlas, amc_glyph *grown, const amc_glyph *plain, double radius);

#endif
