/* Packs joints into batches by level. A joint's level is one past that of every earlier joint that
 * moves one of its bodies, so the result is that of solving them in Chipmunk's order, on which the
 * stiffness of a chain depends. */
#ifndef AMC_STEPPER_SOLVER_JOINT_BATCHES_H
#define AMC_STEPPER_SOLVER_JOINT_BATCHES_H

#include "stepper/solver/body_table.h"
#include "stepper/solver/joint_rows.h"

typedef struct amc_packed_joint {
    uint32_t a, b;     /* slots */
    uint32_t location; /* batch × AMC_BATCH + lane; until it is known, the group */
    amc_joint_kind kind;
} amc_packed_joint;

typedef struct amc_joint_batches {
    AMC_ARRAY(amc_joint_batch) storage;
    amc_joint_batch *batches; /* in `storage` */
    size_t count;
    AMC_ARRAY(amc_packed_joint) contents; /* in the order of the space's joints */
    AMC_ARRAY(uint32_t) groups; /* two to a level, by form: a size, and then the next place */
    amc_joint_classes classes;
} amc_joint_batches;

typedef enum amc_joint_packing {
    AMC_JOINTS_PACKED,
    /* The batches would be too empty to pay, or a joint is of an unknown class, has a sleeping
     * body, or needs double precision. */
    AMC_JOINTS_UNSUITED,
    AMC_JOINTS_OUT_OF_MEMORY
} amc_joint_packing;

/* Packs all the space's joints, from their bodies' present velocities, or none: if the batches
 * would be too empty to pay, if a joint is of an unknown class or needs double precision, or when
 * out of memory. */
amc_joint_packing amc_joint_batches_pack(amc_joint_batches *packed, amc_body_table *table,
                                         const cpSpace *space);

/* Gives the joints their impulses. */
void amc_joint_batches_unpack(const amc_joint_batches *packed, const cpSpace *space);

void amc_joint_batches_free(amc_joint_batches *packed);

#endif
