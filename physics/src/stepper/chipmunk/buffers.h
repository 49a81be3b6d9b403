/* Chipmunk allocates in buffers of 32 KB: one for the bins of each hash set, and four for contact
 * points. That is most of a small world's memory, and no snapshot would hold it. These functions
 * keep it from doing so, and copy the rest. They use structs that Chipmunk declares in no header,
 * and so need amc_chipmunk_is_known. */
#ifndef AMC_STEPPER_CHIPMUNK_BUFFERS_H
#define AMC_STEPPER_CHIPMUNK_BUFFERS_H

#include "stepper/chipmunk/internals.h"

#include <amc/internal/array.h>

/* A bin holds one entry of a hash set. It has the layout that cpHashSet.c gives it. */
typedef struct amc_bin {
    void *element;
    cpHashValue hash;
    struct amc_bin *next;
} amc_bin;

/* Gives a set bins, which must outlast its use. While it has some, it allocates none. */
void amc_set_lend_bins(cpHashSet *set, amc_bin *bins, size_t count);

/* This is a copy of all of a set but its bins. A zeroed one is of an empty set with no bins. */
typedef struct amc_set_copy {
    unsigned entries;
    amc_bin *unused_bins;
    AMC_ARRAY(amc_bin *) table;
} amc_set_copy;

/* The first returns false when out of memory. The second needs the bins to be as they were. */
bool amc_set_save(const cpHashSet *set, amc_heap *heap, amc_set_copy *copy);
void amc_set_load(cpHashSet *set, const amc_set_copy *copy);

/* Does what cpSpacePushFreshContactBuffer does, but keeps a buffer that is still empty. amc's steps
 * have contact points of their own, so only waking writes to the buffers. */
void amc_space_renew_contact_buffer(cpSpace *space);

/* These say whether the space's contact buffers hold any points, and whether they hold these. */
bool amc_space_buffers_are_used(const cpSpace *space);
bool amc_space_buffers_hold(const cpSpace *space, const struct cpContact *points);

/* Gives a space a ring of contact buffers, which may be null, and empties them. */
void amc_space_reuse_buffers(cpSpace *space, cpContactBufferHeader *ring);

/* Returns whether Chipmunk has allocated arbiters or their bins, as it does in its own step. */
bool amc_space_has_stock_arbiters(const cpSpace *space);

#endif
