/* This header comes first, because stb_truetype uses the stb_rect_pack.h that atlas.h includes. */
#include "asset/stb_config.h"

#include "asset/asset_file.h"
#include "text/font.h"
#include "text/kerning.h"
#include "text/stroke_font.h"

#include <amc/internal/error.h>

#include <stb_truetype.h>
#include <string.h>

enum { MAX_FONT_BYTES = 256 << 20 };

struct amc_font {
    /* This is null until the font has an id, since no glyph can have been made of it before. */
    bool *was_released;
    stbtt_fontinfo info;
    amc_kerning kerning;
    /* One of the file's units is this many line heights. */
    double scale;
    double ascent;
    /* The font owns this, and `info` and `kerning` point into it. */
    amc_whole_file file;
};

/* Returns whether every table lies within the file, which stb_truetype does not check. */
static bool tables_fit(const amc_whole_file *file, size_t start) {
    enum { HEADER_SIZE = 12, ENTRY_SIZE = 16 };
    size_t end =
        start + HEADER_SIZE + (size_t)ENTRY_SIZE * amc_asset_number(file, start + 4, 2, true);
    for (size_t at = start + HEADER_SIZE; at < end; at += ENTRY_SIZE) {
        size_t offset = amc_asset_number(file, at + 8, 4, true);
        if (offset + amc_asset_number(file, at + 12, 4, true) > file->size) return false;
    }
    return end <= file->size;
}

/* Fills in a font from its file. Returns null, or what is wrong. */
static const char *parse(amc_font *font) {
    const char *not_a_font = "it is not a TrueType or OpenType font with outlines";
    const amc_whole_file *file = &font->file;
    int start = file->size >= 16 ? stbtt_GetFontOffsetForIndex(file->bytes, 0) : -1;
    if (start < 0) return not_a_font;
    if (!tables_fit(file, (size_t)start)) return "it is cut short";

    int ascent = 0, descent = 0, gap = 0;
    if (stbtt_InitFont(&font->info, file->bytes, start))
        stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &gap);
    if (ascent - descent + gap <= 0) return not_a_font;
    font->scale = 1.0 / (ascent - descent + gap);
    font->ascent = (ascent + gap / 2.0) * font->scale;
    font->kerning = amc_kerning_read(*file, (size_t)font->info.gpos, (size_t)font->info.kern);
    return NULL;
}

static bool read_font(const char *function, const char *path, amc_font *font) {
    if (!amc_whole_file_read(function, path, MAX_FONT_BYTES, &font->file)) return false;
    const char *problem = parse(font);
    return !problem || amc_refuse(function, "cannot read %s: %s", path, problem);
}

static void release(void *block) {
    amc_font *font = block;
    if (font->was_released) *font->was_released = true;
    amc_whole_file_free(&font->file);
}

bool amc_fonts_add(const char *function, amc_fonts *fonts, bool *was_released, const char *id,
                   const char *path) {
    if (amc_table_find(&fonts->by_id, id, strlen(id)))
        return amc_refuse(function, "id \"%s\" is taken; it must be unique", id);

    amc_font *font = amc_allocate_resource(fonts->heap, sizeof *font, release);
    if (!font) return amc_out_of_memory(function);
    if (!read_font(function, path, font)) {
        amc_free(font);
        return false;
    }
    amc_table_entry *entry = amc_table_insert(fonts->heap, &fonts->by_id, id, strlen(id));
    if (!entry) {
        amc_free(font);
        return amc_out_of_memory(function);
    }
    entry->value = font;
    font->was_released = was_released;
    return true;
}

void amc_fonts_free(amc_fonts *fonts) {
    amc_table_free(&fonts->by_id, amc_free);
}

bool amc_font_find(const char *function, const amc_fonts *fonts, const char *id,
                   const amc_font **font) {
    const amc_table_entry *entry = id ? amc_table_find(&fonts->by_id, id, strlen(id)) : NULL;
    *font = entry ? entry->value : NULL;
    return entry || !id ||
           amc_refuse(function, "no font has the id \"%s\"; load it with amc_font_load", id);
}

double amc_font_ascent(const amc_font *font) {
    return font ? font->ascent : AMC_STROKE_ASCENT;
}

double amc_font_advance(const amc_font *font, uint32_t character, uint32_t next) {
    if (!font) return amc_stroke_advance(character);
    int glyph = stbtt_FindGlyphIndex(&font->info, (int)character), advance;
    stbtt_GetGlyphHMetrics(&font->info, glyph, &advance, NULL);
    if (next) {
        int next_glyph = stbtt_FindGlyphIndex(&font->info, (int)next);
        advance += amc_kerning_between(&font->kerning, (uint32_t)glyph, (uint32_t)next_glyph);
    }
    return advance * font->scale;
}

static bool place(amc_atlas *atlas, amc_glyph *glyph, SDL_Rect ink) {
    glyph->left = ink.x - 1;
    glyph->top = ink.y - 1;
    return amc_atlas_place(atlas, &glyph->region, ink.w + 2, ink.h + 2, false);
}

static bool make_stroked(amc_atlas *atlas, amc_glyph *glyph, amc_glyph_key key) {
    amc_strokes strokes;
    amc_strokes_trace(&strokes, key.character, key.size,
                      (double)key.subpixel / AMC_GLYPH_SUBPIXELS);
    if (!strokes.count) return true;
    if (!place(atlas, glyph, strokes.ink)) return false;
    amc_canvas canvas = amc_atlas_region_canvas(&glyph->region);
    amc_strokes_paint(&strokes, &canvas, glyph->left, glyph->top);
    return true;
}

static bool make_from_file(amc_atlas *atlas, amc_glyph *glyph, amc_glyph_key key) {
    const stbtt_fontinfo *info = &key.font->info;
    float scale = (float)(key.font->scale * key.size),
          shift = (float)key.subpixel / AMC_GLYPH_SUBPIXELS;
    /* stb leaves this rectangle as it is when it runs out of memory, which must not pass for a
     * blank glyph. */
    SDL_Rect ink = {.w = 1, .h = 1};
    uint8_t *coverage = stbtt_GetCodepointBitmapSubpixel(
        info, scale, scale, shift, 0, (int)key.character, &ink.w, &ink.h, &ink.x, &ink.y);
    if (!coverage) return SDL_RectEmpty(&ink);
    bool placed = place(atlas, glyph, ink);
    for (int y = 0; placed && y < ink.h; y++) {
        amc_canvas canvas = amc_atlas_region_canvas(&glyph->region);
        amc_pixel *row = amc_canvas_row(&canvas, y + 1) + 1;
        for (int x = 0; x < ink.w; x++) row[x] = amc_white_pixel(coverage[y * ink.w + x] / 255.0);
    }
    stbtt_FreeBitmap(coverage, NULL);
    return placed;
}

bool amc_glyph_rasterize(amc_atlas *atlas, amc_glyph *glyph, amc_glyph_key key) {
    return (key.font ? make_from_file : make_stroked)(atlas, glyph, key);
}
