/* It comes first, because stb_truetype uses the stb_rect_pack.h that atlas.h includes. */
#include "stb_config.h"

#include "atlas/asset_file.h"
#include "renderer.h"
#include "text/kerning.h"
#include "text/stroke_font.h"

#include <stb_truetype.h>

enum { MAX_FONT_BYTES = 256 << 20, GLYPH_AREA_BUDGET = AMC_PAGE_SIZE * AMC_PAGE_SIZE / 2 };

struct amc_font {
    stbtt_fontinfo info;
    amc_kerning kerning;
    /* Lines to one of the file's units. */
    double scale;
    double ascent;
    uint8_t bytes[];
};

/* stb_truetype reads wherever the table of contents points. */
static bool tables_fit(const amc_mapped_file *file, size_t start) {
    enum { HEADER_SIZE = 12, ENTRY_SIZE = 16 };
    size_t end =
        start + HEADER_SIZE + (size_t)ENTRY_SIZE * amc_asset_number(file, start + 4, 2, true);
    for (size_t at = start + HEADER_SIZE; at < end; at += ENTRY_SIZE) {
        size_t offset = amc_asset_number(file, at + 8, 4, true);
        if (offset + amc_asset_number(file, at + 12, 4, true) > file->size) return false;
    }
    return end <= file->size;
}

/* Null, or what is wrong. */
static const char *parse(const amc_mapped_file *file, amc_font **result) {
    const char *not_a_font = "it is not a TrueType or OpenType font with outlines";
    if (file->size > MAX_FONT_BYTES) return "it is larger than 256 MiB";
    int start = file->size >= 16 ? stbtt_GetFontOffsetForIndex(file->bytes, 0) : -1;
    if (start < 0) return not_a_font;
    if (!tables_fit(file, (size_t)start)) return "it is cut short";

    amc_font *font = malloc(sizeof *font + file->size);
    if (!font) return "out of memory";
    font->info = (stbtt_fontinfo){0};
    memcpy(font->bytes, file->bytes, file->size);
    int ascent = 0, descent = 0, gap = 0;
    if (stbtt_InitFont(&font->info, font->bytes, start))
        stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &gap);
    if (ascent - descent + gap <= 0) {
        free(font);
        return not_a_font;
    }
    font->scale = 1.0 / (ascent - descent + gap);
    font->ascent = (ascent + gap / 2.0) * font->scale;
    font->kerning = amc_kerning_read((amc_mapped_file){font->bytes, file->size},
                                     (size_t)font->info.gpos, (size_t)font->info.kern);
    *result = font;
    return NULL;
}

bool amc_font_load(const char *id, const char *path) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !amc_check_given(__func__, "id", id) ||
        !amc_check_given(__func__, "path", path)) {
        return false;
    }
    amc_table *fonts = &renderer->fonts.by_id;
    if (amc_table_find(fonts, id, strlen(id)))
        return amc_refuse(__func__, "id \"%s\" is taken; it must be unique", id);

    amc_mapped_file file;
    amc_font *font = NULL;
    const char *problem = amc_map_file(&file, path);
    if (!problem) problem = parse(&file, &font);
    amc_unmap_file(&file);
    if (problem) return amc_refuse(__func__, "cannot read %s: %s", path, problem);
    amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, fonts, id, strlen(id));
    if (!entry) {
        free(font);
        return amc_out_of_memory(__func__);
    }
    entry->value = font;
    return true;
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
    amc_strokes_trace(&strokes, key.character, key.size, (double)key.phase / AMC_GLYPH_PHASES);
    if (!strokes.count) return true;
    if (!place(atlas, glyph, strokes.ink)) return false;
    amc_canvas canvas = amc_region_canvas(&glyph->region);
    amc_strokes_paint(&strokes, &canvas, glyph->left, glyph->top);
    return true;
}

static bool make_outlined(amc_atlas *atlas, amc_glyph *glyph, amc_glyph_key key) {
    const stbtt_fontinfo *info = &key.font->info;
    float scale = (float)(key.font->scale * key.size), shift = (float)key.phase / AMC_GLYPH_PHASES;
    /* stb leaves this as it is when it runs out of memory, which must not pass for a blank. */
    SDL_Rect ink = {.w = 1, .h = 1};
    uint8_t *coverage = stbtt_GetCodepointBitmapSubpixel(
        info, scale, scale, shift, 0, (int)key.character, &ink.w, &ink.h, &ink.x, &ink.y);
    if (!coverage) return SDL_RectEmpty(&ink);
    bool placed = place(atlas, glyph, ink);
    for (int y = 0; placed && y < ink.h; y++) {
        amc_canvas canvas = amc_region_canvas(&glyph->region);
        amc_pixel *row = amc_canvas_row(&canvas, y + 1) + 1;
        for (int x = 0; x < ink.w; x++) row[x] = amc_white_pixel(coverage[y * ink.w + x] / 255.0);
    }
    stbtt_FreeBitmap(coverage, NULL);
    return placed;
}

const amc_glyph *amc_glyph_get(amc_fonts *fonts, amc_atlas *atlas, amc_glyph_key key) {
    amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, &fonts->glyphs, &key, sizeof key);
    if (!entry || entry->value) return entry ? entry->value : NULL;
    amc_glyph *glyph = calloc(1, sizeof *glyph);
    if (!glyph || !(key.font ? make_outlined : make_stroked)(atlas, glyph, key)) {
        free(glyph);
        amc_table_remove(&fonts->glyphs, entry);
        return NULL;
    }
    amc_list_append(&fonts->all_glyphs, &glyph->link);
    fonts->area += (size_t)glyph->region.rect.w * (size_t)glyph->region.rect.h;
    return entry->value = glyph;
}

void amc_fonts_trim(amc_fonts *fonts, amc_atlas *atlas) {
    if (!fonts->needed_area) fonts->needed_area = fonts->area;
    if (fonts->area <= fonts->needed_area + GLYPH_AREA_BUDGET) return;
    for (amc_link *link = fonts->all_glyphs.first; link; link = link->next)
        amc_atlas_release(atlas, &AMC_MEMBER(link, amc_glyph, link)->region);
    amc_table_free(&fonts->glyphs, free);
    *fonts = (amc_fonts){.by_id = fonts->by_id};
}

void amc_fonts_free(amc_fonts *fonts) {
    amc_table_free(&fonts->glyphs, free);
    amc_table_free(&fonts->by_id, free);
}
