/* From Chipmunk's collision callbacks to users' hooks and events. Physics thread.
 *
 * An arbiter's user data holds its contact's serial, and whether the contact has begun. Chipmunk
 * finds contacts in a repeatable order but parts them in the order of their addresses, so partings
 * are collected, and reported by serial. */
#ifndef AMC_TICK_CONTACTS_H
#define AMC_TICK_CONTACTS_H

#include "crossing.h"
#include "stepper/private_fields.h"

/* A pair of shapes that have parted, or whose contact a `pre_solve` has ended. */
typedef struct amc_parting {
    /* In the order of their addresses, to find the pair by. */
    const cpShape *pair[2];
    /* To be sent if the contact had begun. */
    amc_contact_event end;
    bool begun;
    /* Whether the `separate` hooks are still to be given `arbiter`. */
    bool hooks_due;
    /* They touched again, so there is nothing to report. */
    bool revoked;
    amc_arbiter_copy arbiter;
} amc_parting;

typedef AMC_ARRAY(amc_parting) amc_parting_list;

typedef struct amc_contacts {
    uint64_t last_serial;
    /* Of this step, by serial. */
    AMC_ARRAY(amc_contact_event) begins;
    amc_parting_list partings;
    /* Chipmunk parts a sleeper from a sensor as it wakes, and joins them again in the next step. So
     * where bodies can sleep, a step's exits from sensors wait for one more, sorted by pair. */
    amc_parting_list exits, held_exits;
} amc_contacts;

struct amc_engine;

/* Installs the handlers in a new space. */
void amc_contacts_watch(struct amc_engine *engine);

/* Sends the step's begins, and then its ends. */
void amc_contacts_end_step(struct amc_engine *engine);

/* For after a change between steps. */
void amc_contacts_report_partings(struct amc_engine *engine);

/* The held exits of leaving bodies cannot wait. */
void amc_contacts_release_leaving(struct amc_engine *engine);

void amc_contacts_free(amc_contacts *contacts);

#endif
