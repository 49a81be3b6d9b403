#include "collision/outlines.h"

#include <string.h>

/* Half an ellipse becomes this many edges, which stay within 0.5% of its radius. */
enum { HALF_TURN_EDGES = 16 };

static bool trace(amc_shaper *shaper, amc_affine to_body, const amc_vec2 *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!amc_shaper_trace(shaper, amc_affine_point(to_body, points[i]))) return false;
    return true;
}

static bool add_rectangle(amc_shaper *shaper, amc_vec2 size, amc_affine to_body) {
    const amc_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    return trace(shaper, to_body, corners, 4) && amc_shaper_add_polygon(shaper);
}

static bool keeps_circles(amc_affine map) {
    double x = amc_vec2_dot(map.x, map.x), y = amc_vec2_dot(map.y, map.y);
    return fabs(x - y) + fabs(amc_vec2_dot(map.x, map.y)) < 1e-9 * x;
}

/* `to_body` makes the shape of a capsule of radius 1, whose ends are at x = -reach and x = reach.
 */
static bool add_rounded(amc_shaper *shaper, double reach, amc_affine to_body) {
    if (keeps_circles(to_body)) {
        return amc_shaper_add_capsule(shaper, amc_affine_point(to_body, amc_v2(-reach, 0)),
                                      amc_affine_point(to_body, amc_v2(reach, 0)),
                                      amc_vec2_length(to_body.x));
    }
    amc_vec2 points[2][HALF_TURN_EDGES + 1];
    for (int i = 0; i <= HALF_TURN_EDGES; i++) {
        amc_vec2 spoke = amc_affine_turn(180.0 * i / HALF_TURN_EDGES - 90).x;
        points[0][i] = amc_v2(reach + spoke.x, spoke.y);
        points[1][i] = amc_vec2_scale(points[0][i], -1);
    }
    return trace(shaper, to_body, points[0], HALF_TURN_EDGES + 1) &&
           trace(shaper, to_body, points[1], HALF_TURN_EDGES + 1) && amc_shaper_add_polygon(shaper);
}

static bool add_ellipse(amc_shaper *shaper, amc_vec2 size, amc_affine to_body) {
    amc_vec2 half = amc_vec2_scale(size, 0.5);
    return add_rounded(shaper, 0,
                       amc_affine_then((amc_affine){{half.x, 0}, {0, half.y}, half}, to_body));
}

static bool add_capsule(amc_shaper *shaper, amc_vec2 size, amc_affine to_body) {
    double width = fabs(size.x), height = fabs(size.y), radius = fmin(width, height) / 2;
    if (radius < 1e-9) return add_rectangle(shaper, size, to_body);
    amc_affine unit = {{radius, 0}, {0, radius}, amc_vec2_scale(size, 0.5)};
    if (height > width) unit = (amc_affine){unit.y, unit.x, unit.origin};
    return add_rounded(shaper, fabs(width - height) / 2 / radius, amc_affine_then(unit, to_body));
}

static bool add_outline(amc_shaper *shaper, const amc_map_object *object, amc_affine to_body) {
    switch (object->shape) {
    case AMC_MAP_POINT:
        return true;
    case AMC_MAP_ELLIPSE:
        return add_ellipse(shaper, object->size, to_body);
    case AMC_MAP_CAPSULE:
        return add_capsule(shaper, object->size, to_body);
    case AMC_MAP_POLYGON:
        return trace(shaper, to_body, object->points, object->point_count) &&
               amc_shaper_add_polygon(shaper);
    case AMC_MAP_POLYLINE:
        return trace(shaper, to_body, object->points, object->point_count) &&
               amc_shaper_add_line(shaper);
    default:
        return add_rectangle(shaper, object->size, to_body);
    }
}

bool amc_apply_tile_rules(const char *function, amc_rules *rules, const amc_map_tileset *tileset,
                          const amc_map_tile *tile) {
    return amc_rules_apply(function, rules, tileset->properties, &tileset->place) &&
           (!tile || amc_rules_apply(function, rules, tile->properties, &tile->place));
}

bool amc_tile_has_shapes(const amc_map_tile *tile) {
    for (size_t i = 0; tile && i < tile->shape_count; i++)
        if (tile->shapes[i].shape != AMC_MAP_POINT) return true;
    return false;
}

bool amc_add_tile_shapes(amc_shaper *shaper, const amc_rules *rules, amc_map_tile_ref ref,
                         amc_affine to_body) {
    const amc_map_tile *tile = amc_map_find_tile(ref.tileset, ref.id);
    for (const amc_map_object *shape = tile->shapes; shape < tile->shapes + tile->shape_count;
         shape++) {
        amc_rules own = *rules;
        if (!amc_rules_apply(shaper->function, &own, shape->properties, &shape->place))
            return false;
        if (!amc_rules_take_shape(&own)) continue;
        amc_affine to_tile = amc_place_tile_shape(shaper->placement, ref, shape);
        if (!amc_shaper_set_rules(shaper, &own, &shape->place) ||
            !add_outline(shaper, shape, amc_affine_then(to_tile, to_body))) {
            return false;
        }
    }
    return true;
}

static bool add_object_shapes(amc_shaper *shaper, const amc_rules *rules,
                              const amc_map_object *object, amc_affine to_body) {
    const amc_map_tile *tile = amc_map_find_tile(object->tile.tileset, object->tile.id);
    shaper->place = &object->place;
    if (tile && !amc_shaper_spend(shaper, 0, tile->shape_count)) return false;
    if (amc_tile_has_shapes(tile)) return amc_add_tile_shapes(shaper, rules, object->tile, to_body);
    if (!amc_rules_take_outline(rules)) return true;
    if (!amc_shaper_set_rules(shaper, rules, &object->place)) return false;
    if (object->shape != AMC_MAP_TILE) return add_outline(shaper, object, to_body);
    return add_rectangle(shaper, amc_tile_pixel_size(shaper->placement, object->tile), to_body);
}

bool amc_describe_body(amc_shaper *shaper, amc_rules rules, const amc_map_object *object,
                       amc_affine to_body, amc_body_desc *body) {
    const char *function = shaper->function;
    /* An object has the properties of its tile among its own. */
    const amc_map_tileset *tileset = object->tile.tileset;
    if ((tileset && !amc_apply_tile_rules(function, &rules, tileset, NULL)) ||
        !amc_rules_apply(function, &rules, object->properties, &object->place)) {
        return false;
    }
    amc_shaper_start_body(shaper, rules.body);
    if (!add_object_shapes(shaper, &rules, object, to_body)) return false;
    *body = (amc_body_desc){.shape_count = shaper->shapes.count};
    if (!body->shape_count) return true;
    if (!amc_rules_body(function, &rules, body)) return false;
    if (amc_shaper_count_parts(shaper) > AMC_MAX_BODY_SHAPES) {
        return amc_map_refuse(function, object->place, "the object has more than %d shapes",
                              AMC_MAX_BODY_SHAPES);
    }
    size_t size = body->shape_count * sizeof(amc_shape);
    amc_shape *shapes = amc_shaper_take(shaper, &shaper->arena, size);
    if (shapes) body->shapes = memcpy(shapes, shaper->shapes.items, size);
    return shapes != NULL;
}
