/* From Chipmunk's collision callbacks to users' hooks and events. Physics thread.
 *
 * An arbiter's user data holds its contact's serial, and two flags. Chipmunk
 * finds contacts in a repeatable order but parts them in the order of their addresses, so partings
 * are collected, and reported by serial. */
#ifndef AMC_TICK_CONTACTS_H
#define AMC_TICK_CONTACTS_H

#include "crossing.h"
#include "stepper/chipmunk/arbiter_copy.h"
#include "stepper/chipmunk/body_motion.h"
#include "stepper/probe.h"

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

/* What the `pre_solve` hooks made of a contact that a bullet's sweep found. If the step finds it
 * too, it gets the same, so that no hook is called twice for it in one tick. */
typedef struct amc_verdict {
    uint64_t serial;
    bool accepted, turned;
    /* The two vectors are as they are seen with this shape first. */
    const cpShape *first;
    cpVect normal, surface_velocity;
    double elasticity, friction;
} amc_verdict;

typedef struct amc_contacts {
    uint64_t last_serial;
    /* Of this step, by serial. */
    AMC_ARRAY(amc_contact_event) begins;
    amc_parting_list partings;
    /* Chipmunk parts a sleeper from a sensor as it wakes, and joins them again in the next step. So
     * where bodies can sleep, a step's exits from sensors wait for one more, sorted by pair. */
    amc_parting_list exits, held_exits;
    /* True during a probe. The verdicts are those of this tick's probes, by serial. */
    bool probing;
    AMC_ARRAY(amc_verdict) verdicts;
    /* Sleepers that a hook woke, which Chipmunk's own step lets wake only when it is over. */
    AMC_ARRAY(cpBody *) late_wakers;
} amc_contacts;

struct amc_engine;

/* Installs the handlers in a new space. */
void amc_contacts_watch(struct amc_engine *engine);

/* What is known of two shapes' contact. Nothing is of one in a seam, which no hook was shown. */
amc_touch amc_contacts_touch(const struct amc_engine *engine, const cpShape *a, const cpShape *b);

/* As amc_probe, before the step. A solid contact that is accepted begins only in the step, where it
 * gets its impulse. Call amc_contacts_end_probes after the last. */
amc_touch amc_contacts_probe(struct amc_engine *engine, cpShape *a, cpShape *b);
void amc_contacts_end_probes(amc_contacts *contacts);

/* Sends the step's begins, and then its ends. */
void amc_contacts_end_step(struct amc_engine *engine);

/* For after a change between steps. */
void amc_contacts_report_partings(struct amc_engine *engine);

/* The held exits of leaving bodies cannot wait. */
void amc_contacts_release_leaving(struct amc_engine *engine);

void amc_contacts_free(amc_contacts *contacts);

#endif
