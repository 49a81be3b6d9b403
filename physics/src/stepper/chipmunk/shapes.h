/* How Chipmunk lays out its shapes.
 *
 * A polygon of n corners has 2n planes: the first n in the world's coordinates, and the rest in its
 * body's. Each is a corner, with the normal of the edge that ends at it. A small polygon holds its
 * planes in its own struct. */
#ifndef AMC_STEPPER_CHIPMUNK_SHAPES_H
#define AMC_STEPPER_CHIPMUNK_SHAPES_H

#include "stepper/chipmunk/internals.h"

/* Returns how many of the shape's first bytes a step reads, so that no more are prefetched. */
static inline uint32_t amc_shape_bytes_in_use(const cpShape *shape) {
    if (shape->klass->type == CP_CIRCLE_SHAPE) return sizeof(cpCircleShape);
    if (shape->klass->type == CP_SEGMENT_SHAPE) return sizeof(cpSegmentShape);
    size_t corners = (size_t)((const cpPolyShape *)shape)->count;
    size_t inline_planes = corners <= CP_POLY_SHAPE_INLINE_ALLOC ? 2 * corners : 0;
    return (uint32_t)(offsetof(cpPolyShape, _planes) +
                      inline_planes * sizeof(struct cpSplittingPlane));
}

/* Does what Chipmunk's cacheData does for a polygon: puts it in the world, and returns its box. */
static inline cpBB amc_polygon_transform(cpPolyShape *polygon, cpTransform transform) {
    struct cpSplittingPlane *placed = polygon->planes, *local = placed + polygon->count;
    cpBB bb = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < polygon->count; i++) {
        cpVect corner = cpTransformPoint(transform, local[i].v0);
        placed[i] = (struct cpSplittingPlane){corner, cpTransformVect(transform, local[i].n)};
        bb = cpBBExpand(bb, corner);
    }
    return (cpBB){bb.l - polygon->r, bb.b - polygon->r, bb.r + polygon->r, bb.t + polygon->r};
}

/* Does the same for a segment. */
static inline cpBB amc_segment_transform(cpSegmentShape *segment, cpTransform transform) {
    cpVect a = segment->ta = cpTransformPoint(transform, segment->a);
    cpVect b = segment->tb = cpTransformPoint(transform, segment->b);
    segment->tn = cpTransformVect(transform, segment->n);
    return (cpBB){cpfmin(a.x, b.x) - segment->r, cpfmin(a.y, b.y) - segment->r,
                  cpfmax(a.x, b.x) + segment->r, cpfmax(a.y, b.y) + segment->r};
}

/* Does what cpShapeCacheBB does. */
static inline __attribute__((always_inline)) cpBB amc_shape_follow_body(cpShape *shape,
                                                                        cpShapeType type) {
    const cpTransform *transform = &shape->body->transform;
    if (type == CP_POLY_SHAPE)
        return shape->bb = amc_polygon_transform((cpPolyShape *)shape, *transform);
    if (type == CP_SEGMENT_SHAPE)
        return shape->bb = amc_segment_transform((cpSegmentShape *)shape, *transform);
    cpCircleShape *circle = (cpCircleShape *)shape;
    circle->tc = cpTransformPoint(*transform, circle->c);
    return shape->bb = cpBBNewForCircle(circle->tc, circle->r);
}

/* Returns whether a polygon is strictly convex and anticlockwise: its normals turn left at every
 * corner, and go round once. Chipmunk lets a polygon be given any corners at any time, so this is
 * asked in every step. */
static inline bool amc_polygon_is_convex(const cpPolyShape *polygon) {
    const struct cpSplittingPlane *local = polygon->planes + polygon->count;
    if (polygon->count == 4) {
        cpVect a = local[0].n, b = local[1].n, c = local[2].n, d = local[3].n;
        return cpfmin(cpfmin(cpvcross(a, b), cpvcross(b, c)),
                      cpfmin(cpvcross(c, d), cpvcross(d, a))) > 0;
    }
    int left_turns = 0, laps = 0;
    for (int i = 0, last = polygon->count - 1; i < polygon->count; last = i++) {
        left_turns += cpvcross(local[last].n, local[i].n) > 0;
        laps += (local[last].n.y < 0) & (local[i].n.y >= 0);
    }
    return left_turns == polygon->count && laps == 1;
}

#endif
