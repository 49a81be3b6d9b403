/* Packs joints into batches by level. A joint's level is one past that of every earlier joint that
 * moves one of its bodies, so the result is that of solving them in Chipmunk's order, on which the
 * stiffness of a chain depends. */
#ifndef AMC_STEPPER_SOLVER_JOINT_BATCHES_H
#define AMC_STEPPER_SOLVER_JOINT_BATCHES_H

#include "stepper/solver/joint_rows.h"
#include "stepper/solver/solver_bodies.h"

typedef struct amc_joint_seat {
    uint32_t a, b;  /* slots */
    uint32_t place; /* batch × AMC_BATCH + lane; until it is known, the group */
    amc_joint_form form;
} amc_joint_seat;

typedef struct amc_joint_batches {
    AMC_ARRAY(amc_joint_batch) storage;
    amc_joint_batch *batches; /* in `storage` */
    size_t count;
    AMC_ARRAY(amc_joint_seat) seats; /* in the order of the space's joints */
    AMC_ARRAY(uint32_t) groups;      /* two to a level, by form: a size, and then the next place */
    amc_joint_classes classes;
} amc_joint_batches;

/* Packs all the space's joints, from their bodies' present velocities, or none: if the batches
 * would be too empty to pay, if a joint is of an unknown class or needs double precision, or when
 * out of memory. */
bool amc_joint_batches_pack(amc_joint_batches *packed, amc_slots *slots, const cpSpace *space);

/* Gives the joints their impulses. */
void amc_joint_batches_unpack(const amc_joint_batches *packed, const cpSpace *space);

void amc_joint_batches_free(amc_joint_batches *packed);

#endif
