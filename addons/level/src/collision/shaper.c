#include "collision/shaper.h"

#include "collision/convex.h"
#include "collision/hull.h"

#include <stdlib.h>
#include <string.h>

/* These are in units, and just within what amc/shape.h allows. */
static const double MIN_SIZE = 0.0011, MAX_SIZE = 1e6;
/* A point this many pixels from the side of its cell was meant to be on it. */
static const double SNAP_PIXELS = 0.5;
/* The filling of a concave outline is this share of a tile's width inside it. */
static const double INSET_TILES = 1.0 / 16;

amc_shaper amc_shaper_make(const char *function, const amc_placement *placement) {
    return (amc_shaper){function, placement, .points_left = AMC_MAX_LEVEL_POINTS,
                        .steps_left = AMC_MAX_LEVEL_STEPS, .place = &placement->map->place};
}

void amc_shaper_free(amc_shaper *shaper) {
    amc_arena_free(shaper->arena);
    free(shaper->shapes.items);
    free(shaper->outline.items);
}

void amc_shaper_start_body(amc_shaper *shaper, amc_body_type type) {
    shaper->shapes.count = 0;
    shaper->body = type;
    shaper->is_for_grid = false;
    shaper->half_cell = shaper->reach = amc_v2(0, 0);
}

void amc_shaper_start_cell(amc_shaper *shaper, const amc_tiling *tiling) {
    amc_shaper_start_body(shaper, AMC_BODY_STATIC);
    shaper->is_for_grid = true;
    if (tiling->orientation == AMC_ORTHOGONAL)
        shaper->half_cell = amc_vec2_scale(tiling->cell_size, 0.5);
}

size_t amc_shaper_count_parts(const amc_shaper *shaper) {
    size_t count = 0;
    for (size_t i = 0; i < shaper->shapes.count; i++) {
        const amc_shape *shape = &shaper->shapes.items[i];
        count += shape->type == AMC_SHAPE_CHAIN ? shape->point_count : 1;
    }
    return count;
}

static bool refuse(amc_shaper *shaper, const char *reason) {
    shaper->has_failed = true;
    return amc_map_refuse(shaper->function, *shaper->place, "%s", reason);
}

bool amc_shaper_spend(amc_shaper *shaper, size_t points, size_t steps) {
    if (points > shaper->points_left)
        return refuse(shaper, "the level's shapes have more than 16777216 points in all");
    if (steps >= shaper->steps_left)
        return refuse(shaper, "the level's shapes are too many or too intricate; simplify them");
    shaper->points_left -= points;
    shaper->steps_left -= steps;
    return true;
}

void *amc_shaper_take(amc_shaper *shaper, amc_arena **arena, size_t size) {
    void *memory = amc_arena_take(arena, size);
    if (!memory) refuse(shaper, "out of memory");
    return memory;
}

bool amc_shaper_set_rules(amc_shaper *shaper, const amc_rules *rules, const amc_map_place *place) {
    shaper->place = place;
    shaper->outline.count = 0;
    amc_surface *surface = amc_shaper_take(shaper, &shaper->arena, sizeof *surface);
    shaper->surface = surface;
    return surface && amc_shaper_spend(shaper, 4, 0) &&
           amc_rules_surface(shaper->function, rules, surface);
}

static bool check_reach(amc_shaper *shaper, amc_vec2 point, double radius) {
    amc_vec2 reach = {fabs(point.x) + radius, fabs(point.y) + radius};
    shaper->reach = amc_v2(fmax(shaper->reach.x, reach.x), fmax(shaper->reach.y, reach.y));
    return (reach.x <= MAX_SIZE && reach.y <= MAX_SIZE) ||
           refuse(shaper, "the shape reaches more than 1e6 units from its origin");
}

/* Shapes that were drawn by hand seldom meet the sides of their tile exactly, and would then leave
 * steps and cracks between cells. */
static double snap(const amc_shaper *shaper, double value, double side) {
    double reach = fmin(SNAP_PIXELS / shaper->placement->pixels_per_unit, side / 8);
    /* Adding zero turns -0 into 0, so that equal points have equal bytes. */
    return fabs(fabs(value) - side) <= reach ? copysign(side, value) + 0.0 : value + 0.0;
}

bool amc_shaper_trace(amc_shaper *shaper, amc_vec2 point) {
    point = amc_v2(snap(shaper, point.x, shaper->half_cell.x),
                   snap(shaper, point.y, shaper->half_cell.y));
    return check_reach(shaper, point, 0) && amc_shaper_spend(shaper, 0, 1) &&
           (AMC_LIST_PUSH(&shaper->outline, point) || refuse(shaper, "out of memory"));
}

static bool add_shape(amc_shaper *shaper, amc_shape shape) {
    if (!amc_shaper_spend(shaper, shape.point_count > 4 ? shape.point_count : 4, 0)) return false;
    if (shape.points) {
        size_t size = shape.point_count * sizeof *shape.points;
        amc_vec2 *copy = amc_shaper_take(shaper, &shaper->arena, size);
        if (!copy) return false;
        shape.points = memcpy(copy, shape.points, size);
    }
    shape.material = &shaper->surface->material;
    shape.filter = &shaper->surface->filter;
    shape.sensor = shaper->surface->sensor;
    shape.one_way = shaper->surface->one_way;
    return AMC_LIST_PUSH(&shaper->shapes, shape) || refuse(shaper, "out of memory");
}

static double distance_between(amc_vec2 a, amc_vec2 b) {
    return amc_vec2_length(amc_vec2_sub(a, b));
}

bool amc_shaper_add_capsule(amc_shaper *shaper, amc_vec2 from, amc_vec2 to, double radius) {
    if (!check_reach(shaper, from, radius) || !check_reach(shaper, to, radius)) return false;
    if (distance_between(from, to) >= MIN_SIZE)
        return add_shape(shaper, amc_segment(from, to, fmax(radius, MIN_SIZE)));
    amc_shape circle = amc_circle(radius);
    circle.offset = from;
    return radius < MIN_SIZE || add_shape(shaper, circle);
}

static bool moves_freely(const amc_shaper *shaper) {
    return shaper->body == AMC_BODY_DYNAMIC || shaper->body == AMC_BODY_MOVER;
}

bool amc_shaper_add_line(amc_shaper *shaper) {
    const amc_vec2 *points = shaper->outline.items;
    size_t count = shaper->outline.count, apart = 1;
    while (apart < count && distance_between(points[0], points[apart]) < MIN_SIZE) apart++;
    if (apart >= count) return true;
    /* A line that falls needs a thickness to rest on, and gets that of a pixel. */
    double radius = fmax(0.5 / shaper->placement->pixels_per_unit, MIN_SIZE);
    return add_shape(shaper, amc_chain(points, count, moves_freely(shaper) ? radius : 0));
}

static bool add_loop(amc_shaper *shaper) {
    return amc_shaper_trace(shaper, shaper->outline.items[0]) && amc_shaper_add_line(shaper);
}

/* A piece that is too thin for physics is left out. */
static bool take_piece(void *shaper, const amc_vec2 *corners, size_t count) {
    double perimeter = 0;
    for (size_t i = 0; i < count; i++)
        perimeter += distance_between(corners[i], corners[(i + 1) % count]);
    return 2 * amc_signed_area(corners, count) < perimeter * MIN_SIZE / 4 ||
           add_shape(shaper, amc_polygon(corners, count));
}

static bool add_pieces(amc_shaper *shaper, double inset) {
    amc_cut cut = {shaper->outline.items,
                   shaper->outline.count,
                   inset,
                   &shaper->steps_left,
                   take_piece,
                   shaper};
    if (amc_cut_polygon(&cut)) return true;
    return !shaper->has_failed && amc_shaper_spend(shaper, 0, 0) && refuse(shaper, "out of memory");
}

/* What slides over ground can catch on the cuts between its pieces, and cannot on a chain. So such
 * ground is a chain, and the pieces only fill it, beneath the depth to which bodies sink. A grid
 * merges the pieces by itself, and the engine sees to the seams of one-way shapes. */
static bool is_ground(const amc_shaper *shaper) {
    return !shaper->is_for_grid && !moves_freely(shaper) && !shaper->surface->sensor &&
           !shaper->surface->one_way;
}

bool amc_shaper_add_polygon(amc_shaper *shaper) {
    if (!shaper->outline.count) return true;
    size_t first = shaper->shapes.count;
    if (!add_pieces(shaper, 0)) return false;
    size_t pieces = shaper->shapes.count - first;
    if (pieces == 0) return add_loop(shaper);
    if (pieces == 1 || !is_ground(shaper)) return true;

    const amc_placement *placement = shaper->placement;
    shaper->shapes.count = first;
    return add_loop(shaper) && add_pieces(shaper, INSET_TILES * placement->map->tile_width /
                                                      placement->pixels_per_unit);
}
