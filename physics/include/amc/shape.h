/* The shapes of a body, in its own coordinates. */
#ifndef AMC_SHAPE_H
#define AMC_SHAPE_H

#include <amc/geometry.h>

AMC_BEGIN_DECLS

#define AMC_MAX_POLYGON_POINTS 64
/** In one body, where each link of a chain counts as one. */
#define AMC_MAX_BODY_SHAPES 1048576

typedef enum amc_shape_type {
    AMC_SHAPE_NONE,
    AMC_SHAPE_CIRCLE,
    AMC_SHAPE_BOX,
    AMC_SHAPE_POLYGON,
    AMC_SHAPE_SEGMENT,
    AMC_SHAPE_CHAIN
} amc_shape_type;

/** Two shapes meet unless they share a non-zero group, or one ignores a category of the other. */
typedef struct amc_filter {
    /** Bits. Default 1. */
    uint32_t categories;
    uint32_t ignores;
    uint32_t group;
} amc_filter;

/** Zero is a real value for the first three. Where two shapes meet, their values multiply. */
typedef struct amc_material {
    double friction;
    double elasticity;
    /** As of a conveyor belt, in world units a second. */
    amc_vec2 surface_velocity;
    /** Mass per square unit. Default 1. */
    double density;
} amc_material;

/** Sizes run from 0.001 to 1e6. */
typedef struct amc_shape {
    amc_shape_type type;
    /** Of a circle; it rounds and thickens the others, and may be zero there. */
    double radius;
    /** Of a box. */
    amc_vec2 size;
    /** The ends of a segment. */
    amc_vec2 from, to;
    /** Of a polygon or chain; copied when the body is added. A polygon is convex, in either
     *  winding. Repeated points are skipped. A chain that ends on its first point is a loop. */
    const amc_vec2 *points;
    size_t point_count;
    /** Moves the shape within its body. */
    amc_vec2 offset;
    /** Reports contacts, and neither pushes nor weighs. */
    bool sensor;
    /** In place of the body's, as a whole. Copied when the body is added. */
    const amc_material *material;
    const amc_filter *filter;
} amc_shape;

amc_shape amc_circle(double radius);
amc_shape amc_box(double width, double height);
amc_shape amc_polygon(const amc_vec2 *points, size_t count);
amc_shape amc_segment(amc_vec2 from, amc_vec2 to, double radius);

/** Segments joined so that nothing catches on the seams. */
amc_shape amc_chain(const amc_vec2 *points, size_t count, double radius);

AMC_END_DECLS

#endif
