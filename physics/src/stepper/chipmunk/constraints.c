#include "stepper/chipmunk/constraints.h"

#include "stepper/chipmunk/internals.h"
#include "stepper/chipmunk/waking.h"

typedef struct header {
    void *owner;
    /* These are the constraints before this one in the lists of body a and of body b. Each is null
     * unless it is amc's too. Chipmunk adds only at the front, so nothing can come between the
     * two. */
    cpConstraint *previous[2];
} header;

void *amc_constraint_storage_new(amc_heap *heap, amc_joint_type type) {
    static const size_t SIZES[] = {[AMC_JOINT_PIVOT] = sizeof(cpPivotJoint),
                                   [AMC_JOINT_PIN] = sizeof(cpPinJoint),
                                   [AMC_JOINT_SLIDE] = sizeof(cpSlideJoint),
                                   [AMC_JOINT_GROOVE] = sizeof(cpGrooveJoint),
                                   [AMC_JOINT_SPRING] = sizeof(cpDampedSpring),
                                   [AMC_JOINT_ROTARY_SPRING] = sizeof(cpDampedRotarySpring),
                                   [AMC_JOINT_ROTARY_LIMIT] = sizeof(cpRotaryLimitJoint),
                                   [AMC_JOINT_RATCHET] = sizeof(cpRatchetJoint),
                                   [AMC_JOINT_GEAR] = sizeof(cpGearJoint),
                                   [AMC_JOINT_MOTOR] = sizeof(cpSimpleMotor)};
    header *block = amc_allocate(heap, sizeof *block + SIZES[type]);
    return block ? block + 1 : NULL;
}

void amc_constraint_storage_free(void *storage) {
    if (storage) amc_free((header *)storage - 1);
}

/* amc's constraints have a user data that points at their own second byte, as no user's would. */
static void *mark_of(cpConstraint *constraint) {
    return (char *)constraint + 1;
}

/* Returns null for null, and for a constraint that a user made. */
static header *header_of(cpConstraint *constraint) {
    return constraint && constraint->userData == mark_of(constraint) ? (header *)constraint - 1
                                                                     : NULL;
}

void *amc_constraint_owner(cpConstraint *constraint) {
    const header *own = header_of(constraint);
    return own ? own->owner : NULL;
}

static cpConstraint **link_after(cpConstraint *constraint, cpBody *body) {
    if (!constraint) return &body->constraintList;
    return constraint->a == body ? &constraint->next_a : &constraint->next_b;
}

static void link_back(cpConstraint *constraint, const cpBody *body, cpConstraint *previous) {
    header *own = header_of(constraint);
    if (own) own->previous[constraint->a != body] = header_of(previous) ? previous : NULL;
}

void amc_space_add_constraint(cpSpace *space, cpConstraint *constraint, void *owner) {
    constraint->userData = mark_of(constraint);
    ((header *)constraint - 1)->owner = owner;
    cpSpaceAddConstraint(space, constraint);
    link_back(constraint->next_a, constraint->a, constraint);
    link_back(constraint->next_b, constraint->b, constraint);
}

/* Unlinks the constraint after `previous`, or else the body's first, and ties that end of it to the
 * anchor. */
static void unlink_next(cpConstraint *previous, cpBody *body, cpBody *detached_anchor) {
    cpConstraint **link = link_after(previous, body), *gone = *link;
    *link = *link_after(gone, body);
    *link_after(gone, body) = NULL;
    *(gone->a == body ? &gone->a : &gone->b) = detached_anchor;
    link_back(*link, body, previous);
}

/* Without a backward link this walks the body's list, and unlinks on its way every constraint that
 * has left the space. */
static void unlink_from(cpBody *body, cpConstraint *constraint, cpBody *detached_anchor) {
    if (body == detached_anchor) return;
    const header *own = header_of(constraint);
    cpConstraint *previous = own ? own->previous[constraint->a != body] : NULL;
    if (*link_after(previous, body) == constraint) {
        unlink_next(previous, body, detached_anchor);
        return;
    }
    for (cpConstraint *next; (next = *link_after(previous, body));) {
        if (next->space) {
            link_back(next, body, previous);
            previous = next;
        } else {
            unlink_next(previous, body, detached_anchor);
        }
    }
}

static void sweep(cpArray *all) {
    int kept = 0;
    for (int i = 0; i < all->num; i++) {
        if (((cpConstraint *)all->arr[i])->space) all->arr[kept++] = all->arr[i];
    }
    all->num = kept;
}

void amc_space_detach_constraints(cpSpace *space, cpConstraint *const *constraints, size_t count,
                                  cpBody *detached_anchor) {
    /* Waking puts a sleeper's constraints back in the space's array. */
    for (size_t i = 0; i < count; i++) {
        amc_wake(constraints[i]->a);
        amc_wake(constraints[i]->b);
        constraints[i]->space = NULL;
    }
    for (size_t i = 0; i < count; i++) {
        unlink_from(constraints[i]->a, constraints[i], detached_anchor);
        unlink_from(constraints[i]->b, constraints[i], detached_anchor);
    }
    /* Comparing addresses is far quicker than visiting every constraint. */
    if (count == 1) cpArrayDeleteObj(space->constraints, constraints[0]);
    if (count > 1) sweep(space->constraints);
}
