/* Reading and resetting a body's motion, where Chipmunk's getters are too slow or its setters would
 * abort. */
#ifndef AMC_STEPPER_CHIPMUNK_BODY_MOTION_H
#define AMC_STEPPER_CHIPMUNK_BODY_MOTION_H

#include <amc/geometry.h>

#include <chipmunk/chipmunk.h>

typedef struct amc_pose {
    amc_vec2 position;
    double angle;
} amc_pose;

typedef struct amc_motion {
    amc_pose pose;
    amc_vec2 velocity;
    double spin;
} amc_motion;

/* Reads a body in one call. Returns false if any of its numbers is not finite or is past amc's
 * limits. */
bool amc_cp_body_read(const cpBody *body, amc_motion *motion, bool *sleeping);

/* These put a body at rest, where it is or at a pose, even if its numbers are not finite. */
void amc_cp_body_stop(cpBody *body);
void amc_cp_body_stop_at(cpBody *body, amc_pose pose);

/* Gives a kinematic body a position and a velocity, and stops it turning. It has the same bits on
 * every platform, and cannot abort. */
void amc_cp_body_set_motion(cpBody *body, amc_vec2 position, amc_vec2 velocity);

#endif
