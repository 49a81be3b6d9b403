/* A body's record, which both threads reach. The thread that adds the body builds it; the main
 * thread frees it, once it has seen a snapshot and every event from after the body left the space.
 */
#ifndef AMC_BODY_RECORD_H
#define AMC_BODY_RECORD_H

#include "body/mass.h"

#include <amc/internal/node.h>

#define AMC_NO_SLOT UINT32_MAX

/* The limit of a force, a torque, an impulse, a stiffness or a damping. */
#define AMC_MAX_FORCE 1e18

/* Collision types. A pair of plain shapes has no handler, and costs nothing. */
enum { AMC_PLAIN_SHAPE, AMC_CHAIN_LINK, AMC_LISTENED_TO };

typedef struct amc_body_record {
    /* Constant. What `cp` points to is the physics thread's. */
    cpBody *cp;
    amc_mass mass;
    uint32_t piece_count;
    bool bullet, fixed_rotation;

    /* The main thread's. */
    amc_body_type type;
    /* Of its view in the mirror. */
    uint32_t slot;
    amc_node *node;
    /* Of amc_joint_end. */
    amc_list joints;
    /* The serial of the last contact that began before its removal. */
    uint64_t last_contact;
    union {
        /* The commits that carry its latest teleports. */
        struct {
            uint64_t moved_by, turned_by;
        };
        /* Without a node: the commit that discards it, and the mirror's next orphan. */
        struct {
            uint64_t discarded_by;
            struct amc_body_record *next_orphan;
        };
    };

    /* The physics thread's copy of `node`: null for a spawned body until its adoption lands. That
     * thread reads only the ids and owners, which are constant, and the presence. */
    const amc_node *known_as;

    /* Their points follow them, in the same allocation. */
    amc_piece pieces[];
} amc_body_record;

/* Physics thread. Null without a Controlee. */
static inline amc_controlee_tick_side *amc_presence_of(const amc_body_record *record) {
    return record->known_as ? &amc_owner_of(record->known_as)->tick_side : NULL;
}

/* Either thread. Checks the descriptor, and makes the Chipmunk body and shapes, outside any space.
 * Null, with the error logged, on failure. */
amc_body_record *amc_record_new(const char *function, amc_heap *heap, const amc_body_desc *desc,
                                amc_pose pose);
void amc_record_free(amc_body_record *record);

/* The body must be awake, and in no space if it is to be static. Its origin stays where it is. */
void amc_record_apply_type(const amc_body_record *record, amc_body_type type);

/* Sets the collision types of its shapes, and wakes it, so that its contacts are heard of. */
void amc_record_set_listened_to(const amc_body_record *record, bool listened_to);

bool amc_check_body_type(const char *function, amc_body_type type);

static inline amc_filter amc_filter_with_default(amc_filter filter) {
    if (!filter.categories) filter.categories = 1;
    return filter;
}

static inline cpShapeFilter amc_filter_to_chipmunk(amc_filter filter) {
    return cpShapeFilterNew(filter.group, filter.categories, ~filter.ignores);
}

/* Chipmunk's user data holds amc's indexes and serials, so that one that a user has set on an
 * object of their own is never followed as a pointer. */
static inline void *amc_number_as_pointer(uint64_t number) {
    return (void *)(uintptr_t)number; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
