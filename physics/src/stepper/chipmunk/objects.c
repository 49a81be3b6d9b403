#include "stepper/chipmunk/objects.h"

#include "stepper/chipmunk/internals.h"

#include <chipmunk/chipmunk_unsafe.h>

#include <string.h>

_Static_assert(sizeof(cpBody) == AMC_CP_BODY_BYTES, "AMC_CP_BODY_BYTES is the size of a body");

cpBody *amc_cp_body_new(amc_heap *heap, size_t extra_bytes) {
    cpBody *body = amc_allocate(heap, sizeof *body + extra_bytes);
    if (body) cpBodySetType(cpBodyInit(body, 0, 0), CP_BODY_TYPE_KINEMATIC);
    return body;
}

void amc_cp_body_free(cpBody *body) {
    if (body) cpBodyDestroy(body);
    amc_free(body);
}

/* Chipmunk would allocate the planes of a polygon with many corners. So it is made as a triangle,
 * and then given its planes, for which it has room at its end. */
static void set_corners(cpPolyShape *polygon, void *planes, const cpVect *corners, int count) {
    polygon->count = count;
    polygon->planes = planes;
    for (int i = 0, last = count - 1; i < count; last = i++) {
        cpVect normal = cpvnormalize(cpvrperp(cpvsub(corners[i], corners[last])));
        polygon->planes[count + i] = (struct cpSplittingPlane){corners[i], normal};
    }
    cpVect centroid = cpCentroidForPoly(count, corners);
    polygon->shape.massInfo = (struct cpShapeMassInfo){
        .i = cpMomentForPoly(1, count, corners, cpvneg(centroid), polygon->r),
        .cog = centroid,
        .area = cpAreaForPoly(count, corners, polygon->r)};
}

static cpShape *polygon_new(amc_heap *heap, cpBody *body, const cpVect *corners, size_t count,
                            double radius) {
    bool fits = count <= CP_POLY_SHAPE_INLINE_ALLOC;
    size_t planes = fits ? 0 : 2 * count;
    cpPolyShape *polygon = amc_allocate(heap, sizeof *polygon + planes * sizeof *polygon->planes);
    if (!polygon) return NULL;
    cpPolyShapeInitRaw(polygon, body, fits ? (int)count : 3, corners, radius);
    if (!fits) set_corners(polygon, polygon + 1, corners, (int)count);
    return &polygon->shape;
}

/* A shape has no field to spare. So a faced polygon's list takes the place of its first plane, and
 * it is known by its planes, which start at the second. */
cpShape *amc_cp_faced_polygon_new(amc_heap *heap, cpBody *body, const cpVect *corners, size_t count,
                                  amc_face_list faces) {
    _Static_assert(sizeof faces <= sizeof(struct cpSplittingPlane), "the list fits in a plane");
    size_t size =
        offsetof(cpPolyShape, _planes) + (1 + 2 * count) * sizeof(struct cpSplittingPlane);
    cpPolyShape *polygon = amc_allocate(heap, size > sizeof *polygon ? size : sizeof *polygon);
    if (!polygon) return NULL;
    cpPolyShapeInitRaw(polygon, body, 3, corners, 0);
    set_corners(polygon, polygon->_planes + 1, corners, (int)count);
    memcpy(polygon->_planes, &faces, sizeof faces);
    return &polygon->shape;
}

const amc_face_list *amc_faces_of(const cpShape *shape) {
    const cpPolyShape *polygon = (const cpPolyShape *)shape;
    bool is_faced = shape->klass->type == CP_POLY_SHAPE && polygon->planes == polygon->_planes + 1;
    return is_faced ? (const void *)polygon->_planes : NULL;
}

cpShape *amc_cp_shape_new(amc_heap *heap, cpBody *body, const cpVect *points, size_t count,
                          double radius) {
    if (count > 2) return polygon_new(heap, body, points, count, radius);
    void *shape = amc_allocate(heap, count == 1 ? sizeof(cpCircleShape) : sizeof(cpSegmentShape));
    if (shape && count == 1) cpCircleShapeInit(shape, body, radius, points[0]);
    if (shape && count == 2) cpSegmentShapeInit(shape, body, points[0], points[1], radius);
    return shape;
}

/* Chipmunk would free a large polygon's planes, which here are part of the polygon's own block. */
static bool has_planes_at_its_end(const cpShape *shape) {
    const cpPolyShape *polygon = (const cpPolyShape *)shape;
    return shape->klass->type == CP_POLY_SHAPE && (const void *)polygon->planes == polygon + 1;
}

void amc_cp_shape_free(cpShape *shape) {
    if (shape && !has_planes_at_its_end(shape) && !amc_faces_of(shape)) cpShapeDestroy(shape);
    amc_free(shape);
}

bool amc_cp_shape_resize(cpShape *shape, cpVect *points, size_t count, double radius) {
    cpShapeType type = count == 1 ? CP_CIRCLE_SHAPE : count == 2 ? CP_SEGMENT_SHAPE : CP_POLY_SHAPE;
    if (shape->klass->type != type || count > CP_POLY_SHAPE_INLINE_ALLOC ||
        has_planes_at_its_end(shape))
        return false;
    if (type == CP_CIRCLE_SHAPE) {
        cpCircleShapeSetRadius(shape, radius);
        cpCircleShapeSetOffset(shape, points[0]);
    } else if (type == CP_SEGMENT_SHAPE) {
        cpSegmentShapeSetRadius(shape, radius);
        cpSegmentShapeSetEndpoints(shape, points[0], points[1]);
    } else {
        cpPolyShapeSetRadius(shape, radius);
        cpPolyShapeSetVertsRaw(shape, (int)count, points);
    }
    return true;
}
