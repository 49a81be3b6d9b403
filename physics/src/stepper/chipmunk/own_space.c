#include "stepper/chipmunk/own_space.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/buffers.h"

#include <stdalign.h>

enum { HANDLER_BINS = 8, LISTS = 6 };

typedef struct block {
    struct block *next;
    alignas(max_align_t) char contents[];
} block;

/* This is the resource that owns what Chipmunk allocated for the space. */
typedef struct outside {
    /* This is the space as it was made, without its indexes, for cpSpaceDestroy. */
    cpSpace shell;
    cpContactBufferHeader *ring;
    amc_bin handler_bins[HANDLER_BINS];
} outside;

typedef struct saved_points {
    cpArbiter *arbiter;
    /* Chipmunk keeps a sleeper's points in a block of their own, which it frees on waking. */
    bool sleeps;
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
} saved_points;

typedef struct own_space {
    cpSpace space;
    amc_heap *heap;
    block *blocks;
    outside *outside;

    /* These are Chipmunk's part of the state, as it was last saved. */
    AMC_ARRAY(void *) lists[LISTS];
    amc_set_copy cache;
    AMC_ARRAY(saved_points) points;
    bool is_out_of_memory;
} own_space;

static cpArray *list_of(const cpSpace *space, size_t index) {
    cpArray *const all[LISTS] = {space->dynamicBodies,      space->staticBodies,
                                 space->sleepingComponents, space->constraints,
                                 space->arbiters,           space->pooledArbiters};
    return all[index];
}

static void release_outside(void *resource) {
    cpSpace *shell = &((outside *)resource)->shell;
    for (size_t i = 0; i < LISTS; i++) list_of(shell, i)->num = 0;
    cpSpaceDestroy(shell);
}

cpSpace *amc_space_new(amc_heap *heap) {
    own_space *own = amc_allocate(heap, sizeof *own);
    if (own) own->outside = amc_allocate_resource(heap, sizeof(outside), release_outside);
    if (!own || !own->outside) {
        amc_free(own);
        return NULL;
    }
    own->heap = heap;
    cpSpace *space = cpSpaceInit(&own->space), *shell = &own->outside->shell;
    memcpy(shell, space, sizeof *shell);
    shell->staticShapes = shell->dynamicShapes = NULL;
    if (amc_chipmunk_is_known())
        amc_set_lend_bins(space->collisionHandlers, own->outside->handler_bins, HANDLER_BINS);
    return space;
}

static void wake(cpBody *body, void *unused) {
    (void)unused;
    cpBodyActivate(body);
}

void amc_space_free(cpSpace *space) {
    own_space *own = (own_space *)space;
    /* Waking frees the sleepers' points. It reads their arbiters, which lie in the blocks. */
    cpSpaceEachBody(space, wake, NULL);
    cpSpatialIndexFree(space->staticShapes);
    cpSpatialIndexFree(space->dynamicShapes);
    own->outside->ring = space->contactBuffersHead;
    amc_free(own->outside);
    for (block *freed; (freed = own->blocks);) {
        own->blocks = freed->next;
        amc_free(freed);
    }
    for (size_t i = 0; i < LISTS; i++) amc_array_free(&own->lists[i]);
    amc_array_free(&own->cache.table);
    amc_array_free(&own->points);
    amc_free(own);
}

void *amc_space_allocate(cpSpace *space, size_t size) {
    own_space *own = (own_space *)space;
    block *added = amc_allocate(own->heap, sizeof *added + size);
    if (!added) return NULL;
    added->next = own->blocks;
    own->blocks = added;
    return added->contents;
}

static size_t point_bytes(const cpArbiter *arbiter) {
    return (size_t)arbiter->count * sizeof *arbiter->contacts;
}

static void visit_sleeping_arbiters(own_space *own, void (*visit)(own_space *, cpArbiter *)) {
    const cpArray *islands = own->space.sleepingComponents;
    for (int i = 0; i < islands->num; i++) {
        CP_BODY_FOREACH_COMPONENT((cpBody *)islands->arr[i], body) {
            CP_BODY_FOREACH_ARBITER(body, arbiter) {
                /* Both its bodies list an arbiter, and Chipmunk wakes it with this one. */
                if (body == arbiter->body_a || amc_is_static(arbiter->body_a)) visit(own, arbiter);
            }
        }
    }
}

static void save_points(own_space *own, cpArbiter *arbiter, bool sleeps) {
    saved_points saved = {arbiter, sleeps};
    if (arbiter->count) memcpy(saved.points, arbiter->contacts, point_bytes(arbiter));
    own->is_out_of_memory |= !amc_array_push(own->heap, &own->points, saved);
}

static void save_sleeping(own_space *own, cpArbiter *arbiter) {
    save_points(own, arbiter, true);
}

static void save_if_woken(void *cached, void *own) {
    cpArbiter *arbiter = cached;
    if (arbiter->count && amc_space_buffers_hold(own, arbiter->contacts))
        save_points(own, arbiter, false);
}

bool amc_space_save(cpSpace *space) {
    own_space *own = (own_space *)space;
    for (size_t i = 0; i < LISTS; i++) {
        const cpArray *list = list_of(space, i);
        if (!amc_array_resize(own->heap, &own->lists[i], (size_t)list->num)) return false;
        if (list->num) memcpy(own->lists[i].items, list->arr, own->lists[i].count * sizeof(void *));
    }
    own->points.count = 0;
    own->is_out_of_memory = false;
    visit_sleeping_arbiters(own, save_sleeping);
    if (amc_space_buffers_are_used(space)) cpHashSetEach(space->cachedArbiters, save_if_woken, own);
    return !own->is_out_of_memory && amc_set_save(space->cachedArbiters, own->heap, &own->cache);
}

static void free_points(own_space *own, cpArbiter *arbiter) {
    (void)own;
    free(arbiter->contacts);
}

void amc_space_discard(cpSpace *space) {
    own_space *own = (own_space *)space;
    visit_sleeping_arbiters(own, free_points);
    own->outside->ring = space->contactBuffersHead;
}

static bool load_points(cpSpace *space, const saved_points *saved) {
    cpArbiter *arbiter = saved->arbiter;
    arbiter->contacts =
        saved->sleeps ? malloc(sizeof saved->points) : cpContactBufferGetArray(space);
    if (!arbiter->contacts) {
        arbiter->count = 0;
        return false;
    }
    memcpy(arbiter->contacts, saved->points, point_bytes(arbiter));
    if (!saved->sleeps) cpSpacePushContacts(space, arbiter->count);
    return true;
}

bool amc_space_load(cpSpace *space) {
    const own_space *own = (own_space *)space;
    if (!amc_chipmunk_is_known()) return true;
    for (size_t i = 0; i < LISTS; i++) {
        cpArray *list = list_of(space, i);
        list->num = (int)own->lists[i].count;
        AMC_ASSERT(list->num <= list->max);
        if (list->num) memcpy(list->arr, own->lists[i].items, own->lists[i].count * sizeof(void *));
    }
    amc_set_load(space->cachedArbiters, &own->cache);
    amc_space_reuse_buffers(space, own->outside->ring);
    bool is_whole = true;
    for (size_t i = 0; i < own->points.count; i++)
        is_whole &= load_points(space, &own->points.items[i]);
    return is_whole;
}
