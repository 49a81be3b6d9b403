#include "body/outline.h"

#include <amc/body.h>
#include <amc/internal/error.h>

#include <stdio.h>
#include <string.h>

static const double MAX_FRICTION = 1e6, MAX_ELASTICITY = 100;
static const double MIN_DENSITY = 1e-12, MAX_DENSITY = 1e12;

/* Points that are nearer than this many units count as one, and a corner that stands out less is
 * dropped. */
static const double TOLERANCE = 1e-6;

typedef struct field_name {
    char text[64];
} field_name;

static field_name name_of(amc_desc_part part, const char *field) {
    field_name name;
    if (part.shape >= 0) {
        snprintf(name.text, sizeof name.text, "shapes[%td].%s", part.shape, field);
    } else {
        const char *owner = part.shape == AMC_PART_LONE_SHAPE ? "shape." : "";
        snprintf(name.text, sizeof name.text, "%s%s", owner, field);
    }
    return name;
}

/* A field's name is put together only for an error, since that is slow. */
static bool check_range(amc_desc_part part, const char *field, double value, double low,
                        double high) {
    if (value >= low && value <= high) return true;
    field_name name = name_of(part, field);
    return amc_check_range(part.function, name.text, value, low, high);
}

static bool is_within(amc_vec2 v, double limit) {
    return fabs(v.x) <= limit && fabs(v.y) <= limit;
}

static bool check_vector(amc_desc_part part, const char *field, amc_vec2 v, double limit) {
    if (is_within(v, limit)) return true;
    field_name name = name_of(part, field);
    return amc_check_vector(part.function, name.text, v, limit);
}

static bool refuse(amc_desc_part part, const char *field, const char *reason) {
    field_name name = name_of(part, field);
    return amc_refuse(part.function, "%s %s", name.text, reason);
}

bool amc_check_shape_list(const char *function, const amc_shape *shapes, size_t count) {
    if (shapes && !count) return amc_refuse(function, "shapes is given, but shape_count is 0");
    return amc_check_size(function, "shape_count", count, AMC_MAX_BODY_SHAPES) &&
           (!count || amc_check_given(function, "shapes", shapes));
}

bool amc_material_check(amc_desc_part part, const amc_material *material) {
    return check_range(part, "material.friction", material->friction, 0, MAX_FRICTION) &&
           check_range(part, "material.elasticity", material->elasticity, 0, MAX_ELASTICITY) &&
           check_vector(part, "material.surface_velocity", material->surface_velocity,
                        AMC_MAX_SPEED) &&
           (material->density == 0 ||
            check_range(part, "material.density", material->density, MIN_DENSITY, MAX_DENSITY));
}

static bool check_point_list(amc_desc_part part, const amc_shape *shape, double fewest) {
    return check_range(part, "point_count", (double)shape->point_count, fewest,
                       AMC_MAX_BODY_SHAPES + 1) &&
           (shape->points || refuse(part, "points", "is null"));
}

bool amc_shape_check(amc_desc_part part, const amc_shape *shape) {
    bool sharp = shape->radius == 0 && shape->type != AMC_SHAPE_CIRCLE;
    if (!(sharp || check_range(part, "radius", shape->radius, AMC_MIN_SIZE, AMC_MAX_SIZE)) ||
        !check_vector(part, "offset", shape->offset, AMC_MAX_SIZE) ||
        (shape->material && !amc_material_check(part, shape->material))) {
        return false;
    }
    if (shape->one_way && shape->sensor)
        return refuse(part, "one_way", "is set on a sensor, which holds nothing up");
    switch (shape->type) {
    case AMC_SHAPE_CIRCLE:
        return true;
    case AMC_SHAPE_BOX:
        return check_range(part, "size.x", shape->size.x, AMC_MIN_SIZE, AMC_MAX_SIZE) &&
               check_range(part, "size.y", shape->size.y, AMC_MIN_SIZE, AMC_MAX_SIZE);
    case AMC_SHAPE_SEGMENT:
        return check_vector(part, "from", shape->from, AMC_MAX_SIZE) &&
               check_vector(part, "to", shape->to, AMC_MAX_SIZE) &&
               (amc_vec2_length(amc_vec2_sub(shape->to, shape->from)) >= AMC_MIN_SIZE ||
                refuse(part, "to", "is within 0.001 of `from`; for a dot, use a circle"));
    case AMC_SHAPE_POLYGON:
        return check_point_list(part, shape, 3);
    case AMC_SHAPE_CHAIN:
        return check_point_list(part, shape, 2);
    default:
        return refuse(part, "type", "is not a kind of shape; use amc_circle or the like");
    }
}

size_t amc_outline_room(const amc_shape *shape) {
    switch (shape->type) {
    case AMC_SHAPE_CIRCLE:
        return 1;
    case AMC_SHAPE_SEGMENT:
        return 2;
    case AMC_SHAPE_BOX:
        return 4;
    default:
        return shape->point_count;
    }
}

static bool are_near(amc_vec2 a, amc_vec2 b, double distance) {
    return amc_vec2_length(amc_vec2_sub(a, b)) < distance;
}

static size_t copy_distinct(amc_desc_part part, const amc_shape *shape, double spacing,
                            amc_vec2 *points) {
    size_t count = 0;
    for (size_t i = 0; i < shape->point_count; i++) {
        amc_vec2 point = shape->points[i];
        if (!is_within(point, AMC_MAX_SIZE)) {
            char field[32];
            snprintf(field, sizeof field, "points[%zu]", i);
            return check_vector(part, field, point, AMC_MAX_SIZE);
        }
        if (!count || !are_near(point, points[count - 1], spacing)) points[count++] = point;
    }
    return count;
}

static size_t trace_chain(amc_desc_part part, const amc_shape *shape, amc_vec2 *points) {
    size_t count = copy_distinct(part, shape, AMC_MIN_SIZE, points);
    if (count == 1) return refuse(part, "points", "are all in one place; a chain needs a length");
    if (count > 3 && are_near(points[count - 1], points[0], AMC_MIN_SIZE / 2))
        points[count - 1] = points[0];
    return count;
}

/* Returns whether a point is on the straight line between its neighbours. */
static bool is_on_the_way(amc_vec2 before, amc_vec2 point, amc_vec2 after) {
    amc_vec2 in = amc_vec2_sub(point, before), out = amc_vec2_sub(after, point);
    return amc_vec2_dot(in, out) > 0 &&
           fabs(amc_vec2_cross(in, out)) < TOLERANCE * amc_vec2_length(amc_vec2_add(in, out));
}

static size_t keep_corners(amc_vec2 *points, size_t count) {
    while (count > 1 && are_near(points[count - 1], points[0], TOLERANCE)) count--;
    amc_vec2 before = points[count - 1];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_on_the_way(before, points[i], points[(i + 1) % count]))
            before = points[kept++] = points[i];
    }
    return kept;
}

static void reverse(amc_vec2 *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        amc_vec2 kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

static size_t trace_polygon(amc_desc_part part, const amc_shape *shape, amc_vec2 *points) {
    size_t count = copy_distinct(part, shape, TOLERANCE, points);
    if (!count) return 0;
    count = keep_corners(points, count);
    if (count > AMC_MAX_POLYGON_POINTS)
        return refuse(part, "points", "make more than 64 corners; use several shapes or a chain");

    double turned = 0, turned_either_way = 0, twice_area = 0, perimeter = 0;
    for (size_t i = 0; i < count; i++) {
        amc_vec2 in = amc_vec2_sub(points[(i + 1) % count], points[i]);
        amc_vec2 out = amc_vec2_sub(points[(i + 2) % count], points[(i + 1) % count]);
        double turn = amc_atan2(amc_vec2_cross(in, out), amc_vec2_dot(in, out));
        turned += turn;
        turned_either_way += fabs(turn);
        twice_area += amc_vec2_cross(amc_vec2_sub(points[i], points[0]), in);
        perimeter += amc_vec2_length(in);
    }
    /* The turns of a convex outline add up to one full turn, and those of any other to more. */
    if (count > 3 && turned_either_way > 2 * AMC_PI + 1e-9)
        return refuse(part, "points", "are not convex; split the polygon into convex shapes");
    if (count < 3 || fabs(twice_area) < perimeter * AMC_MIN_SIZE / 4)
        return refuse(part, "points", "lie on one line, or within 0.001 of it; use a segment");
    if (turned < 0) reverse(points, count);
    return count;
}

static size_t trace(amc_desc_part part, const amc_shape *shape, amc_vec2 *points) {
    double x = shape->size.x / 2, y = shape->size.y / 2;
    switch (shape->type) {
    case AMC_SHAPE_POLYGON:
        return trace_polygon(part, shape, points);
    case AMC_SHAPE_CHAIN:
        return trace_chain(part, shape, points);
    case AMC_SHAPE_SEGMENT:
        points[0] = shape->from;
        points[1] = shape->to;
        return 2;
    case AMC_SHAPE_BOX:
        points[0] = amc_v2(x, -y);
        points[1] = amc_v2(x, y);
        points[2] = amc_v2(-x, y);
        points[3] = amc_v2(-x, -y);
        return 4;
    default:
        points[0] = amc_v2(0, 0);
        return 1;
    }
}

size_t amc_outline_trace(amc_desc_part part, const amc_shape *shape, amc_vec2 *points) {
    size_t count = trace(part, shape, points);
    for (size_t i = 0; i < count; i++) points[i] = amc_vec2_add(points[i], shape->offset);
    return count;
}

bool amc_convex_outline_trace(const char *function, const amc_shape *shape,
                              amc_convex_outline *outline) {
    /* A polygon may list more points than it has corners. */
    enum { ROOM = 4 * AMC_MAX_POLYGON_POINTS };
    amc_desc_part part = {function, AMC_PART_LONE_SHAPE};
    if (shape->type == AMC_SHAPE_CHAIN)
        return refuse(part, "type", "is a chain; use a circle, a box, a polygon or a segment");
    if (!amc_shape_check(part, shape) ||
        !check_range(part, "point_count", (double)amc_outline_room(shape), 1, ROOM))
        return false;
    amc_vec2 points[ROOM] = {0};
    outline->radius = shape->radius;
    outline->point_count = (uint32_t)amc_outline_trace(part, shape, points);
    memcpy(outline->points, points, outline->point_count * sizeof *points);
    return outline->point_count > 0;
}
