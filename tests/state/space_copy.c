#include "stepper/chipmunk/internals.h"

#include "space_copy.h"
#include "support/check.h"

#include <amc/internal/array.h>

#include <string.h>

enum { LISTS = 6 };

typedef struct saved_arbiter {
    cpArbiter *arbiter;
    /* A sleeping arbiter is out of the cache, and its points are in a block of their own. */
    bool sleeps;
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
} saved_arbiter;

static AMC_ARRAY(void *) lists[LISTS];
static AMC_ARRAY(saved_arbiter) arbiters;

static cpArray *list_of(const cpSpace *space, size_t index) {
    cpArray *const all[LISTS] = {space->dynamicBodies,      space->staticBodies,
                                 space->sleepingComponents, space->constraints,
                                 space->arbiters,           space->pooledArbiters};
    return all[index];
}

static size_t point_bytes(const cpArbiter *arbiter) {
    return (size_t)arbiter->count * sizeof *arbiter->contacts;
}

static void visit_sleeping_arbiters(const cpSpace *space, void (*visit)(cpArbiter *arbiter)) {
    for (int i = 0; i < space->sleepingComponents->num; i++) {
        CP_BODY_FOREACH_COMPONENT((cpBody *)space->sleepingComponents->arr[i], body) {
            CP_BODY_FOREACH_ARBITER(body, arbiter) {
                /* Both its bodies list an arbiter, unless one of them is static. */
                if (body == arbiter->body_a ||
                    cpBodyGetType(arbiter->body_a) == CP_BODY_TYPE_STATIC)
                    visit(arbiter);
            }
        }
    }
}

static void save_arbiter(cpArbiter *arbiter, bool sleeps) {
    saved_arbiter saved = {arbiter, sleeps};
    if (arbiter->count) memcpy(saved.points, arbiter->contacts, point_bytes(arbiter));
    assert_true(amc_array_push(AMC_SCRATCH, &arbiters, saved));
}

static void save_sleeping(cpArbiter *arbiter) {
    save_arbiter(arbiter, true);
}

static void save_cached(void *arbiter, void *unused) {
    (void)unused;
    save_arbiter(arbiter, false);
}

void space_copy_take(cpSpace *space) {
    for (size_t i = 0; i < LISTS; i++) {
        const cpArray *list = list_of(space, i);
        for (int item = 0; item < list->num; item++)
            assert_true(amc_array_push(AMC_SCRATCH, &lists[i], list->arr[item]));
    }
    cpHashSetEach(space->cachedArbiters, save_cached, NULL);
    visit_sleeping_arbiters(space, save_sleeping);
}

static void free_points(cpArbiter *arbiter) {
    free(arbiter->contacts);
}

static cpBool keep_none(void *arbiter, void *unused) {
    (void)arbiter, (void)unused;
    return cpFalse;
}

void space_copy_discard_present(cpSpace *space) {
    visit_sleeping_arbiters(space, free_points);
    cpHashSetFilter(space->cachedArbiters, keep_none, NULL);
}

static void restore_arbiter(cpSpace *space, const saved_arbiter *saved) {
    cpArbiter *arbiter = saved->arbiter;
    if (saved->sleeps) {
        arbiter->contacts = malloc(sizeof saved->points);
        assert_non_null(arbiter->contacts);
    } else {
        const cpShape *key[] = {arbiter->a, arbiter->b};
        cpHashSetInsert(space->cachedArbiters, CP_HASH_PAIR(arbiter->a, arbiter->b), key, NULL,
                        arbiter);
    }
    if (arbiter->count) memcpy(arbiter->contacts, saved->points, point_bytes(arbiter));
}

void space_copy_put_back(cpSpace *space) {
    /* Chipmunk's lists never shrink, so there is room. */
    for (size_t i = 0; i < LISTS; i++) {
        cpArray *list = list_of(space, i);
        list->num = (int)lists[i].count;
        for (int item = 0; item < list->num; item++) list->arr[item] = lists[i].items[item];
        amc_array_free(&lists[i]);
    }
    for (size_t i = 0; i < arbiters.count; i++) restore_arbiter(space, &arbiters.items[i]);
    amc_array_free(&arbiters);
}
