/* What the PhysicsManager needs of Chipmunk's objects and its functions do not offer. */
#ifndef AMC_STEPPER_PRIVATE_FIELDS_H
#define AMC_STEPPER_PRIVATE_FIELDS_H

#include "body/pose.h"

#include <chipmunk/chipmunk.h>

#include <stdalign.h>

/* Reads a body in one call. False if any of its numbers is not finite or is past amc's limits. */
bool amc_fields_read_body(const cpBody *body, amc_motion *motion, bool *sleeping);

/* Put such a body at rest, where it is or at a pose. Chipmunk's setters would abort on it. */
void amc_fields_stop_body(cpBody *body);
void amc_fields_halt_body(cpBody *body, amc_pose pose);

/* Changes which of its shapes an arbiter gives first. */
void amc_fields_flip_arbiter(cpArbiter *arbiter);
bool amc_fields_arbiter_is_ignored(const cpArbiter *arbiter);

/* An arbiter whose shapes have parted, kept for after Chipmunk has recycled it. */
typedef struct amc_arbiter_copy {
    alignas(max_align_t) unsigned char bytes[192];
    /* The one of its shapes that its maker may free meanwhile, or null; and what is known of it. */
    cpShape *mortal;
    cpHashValue index_key;
    cpDataPointer user_data;
    bool gone;
} amc_arbiter_copy;

void amc_fields_copy_arbiter(amc_arbiter_copy *copy, const cpArbiter *arbiter, cpShape *mortal);

/* If the mortal shape has left the space, puts `stand_in` in its place, with its user data. */
void amc_fields_vet_copy(amc_arbiter_copy *copy, const cpSpace *space, cpShape *stand_in);

#endif
