/* Collision for the sub-steps: which contacts to solve in this step, and what to tell handlers.
 *
 * Contacts are found before the bodies move, so they must look ahead. Two shapes get a contact if
 * they touch, or if their velocities will make them touch within the step. The second kind is
 * *speculative*: the solver lets the gap close and no more. Every contact has an arbiter and has
 * been past its handlers, so a pre-solve handler can reject it before it slows anything, and having
 * a handler changes no result.
 *
 * A fast shape is *swept* against static and kinematic ones, and a bullet against all. It gets a
 * contact only with what it meets first. A wide speculative margin would do without the sweep, but
 * would make bodies bounce off corners that they were going to miss.
 *
 * A step calls the functions below in the order in which they stand. */
#ifndef AMC_STEPPER_COLLISION_COLLISION_H
#define AMC_STEPPER_COLLISION_COLLISION_H

#include "stepper/collision/contact_table.h"
#include "stepper/collision/shape_states.h"
#include "stepper/collision/time_of_impact.h"
#include "stepper/narrow_phase/narrow_phase.h"

/* This is a contact to solve, with the ids of its shapes' proxies. */
typedef struct amc_listed_contact {
    cpArbiter *arbiter;
    uint32_t slot, a, b;
    union {
        /* These let the solver choose a batch without visiting the contact. */
        struct amc_contact_traits {
            bool has_two_points : 1, is_elastic : 1, is_loaded : 1, has_post_solve : 1,
                is_predicted : 1;
        } traits;
        /* It then replaces them with that batch's index times AMC_LANES, plus the lane. */
        uint32_t location;
    };
} amc_listed_contact;

/* This is what a contact takes over from the last step: its impulses, and its hidden depth. */
typedef struct amc_warm_start {
    float normal[2], tangent, hidden_depth;
    bool was_placed;
} amc_warm_start;

/* An offer is a new or changed contact that has still to be put to its handlers. */
typedef struct amc_offer {
    /* This is the index of the active pair. */
    uint32_t pair;
    amc_meeting meeting;
    amc_warm_start warm_start;
    uint64_t fingerprint;
    bool is_predicted;
    /* If the contact is accepted, the first or the second body gets no further than this share of
     * the step along its way. */
    float hit_time;
    bool stops_a, stops_b;
} amc_offer;

/* Impacts are taken in the order of `due`, which is their meeting's time or a little later. */
typedef struct amc_impact_turn {
    double due;
    size_t impact;
} amc_impact_turn;

/* This contact goes on from the last step, unless its handlers now reject it. */
typedef struct amc_question {
    amc_pair *pair;
    /* This is its index among the listed contacts. */
    size_t listed;
} amc_question;

/* A handler has removed this bullet or turned it back. It moves by this much, to where that was. */
typedef struct amc_halt {
    cpBody *body;
    cpVect move;
} amc_halt;

/* This is scratch: one step fills these lists, and no later step reads them. */
typedef struct amc_collision_lists {
    /* These are the ids of the proxies that are in a candidate pair. */
    AMC_ARRAY(uint32_t) to_inspect;
    /* These are the indexes of the active pairs that have no contact to recycle. */
    AMC_ARRAY(uint32_t) to_collide;
    AMC_ARRAY(amc_listed_contact) contacts;
    AMC_ARRAY(amc_question) to_ask;
    /* The first list has the shapes that touch or nearly touch, and the second those of sweeps. */
    AMC_ARRAY(amc_offer) offers, impacts;
    AMC_ARRAY(amc_impact_turn) turns;
    AMC_ARRAY(amc_halt) halts;
    /* These are the indexes of the active pairs that cannot push, such as those with a sensor. */
    AMC_ARRAY(uint32_t) overlaps;
    /* These proxies are to be swept again after solving, along the ways that they really went. The
     * marks go by id, and are all false between steps. */
    AMC_ARRAY(uint32_t) deflected;
    AMC_ARRAY(bool) is_deflected;
} amc_collision_lists;

/* This is all that the phases of one step work on. */
typedef struct amc_collision {
    cpSpace *space;
    amc_proxies *proxies;
    amc_pairs *pairs;
    amc_narrow_phase *narrow;
    amc_shape_states *states;
    amc_contact_table *table;
    amc_collision_lists *lists;
    double dt, slop;
    /* An arbiter's impulse is that of a whole step, of which a sub-step has this share. */
    double substep_share;
    /* This is the stepper's age, which times what is done only now and then. */
    uint64_t age;
    uint64_t handlers_fingerprint;
    /* The space has something that a deflected shape must be swept against. */
    bool sweeps_again;
    /* A list could not grow. */
    bool out_of_memory;
} amc_collision;

/* Empties the lists, and inspects the candidates' shapes. Returns false when out of memory. */
bool amc_collision_begin(amc_collision *collision);

/* Each of these works on its pairs from `first` up to `end`. It calls no handler, and changes only
 * those pairs' own contacts and the lists. The first keeps the contacts of the broad phase's
 * candidates that have barely moved, and lists the others for the second. */
void amc_recycle_contacts(const amc_collision *collision, size_t first, size_t end);
void amc_collide_pairs(amc_collision *collision, size_t first, size_t end);

/* Makes room for what follows. Returns false when out of memory, with no handler called. */
bool amc_collision_reserve(amc_collision *collision);

/* Puts the offers to their handlers, in order, and fills the space's list of arbiters to solve. The
 * space is locked. */
void amc_collision_admit(amc_collision *collision);

/* Drops the contacts of the bodies that have fallen asleep. */
void amc_collision_drop_sleepers(amc_collision *collision);

/* Adds the contacts that Chipmunk has restored to the bodies that woke. */
void amc_collision_adopt_woken(amc_collision *collision);

/* Tells the handlers of the pairs that cannot push whether they overlap, once the bodies have
 * moved. The space is locked. */
void amc_collision_report_overlaps(amc_collision *collision);

void amc_collision_lists_free(amc_collision_lists *lists);

#endif
