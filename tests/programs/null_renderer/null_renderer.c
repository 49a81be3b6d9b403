/* The part of amc::render that amc-creature calls, for a build that lacks that library. It draws
 * nothing, and the creature's simulation does not depend on what is drawn. */
#include <amc/render.h>

/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

amc_manager amc_renderer_add(const amc_renderer_desc *desc) {
    return (amc_manager){0};
}

amc_bounds amc_camera_view(void) {
    return (amc_bounds){0};
}

amc_color amc_color_mix(amc_color from, amc_color to, double fraction) {
    return from;
}

#define SUCCEEDS(name, ...)  \
    bool name(__VA_ARGS__) { \
        return true;         \
    }

SUCCEEDS(amc_camera_follow, amc_controlee target, double lag)
SUCCEEDS(amc_camera_set_zoom, double zoom)
SUCCEEDS(amc_draw_circle, amc_vec2 center, double radius, amc_color color)
SUCCEEDS(amc_draw_gradient, amc_bounds box, amc_color at_min, amc_color at_max)
SUCCEEDS(amc_draw_line, amc_vec2 from, amc_vec2 to, double width, amc_color color)
SUCCEEDS(amc_draw_on_screen, int layer)
SUCCEEDS(amc_draw_polygon, const amc_vec2 *points, size_t count, amc_color color)
SUCCEEDS(amc_draw_rect, amc_bounds box, amc_color color)
SUCCEEDS(amc_draw_rounded_rect, amc_bounds box, double radius, amc_color color)
SUCCEEDS(amc_draw_text, const amc_text_desc *desc, const char *format, ...)
/* NOLINTEND(misc-unused-parameters) */
