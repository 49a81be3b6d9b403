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
           amc_fonts_add(__func__, &renderer->state->fonts, &renderer->glyphs.is_stale, id, path);
}

static double size_of(const amc_text_desc *desc, bool in_world) {
    return desc->size > 0 ? desc->size : in_world ? WORLD_SIZE : SCREEN_SIZE;
}

static bool check_desc(const char *function, const amc_text_desc *desc, bool in_world) {
    return amc_check_given(function, "desc", desc) &&
           amc_check_vector(function, "position", desc->position, AMC_MAX_COORDINATE) &&
           amc_check_vector(function, "anchor", desc->anchor, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(function, "angle", desc->angle, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "size", desc->size, 0, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "wrap_width", desc->wrap_width, 0, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "outline", desc->outline, 0,
                           AMC_THICKEST_OUTLINE * size_of(desc, in_world));
}

/* Checks the descriptor, finds its font, and formats the text into the renderer's buffer. Lines are
 * broken in line heights, so they break in the same places at any zoom. */
AMC_PRINTF(6, 0)
static bool prepare(const char *function, amc_renderer *renderer, const amc_text_desc *desc,
                    bool in_world, amc_paragraphs *text, const char *format, va_list arguments) {
    if (!check_desc(function, desc, in_world) || !amc_check_given(function, "format", format) ||
        !amc_font_find(function, &renderer->state->fonts, desc->font, &text->font)) {
        return false;
    }
    text->characters = renderer->text;
    text->wrap_width = desc->wrap_width / size_of(desc, in_world);
    int length = vsnprintf(renderer->text, sizeof renderer->text, format, arguments);
    if (length < 0) return amc_refuse(function, "format cannot be applied to these arguments");
    return amc_check_size(function, "the length of the text", (size_t)length, AMC_MAX_TEXT_BYTES);
}

amc_vec2 amc_text_measure(const amc_text_desc *desc, const char *format, ...) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    amc_paragraphs text;
    va_list arguments;
    va_start(arguments, format);
    bool prepared = renderer && prepare(__func__, renderer, desc, false, &text, format, arguments);
    va_end(arguments);
    return prepared ? amc_vec2_scale(amc_text_extent(&text), size_of(desc, false)) : amc_v2(0, 0);
}

/* Returns the view's own turn, and then a clockwise one. */
static amc_turn turn_of(const amc_view *view, double angle) {
    if (angle == 0) return view->turn;
    amc_vec2 axis = amc_turn_vector(amc_turn_of(angle), amc_v2(view->turn.cosine, view->turn.sine));
    return (amc_turn){.cosine = axis.x, .sine = axis.y};
}

bool amc_draw_text(const amc_text_desc *desc, const char *format, ...) {
    amc_renderer *renderer = amc_renderer_get_drawing(__func__);
    if (!renderer) return false;
    const amc_view *view = renderer->picture.view;
    bool in_world = view->scale.y < 0;
    amc_paragraphs paragraphs;
    va_list arguments;
    va_start(arguments, format);
    bool prepared = prepare(__func__, renderer, desc, in_world, &paragraphs, format, arguments);
    va_end(arguments);
    if (!prepared) return false;

    double size = size_of(desc, in_world);
    amc_color color = desc->color ? desc->color : AMC_WHITE;
    amc_text text = {.paragraphs = paragraphs,
                     .position = amc_view_pixel(view, desc->position),
                     .anchor = desc->anchor,
                     .turn = turn_of(view, in_world ? -desc->angle : desc->angle),
                     .size = size * view->scale.x,
                     .outline = desc->outline / size,
                     .color = color,
                     .outline_color = desc->outline_color ? desc->outline_color : color & 255};
    amc_text_draw(&renderer->picture.batch, &renderer->glyphs, &text);
    return amc_picture_check_complete(__func__, &renderer->picture);
}
