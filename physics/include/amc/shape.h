/* The shapes of a body. Every length is in world units, and every point is in the body's own
 * coordinates. The functions here only fill in a struct, so they work on any thread and cannot
 * fail: a shape is checked when its body is added. */
#ifndef AMC_SHAPE_H
#define AMC_SHAPE_H

#include <amc/geometry.h>

AMC_BEGIN_DECLS

/** A polygon has at most this many corners. */
#define AMC_MAX_POLYGON_POINTS 64
/** A body has at most this many shapes, where each link of a chain counts as one. */
#define AMC_MAX_BODY_SHAPES 1048576

typedef enum amc_shape_type {
    AMC_SHAPE_NONE,
    AMC_SHAPE_CIRCLE,
    AMC_SHAPE_BOX,
    AMC_SHAPE_POLYGON,
    AMC_SHAPE_SEGMENT,
    AMC_SHAPE_CHAIN
} amc_shape_type;

/** A filter decides which shapes collide. By default they all do. */
typedef struct amc_filter {
    /** The shape belongs to one category for each bit that is set here. The default is 1. */
    uint32_t categories;
    /** Two shapes pass through each other if either ignores any category of the other. */
    uint32_t ignores;
    /** Shapes of the same group pass through each other. Zero is no group. */
    uint32_t group;
} amc_filter;

/** A material says what a shape is made of. A zeroed one is slippery, and does not bounce. */
typedef struct amc_material {
    /** Friction runs from 0 to 1e6. A contact has the product of its two shapes' values. */
    double friction;
    /** Elasticity runs from 0 to 100, and 1 is a perfect bounce. A contact has the product of its
     *  two shapes' values. */
    double elasticity;
    /** The surface moves like a conveyor belt at this velocity, in units a second. It drags what it
     *  touches by friction. */
    amc_vec2 surface_velocity;
    /** Density is mass per square unit, from 1e-12 to 1e12. The default is 1. */
    double density;
} amc_material;

/** A shape is one part of a body's outline. Sizes and radii run from 0.001 to 1e6, and points must
 *  be within 1e6 of the body's origin on each axis. */
typedef struct amc_shape {
    amc_shape_type type;
    /** A circle has this radius. Any other shape is grown by it on all sides, which rounds the
     *  corners, and there it may be zero. */
    double radius;
    /** A box has this width and height. */
    amc_vec2 size;
    /** A segment runs between these two points. */
    amc_vec2 from, to;
    /** A polygon or a chain has these points, which are copied when the body is added. A point that
     *  repeats the one before it is skipped. */
    const amc_vec2 *points;
    size_t point_count;
    /** The shape is moved by this much within its body. */
    amc_vec2 offset;
    /** A sensor reports its contacts, but pushes nothing and has no mass. */
    bool sensor;
    /** If this is set, it replaces the body's whole material. It is copied when the body is added.
     */
    const amc_material *material;
    /** If this is set, it replaces the body's whole filter. It is copied when the body is added. */
    const amc_filter *filter;
    /** A one-way shape holds up what lands on it, and lets through what comes from below or from
     *  the side. Up is the body's own +y. It cannot be a sensor. */
    bool one_way;
    /** The shape starts switched off, and has no mass; see amc_body_set_shape_enabled. */
    bool disabled;
} amc_shape;

/** Returns a circle that is centred on the body's origin. */
amc_shape amc_circle(double radius);

/** Returns a box that is centred on the body's origin. */
amc_shape amc_box(double width, double height);

/** Returns a polygon, which must be convex and may wind either way. `points` must last until the
 *  body is added. */
amc_shape amc_polygon(const amc_vec2 *points, size_t count);

/** Returns a line segment that is twice `radius` thick. */
amc_shape amc_segment(amc_vec2 from, amc_vec2 to, double radius);

/** Returns a run of segments on whose joins nothing catches, as terrain needs. A chain that ends on
 *  its first point is a loop. `points` must last until the body is added. */
amc_shape amc_chain(const amc_vec2 *points, size_t count, double radius);

AMC_END_DECLS

#endif
