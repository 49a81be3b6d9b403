/* Checking a user's shape, and turning it into the points that Chipmunk can take. Each function
 * that fails logs an error which names the field. Either thread may call them. */
#ifndef AMC_BODY_OUTLINE_H
#define AMC_BODY_OUTLINE_H

#include <amc/shape.h>

#define AMC_MIN_SIZE 0.001
#define AMC_MAX_SIZE 1e6

/* This says which part of a body's descriptor is being checked, so that an error can name it. */
typedef struct amc_desc_part {
    const char *function;
    /* This is an index into the descriptor's `shapes`, or one of the two constants below. */
    ptrdiff_t shape;
} amc_desc_part;

/* These stand for the descriptor's own fields, and for its single `shape`. */
enum { AMC_PART_BODY = -2, AMC_PART_LONE_SHAPE = -1 };

/* Returns whether a descriptor's single `shape` is set. One that has a size but no type is a
 * mistake, which its check will name. */
static inline bool amc_shape_is_given(const amc_shape *shape) {
    return shape->type != AMC_SHAPE_NONE || shape->radius != 0 || shape->size.x != 0 ||
           shape->points;
}

/* Checks a descriptor's `shapes` and `shape_count`, but not the shapes themselves. */
bool amc_check_shape_list(const char *function, const amc_shape *shapes, size_t count);

bool amc_material_check(amc_desc_part part, const amc_material *material);

/* Checks everything but a polygon's or a chain's points, which amc_outline_trace checks. */
bool amc_shape_check(amc_desc_part part, const amc_shape *shape);

/* Returns the most points that amc_outline_trace can write for a checked shape. */
size_t amc_outline_room(const amc_shape *shape);

/* Writes a shape's points, moved by its offset, and returns how many there are. A polygon comes out
 * counter-clockwise and strictly convex, and a loop ends exactly on its first point. It returns
 * zero if the points make no such shape. */
size_t amc_outline_trace(amc_desc_part part, const amc_shape *shape, amc_vec2 *points);

/* This is a shape that is not a chain, traced into a value that can be copied. */
typedef struct amc_convex_outline {
    double radius;
    uint32_t point_count;
    amc_vec2 points[AMC_MAX_POLYGON_POINTS];
} amc_convex_outline;

/* Checks and traces the argument `shape` of a public function, and refuses a chain. */
bool amc_convex_outline_trace(const char *function, const amc_shape *shape,
                              amc_convex_outline *outline);

#endif
