/* The body cache: the main thread's copy of every body's motion. Getters, queries and drawing all
 * read it, so none of them waits for the physics thread.
 *
 * Once a frame, the sync copies in the latest publication, if there is a new one. It then moves
 * each body's Controlee to where the body was at the *drawn tick*, a fractional tick number that
 * trails the latest tick. For that a cached body keeps three poses, and is drawn between two of
 * them:
 *
 *     oldest_tick           tick - 1           tick
 *       `oldest` ---------- `previous` ------- `motion.pose`
 *
 * `oldest_tick` is two before `tick`, unless publications were missed. A body whose three poses are
 * equal is at rest, and the sync does not visit it.
 *
 * A teleport from the main thread is written here at once. Publications that were made before the
 * physics thread heard of it are out of date, and do not overwrite it.
 *
 * A body's index in the cache is its *slot*. It keeps that slot from when it is added until its
 * shared body is freed. Everything in this folder belongs to the main thread. */
#ifndef AMC_CACHE_BODY_CACHE_H
#define AMC_CACHE_BODY_CACHE_H

#include "cache/query_forest.h"
#include "handoff/publication.h"

#include <amc/internal/assertion.h>

typedef struct amc_cached_body {
    /* The diagram above shows the ticks of these three poses. */
    amc_motion motion;
    amc_pose previous, oldest;
    /* This is its Controlee's transform. It is null before it has one, and once it is removed. */
    amc_transform *drawn;
    union {
        amc_shared_body *shared;
        /* A free slot has the next free one plus one, or zero. */
        uint32_t next_free;
    };
    /* Raising this makes the body's leaves in the query trees stale. It is kept when the slot is
     * reused, so that the leaves of an earlier body stay stale. */
    uint32_t version;
    amc_teleport_counts teleports;
    bool sleeping;
    /* Its three poses are not all the same, so its Controlee is moved in every frame. */
    bool moving : 1;
    /* The physics thread may not have applied one of its teleports yet. */
    bool teleport_pending : 1;
} amc_cached_body;

typedef struct amc_body_cache {
    amc_heap *heap;
    AMC_ARRAY(amc_cached_body) bodies;
    /* This is the first free slot plus one, or zero. */
    uint32_t first_free;
    /* These are the slots of the bodies that the last publication left moving. The array has room
     * for every slot, so that the sync cannot run out of memory. */
    AMC_ARRAY(uint32_t) moving;
    /* These are the cycles of the last two publications taken, the later one first. */
    uint64_t cycles_taken[2];
    /* The last publication taken was of this tick, and came after so many commits. */
    uint64_t tick, commits;
    double oldest_tick, drawn_tick;
    /* The last publication taken had these contact points, for amc_physics_debug_draw. */
    AMC_ARRAY(amc_contact_point) contacts;
    /* These are the spawned bodies that got no Controlee. Events may still name one, so it is freed
     * only when the physics thread has removed it. */
    amc_shared_body *discarded;
    amc_query_forests forests;
} amc_body_cache;

/* `cache` must be zeroed. */
void amc_body_cache_init(amc_body_cache *cache, amc_heap *heap);
void amc_body_cache_free(amc_body_cache *cache);

/* Gives a body a slot. Returns false when out of memory. */
bool amc_body_cache_add(amc_body_cache *cache, amc_shared_body *shared, amc_motion motion);

/* From now on, the body moves a Controlee's transform, and queries find it. */
void amc_body_cache_show(amc_body_cache *cache, amc_cached_body *cached, amc_transform *transform);

/* Frees a body's slot, if it has one, and then the shared body itself. */
void amc_body_cache_release(amc_body_cache *cache, amc_shared_body *shared);

/* This is the whole of amc_simulation's `sync`. */
void amc_body_cache_sync(amc_body_cache *cache, amc_physics_handoff *handoff,
                         const unsigned *buffer, const amc_progress *seen, double drawn_tick);

static inline amc_cached_body *amc_cached_body_of(const amc_body_cache *cache,
                                                  const amc_shared_body *shared) {
    AMC_ASSERT(shared->slot < cache->bodies.count &&
               cache->bodies.items[shared->slot].shared == shared);
    return &cache->bodies.items[shared->slot];
}

static inline amc_pose amc_drawn_pose(const amc_cached_body *cached) {
    return (amc_pose){cached->drawn->position, cached->drawn->angle};
}

#endif
