/* From a user's shape to clean points. */
#ifndef AMC_BODY_OUTLINE_H
#define AMC_BODY_OUTLINE_H

#include <amc/shape.h>

#define AMC_MIN_SIZE 0.001
#define AMC_MAX_SIZE 1e6

/* Which part of a body's descriptor an error is about. */
typedef struct amc_place {
    const char *function;
    /* An index into `shapes`, or one of the two below. */
    ptrdiff_t shape;
} amc_place;

enum { AMC_PLACE_BODY = -2, AMC_PLACE_LONE_SHAPE = -1 };

bool amc_material_check(amc_place place, const amc_material *material);

/* Checks all but the points. */
bool amc_shape_check(amc_place place, const amc_shape *shape);

/* The most points that a checked shape can give. */
size_t amc_outline_room(const amc_shape *shape);

/* Writes them, moved by the offset, and returns how many. A polygon comes out counter-clockwise and
 * strictly convex; a loop ends exactly on its first point. Zero, with the error logged, if the
 * points make no such shape. */
size_t amc_outline_trace(amc_place place, const amc_shape *shape, amc_vec2 *points);

#endif
