#include "stepper/chipmunk/buffers.h"

/* These two have the layouts that cpHashSet.c and cpSpaceStep.c give their structs. */

struct cpHashSet {
    unsigned entries, size;
    cpHashSetEqlFunc equals;
    void *default_value;
    amc_bin **table;
    /* A set takes its bins from this list, and allocates a buffer only when the list is empty. */
    amc_bin *unused_bins;
    cpArray *buffers;
};

struct cpContactBufferHeader {
    /* The buffer is not used again until some steps after this one. */
    cpTimestamp stamp;
    cpContactBufferHeader *next;
    unsigned contact_count;
};

static void push_bin(amc_bin **list, amc_bin *bin) {
    bin->next = *list;
    *list = bin;
}

void amc_set_lend_bins(cpHashSet *set, amc_bin *bins, size_t count) {
    for (size_t i = 0; i < count; i++) push_bin(&set->unused_bins, &bins[i]);
}

bool amc_set_save(const cpHashSet *set, amc_heap *heap, amc_set_copy *copy) {
    if (!amc_array_resize(heap, &copy->table, set->size)) return false;
    memcpy(copy->table.items, set->table, set->size * sizeof(amc_bin *));
    copy->entries = set->entries;
    copy->unused_bins = set->unused_bins;
    return true;
}

/* A table that has grown since is kept. That changes the order of the entries, on which no result
 * can depend, since it already follows their addresses. */
void amc_set_load(cpHashSet *set, const amc_set_copy *copy) {
    set->entries = copy->entries;
    set->unused_bins = copy->unused_bins;
    if (copy->table.count == set->size) {
        memcpy(set->table, copy->table.items, set->size * sizeof(amc_bin *));
        return;
    }
    memset(set->table, 0, set->size * sizeof(amc_bin *));
    for (size_t i = 0; i < copy->table.count; i++) {
        for (amc_bin *bin = copy->table.items[i], *next; bin; bin = next) {
            next = bin->next;
            push_bin(&set->table[bin->hash % set->size], bin);
        }
    }
}

void amc_space_renew_contact_buffer(cpSpace *space) {
    cpContactBufferHeader *head = space->contactBuffersHead;
    if (head && head->contact_count == 0) {
        head->stamp = space->stamp;
    } else {
        cpSpacePushFreshContactBuffer(space);
    }
}

/* Returns the buffer after this one in the space's ring, or null after the last. */
static cpContactBufferHeader *next_buffer(const cpSpace *space,
                                          const cpContactBufferHeader *buffer) {
    return buffer->next == space->contactBuffersHead ? NULL : buffer->next;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a new name cannot be in parentheses. */
#define EACH_BUFFER(space, buffer)                                            \
    for (cpContactBufferHeader *buffer = (space)->contactBuffersHead; buffer; \
         buffer = next_buffer(space, buffer))
/* NOLINTEND(bugprone-macro-parentheses) */

bool amc_space_buffers_are_used(const cpSpace *space) {
    EACH_BUFFER (space, buffer) {
        if (buffer->contact_count) return true;
    }
    return false;
}

bool amc_space_buffers_hold(const cpSpace *space, const struct cpContact *points) {
    EACH_BUFFER (space, buffer) {
        if ((uintptr_t)points - (uintptr_t)buffer < CP_BUFFER_BYTES) return true;
    }
    return false;
}

void amc_space_reuse_buffers(cpSpace *space, cpContactBufferHeader *ring) {
    space->contactBuffersHead = ring;
    EACH_BUFFER (space, buffer) {
        buffer->contact_count = 0;
        buffer->stamp = space->stamp - (buffer == ring ? 0 : space->collisionPersistence + 1);
    }
}

bool amc_space_has_stock_arbiters(const cpSpace *space) {
    int buffers = 0;
    EACH_BUFFER (space, buffer) buffers++;
    return space->allocatedBuffers->num > buffers || space->cachedArbiters->buffers->num > 0;
}
