/* Laying out and drawing text. */
#include "renderer.h"

#include <stdarg.h>
#include <stdio.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, SPACES_PER_TAB = 4 };

static const double SCREEN_SIZE = 24, WORLD_SIZE = 0.6;

/* Pixels to a line. Between the first two, glyphs are made at the size shown. Others are scaled
 * from a few sizes, so that zooming does not make a set for every picture. */
static const double SMALLEST_GLYPH = 6, LARGEST_EXACT_GLYPH = 48, LARGEST_GLYPH = 192;

/* Bytes that are not UTF-8 give the replacement character. */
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

/* The next character of the line; zero at its end, which is not passed. */
static uint32_t next_character(const char **text) {
    while (**text && **text != '\n') {
        uint32_t character = decode(text);
        if (character != '\r' && character != BYTE_ORDER_MARK) return character;
    }
    return 0;
}

/* In lines from the start of the line, as is the result. */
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

/* Null after the last line. */
static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

/* Checks the descriptor, and leaves the text in the renderer. */
AMC_PRINTF(5, 0)
static bool prepare(const char *function, amc_renderer *renderer, const amc_text_desc *desc,
                    const amc_font **font, const char *format, va_list arguments) {
    if (!amc_check_given(function, "desc", desc) || !amc_check_given(function, "format", format) ||
        !amc_check_vector(function, "position", desc->position, AMC_MAX_COORDINATE) ||
        !amc_check_vector(function, "anchor", desc->anchor, AMC_MAX_COORDINATE) ||
        !amc_check_range(function, "size", desc->size, 0, AMC_MAX_COORDINATE) ||
        !amc_font_find(function, &renderer->fonts, desc->font, font)) {
        return false;
    }
    int length = vsnprintf(renderer->text, sizeof renderer->text, format, arguments);
    if (length < 0) return amc_refuse(function, "format cannot be applied to these arguments");
    return amc_check_size(function, "the length of the text", (size_t)length, AMC_MAX_TEXT_BYTES);
}

amc_vec2 amc_text_measure(const amc_text_desc *desc, const char *format, ...) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    const amc_font *font;
    va_list arguments;
    va_start(arguments, format);
    bool prepared = renderer && prepare(__func__, renderer, desc, &font, format, arguments);
    va_end(arguments);
    amc_vec2 lines = {0, 0};
    if (!prepared) return lines;
    for (const char *line = renderer->text; line; line = next_line(line))
        lines = amc_v2(fmax(lines.x, line_width(font, line)), lines.y + 1);
    return amc_vec2_scale(lines, desc->size > 0 ? desc->size : SCREEN_SIZE);
}

typedef struct text_style {
    const amc_font *font;
    /* Pixels to a line: as shown, and as the glyphs are made. */
    double size, glyph_size;
    bool exact;
    SDL_Color color;
} text_style;

static text_style style_of(const amc_font *font, double size, amc_color color) {
    bool exact = size >= SMALLEST_GLYPH && size <= LARGEST_EXACT_GLYPH;
    double steps = ceil(2 * log2(size / LARGEST_EXACT_GLYPH));
    double scaled = SDL_clamp(LARGEST_EXACT_GLYPH * exp2(steps / 2), SMALLEST_GLYPH, LARGEST_GLYPH);
    return (text_style){font, size, round(exact ? size : scaled), exact,
                        amc_premultiply(color ? color : AMC_WHITE)};
}

static void draw_glyph(amc_renderer *renderer, const text_style *style, uint32_t character,
                       amc_vec2 pen) {
    amc_batch *batch = &renderer->picture.batch;
    amc_vec2 reach = {4 * style->size, 2 * style->size};
    if (!amc_batch_shows(batch, amc_vec2_sub(pen, reach), amc_vec2_add(pen, reach))) return;

    amc_glyph_key key = {style->font, character, (uint16_t)style->glyph_size, 0};
    double scale = style->exact ? 1 : style->size / style->glyph_size;
    if (style->exact) {
        double phases = round(pen.x * AMC_GLYPH_PHASES);
        pen = amc_v2(floor(phases / AMC_GLYPH_PHASES), round(pen.y));
        key.phase = (uint16_t)(phases - pen.x * AMC_GLYPH_PHASES);
    }
    const amc_glyph *glyph = amc_glyph_get(&renderer->fonts, &renderer->atlas, key);
    if (!glyph) batch->problem = AMC_OUT_OF_MEMORY;
    if (!glyph || !glyph->region.page) return;

    /* Half of the border is left out, so that filtering stays within the region. */
    SDL_Rect rect = glyph->region.rect;
    amc_uv_box outer = amc_region_uv(&glyph->region, 0, 0, rect.w, rect.h);
    amc_uv_box inner = amc_region_uv(&glyph->region, 1, 1, rect.w - 2, rect.h - 2);
    amc_uv_box uv = {(outer.left + inner.left) / 2, (outer.top + inner.top) / 2,
                     (outer.right + inner.right) / 2, (outer.bottom + inner.bottom) / 2};
    double left = pen.x + (glyph->left + 0.5) * scale, right = left + (rect.w - 1) * scale;
    double top = pen.y + (glyph->top + 0.5) * scale, bottom = top + (rect.h - 1) * scale;
    amc_vec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    amc_batch_quad(batch, glyph->region.page, corners, uv, style->color);
}

static void draw_line(amc_renderer *renderer, const text_style *style, const char *line,
                      amc_vec2 start) {
    double pen = 0;
    for (uint32_t character = next_character(&line), next; character; character = next) {
        next = next_character(&line);
        if (character != '\t')
            draw_glyph(renderer, style, character, amc_v2(start.x + pen * style->size, start.y));
        pen = advance(style->font, pen, character, next);
    }
}

bool amc_draw_text(const amc_text_desc *desc, const char *format, ...) {
    amc_renderer *renderer = amc_picture_get(__func__);
    const amc_font *font;
    va_list arguments;
    va_start(arguments, format);
    bool prepared = renderer && prepare(__func__, renderer, desc, &font, format, arguments);
    va_end(arguments);
    if (!prepared) return false;

    const amc_view *view = renderer->picture.view;
    double usual_size = view == &renderer->picture.world ? WORLD_SIZE : SCREEN_SIZE;
    text_style style =
        style_of(font, (desc->size > 0 ? desc->size : usual_size) * view->scale.x, desc->color);
    amc_vec2 anchor = amc_view_pixel(view, desc->position);
    double baseline = amc_font_ascent(font);
    for (const char *line = renderer->text; line; line = next_line(line))
        baseline -= desc->anchor.y;
    for (const char *line = renderer->text; line; line = next_line(line)) {
        double indent = desc->anchor.x != 0 ? -desc->anchor.x * line_width(font, line) : 0;
        draw_line(renderer, &style, line,
                  amc_vec2_add(anchor, amc_vec2_scale(amc_v2(indent, baseline), style.size)));
        baseline += 1;
    }
    return amc_picture_is_whole(__func__, &renderer->picture);
}
