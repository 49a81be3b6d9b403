/* The sync: taking a publication, and moving each body's Controlee to its drawn pose. */
#include "cache/body_cache.h"

#include "cache/query_forest.h"
#include "grid/grid.h"

#include <amc/internal/assertion.h>

#include <string.h>

/* Controlees lie all over the heap, so each is prefetched this many entries ahead. */
enum { LOOKAHEAD = 8 };

/* A blend says where between two of its poses every body is drawn. */
typedef struct blend {
    /* The two are `previous` and `oldest` if this is set, and otherwise the latest and
     * `previous`. */
    bool from_oldest;
    /* This is the share of the way from the later pose to the earlier one. */
    double back;
    /* This is set if the blend is just the latest pose, as it always is in lockstep. */
    bool is_latest;
} blend;

void amc_body_cache_init(amc_body_cache *cache, amc_heap *heap) {
    cache->heap = heap;
    cache->forests.resting.heap = cache->forests.moving.heap = cache->forests.drawn.heap = heap;
}

bool amc_body_cache_add(amc_body_cache *cache, amc_shared_body *shared, amc_motion motion) {
    AMC_ASSERT(shared->slot == AMC_NO_SLOT);
    if (!cache->first_free) {
        if (!amc_array_reserve(cache->heap, &cache->moving, cache->bodies.count + 1) ||
            !amc_array_push(cache->heap, &cache->bodies, (amc_cached_body){0}))
            return false;
        cache->first_free = (uint32_t)cache->bodies.count;
    }
    shared->slot = cache->first_free - 1;
    amc_cached_body *cached = &cache->bodies.items[shared->slot];
    cache->first_free = cached->next_free;
    *cached = (amc_cached_body){motion, motion.pose, motion.pose, .shared = shared,
                                .version = cached->version};
    return true;
}

void amc_body_cache_release(amc_body_cache *cache, amc_shared_body *shared) {
    if (shared->slot != AMC_NO_SLOT) {
        amc_cached_body *cached = amc_cached_body_of(cache, shared);
        *cached = (amc_cached_body){.next_free = cache->first_free, .version = cached->version};
        cache->first_free = shared->slot + 1;
    }
    amc_grid_free(shared->grid);
    amc_shared_body_free(shared);
}

static void free_discarded(amc_body_cache *cache, uint64_t commits) {
    for (amc_shared_body **link = &cache->discarded, *shared; (shared = *link);) {
        if (shared->discarded_by > commits) {
            link = &shared->next_discarded;
        } else {
            *link = shared->next_discarded;
            amc_body_cache_release(cache, shared);
        }
    }
}

static blend blend_at(const amc_body_cache *cache, double drawn_tick) {
    if (drawn_tick == (double)cache->tick) return (blend){.is_latest = true};
    double previous_tick = (double)cache->tick - 1;
    if (drawn_tick >= previous_tick) return (blend){false, (double)cache->tick - drawn_tick};
    return (blend){true,
                   fmin((previous_tick - drawn_tick) / (previous_tick - cache->oldest_tick), 1)};
}

static inline void draw(const amc_cached_body *cached, blend b) {
    if (!cached->drawn) return;
    if (b.is_latest) {
        cached->drawn->position = cached->motion.pose.position;
        cached->drawn->angle = cached->motion.pose.angle;
        return;
    }
    const amc_pose *later = b.from_oldest ? &cached->previous : &cached->motion.pose;
    const amc_pose *earlier = b.from_oldest ? &cached->oldest : &cached->previous;
    cached->drawn->position = amc_vec2_lerp(later->position, earlier->position, b.back);
    cached->drawn->angle = later->angle + (earlier->angle - later->angle) * b.back;
}

void amc_body_cache_show(amc_body_cache *cache, amc_cached_body *cached, amc_transform *transform) {
    cached->drawn = transform;
    draw(cached, blend_at(cache, cache->drawn_tick));
    amc_query_forests_update(cache, cached);
}

/* Until the physics thread has applied a teleport, publications are out of date on that part of the
 * pose, so the teleported value is kept. */
static void keep_teleports(amc_cached_body *cached, amc_pose kept, uint64_t commits) {
    bool moved = cached->shared->moved_by > commits, turned = cached->shared->turned_by > commits;
    if (moved)
        cached->motion.pose.position = cached->previous.position = cached->oldest.position =
            kept.position;
    if (turned)
        cached->motion.pose.angle = cached->previous.angle = cached->oldest.angle = kept.angle;
    cached->teleport_pending = moved || turned;
}

static bool is_same_pose(amc_pose a, amc_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.angle == b.angle;
}

static void take_teleports(amc_cached_body *cached, const amc_published_body *entry) {
    if (cached->teleports.moves != entry->teleports.moves)
        cached->oldest.position = entry->previous.position;
    if (cached->teleports.turns != entry->teleports.turns)
        cached->oldest.angle = entry->previous.angle;
    cached->teleports = entry->teleports;
}

/* Notes whether a body that has just been taken is moving, and returns that. Its latest pose was
 * `last` before. */
static bool update_moving(amc_body_cache *cache, amc_cached_body *cached, amc_pose last) {
    amc_pose pose = cached->motion.pose;
    bool was_moving = cached->moving;
    cached->moving = !is_same_pose(pose, cached->previous) || !is_same_pose(pose, cached->oldest);
    if (cached->moving ? !was_moving : was_moving || !is_same_pose(pose, last))
        amc_query_forests_update(cache, cached);
    return cached->moving;
}

/* Copies one body's entry into the cache. `next_tick` says that no tick was missed since the last
 * publication taken. */
static inline __attribute__((always_inline)) void take(amc_body_cache *cache, uint32_t slot,
                                                       const amc_published_body *entry,
                                                       bool next_tick, blend b) {
    amc_cached_body *cached = &cache->bodies.items[slot];
    amc_pose last = cached->motion.pose;
    cached->oldest = next_tick ? cached->previous : last;
    cached->previous = entry->previous;
    cached->motion = entry->motion;
    cached->sleeping = entry->sleeping;
    if (memcmp(&cached->teleports, &entry->teleports, sizeof entry->teleports) != 0)
        take_teleports(cached, entry);
    if (cached->teleport_pending) keep_teleports(cached, last, cache->commits);
    draw(cached, b);

    bool moves_on = cached->moving && !is_same_pose(cached->motion.pose, cached->previous);
    AMC_ASSERT(cache->moving.count < cache->bodies.count);
    if (moves_on || update_moving(cache, cached, last))
        cache->moving.items[cache->moving.count++] = slot;
}

static void take_unadopted(amc_body_cache *cache, const amc_body_publication *publication,
                           bool next_tick, blend b) {
    for (size_t i = 0; i < publication->unadopted.count; i++) {
        amc_shared_body *shared = publication->unadopted.items[i].shared;
        const amc_published_body *entry =
            &publication->entries.items[publication->unadopted.items[i].entry];
        /* If there is no memory for a slot now, the body's spawn event tries again. */
        if (shared->slot == AMC_NO_SLOT &&
            !amc_body_cache_add(cache, shared, (amc_motion){entry->previous})) {
            continue;
        }
        take(cache, shared->slot, entry, next_tick, b);
    }
}

static inline __attribute__((always_inline)) void
take_entries(amc_body_cache *cache, const amc_body_publication *publication, bool next_tick,
             blend b) {
    const amc_published_body *entries = publication->entries.items;
    amc_cached_body *bodies = cache->bodies.items;
    size_t count = publication->entries.count;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count && entries[i + LOOKAHEAD].slot != AMC_NO_SLOT)
            __builtin_prefetch(bodies[entries[i + LOOKAHEAD].slot].drawn, 1);
        if (entries[i].slot != AMC_NO_SLOT) take(cache, entries[i].slot, &entries[i], next_tick, b);
    }
}

static void take_publication(amc_body_cache *cache, const amc_body_publication *publication,
                             const amc_progress *seen, double drawn_tick) {
    bool next_tick = seen->tick <= cache->tick + 1;
    cache->oldest_tick = next_tick ? (double)seen->tick - 2 : (double)cache->tick;
    cache->tick = seen->tick;
    cache->commits = seen->commits;
    cache->moving.count = 0;
    cache->forests.moving.is_current = false;

    blend b = blend_at(cache, drawn_tick);
    /* Lockstep gets a copy of the loop from which the compiler has taken the choices out. */
    if (next_tick && b.is_latest) {
        take_entries(cache, publication, true, (blend){.is_latest = true});
    } else {
        take_entries(cache, publication, next_tick, b);
    }
    take_unadopted(cache, publication, next_tick, b);

    cache->contacts.count = 0;
    size_t contact_count = publication->contacts.count;
    if (contact_count && amc_array_resize(cache->heap, &cache->contacts, contact_count))
        memcpy(cache->contacts.items, publication->contacts.items,
               contact_count * sizeof(amc_contact_point));
}

/* Tells the physics thread which resting bodies it may leave out. It takes three publications of a
 * body at rest to bring all three of its poses to one place. */
static void report_settled(amc_body_cache *cache, amc_physics_handoff *handoff, uint64_t cycle) {
    uint64_t *taken = cache->cycles_taken;
    atomic_store_explicit(&handoff->settled_cycle, taken[1], memory_order_relaxed);
    taken[1] = taken[0];
    taken[0] = cycle;
}

static bool free_slots_are_valid(const amc_body_cache *cache) {
    size_t count = 0;
    for (uint32_t next = cache->first_free; next; next = cache->bodies.items[next - 1].next_free) {
        if (next > cache->bodies.count || ++count > cache->bodies.count ||
            cache->bodies.items[next - 1].drawn)
            return false;
    }
    return true;
}

static bool shown_body_is_valid(const amc_cached_body *cached, size_t slot) {
    const amc_shared_body *shared = cached->shared;
    return shared->slot == slot && !shared->node->removed &&
           cached->drawn == &amc_owner_of(shared->node)->transform &&
           (cached->moving || (is_same_pose(cached->motion.pose, cached->previous) &&
                               is_same_pose(cached->motion.pose, cached->oldest)));
}

/* This holds right after a publication is taken. */
static bool cache_is_valid(const amc_body_cache *cache) {
    const amc_cached_body *bodies = cache->bodies.items;
    for (size_t slot = 0; slot < cache->bodies.count; slot++) {
        if (bodies[slot].drawn && !shown_body_is_valid(&bodies[slot], slot)) return false;
    }
    for (size_t i = 0; i < cache->moving.count; i++) {
        if (!bodies[cache->moving.items[i]].moving) return false;
    }
    for (const amc_shared_body *shared = cache->discarded; shared;
         shared = shared->next_discarded) {
        if (shared->node) return false;
    }
    return cache->moving.capacity >= cache->bodies.count && free_slots_are_valid(cache);
}

void amc_body_cache_sync(amc_body_cache *cache, amc_physics_handoff *handoff,
                         const unsigned *buffer, const amc_progress *seen, double drawn_tick) {

    /* The events up to the last publication have all been delivered by now. */
    free_discarded(cache, cache->commits);
    if (!buffer && drawn_tick == cache->drawn_tick) return;

    cache->drawn_tick = drawn_tick;
    cache->forests.drawn.is_current = false;
    if (buffer) {
        take_publication(cache, &handoff->publications[*buffer], seen, drawn_tick);
        report_settled(cache, handoff, seen->cycle);
        AMC_ASSERT(!amc_validation_is_due(cache->bodies.count, seen->cycle) ||
                   cache_is_valid(cache));
    } else {
        blend b = blend_at(cache, drawn_tick);
        for (size_t i = 0; i < cache->moving.count; i++)
            draw(&cache->bodies.items[cache->moving.items[i]], b);
    }
}

void amc_body_cache_free(amc_body_cache *cache) {
    free_discarded(cache, UINT64_MAX);
    amc_array_free(&cache->bodies);
    amc_array_free(&cache->moving);
    amc_array_free(&cache->contacts);
    amc_query_forests_free(&cache->forests);
}
