#include "profile/ledger.h"

#include <string.h>

/* A few microseconds' worth. */
enum { READINGS_PER_WALK = 128 };

static amc_account *open_account(amc_ledger *ledger, amc_timing_type type, const char *name) {
    amc_table_entry *entry = amc_table_insert(&ledger->names[type], name, strlen(name));
    if (!entry) return NULL;
    if (entry->value) return entry->value;
    amc_account *account = entry->value = calloc(1, sizeof *account);
    if (!account) {
        amc_table_remove(&ledger->names[type], entry);
        return NULL;
    }
    account->name = entry->key;
    account->type = type;
    atomic_store_explicit(ledger->last ? &ledger->last->next : &ledger->first, account,
                          memory_order_release);
    return ledger->last = account;
}

amc_account *amc_ledger_account(amc_ledger *ledger, amc_timing_type type, const char *name) {
    if (!*name) name = "(unnamed)";
    const amc_table_entry *entry = amc_table_find(&ledger->names[type], name, strlen(name));
    if (entry) return entry->value;
    return open_account(ledger, type,
                        ledger->names[type].count < AMC_MAX_ACCOUNTS ? name : "(others)");
}

void amc_ledger_free(amc_ledger *ledger) {
    for (size_t type = 0; type < AMC_TIMING_TYPES; type++)
        amc_table_free(&ledger->names[type], free);
}

static void charge(amc_tally *tally, amc_account *account, amc_time duration) {
    account->charged += duration;
    if (account->is_charged) return;
    account->is_charged = true;
    account->next_charged = tally->first_charged;
    tally->first_charged = account;
}

void amc_tally_change(amc_tally *tally, amc_timing_type type, const char *name) {
    amc_time now = tally->time->now(tally->time);
    if (tally->account) charge(tally, tally->account, now - tally->since);
    tally->name = name;
    tally->account = name ? amc_ledger_account(tally->ledger, type, name) : NULL;
    tally->since = now;
    tally->debt++;
}

void amc_tally_close(amc_tally *tally) {
    amc_tally_pause(tally);
    for (amc_account *account = tally->first_charged; account; account = account->next_charged) {
        amc_histogram_add(&account->histogram, account->charged);
        account->charged = 0;
        account->is_charged = false;
    }
    tally->first_charged = NULL;
    tally->debt -= tally->debt < READINGS_PER_WALK ? tally->debt : READINGS_PER_WALK;
    tally->resting = tally->debt > 0;
}
