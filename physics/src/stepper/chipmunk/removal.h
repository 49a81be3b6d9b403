/* Removes many bodies or shapes from a space in one pass.
 *
 * Chipmunk scans every contact of the space for each shape that it removes, and a list of bodies
 * for each body. Here the bodies are marked first, and each list is then swept once. Visiting every
 * item of a list to read its mark would miss the cache, so a Bloom filter of addresses rules out
 * most. */
#ifndef AMC_STEPPER_CHIPMUNK_REMOVAL_H
#define AMC_STEPPER_CHIPMUNK_REMOVAL_H

#include <amc/internal/hash.h>

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

enum { AMC_BLOOM_BITS = 16 };

typedef struct amc_removal {
    cpSpace *space;
    cpBody *const *bodies;
    size_t count;
    /* This holds the addresses of the bodies and of their ended arbiters, and their shapes' ids. */
    uint8_t bloom_filter[(1 << AMC_BLOOM_BITS) / 8];
} amc_removal;

/* A walk calls amc_removal_end_contact at least on every arbiter of the removal's bodies. */
typedef void amc_removal_walk(amc_removal *job);

/* Does what amc_space_remove_bodies promises. With a null walk, it visits every arbiter. */
void amc_removal_run(cpSpace *space, cpBody *const *bodies, size_t count,
                     amc_removal_walk *end_contacts);

/* Does what cpSpaceRemoveShape does for each of the shapes that is still in the space, in one pass.
 * They must have one collision type, which no other shape has. */
void amc_space_remove_shapes(cpSpace *space, cpShape *const *shapes, size_t count);

/* Ends and frees an arbiter if one of its bodies is being removed, and returns whether it did. */
bool amc_removal_end_contact(amc_removal *job, cpArbiter *arbiter);

static inline size_t amc_removal_bit_of(uintptr_t key) {
    return amc_hash_word(0, key) >> (64 - AMC_BLOOM_BITS);
}

/* Returns true for each address or shape id that is part of the removal, and for a few others. */
static inline bool amc_removal_may_include(const amc_removal *job, uintptr_t key) {
    size_t bit = amc_removal_bit_of(key);
    return job->bloom_filter[bit / 8] >> bit % 8 & 1;
}

#endif
