/* Fonts, and their glyphs in the atlas. Lengths are in lines unless they are said to be pixels. */
#ifndef AMC_TEXT_FONT_H
#define AMC_TEXT_FONT_H

#include "atlas/atlas.h"

#include <amc/internal/table.h>

/* A loaded TrueType font. Null stands for the built-in one. */
typedef struct amc_font amc_font;

/* Small text is drawn texel for pixel, from glyphs made at this many offsets within a pixel. */
enum { AMC_GLYPH_PHASES = 3 };

/* It has no padding, since its bytes are a table's key. */
typedef struct amc_glyph_key {
    const amc_font *font;
    uint32_t character;
    /* Pixels to a line. */
    uint16_t size;
    uint16_t phase;
} amc_glyph_key;

typedef struct amc_glyph {
    amc_link link;
    /* With a transparent border. It has no page if the glyph is blank. */
    amc_region region;
    /* Pixels from the pen, on the baseline, to the region's top left corner. */
    int left, top;
} amc_glyph;

/* A zeroed one has only the built-in font. */
typedef struct amc_fonts {
    amc_table by_id, glyphs;
    amc_list all_glyphs;
    /* Pixels that the glyphs take, and that they took after the first picture since a trim. */
    size_t area, needed_area;
} amc_fonts;

/* False, with the error logged. `id` may be null. */
bool amc_font_find(const char *function, const amc_fonts *fonts, const char *id,
                   const amc_font **font);

/* From the top of a line to its baseline. */
double amc_font_ascent(const amc_font *font);

/* From one character's pen to that of the next, which may be zero. */
double amc_font_advance(const amc_font *font, uint32_t character, uint32_t next);

/* Null when out of memory. */
const amc_glyph *amc_glyph_get(amc_fonts *fonts, amc_atlas *atlas, amc_glyph_key key);

/* Between pictures: forgets every glyph if far more have piled up than a picture needs. */
void amc_fonts_trim(amc_fonts *fonts, amc_atlas *atlas);

/* Leaves their regions to the atlas, which must be freed too. */
void amc_fonts_free(amc_fonts *fonts);

#endif
