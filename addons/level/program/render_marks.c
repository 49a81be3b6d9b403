/* A mark is an outline with a black shadow, and a faint fill. Sizes here are in pixels. */
#include "render_marks.h"

#include <amc/control.h>
#include <amc/level.h>
#include <amc/render.h>

#include <SDL_render.h>
#include <stdlib.h>

enum { ARC_POINTS = 24, CURVE_POINTS = 4 * ARC_POINTS };

static const double LINE_WIDTH = 2, DOT_WIDTH = 8, FILL_OPACITY = 50.0 / 255;
static const amc_color DEFAULT_COLOR = AMC_RGB(0xA0A0A4);

/* A point is marked with a pin, and a box of no size with a box of this radius. The head of a pin
 * is an arc of so many radians. */
static const double RADIUS = 10, PIN_ARC = 235 * AMC_PI / 180;

typedef struct mark {
    const amc_placement *placement;
    const amc_map_layer *layer;
    const amc_map_object *object;
    coverage *cover;
    amc_object_place place;
    int draw_layer;
} mark;

/* A mark is painted twice, first as its shadow. */
typedef struct pass {
    coverage *cover;
    /* These go to the surface from the object's own pixels, and from upright pixels about it. */
    amc_affine from_own, from_upright;
    amc_color line, fill;
} pass;

static bool is_same(amc_vec2 a, amc_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* Paints a path, whose points it overwrites. */
static void paint_path(const pass *in, amc_affine to_surface, amc_vec2 *points, size_t count,
                       bool closed, amc_color fill) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        points[kept] = amc_affine_point(to_surface, points[i]);
        kept += !kept || !is_same(points[kept], points[kept - 1]);
    }
    if (closed && kept > 1 && is_same(points[0], points[kept - 1])) kept--;
    if (closed && fill) {
        cover_polygon(in->cover, points, kept);
        paint_covered(in->cover, fill, true);
    }
    cover_line(in->cover, points, kept, closed, LINE_WIDTH);
    paint_covered(in->cover, in->line, false);
}

/* Paints a box whose corners are quarters of an ellipse with those radii, which may be zero. */
static void paint_box(const pass *in, amc_affine to_surface, amc_bounds box, amc_vec2 radii,
                      amc_color fill) {
    amc_vec2 points[CURVE_POINTS], middle = amc_vec2_lerp(box.min, box.max, 0.5);
    amc_vec2 inner = {fabs(box.max.x - middle.x) - radii.x, fabs(box.max.y - middle.y) - radii.y};
    for (int i = 0; i < CURVE_POINTS; i++) {
        int quarter = i / ARC_POINTS;
        double degrees = 90 * (quarter + (double)(i % ARC_POINTS) / (ARC_POINTS - 1));
        amc_vec2 spoke = amc_affine_turn(degrees).x;
        points[i] = amc_v2(middle.x + (quarter % 3 ? -inner.x : inner.x) + spoke.x * radii.x,
                           middle.y + (quarter > 1 ? -inner.y : inner.y) + spoke.y * radii.y);
    }
    paint_path(in, to_surface, points, CURVE_POINTS, true, fill);
}

static void paint_pin(const pass *in) {
    amc_vec2 points[CURVE_POINTS + 1] = {{0, 0}}, head = {0, -2 * RADIUS};
    for (int i = 0; i < CURVE_POINTS; i++) {
        double angle = PIN_ARC * ((double)i / (CURVE_POINTS - 1) - 0.5);
        points[i + 1] = amc_vec2_add(head, amc_vec2_rotate(amc_v2(0, -RADIUS), angle));
    }
    paint_path(in, in->from_upright, points, CURVE_POINTS + 1, true, in->fill);
    if (!in->fill) return;
    amc_vec2 eye = {RADIUS / 3, RADIUS / 3};
    paint_box(in, in->from_upright, (amc_bounds){amc_vec2_sub(head, eye), amc_vec2_add(head, eye)},
              eye, in->line);
}

/* The first point has a dot. */
static void paint_points(const pass *in, const amc_map_object *object) {
    if (!object->point_count) return;
    amc_vec2 *points = malloc(object->point_count * sizeof *points);
    if (!points) {
        amc_fail("amc-level: out of memory");
        return;
    }
    SDL_memcpy(points, object->points, object->point_count * sizeof *points);
    paint_path(in, in->from_own, points, object->point_count, object->shape == AMC_MAP_POLYGON,
               in->fill);
    cover_line(in->cover, points, 1, false, DOT_WIDTH);
    paint_covered(in->cover, in->line, false);
    free(points);
}

static bool is_isometric(const mark *of) {
    return of->placement->map->orientation == AMC_MAP_ISOMETRIC;
}

/* Unless isometric cells are twice as wide as they are high, tmxrasterizer draws a round shape so
 * many times too large, and too far from the map's origin. */
static double error_of_scale(const mark *of) {
    const amc_map *map = of->placement->map;
    return is_isometric(of) ? 2 * fmin((double)map->tile_height / map->tile_width, 1) : 1;
}

/* On an isometric map, a round shape also has its box drawn. */
static void paint_outline(const pass *in, const mark *of) {
    const amc_map_object *object = of->object;
    amc_bounds box = {.max = object->size};
    if (!is_isometric(of) && is_same(box.min, box.max))
        box = (amc_bounds){{-RADIUS, -RADIUS}, {RADIUS, RADIUS}};
    bool is_round = object->shape != AMC_MAP_RECTANGLE;
    if (!is_round || is_isometric(of))
        paint_box(in, in->from_own, box, amc_v2(0, 0), is_round ? 0 : in->fill);
    if (!is_round) return;

    amc_vec2 radii = {fabs(box.max.x - box.min.x) / 2, fabs(box.max.y - box.min.y) / 2};
    if (object->shape == AMC_MAP_CAPSULE) radii.x = radii.y = fmin(radii.x, radii.y);
    double scale = error_of_scale(of);
    amc_affine error = amc_affine_moved(amc_affine_scaling(scale, scale),
                                        amc_vec2_scale(object->position, scale - 1));
    paint_box(in, amc_affine_then(error, in->from_own), box, radii, in->fill);
}

static void paint_pass(const mark *of, amc_vec2 shift, amc_color line, amc_color fill) {
    amc_affine upright = amc_affine_moved(amc_affine_turn(of->object->rotation),
                                          amc_world_to_screen(of->place.position));
    upright.origin = amc_affine_point(upright, shift);
    amc_affine own = amc_affine_then(of->place.to_local, amc_affine_scaling(1, -1));
    pass in = {of->cover, amc_affine_then(own, upright), upright, line, fill};
    switch (of->object->shape) {
    case AMC_MAP_POINT:
        paint_pin(&in);
        break;
    case AMC_MAP_POLYGON:
    case AMC_MAP_POLYLINE:
        paint_points(&in, of->object);
        break;
    default:
        paint_outline(&in, of);
    }
}

/* A shape on isometric ground is lifted off its shadow. Any other casts it down and right. */
static void paint_mark(SDL_Renderer *sdl, void *user) {
    const mark *of = user;
    SDL_RenderFlush(sdl);
    double opacity = of->layer->style.opacity * of->object->opacity;
    amc_color color = amc_color_fade(of->layer->color ? of->layer->color : DEFAULT_COLOR, opacity);
    bool lifted = is_isometric(of) && of->object->shape != AMC_MAP_POINT;
    paint_pass(of, lifted ? amc_v2(0, 0) : amc_v2(1, 1), amc_color_fade(AMC_BLACK, opacity), 0);
    paint_pass(of, amc_v2(0, lifted ? -LINE_WIDTH : 0), color,
               amc_color_fade(color | 255, opacity * FILL_OPACITY));
}

/* Painting a mark takes a copy of the picture, so one that cannot touch it is left out. */
static void draw_mark(amc_control self) {
    mark *of = amc_control_data(self);
    double reach = amc_vec2_length(of->place.size) + 4 * RADIUS;
    if (of->object->point_count)
        reach += amc_vec2_length(amc_affine_point(of->place.to_local, of->object->points[0]));
    amc_vec2 at = amc_world_to_screen(of->place.position), window = amc_window_size();
    bool is_outside =
        at.x < -reach || at.y < -reach || at.x > window.x + reach || at.y > window.y + reach;
    if (is_outside && error_of_scale(of) == 1) return;
    amc_draw_in_world(of->draw_layer);
    amc_draw_with_sdl(paint_mark, of);
}

bool add_mark(amc_controlee owner, const amc_placement *placement, const amc_map_layer *layer,
              const amc_map_object *object, coverage *cover) {
    mark made = {placement,
                 layer,
                 object,
                 cover,
                 amc_place_object(placement, layer, object),
                 amc_level_object_of(owner).draw_layer};
    amc_control_desc desc = {.name = "mark", .data = AMC_COPY_OF(made), .draw = draw_mark};
    return amc_control_add(owner, &desc).id != 0;
}
