#include "text/text.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, SPACES_PER_TAB = 4 };

/* These are line heights in pixels. Between the first two, glyphs are made at the size shown. Other
 * glyphs are scaled from a few sizes, so that zooming does not make a new set for every picture. */
static const double SMALLEST_GLYPH = 6, LARGEST_EXACT_GLYPH = 48, LARGEST_GLYPH = 192;

/* Reads one character of UTF-8. Bytes that are not valid give the replacement character. */
static uint32_t decode(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t character = (uint8_t) * (*text)++;
    if (character < 0x80) return character;
    if (character < 0xC0 || character >= 0xF8) return REPLACEMENT_CHARACTER;
    int trailing = character < 0xE0 ? 1 : character < 0xF0 ? 2 : 3;
    character &= 0x3Fu >> trailing;
    for (int i = 0; i < trailing; i++) {
        if ((**text & 0xC0) != 0x80) return REPLACEMENT_CHARACTER;
        character = character << 6 | (*(*text)++ & 0x3F);
    }
    return character >= least[trailing] && character <= 0x10FFFF ? character
                                                                 : REPLACEMENT_CHARACTER;
}

/* Reads the next character of a line. At the end of the line it returns zero, and stays there. */
static uint32_t next_character(const char **text) {
    while (**text && **text != '\n') {
        uint32_t character = decode(text);
        if (character != '\r' && character != BYTE_ORDER_MARK) return character;
    }
    return 0;
}

/* Returns where the pen is after a character. Both positions are in line heights from the start of
 * the line. */
static double advance(const amc_font *font, double pen, uint32_t character, uint32_t next) {
    if (character != '\t') return pen + amc_font_advance(font, character, next);
    double tab = SPACES_PER_TAB * fmax(amc_font_advance(font, ' ', 0), 0.1);
    return (floor(pen / tab + 1e-9) + 1) * tab;
}

static double line_width(const amc_font *font, const char *line) {
    double pen = 0;
    for (uint32_t character = next_character(&line), next; character; character = next) {
        next = next_character(&line);
        pen = advance(font, pen, character, next);
    }
    return pen;
}

/* Returns the start of the following line, or null after the last one. */
static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

amc_vec2 amc_text_extent(const amc_font *font, const char *characters) {
    amc_vec2 extent = {0, 0};
    for (const char *line = characters; line; line = next_line(line))
        extent = amc_v2(fmax(extent.x, line_width(font, line)), extent.y + 1);
    return extent;
}

typedef struct text_style {
    const amc_font *font;
    /* These are the line heights in pixels at which the text is shown, and at which its glyphs are
     * made. */
    double size, glyph_size;
    /* The glyphs are drawn texel for pixel, without scaling. */
    bool exact;
    SDL_Color color;
} text_style;

/* Returns the next size up in a series that doubles in two steps. */
static double scaled_glyph_size(double size) {
    double steps = ceil(2 * log2(size / LARGEST_EXACT_GLYPH));
    double scaled = LARGEST_EXACT_GLYPH * exp2(steps / 2);
    return SDL_clamp(scaled, SMALLEST_GLYPH, LARGEST_GLYPH);
}

static text_style style_of(const amc_font *font, double size, amc_color color) {
    bool exact = size >= SMALLEST_GLYPH && size <= LARGEST_EXACT_GLYPH;
    return (text_style){font, size, round(exact ? size : scaled_glyph_size(size)), exact,
                        amc_premultiply(color)};
}

static void draw_glyph(amc_batch *batch, amc_glyph_cache *glyphs, const text_style *style,
                       uint32_t character, amc_vec2 pen) {
    amc_vec2 reach = {4 * style->size, 2 * style->size};
    if (!amc_batch_shows(batch, amc_vec2_sub(pen, reach), amc_vec2_add(pen, reach))) return;

    amc_glyph_key key = {style->font, character, (uint16_t)style->glyph_size, 0};
    double scale = style->exact ? 1 : style->size / style->glyph_size;
    if (style->exact) {
        double subpixels = round(pen.x * AMC_GLYPH_SUBPIXELS);
        pen = amc_v2(floor(subpixels / AMC_GLYPH_SUBPIXELS), round(pen.y));
        key.subpixel = (uint16_t)(subpixels - pen.x * AMC_GLYPH_SUBPIXELS);
    }
    const amc_glyph *glyph = amc_glyph_cache_get(glyphs, batch->atlas, key);
    if (!glyph) batch->problem = AMC_OUT_OF_MEMORY;
    if (!glyph || !glyph->region.page) return;

    /* Half of the border is left out, so that filtering stays within the region. */
    SDL_Rect rect = glyph->region.rect;
    amc_uv_box outer = amc_atlas_region_uv(&glyph->region, 0, 0, rect.w, rect.h);
    amc_uv_box inner = amc_atlas_region_uv(&glyph->region, 1, 1, rect.w - 2, rect.h - 2);
    amc_uv_box uv = {(outer.left + inner.left) / 2, (outer.top + inner.top) / 2,
                     (outer.right + inner.right) / 2, (outer.bottom + inner.bottom) / 2};
    double left = pen.x + (glyph->left + 0.5) * scale, right = left + (rect.w - 1) * scale;
    double top = pen.y + (glyph->top + 0.5) * scale, bottom = top + (rect.h - 1) * scale;
    amc_vec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    amc_batch_quad(batch, glyph->region.page, corners, uv, style->color);
}

static void draw_line(amc_batch *batch, amc_glyph_cache *glyphs, const text_style *style,
                      const char *line, amc_vec2 start) {
    double pen = 0;
    for (uint32_t character = next_character(&line), next; character; character = next) {
        next = next_character(&line);
        if (character != '\t')
            draw_glyph(batch, glyphs, style, character,
                       amc_v2(start.x + pen * style->size, start.y));
        pen = advance(style->font, pen, character, next);
    }
}

void amc_text_draw(amc_batch *batch, amc_glyph_cache *glyphs, const amc_text *text) {
    const amc_font *font = text->font;
    text_style style = style_of(font, text->size, text->color);
    double baseline = amc_font_ascent(font);
    for (const char *line = text->characters; line; line = next_line(line))
        baseline -= text->anchor.y;
    for (const char *line = text->characters; line; line = next_line(line)) {
        double indent = text->anchor.x != 0 ? -text->anchor.x * line_width(font, line) : 0;
        draw_line(
            batch, glyphs, &style, line,
            amc_vec2_add(text->position, amc_vec2_scale(amc_v2(indent, baseline), style.size)));
        baseline += 1;
    }
}
