/* Graph colouring: the arbiters are coloured so that no two of a colour move the same body, and
 * each colour is packed into batches.
 *
 * The usual rule takes the lowest free colour. One iteration would then carry a push through only
 * two bodies of a stack, and a tower of twelve boxes would sway until it fell. Here a contact takes
 * the next free colour after those of its bodies' earlier contacts. The arbiters come from the
 * ground up, so one iteration carries a push up through many bodies. */
#ifndef AMC_STEPPER_SOLVER_CONTACT_BATCHES_H
#define AMC_STEPPER_SOLVER_CONTACT_BATCHES_H

#include "stepper/solver/body_table.h"

/* This says where an arbiter's points were put. */
typedef struct amc_packed_contact {
    struct cpContact *points;
    /* This is the batch's index times AMC_LANES, plus the lane. */
    uint32_t location;
    int count;
} amc_packed_contact;

typedef struct amc_contact_batches {
    AMC_ARRAY(amc_contact_batch) storage;
    /* This points into `storage`, at the start of a cache line. */
    amc_contact_batch *batches;
    /* This holds each batch's group, which is its colour and its number of points. */
    AMC_ARRAY(uint8_t) groups;
    /* This lists the batches in the order in which to solve them. */
    AMC_ARRAY(amc_scheduled_batch) schedule;
    AMC_ARRAY(amc_packed_contact) contents;
    /* These arbiters are in no batch, because their bodies ran out of colours. */
    AMC_ARRAY(void *) overflow;
    /* Some arbiter has a post-solve handler. */
    bool has_post_solve;
} amc_contact_batches;

/* Returns false when out of memory. */
bool amc_contact_batches_reserve(amc_contact_batches *packed, size_t arbiter_count);
void amc_contact_batches_free(amc_contact_batches *packed);

/* Packs the space's arbiters. It runs before velocities are integrated, since a bounce is reckoned
 * from the speed of arrival. `bias_rate` is the part of an overlap to undo, per second. */
void amc_contact_batches_pack(amc_contact_batches *packed, amc_body_table *table,
                              const cpSpace *space, double bias_rate);

/* Gives the arbiters their impulses. */
void amc_contact_batches_unpack(const amc_contact_batches *packed);

#endif
