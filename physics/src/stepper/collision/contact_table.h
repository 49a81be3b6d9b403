/* The contacts of the sub-steps, which last from step to step.
 *
 * A contact holds what the solver needs of an arbiter, in a fraction of the room. It also holds the
 * *reference* pose at which its points were found. With the normal n, a point's levers l, and the
 * changes since then in the offset d between the centres and in the angles θ, the point's
 * separation is very nearly
 *
 *     s = s0 + n · Δd + lb Δθb - la Δθa
 *
 * This one formula serves three ends. The solver follows s through the sub-steps. A pair that has
 * barely moved *recycles* its points from the last step. And a sweep finds points at the pose of
 * the impact, from which the formula leads back to the present.
 *
 * A contact keeps its *slot* for as long as it lasts. Nothing frees a slot: one that has not been
 * used in this step or the last is free. */
#ifndef AMC_STEPPER_COLLISION_CONTACT_TABLE_H
#define AMC_STEPPER_COLLISION_CONTACT_TABLE_H

#include "stepper/collision/shape_states.h"

#include <amc/internal/array.h>

/* These are rows of four floats, which the kernel transposes into lanes. An impulse is that of the
 * last sub-step. */
typedef struct amc_contact_rows {
    float normal_x, normal_y, friction, elasticity;
    struct {
        float lever_a, lever_b, speed, impulse;
    } tangent;
    struct amc_contact_point_row {
        /* The separation is that at the start of the step. */
        float lever_a, lever_b, separation, impulse;
    } points[2];
} amc_contact_rows;

typedef struct amc_soft_contact {
    amc_contact_rows rows;
    /* This is the reference pose, with each point's separation in it. */
    cpVect offset;
    double angle_a, angle_b;
    float separations[2];
    /* This sums up both shapes and the space's handlers, as they were at the reference pose. */
    uint64_t fingerprint;
    cpArbiter *arbiter;
    /* The shapes met already in each other, and the solver is not told of this much of that.
     */
    float hidden_depth;
    /* The solver gets this many points, and the arbiter shows those that touch or bear a load. */
    uint8_t point_count, shown_count;
    /* The contact is past its first step, and has the points that were found for it. */
    bool can_be_kept : 1;
    /* A handler must be called in every step. */
    bool needs_asking : 1;
    /* The shapes do not touch yet, and are expected to in this step. */
    bool is_predicted : 1;
    bool has_post_solve : 1;
    /* The shapes were put at rest within the slop of each other, and all that depth is hidden. */
    bool was_placed : 1;
    /* The points have yet to be given their effective masses. */
    bool is_new : 1;
} amc_soft_contact;

/* Slot zero is never used. It stays zero, for the kernel's unused lanes. */
enum { AMC_NO_CONTACT };

typedef struct amc_contact_table {
    /* These three go by slot, and all of `contacts.count` is in use. Arbiters point into the
     * second. */
    AMC_ARRAY(amc_soft_contact) contacts;
    AMC_ARRAY(struct cpContact) points;
    AMC_ARRAY(uint64_t) last_used;
    /* This counts the steps. */
    uint64_t now;
    /* So many slots were used in the last step. In this one so many have been kept, and so many
     * taken. */
    size_t used_before, kept, taken;
    /* No slot below this is free. */
    uint32_t cursor;
} amc_contact_table;

void amc_contact_table_begin_step(amc_contact_table *table);

/* Makes sure of that many free slots. Returns false when out of memory. */
bool amc_contact_table_reserve(amc_contact_table *table, amc_heap *heap, size_t count);

/* Returns a free slot, which is now in use. */
uint32_t amc_contact_table_take(amc_contact_table *table);

/* Keeps the free slots at the end out of the coming snapshot. */
void amc_contact_table_snapshot_used(const amc_contact_table *table);

void amc_contact_table_free(amc_contact_table *table);

static inline struct cpContact *amc_points_at(const amc_contact_table *table, uint32_t slot) {
    return &table->points.items[(size_t)CP_MAX_CONTACTS_PER_ARBITER * slot];
}

/* Returns whether a slot holds an arbiter's contact of so many steps ago. */
static inline bool amc_slot_holds(const amc_contact_table *table, uint32_t slot,
                                  const cpArbiter *arbiter, uint32_t steps_ago) {
    return slot != AMC_NO_CONTACT && table->last_used.items[slot] == table->now - steps_ago &&
           table->contacts.items[slot].arbiter == arbiter;
}

/* Gives a contact its arbiter's friction, elasticity and surface velocity. */
void amc_contact_read_material(amc_soft_contact *contact);

/* Gives a contact its rows, all but the impulses, from its arbiter's first `point_count` points.
 * The bodies will have turned by `turn_a` and `turn_b` at the reference pose. */
void amc_contact_measure(amc_soft_contact *contact, int point_count, const amc_shape_state *a,
                         const amc_shape_state *b, double turn_a, double turn_b);

#endif
