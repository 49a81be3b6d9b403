/* A *drive* is what acts on one body again before every step: a steady force and torque, which
 * Chipmunk forgets after each; a *glide*, which is an amc_body_move_to under way; or tweens. Only
 * the bodies that need a drive have one. */
#ifndef AMC_TICK_DRIVES_H
#define AMC_TICK_DRIVES_H

#include "tick/physics_world.h"

typedef struct amc_drive {
    amc_shared_body *shared;
    amc_vec2 force;
    double torque;
    /* A glide stops its body on the tick after the one that leaves it no ticks. */
    bool gliding;
    amc_pose target;
    double ticks_left;
    /* This is null unless the body has tweens. While one plays, it overrules the glide. */
    struct amc_body_tracks *tracks;
} amc_drive;

/* Returns a body's drive, which it makes if there is none. When out of memory it fails the run and
 * returns null. */
amc_drive *amc_drive_of(amc_physics_world *sim, amc_sim_body *sim_body);

/* Removes a body's drive, if it has one. */
void amc_drive_drop(amc_physics_world *sim, amc_sim_body *sim_body);

/* Applies every drive for the coming step, and drops those that have nothing left to do. */
void amc_drives_apply(amc_physics_world *sim);

#endif
