/* Packs joints into batches by level. A joint's level is one past that of every earlier joint that
 * moves one of its bodies, so the result is that of solving them in Chipmunk's order, on which the
 * stiffness of a chain depends. */
#ifndef AMC_STEPPER_SOLVER_JOINT_BATCHES_H
#define AMC_STEPPER_SOLVER_JOINT_BATCHES_H

#include "stepper/solver/body_table.h"
#include "stepper/solver/joint_rows.h"

typedef struct amc_packed_joint {
    /* These are the solver ids of the joint's bodies. */
    uint32_t a, b;
    /* This is the batch's index times AMC_LANES, plus the lane. Until that is known, it is the
     * group. */
    uint32_t location;
    amc_joint_kind kind;
} amc_packed_joint;

typedef struct amc_joint_batches {
    AMC_ARRAY(amc_joint_batch) storage;
    /* This points into `storage`, at the start of a cache line. */
    amc_joint_batch *batches;
    size_t count;
    /* These are in the order of the space's joints. */
    AMC_ARRAY(amc_packed_joint) contents;
    /* Each level has two groups, for axis joints and for point joints. This holds each group's size
     * at first, and then its next free location. */
    AMC_ARRAY(uint32_t) groups;
    amc_joint_classes classes;
} amc_joint_batches;

typedef enum amc_joint_packing {
    AMC_JOINTS_PACKED,
    /* The batches would be too empty to pay, or a joint is of an unknown class, has a sleeping
     * body, or needs double precision. */
    AMC_JOINTS_UNSUITED,
    AMC_JOINTS_OUT_OF_MEMORY
} amc_joint_packing;

/* Packs either all of the space's joints, from their bodies' present velocities, or none. */
amc_joint_packing amc_joint_batches_pack(amc_joint_batches *packed, amc_body_table *table,
                                         const cpSpace *space);

/* Gives the joints their impulses. */
void amc_joint_batches_unpack(const amc_joint_batches *packed, const cpSpace *space);

void amc_joint_batches_free(amc_joint_batches *packed);

#endif
