/* The public calls of <amc/text.h>. */
#include "renderer.h"
#include "text/text.h"

#include <stdarg.h>
#include <stdio.h>

/* These are the default heights of a line, in window units and in world units. */
static const double SCREEN_SIZE = 24, WORLD_SIZE = 0.6;

bool amc_font_load(const char *id, const char *path) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    return renderer && amc_check_given(__func__, "id", id) &&
           amc_check_given(__func__, "path", path) &&
           amc_fonts_add(__func__, &renderer->state->fonts, &renderer->font_files, id, path);
}

/* Checks the descriptor, finds its font, and formats the text into the renderer's buffer. */
AMC_PRINTF(5, 0)
static bool prepare(const char *function, amc_renderer *renderer, const amc_text_desc *desc,
                    const amc_font **font, const char *format, va_list arguments) {
    if (!amc_check_given(function, "desc", desc) || !amc_check_given(function, "format", format) ||
        !amc_check_vector(function, "position", desc->position, AMC_MAX_COORDINATE) ||
        !amc_check_vector(function, "anchor", desc->anchor, AMC_MAX_COORDINATE) ||
        !amc_check_range(function, "size", desc->size, 0, AMC_MAX_COORDINATE) ||
        !amc_font_find(function, &renderer->state->fonts, desc->font, font)) {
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
    if (!prepared) return amc_v2(0, 0);
    return amc_vec2_scale(amc_text_extent(font, renderer->text),
                          desc->size > 0 ? desc->size : SCREEN_SIZE);
}

bool amc_draw_text(const amc_text_desc *desc, const char *format, ...) {
    amc_renderer *renderer = amc_renderer_get_drawing(__func__);
    const amc_font *font;
    va_list arguments;
    va_start(arguments, format);
    bool prepared = renderer && prepare(__func__, renderer, desc, &font, format, arguments);
    va_end(arguments);
    if (!prepared) return false;

    const amc_view *view = renderer->picture.view;
    double usual_size = view == &renderer->picture.world ? WORLD_SIZE : SCREEN_SIZE;
    amc_text text = {.characters = renderer->text,
                     .font = font,
                     .position = amc_view_pixel(view, desc->position),
                     .anchor = desc->anchor,
                     .size = (desc->size > 0 ? desc->size : usual_size) * view->scale.x,
                     .color = desc->color ? desc->color : AMC_WHITE};
    amc_text_draw(&renderer->picture.batch, &renderer->glyphs, &text);
    return amc_picture_check_complete(__func__, &renderer->picture);
}
