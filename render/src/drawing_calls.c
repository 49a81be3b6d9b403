/* The public drawing calls. Each checks its arguments, converts them to pixels, and adds to the
 * batch. */
#include "batch/shapes.h"
#include "renderer.h"

/* A painter's dot has this radius, in window units. */
static const double DOT_RADIUS = 2.5;

static amc_picture *get(const char *function) {
    amc_renderer *renderer = amc_renderer_get_drawing(function);
    return renderer ? &renderer->picture : NULL;
}

static bool check_point(const char *function, const char *field, amc_vec2 point) {
    return amc_check_vector(function, field, point, AMC_MAX_COORDINATE);
}

static bool check_length(const char *function, const char *field, double length) {
    return amc_check_range(function, field, length, 0, AMC_MAX_COORDINATE);
}

static bool check_box(const char *function, amc_bounds box) {
    return check_point(function, "box.min", box.min) && check_point(function, "box.max", box.max);
}

/* Returns the pixels to a window unit. The overlay has the real window's. */
static double unit_pixels(const amc_picture *picture) {
    const amc_views *views = &picture->views;
    return picture->view == &views->overlay ? views->letterbox.density : views->letterbox.scale;
}

/* Returns a line's width in pixels. A width of zero means one window unit. */
static double line_pixels(const amc_picture *picture, double width) {
    return width > 0 ? width * picture->view->scale.x : unit_pixels(picture);
}

static bool choose_space(const char *function, bool on_screen, int layer) {
    amc_picture *picture = get(function);
    if (!picture || !amc_check_magnitude(function, "layer", layer, AMC_MAX_LAYER)) return false;
    amc_picture_choose_layer(picture, on_screen, layer);
    return true;
}

bool amc_draw_in_world(int layer) {
    return choose_space(__func__, false, layer);
}

bool amc_draw_on_screen(int layer) {
    return choose_space(__func__, true, layer);
}

amc_color amc_color_mix(amc_color from, amc_color to, double fraction) {
    fraction = fmin(fmax(fraction, 0), 1);
    amc_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double a = from >> shift & 255, b = to >> shift & 255;
        mixed |= (amc_color)(a + (b - a) * fraction + 0.5) << shift;
    }
    /* Zero would be taken for the default by a descriptor. */
    return mixed ? mixed : 0x00000100u;
}

amc_color amc_color_fade(amc_color color, double opacity) {
    return amc_color_mix(color & ~255u, color, opacity);
}

static bool shade_box(const char *function, amc_bounds box, amc_color at_min, amc_color at_max) {
    amc_picture *picture = get(function);
    if (!picture || !check_box(function, box)) return false;
    amc_corner a =
        amc_plain_corner(amc_view_pixel(picture->view, box.min), amc_premultiply(at_min));
    amc_corner c =
        amc_plain_corner(amc_view_pixel(picture->view, box.max), amc_premultiply(at_max));
    amc_corner b = a, d = c;
    b.at = amc_view_pixel(picture->view, amc_v2(box.max.x, box.min.y));
    d.at = amc_view_pixel(picture->view, amc_v2(box.min.x, box.max.y));
    amc_batch_triangle(&picture->batch, NULL, a, b, c);
    amc_batch_triangle(&picture->batch, NULL, a, c, d);
    return amc_picture_check_complete(function, picture);
}

bool amc_draw_rect(amc_bounds box, amc_color color) {
    return shade_box(__func__, box, color, color);
}

bool amc_draw_gradient(amc_bounds box, amc_color at_min, amc_color at_max) {
    return shade_box(__func__, box, at_min, at_max);
}

bool amc_draw_rounded_rect(amc_bounds box, double radius, amc_color color) {
    if (radius == 0) return shade_box(__func__, box, color, color);
    amc_picture *picture = get(__func__);
    if (!picture || !check_box(__func__, box) || !check_length(__func__, "radius", radius))
        return false;
    const amc_view *view = picture->view;
    amc_vec2 from = amc_view_pixel(view, box.min), to = amc_view_pixel(view, box.max);
    amc_vec2 size = amc_turn_back(view->turn, amc_vec2_sub(to, from));
    amc_fill_rounded_box(&picture->batch, amc_vec2_lerp(from, to, 0.5),
                         amc_v2(fabs(size.x) / 2, fabs(size.y) / 2), view->turn,
                         radius * view->scale.x, amc_premultiply(color));
    return amc_picture_check_complete(__func__, picture);
}

bool amc_draw_circle(amc_vec2 center, double radius, amc_color color) {
    amc_picture *picture = get(__func__);
    if (!picture || !check_point(__func__, "center", center) ||
        !check_length(__func__, "radius", radius)) {
        return false;
    }
    double pixels = radius * picture->view->scale.x;
    amc_fill_ellipse(&picture->batch, amc_view_pixel(picture->view, center), amc_v2(pixels, 0),
                     amc_v2(0, pixels), amc_premultiply(color));
    return amc_picture_check_complete(__func__, picture);
}

bool amc_draw_ring(amc_vec2 center, double radius, double width, amc_color color) {
    amc_picture *picture = get(__func__);
    if (!picture || !check_point(__func__, "center", center) ||
        !check_length(__func__, "radius", radius) || !check_length(__func__, "width", width)) {
        return false;
    }
    amc_stroke_circle(&picture->batch, amc_view_pixel(picture->view, center),
                      radius * picture->view->scale.x, line_pixels(picture, width),
                      amc_premultiply(color));
    return amc_picture_check_complete(__func__, picture);
}

typedef enum path_style { FILLED, OPEN, CLOSED } path_style;

static bool draw_path(const char *function, const amc_vec2 *points, size_t count, path_style style,
                      double width, amc_color color) {
    amc_picture *picture = get(function);
    if (!picture || !amc_check_given(function, "points", points) ||
        !amc_check_range(function, "count", (double)count, style == OPEN ? 2 : 3,
                         AMC_MAX_DRAW_POINTS) ||
        !check_length(function, "width", width)) {
        return false;
    }
    amc_vec2 pixels[AMC_MAX_DRAW_POINTS];
    for (size_t i = 0; i < count; i++) {
        if (!check_point(function, "a point", points[i])) return false;
        pixels[i] = amc_view_pixel(picture->view, points[i]);
    }
    if (style == FILLED) {
        amc_fill_path(&picture->batch, pixels, count, amc_premultiply(color));
    } else {
        amc_stroke_path(&picture->batch, pixels, count, style == CLOSED,
                        line_pixels(picture, width), amc_premultiply(color));
    }
    return amc_picture_check_complete(function, picture);
}

bool amc_draw_polygon(const amc_vec2 *points, size_t count, amc_color color) {
    return draw_path(__func__, points, count, FILLED, 0, color);
}

bool amc_draw_line(amc_vec2 from, amc_vec2 to, double width, amc_color color) {
    return draw_path(__func__, (amc_vec2[]){from, to}, 2, OPEN, width, color);
}

bool amc_draw_polyline(const amc_vec2 *points, size_t count, double width, amc_color color) {
    for (; count > AMC_MAX_DRAW_POINTS; count -= AMC_MAX_DRAW_POINTS - 1) {
        if (!draw_path(__func__, points, AMC_MAX_DRAW_POINTS, OPEN, width, color)) return false;
        points += AMC_MAX_DRAW_POINTS - 1;
    }
    return draw_path(__func__, points, count, OPEN, width, color);
}

bool amc_draw_outline(const amc_vec2 *points, size_t count, double width, amc_color color) {
    return draw_path(__func__, points, count, CLOSED, width, color);
}

bool amc_draw_sprite(const amc_sprite_desc *desc, amc_vec2 position, double angle) {
    amc_renderer *renderer = amc_renderer_get_drawing(__func__);
    amc_appearance appearance;
    if (!renderer || !amc_check_given(__func__, "desc", desc) ||
        !amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE) ||
        !amc_check_magnitude(__func__, "angle", angle, AMC_MAX_COORDINATE) ||
        !amc_appearance_of(__func__, &renderer->state->textures, desc, &appearance)) {
        return false;
    }
    amc_picture *picture = &renderer->picture;
    const amc_view *view = picture->view;
    amc_vec2 scale = {1, 1};
    if (amc_view_may_show(view, position, amc_appearance_reach(&appearance, scale))) {
        picture->sprites += amc_appearance_draw(&picture->batch, view, &appearance,
                                                amc_view_pixel(view, position), angle, scale);
    }
    return amc_picture_check_complete(__func__, picture);
}

bool amc_draw_with_sdl(amc_sdl_hook *hook, void *user) {
    amc_picture *picture = get(__func__);
    if (!picture) return false;
    if (!hook) return amc_refuse(__func__, "hook is null");
    amc_batch_hook(&picture->batch, hook, user);
    return amc_picture_check_complete(__func__, picture);
}

static void paint_line(void *user, amc_vec2 from, amc_vec2 to, amc_color color) {
    (void)user;
    amc_draw_line(from, to, 0, color);
}

static void paint_circle(void *user, amc_vec2 center, double radius, amc_color color) {
    (void)user;
    amc_draw_circle(center, radius, color);
}

static void paint_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {
    (void)user;
    amc_draw_polygon(points, count, color);
}

static void paint_dot(void *user, amc_vec2 at, amc_color color) {
    (void)user;
    const amc_picture *picture = get("amc_draw_painter");
    if (picture)
        amc_draw_circle(at, DOT_RADIUS * unit_pixels(picture) / picture->view->scale.x, color);
}

static amc_bounds paint_view(void *user) {
    (void)user;
    return amc_camera_view();
}

amc_painter amc_draw_painter(void) {
    return (amc_painter){.line = paint_line,
                         .circle = paint_circle,
                         .polygon = paint_polygon,
                         .dot = paint_dot,
                         .view = paint_view};
}
