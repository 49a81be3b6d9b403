#include "profile/timer_table.h"

#include <amc/internal/hash.h>

#include <string.h>

const char *const amc_subject_names[AMC_SUBJECTS] = {
    [AMC_SUBJECT_APPLICATION] = "application",
    [AMC_SUBJECT_MANAGER] = "manager",
    [AMC_SUBJECT_CONTROLEE] = "controlee",
    [AMC_SUBJECT_CONTROL] = "control",
    [AMC_SUBJECT_LOAD] = "load",
    [AMC_SUBJECT_TOTAL] = "manager",
    [AMC_SUBJECT_ZONE] = "zone",
};

const char *const amc_hook_names[AMC_HOOKS] = {
    [AMC_HOOK_NONE] = "",
    [AMC_HOOK_MAIL] = "mail",
    [AMC_HOOK_MESSAGE] = "message",
    [AMC_HOOK_CONTACT_BEGIN] = "contact_begin",
    [AMC_HOOK_CONTACT_END] = "contact_end",
    [AMC_HOOK_ADOPT] = "adopt",
    [AMC_HOOK_BROKEN] = "broken",
    [AMC_HOOK_UPDATE] = "update",
    [AMC_HOOK_LATE_UPDATE] = "late_update",
    [AMC_HOOK_CHANGE] = "change",
    [AMC_HOOK_END] = "end",
    [AMC_HOOK_FIRE] = "fire",
    [AMC_HOOK_CLEANUP] = "cleanup",
    [AMC_HOOK_DRAW] = "draw",
    [AMC_HOOK_SPRITES] = "sprites",
    [AMC_HOOK_ATTACH] = "attach",
    [AMC_HOOK_DETACH] = "detach",
    [AMC_HOOK_RECEIVE] = "receive",
    [AMC_HOOK_REFRESH] = "refresh",
    [AMC_HOOK_PRE_SOLVE] = "pre_solve",
    [AMC_HOOK_POST_SOLVE] = "post_solve",
    [AMC_HOOK_SEPARATE] = "separate",
};

static const char OTHERS[] = "(others)";

static amc_timer *add_timer(amc_timer_table *table, amc_subject subject, amc_hook hook,
                            const char *name) {
    amc_table *names = &table->names[subject][hook];
    amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, names, name, strlen(name));
    if (!entry) return NULL;
    if (entry->value) return entry->value;
    amc_timer *timer = entry->value = calloc(1, sizeof *timer);
    if (!timer) {
        amc_table_remove(names, entry);
        return NULL;
    }
    timer->name = entry->key;
    timer->subject = subject;
    timer->hook = hook;
    timer->is_shared = name == OTHERS;
    atomic_store_explicit(table->last ? &table->last->next : &table->first, timer,
                          memory_order_release);
    return table->last = timer;
}

amc_timer *amc_timer_table_find(amc_timer_table *table, amc_subject subject, amc_hook hook,
                                const char *name) {
    if (!*name) name = AMC_UNNAMED;
    /* An address may come to hold another name, so the text is compared too. */
    amc_timer **cached = &table->cache[amc_hash_word(hook, (uintptr_t)name) % AMC_TIMER_CACHE_SIZE];
    if (*cached && (*cached)->subject == subject && (*cached)->hook == hook &&
        strcmp((*cached)->name, name) == 0)
        return *cached;

    if (!table->names) table->names = calloc(AMC_SUBJECTS, sizeof *table->names);
    if (!table->names) return NULL;
    const amc_table *names = &table->names[subject][hook];
    const amc_table_entry *entry = amc_table_find(names, name, strlen(name));
    if (entry) return *cached = entry->value;
    return add_timer(table, subject, hook, names->count < AMC_MAX_TIMERS ? name : OTHERS);
}

void amc_timer_table_free(amc_timer_table *table) {
    for (size_t subject = 0; table->names && subject < AMC_SUBJECTS; subject++) {
        for (size_t hook = 0; hook < AMC_HOOKS; hook++)
            amc_table_free(&table->names[subject][hook], free);
    }
    free(table->names);
}

void amc_timer_table_add(amc_timer_table *table, amc_timer *timer, amc_time duration) {
    timer->elapsed += duration;
    if (timer->is_pending) return;
    timer->is_pending = true;
    timer->next_pending = table->first_pending;
    table->first_pending = timer;
}

void amc_timer_table_end_turn(amc_timer_table *table) {
    for (amc_timer *timer = table->first_pending; timer; timer = timer->next_pending) {
        amc_histogram_add(&timer->histogram, timer->elapsed);
        timer->elapsed = 0;
        timer->is_pending = false;
    }
    table->first_pending = NULL;
}

bool amc_timer_is_public(const amc_timer *timer, amc_timing_type *type) {
    switch (timer->subject) {
    case AMC_SUBJECT_TOTAL:
        *type = AMC_TIMING_MANAGER;
        return timer->hook == AMC_HOOK_UPDATE;
    case AMC_SUBJECT_MANAGER:
        *type = AMC_TIMING_MANAGER;
        return timer->hook == AMC_HOOK_REFRESH;
    case AMC_SUBJECT_CONTROL:
        *type = AMC_TIMING_CONTROL;
        return timer->hook == AMC_HOOK_UPDATE || timer->hook == AMC_HOOK_REFRESH;
    default:
        *type = AMC_TIMING_ZONE;
        return timer->subject == AMC_SUBJECT_ZONE;
    }
}
