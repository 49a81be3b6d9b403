/* Fonts, and how their glyphs are drawn. Lengths are in line heights, unless they are said to be
 * pixels. */
#ifndef AMC_TEXT_FONT_H
#define AMC_TEXT_FONT_H

#include "atlas/atlas.h"

#include <amc/internal/table.h>

/* This is a font that was read from a file. It is a resource, which never changes. A null pointer
 * stands for the built-in font. */
typedef struct amc_font amc_font;

/* These are the fonts that have been loaded, and they are state. */
typedef struct amc_fonts {
    amc_heap *heap;
    amc_table by_id;
} amc_fonts;

/* Reads a font's file and gives it an id, or logs an error and returns false. `*was_released` is
 * set when the font goes for good, after which another font may have its address. */
bool amc_fonts_add(const char *function, amc_fonts *fonts, bool *was_released, const char *id,
                   const char *path);

void amc_fonts_free(amc_fonts *fonts);

/* Small text is drawn texel for pixel, from glyphs made at this many offsets within a pixel. */
enum { AMC_GLYPH_SUBPIXELS = 3 };

/* An outline is at most this many line heights thick, which for the largest glyph fits the key. */
#define AMC_THICKEST_OUTLINE 0.25
enum { AMC_OUTLINE_STEPS = 4 };

/* This struct must have no padding, since its bytes are a table's key. */
typedef struct amc_glyph_key {
    const amc_font *font;
    uint32_t character;
    /* This is the height of a line, in pixels. */
    uint16_t size;
    /* The glyph is shifted right by this number over AMC_GLYPH_SUBPIXELS of a pixel. */
    uint8_t subpixel;
    /* The glyph is grown all round by this number over AMC_OUTLINE_STEPS of a pixel. */
    uint8_t outline;
} amc_glyph_key;

typedef struct amc_glyph {
    amc_link link;
    /* The region includes a transparent border. It has no page if the glyph is blank. */
    amc_atlas_region region;
    /* The region's top left corner is this many pixels from the pen, which is on the baseline. */
    int left, top;
} amc_glyph;

/* Finds the font of that id, or logs an error and returns false. A null id gives the built-in
 * font. */
bool amc_font_find(const char *function, const amc_fonts *fonts, const char *id,
                   const amc_font **font);

/* Returns the distance from the top of a line to its baseline. */
double amc_font_ascent(const amc_font *font);

/* Returns how far the pen moves from a character to `next`, which is zero at the end of a line. */
double amc_font_advance(const amc_font *font, uint32_t character, uint32_t next);

/* Draws a glyph, without an outline, into a new region of the atlas. Returns false when out of
 * memory. */
bool amc_glyph_rasterize(amc_atlas *atlas, amc_glyph *glyph, amc_glyph_key key);

#endif
