/* The bodies that batches act on, each in a numbered slot for the length of one solve. A body keeps
 * its number in `sleeping.next`, which Chipmunk leaves null while the body is awake. */
#ifndef AMC_STEPPER_SOLVER_SOLVER_BODIES_H
#define AMC_STEPPER_SOLVER_SOLVER_BODIES_H

#include "stepper/solver/batches.h"

#include <amc/internal/array.h>

#include <chipmunk/chipmunk_private.h>

#include <string.h>

typedef struct amc_slot {
    cpBody *body;
    uint32_t write_to;                   /* itself, or the sink if the body is immovable */
    uint32_t colours;                    /* of its contacts, a bit for each */
    uint32_t contact_level, joint_level; /* the first that its next one may take */
    bool shared;
} amc_slot;

/* A body on which Chipmunk's own functions work too, between the kernel's iterations. */
typedef struct amc_shared_body {
    uint32_t slot;
    cpVect start;
    double start_spin;
} amc_shared_body;

typedef struct amc_slots {
    AMC_ARRAY(amc_slot) all;
    AMC_ARRAY(amc_slot_motion) starts;
    AMC_ARRAY(amc_solver_body) storage;
    AMC_ARRAY(amc_shared_body) shared;
    amc_solver_body *bodies; /* in `storage` */
} amc_slots;

/* Makes room for that many bodies, and empties the slots. False when out of memory. */
bool amc_slots_reset(amc_slots *slots, size_t most_bodies);
void amc_slots_free(amc_slots *slots);

/* Takes back all but the first `kept` slots, so that those bodies stay in double precision. */
void amc_slots_withdraw(amc_slots *slots, size_t kept);

/* Reads the velocities from which the solver starts. */
void amc_slots_load(amc_slots *slots);

/* After loading. A body without a slot needs no sharing. */
void amc_slots_share(amc_slots *slots, const cpBody *body);

/* Around the work of Chipmunk's functions. */
void amc_slots_lend_shared(const amc_slots *slots);
void amc_slots_reclaim_shared(amc_slots *slots);

/* Gives every body its new velocity, and takes back its number. */
void amc_slots_store(amc_slots *slots);

static inline uint32_t amc_slot_number(const cpBody *body) {
    return (uint32_t)(uintptr_t)body->sleeping.next;
}

/* The body is awake, or static. */
static inline uint32_t amc_slots_enrol(amc_slots *slots, cpBody *body) {
    uintptr_t number = amc_slot_number(body);
    if (number) return (uint32_t)number;
    number = slots->all.count++;
    memcpy(&body->sleeping.next, &number, sizeof number);
    bool movable = body->m_inv != 0 || body->i_inv != 0;
    slots->all.items[number] = (amc_slot){body, movable ? (uint32_t)number : AMC_SLOT_SINK};
    return (uint32_t)number;
}

static inline void amc_slots_fill_ends(const amc_slots *slots, amc_batch_ends *ends, uint32_t lane,
                                       uint32_t a, uint32_t b) {
    ends->read_a[lane] = a;
    ends->read_b[lane] = b;
    ends->write_a[lane] = slots->all.items[a].write_to;
    ends->write_b[lane] = slots->all.items[b].write_to;
}

/* An impulse that has overflowed is not carried into the next step. */
static inline double amc_finite_or_zero(float value) {
    return fabsf(value) < INFINITY ? (double)value : 0;
}

#endif
