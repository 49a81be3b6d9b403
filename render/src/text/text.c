#include "text/text.h"

/* These are line heights in pixels. Between the first two, glyphs are made at the size shown. Other
 * glyphs are scaled from a few sizes, so that zooming does not make a new set for every picture. */
static const double SMALLEST_GLYPH = 6, LARGEST_EXACT_GLYPH = 48, LARGEST_GLYPH = 192;

typedef struct text_style {
    /* The key has all but the character and the subpixel. Its size is the line height in pixels at
     * which the glyphs are made. */
    amc_glyph_key key;
    /* The text is shown at this line height, in pixels. */
    double size;
    /* The glyphs are drawn texel for pixel, without scaling or turning. */
    bool exact;
    amc_turn turn;
    SDL_Color color;
} text_style;

/* Returns the next size up in a series that doubles in two steps. */
static double scaled_glyph_size(double size) {
    double steps = ceil(2 * log2(size / LARGEST_EXACT_GLYPH));
    double scaled = LARGEST_EXACT_GLYPH * exp2(steps / 2);
    return SDL_clamp(scaled, SMALLEST_GLYPH, LARGEST_GLYPH);
}

static text_style style_of(const amc_text *text) {
    double size = text->size;
    bool exact = size >= SMALLEST_GLYPH && size <= LARGEST_EXACT_GLYPH && text->turn.cosine == 1;
    uint16_t glyph_size = (uint16_t)round(exact ? size : scaled_glyph_size(size));
    return (text_style){{text->paragraphs.font, .size = glyph_size},
                        size,
                        exact,
                        text->turn,
                        amc_premultiply(text->color)};
}

static void draw_glyph(amc_batch *batch, amc_glyph_cache *glyphs, const text_style *style,
                       uint32_t character, amc_vec2 pen) {
    amc_vec2 reach = amc_turned_size(style->turn, amc_v2(4 * style->size, 2 * style->size));
    if (!amc_batch_shows(batch, amc_vec2_sub(pen, reach), amc_vec2_add(pen, reach))) return;

    amc_glyph_key key = style->key;
    key.character = character;
    double scale = style->exact ? 1 : style->size / key.size;
    if (style->exact) {
        double subpixels = round(pen.x * AMC_GLYPH_SUBPIXELS);
        pen = amc_v2(floor(subpixels / AMC_GLYPH_SUBPIXELS), round(pen.y));
        key.subpixel = (uint8_t)(subpixels - pen.x * AMC_GLYPH_SUBPIXELS);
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
    double left = (glyph->left + 0.5) * scale, right = left + (rect.w - 1) * scale;
    double top = (glyph->top + 0.5) * scale, bottom = top + (rect.h - 1) * scale;
    amc_vec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    for (size_t i = 0; i < AMC_COUNT_OF(corners); i++)
        corners[i] = amc_vec2_add(pen, amc_turn_vector(style->turn, corners[i]));
    amc_batch_quad(batch, glyph->region.page, corners, uv, style->color);
}

/* Moves a pixel by so many line heights, along the text's own axes. */
static amc_vec2 move(const text_style *style, amc_vec2 pixel, double across, double down) {
    amc_vec2 offset = {across * style->size, down * style->size};
    return amc_vec2_add(pixel, amc_turn_vector(style->turn, offset));
}

static void draw_line(amc_batch *batch, amc_glyph_cache *glyphs, const text_style *style,
                      amc_line line, amc_vec2 start) {
    double pen = 0;
    for (uint32_t character = amc_line_take(&line), next; character; character = next) {
        next = amc_line_take(&line);
        if (character != '\t')
            draw_glyph(batch, glyphs, style, character, move(style, start, pen, 0));
        pen = amc_pen_advance(style->key.font, pen, character, next);
    }
}

/* `baseline` is that of the first line, in line heights below the text's position. */
static void draw_lines(amc_batch *batch, amc_glyph_cache *glyphs, const text_style *style,
                       const amc_text *text, double baseline) {
    const amc_paragraphs *paragraphs = &text->paragraphs;
    for (amc_line line = amc_line_at(paragraphs, paragraphs->characters); line.start;
         line = amc_line_at(paragraphs, line.next)) {
        double indent =
            text->anchor.x != 0 ? -text->anchor.x * amc_line_width(paragraphs->font, line) : 0;
        draw_line(batch, glyphs, style, line, move(style, text->position, indent, baseline));
        baseline += 1;
    }
}

/* All of the outlines go first, so that none covers a neighbouring letter. */
void amc_text_draw(amc_batch *batch, amc_glyph_cache *glyphs, const amc_text *text) {
    text_style style = style_of(text);
    double baseline = amc_font_ascent(text->paragraphs.font);
    if (text->anchor.y != 0) baseline -= text->anchor.y * amc_line_count(&text->paragraphs);
    if (text->outline > 0) {
        text_style outline = style;
        outline.key.outline =
            (uint8_t)fmax(round(text->outline * style.key.size * AMC_OUTLINE_STEPS), 1);
        outline.color = amc_premultiply(text->outline_color);
        draw_lines(batch, glyphs, &outline, text, baseline);
    }
    draw_lines(batch, glyphs, &style, text, baseline);
}
