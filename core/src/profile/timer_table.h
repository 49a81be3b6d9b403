/* A timer table holds one loop's time by name: it has a timer for each hook of each Manager and
 * kind of Control, and for each zone. */
#ifndef AMC_PROFILE_TIMER_TABLE_H
#define AMC_PROFILE_TIMER_TABLE_H

#include "profile/histogram.h"

#include <amc/internal/table.h>
#include <amc/internal/timing.h>

/* A subject is the sort of thing that a name belongs to. */
typedef enum amc_subject {
    AMC_SUBJECT_APPLICATION,
    AMC_SUBJECT_MANAGER,
    AMC_SUBJECT_CONTROLEE,
    AMC_SUBJECT_CONTROL,
    /* This is the busy work that amc-profile adds. */
    AMC_SUBJECT_LOAD,
    /* The time of the last two overlaps that of the others. A total is a Manager's time together
     * with that of its Controls and sprites. */
    AMC_SUBJECT_TOTAL,
    AMC_SUBJECT_ZONE,
    AMC_SUBJECTS
} amc_subject;

/* The report and the trace use these words. */
extern const char *const amc_subject_names[AMC_SUBJECTS], *const amc_hook_names[AMC_HOOKS];

/* Each hook of each subject has at most AMC_MAX_TIMERS timers. Later names share one more, so
 * memory stays fixed whatever the names are. */
enum { AMC_MAX_TIMERS = 256, AMC_TIMER_CACHE_SIZE = 64 };

/* This stands for an empty name. */
#define AMC_UNNAMED "(unnamed)"

/* These are the ids of a Manager and a Controlee. Each is zero if there is none, or several. */
typedef struct amc_owners {
    uint64_t manager, controlee;
} amc_owners;

typedef struct amc_timer amc_timer;

/* The attribution keeps this in each timer, and zeroes it after each turn. */
typedef struct amc_timer_share {
    /* This is time on a core. For a zone it is wall time, less that of the zones inside it. */
    amc_time work;
    /* The longest stretch was so long, in this phase and for these owners. */
    amc_time longest;
    amc_measure phase;
    amc_owners owners;
    /* A zone's longest stretch ended in this hook, or in none if this is null. */
    const amc_timer *within;
    /* A zone that has ended in this turn is in the attribution's list. */
    bool is_listed;
    amc_timer *next_listed;
} amc_timer_share;

struct amc_timer {
    /* The fields down to `is_shared` are constant, and `next` is set once. */
    const char *name;
    amc_subject subject;
    amc_hook hook;
    /* This timer stands for all the names past the limit. */
    bool is_shared;
    amc_timer *_Atomic next;

    /* The timer has run for `elapsed` in this turn. If `is_pending` is set, it is in the table's
     * list of the timers that get a sample when the turn ends. */
    amc_time elapsed;
    bool is_pending;
    amc_timer *next_pending;

    amc_timer_share share;
    /* The attribution takes this for the share's work in an ordinary turn. */
    amc_time usual_work;

    amc_histogram histogram;
};

/* One thread adds timers, and any other may walk them from `first`. A zeroed table is empty. */
typedef struct amc_timer_table {
    amc_timer *_Atomic first;
    amc_timer *last, *first_pending;
    /* There is a table for each subject and hook. They are made with the first timer. */
    amc_table (*names)[AMC_HOOKS];
    /* These timers were found lately, and are placed by the address of the name that was given. */
    amc_timer *cache[AMC_TIMER_CACHE_SIZE];
} amc_timer_table;

/* Returns the timer of a name, and adds it if it is new. When out of memory it returns null, which
 * costs only that figure. */
amc_timer *amc_timer_table_find(amc_timer_table *table, amc_subject subject, amc_hook hook,
                                const char *name);
void amc_timer_table_free(amc_timer_table *table);

/* The first adds to a timer's time in this turn. The second gives a sample to each that has any. */
void amc_timer_table_add(amc_timer_table *table, amc_timer *timer, amc_time duration);
void amc_timer_table_end_turn(amc_timer_table *table);

/* Returns whether amc_profile_breakdown lists the timer, and if so gives its type. */
bool amc_timer_is_public(const amc_timer *timer, amc_timing_type *type);

static inline amc_timer *amc_timer_at(amc_timer *const _Atomic *link) {
    return atomic_load_explicit(link, memory_order_acquire);
}

#endif
