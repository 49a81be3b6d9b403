/* Colours the arbiters so that no two of a colour move the same body, and packs each colour into
 * batches. */
#ifndef AMC_STEPPER_SOLVER_CONTACT_BATCHES_H
#define AMC_STEPPER_SOLVER_CONTACT_BATCHES_H

#include "stepper/solver/solver_bodies.h"

/* Where an arbiter's points were put. */
typedef struct amc_contact_seat {
    struct cpContact *points;
    uint32_t place; /* batch × AMC_BATCH + lane */
    int count;
} amc_contact_seat;

typedef struct amc_contact_batches {
    AMC_ARRAY(amc_contact_batch) storage;
    amc_contact_batch *batches; /* in `storage` */
    AMC_ARRAY(uint8_t) groups;  /* of each batch: its colour and its number of points */
    AMC_ARRAY(amc_batch_turn) turns;
    AMC_ARRAY(amc_contact_seat) seats;
    AMC_ARRAY(void *) left_over; /* arbiters of bodies that ran out of colours */
    bool listened_to;            /* some arbiter has a post-solve handler */
} amc_contact_batches;

/* False when out of memory. */
bool amc_contact_batches_reserve(amc_contact_batches *packed, size_t arbiter_count);
void amc_contact_batches_free(amc_contact_batches *packed);

/* Before velocities are integrated, since a bounce is reckoned from the speed of arrival.
 * `bias_rate` is the part of an overlap to undo, per second. */
void amc_contact_batches_pack(amc_contact_batches *packed, amc_slots *slots, const cpSpace *space,
                              double bias_rate);

/* Gives the arbiters their impulses. */
void amc_contact_batches_unpack(const amc_contact_batches *packed);

#endif
