/* Colours the arbiters so that no two of a colour move the same body, and packs each colour into
 * batches. */
#ifndef AMC_STEPPER_SOLVER_CONTACT_BATCHES_H
#define AMC_STEPPER_SOLVER_CONTACT_BATCHES_H

#include "stepper/solver/body_table.h"

/* Where an arbiter's points were put. */
typedef struct amc_packed_contact {
    struct cpContact *points;
    uint32_t location; /* batch × AMC_BATCH + lane */
    int count;
} amc_packed_contact;

typedef struct amc_contact_batches {
    AMC_ARRAY(amc_contact_batch) storage;
    amc_contact_batch *batches; /* in `storage` */
    AMC_ARRAY(uint8_t) groups;  /* of each batch: its colour and its number of points */
    AMC_ARRAY(amc_scheduled_batch) schedule;
    AMC_ARRAY(amc_packed_contact) contents;
    AMC_ARRAY(void *) overflow; /* arbiters of bodies that ran out of colours */
    bool has_post_solve;        /* some arbiter has a post-solve handler */
} amc_contact_batches;

/* False when out of memory. */
bool amc_contact_batches_reserve(amc_contact_batches *packed, size_t arbiter_count);
void amc_contact_batches_free(amc_contact_batches *packed);

/* Before velocities are integrated, since a bounce is reckoned from the speed of arrival.
 * `bias_rate` is the part of an overlap to undo, per second. */
void amc_contact_batches_pack(amc_contact_batches *packed, amc_body_table *table,
                              const cpSpace *space, double bias_rate);

/* Gives the arbiters their impulses. */
void amc_contact_batches_unpack(const amc_contact_batches *packed);

#endif
