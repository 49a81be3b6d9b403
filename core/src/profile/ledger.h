/* One loop's time by name: an account for each Manager, kind of Control and zone. */
#ifndef AMC_PROFILE_LEDGER_H
#define AMC_PROFILE_LEDGER_H

#include "base/table.h"
#include "profile/histogram.h"

/* Of each type. Later names share one account, so memory stays fixed whatever the names are. */
enum { AMC_MAX_ACCOUNTS = 256, AMC_TIMING_TYPES = AMC_TIMING_ZONE + 1 };

typedef struct amc_account {
    /* Constant, but for `next`, which is set once. */
    const char *name;
    amc_timing_type type;
    struct amc_account *_Atomic next;

    /* What a tally has charged to it in this frame or tick. */
    amc_time charged;
    bool is_charged;
    struct amc_account *next_charged;

    amc_histogram histogram;
} amc_account;

/* One thread opens accounts, and any other may walk them from `first`. A zeroed one is empty. */
typedef struct amc_ledger {
    amc_account *_Atomic first;
    amc_account *last;
    amc_table names[AMC_TIMING_TYPES];
} amc_ledger;

/* Opens it if it is new. Null when out of memory, which costs only the figure. */
amc_account *amc_ledger_account(amc_ledger *ledger, amc_timing_type type, const char *name);
void amc_ledger_free(amc_ledger *ledger);

static inline amc_account *amc_account_at(amc_account *const _Atomic *link) {
    return atomic_load_explicit(link, memory_order_acquire);
}

/* Splits a walk over hooks between accounts. It reads the clock only where the name changes, and
 * after a walk with many changes it sits out the next few, so that its mean cost has a bound. */
typedef struct amc_tally {
    amc_ledger *ledger;
    const amc_time_source *time;
    /* What runs now, and since when. Names are told apart by address. */
    const char *name;
    amc_account *account, *first_charged;
    amc_time since;
    /* Clock readings that later walks have yet to make up for. */
    size_t debt;
    bool resting;
} amc_tally;

void amc_tally_change(amc_tally *tally, amc_timing_type type, const char *name);

/* Charges what follows to a name. */
static inline void amc_tally_charge(amc_tally *tally, amc_timing_type type, const char *name) {
    if (!tally->resting && name != tally->name) amc_tally_change(tally, type, name);
}

static inline void amc_tally_pause(amc_tally *tally) {
    amc_tally_charge(tally, AMC_TIMING_MEASURE, NULL);
}

/* Ends the walk: each account that was charged gets one sample. */
void amc_tally_close(amc_tally *tally);

#endif
