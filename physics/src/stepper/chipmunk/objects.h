/* Chipmunk's bodies and shapes, in memory that amc allocates. Chipmunk's own cp...New functions
 * crash when there is none left, and these return null. What they return is freed by the functions
 * here, which ignore null, and never by Chipmunk's cp...Free. */
#ifndef AMC_STEPPER_CHIPMUNK_OBJECTS_H
#define AMC_STEPPER_CHIPMUNK_OBJECTS_H

#include "stepper/chipmunk/faces.h"

#include <amc/internal/heap.h>

#include <chipmunk/chipmunk.h>

/* This is the size of a cpBody, whose fields only this folder sees. */
enum { AMC_CP_BODY_BYTES = 272 };

/* Makes a kinematic body. Its block has `extra_bytes` of zeroes for the caller, which start
 * AMC_CP_BODY_BYTES in and are freed with it. */
cpBody *amc_cp_body_new(amc_heap *heap, size_t extra_bytes);
void amc_cp_body_free(cpBody *body);

/* One point makes a circle, and two make a segment. More make a polygon, and must be convex and
 * anticlockwise. */
cpShape *amc_cp_shape_new(amc_heap *heap, cpBody *body, const cpVect *points, size_t count,
                          double radius);
void amc_cp_shape_free(cpShape *shape);

/* Makes a faced polygon, which has no radius. The faces must outlive it. */
cpShape *amc_cp_faced_polygon_new(amc_heap *heap, cpBody *body, const cpVect *corners, size_t count,
                                  amc_face_list faces);

/* Returns null unless the shape is a faced polygon. */
const amc_face_list *amc_faces_of(const cpShape *shape);

/* Gives a shape other points and another radius where it is, so that it keeps its contacts. It must
 * then be reindexed. Returns false, and changes nothing, if that takes another kind of shape. */
bool amc_cp_shape_resize(cpShape *shape, cpVect *points, size_t count, double radius);

#endif
