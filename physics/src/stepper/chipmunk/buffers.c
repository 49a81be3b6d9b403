#include "stepper/chipmunk/buffers.h"

#include "stepper/chipmunk/internals.h"

#include <amc/internal/heap.h>

/* These three have the layouts that cpHashSet.c and cpSpaceStep.c give their structs. */

typedef struct bin {
    void *element;
    cpHashValue hash;
    struct bin *next;
} bin;

struct cpHashSet {
    unsigned entries, size;
    cpHashSetEqlFunc equals;
    void *default_value;
    bin **table;
    /* A set takes its bins from this list, and allocates a buffer only when the list is empty. */
    bin *unused_bins;
    cpArray *buffers;
};

struct cpContactBufferHeader {
    /* The buffer is not used again until some steps after this one. */
    cpTimestamp stamp;
    cpContactBufferHeader *next;
    unsigned contact_count;
};

enum { HANDLER_BINS = 8, ARBITER_BINS = 88 };

static void add_bins(cpHashSet *set, bin *bins, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bins[i].next = set->unused_bins;
        set->unused_bins = &bins[i];
    }
}

void *amc_space_lend_bins(cpSpace *space) {
    bin *bins = amc_allocate(AMC_SCRATCH, (HANDLER_BINS + ARBITER_BINS) * sizeof *bins);
    if (!bins) return NULL;
    add_bins(space->collisionHandlers, bins, HANDLER_BINS);
    add_bins(space->cachedArbiters, bins + HANDLER_BINS, ARBITER_BINS);
    return bins;
}

void amc_space_renew_contact_buffer(cpSpace *space) {
    cpContactBufferHeader *head = space->contactBuffersHead;
    if (head && head->contact_count == 0) {
        head->stamp = space->stamp;
    } else {
        cpSpacePushFreshContactBuffer(space);
    }
}
