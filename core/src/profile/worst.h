/* The worst turns of a loop, each with what took its time. */
#ifndef AMC_PROFILE_WORST_H
#define AMC_PROFILE_WORST_H

#include "profile/timer_table.h"

#include <amc/internal/simulation.h>

/* So that a spike that keeps coming cannot crowd out a rare one, only a few of the worst turns may
 * have the same first cause. */
enum { AMC_WORST_TURNS = 16, AMC_WORST_TURNS_PER_CAUSE = 3, AMC_CAUSES_PER_TURN = 3 };

/* A longer name is cut. Only a Controlee's can be. */
enum { AMC_CAUSE_NAME_SIZE = 256 };

/* This says what a thread did with a length of time. */
typedef enum amc_activity {
    AMC_ACTIVITY_WORK,
    /* The thread could have run, but had no core. */
    AMC_ACTIVITY_PREEMPTED,
    /* The thread slept, waited for a lock or a device, or was stopped by a signal. */
    AMC_ACTIVITY_BLOCKED,
    /* It was one of the two before, on a system that does not say which. */
    AMC_ACTIVITY_OFF_CORE,
    /* On one thread, a tick that was due waited for a frame to get to it. */
    AMC_ACTIVITY_QUEUED,
    AMC_ACTIVITIES
} amc_activity;

/* The report uses these words. */
extern const char *const amc_activity_names[AMC_ACTIVITIES];

typedef struct amc_cause {
    amc_activity activity;
    /* The cause took `time`, of which `excess` is beyond what is usual for it. */
    amc_time time, excess;
    /* This is a phase, a part of the step, or AMC_MEASURE_TICK_LATE for the time before a tick. */
    amc_measure phase;
    /* These are null if the time was outside any hook, or any zone. */
    const amc_timer *hook, *zone;
    amc_owners owners;
    /* This is the hook's true name, even if its timer is shared. */
    char name[AMC_CAUSE_NAME_SIZE];
} amc_cause;

typedef struct amc_turn {
    uint64_t number;
    amc_time began_at, wall, cpu;
    /* A tick began so long after its deadline. `wait` is the part of that for which no earlier tick
     * was running. */
    amc_time late, wait;
    amc_step_counts counts;
    /* The cause with the greatest excess is first. */
    amc_cause causes[AMC_CAUSES_PER_TURN];
    size_t cause_count;
} amc_turn;

/* Returns the place for a cause with this excess among the turn's, which the caller must then fill.
 * Returns null if the turn has enough greater ones. */
amc_cause *amc_turn_add_cause(amc_turn *turn, amc_time excess);

/* The worst turn is first, by its wall time and its wait together. A zeroed list is empty. */
typedef struct amc_worst_turns {
    amc_turn turns[AMC_WORST_TURNS];
    size_t count;
} amc_worst_turns;

/* Copies the turn into the list, if it belongs there. The turn must have a cause. */
void amc_worst_turns_offer(amc_worst_turns *worst, const amc_turn *turn);

#endif
