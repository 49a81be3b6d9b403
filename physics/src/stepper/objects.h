/* Chipmunk's bodies and shapes, in memory that amc allocates. Chipmunk's own cp...New
 * functions crash when there is none left. Each of these returns null then, and what it returns is
 * given to free(), never to Chipmunk's cp...Free. */
#ifndef AMC_STEPPER_OBJECTS_H
#define AMC_STEPPER_OBJECTS_H

#include <chipmunk/chipmunk.h>

cpBody *amc_kinematic_body_new(void);

/* One point makes a circle, two a segment, and more a polygon, which is convex and anticlockwise.
 */
cpShape *amc_shape_new(cpBody *body, const cpVect *points, size_t count, double radius);

#endif
