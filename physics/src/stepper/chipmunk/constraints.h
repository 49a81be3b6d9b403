/* amc's own constraints, and taking any constraints out of a space.
 *
 * A body lists its constraints by forward links alone, and the ground may have thousands. So each
 * of amc's has a header that holds the backward links. All this works with or without a stepper. */
#ifndef AMC_STEPPER_CHIPMUNK_CONSTRAINTS_H
#define AMC_STEPPER_CHIPMUNK_CONSTRAINTS_H

#include <amc/internal/heap.h>
#include <amc/joint.h>

#include <chipmunk/chipmunk.h>

/* Returns zeroed room for the cp...Init function of this type of joint, or null when out of memory,
 * where Chipmunk's own cp...New would crash. Freeing ignores null. */
void *amc_constraint_storage_new(amc_heap *heap, amc_joint_type type);
void amc_constraint_storage_free(void *storage);

/* Does what cpSpaceAddConstraint does, for a constraint in such storage. It takes over the
 * constraint's user data. */
void amc_space_add_constraint(cpSpace *space, cpConstraint *constraint, void *owner);

/* Returns the owner that a constraint was added with, or null for one that a user made. */
void *amc_constraint_owner(cpConstraint *constraint);

/* Does what cpSpaceRemoveConstraint does to each constraint, and then ties both its ends to
 * `detached_anchor`, so that it points at no body that may be freed. The list may repeat itself,
 * and may hold constraints that have already left the space. */
void amc_space_detach_constraints(cpSpace *space, cpConstraint *const *constraints, size_t count,
                                  cpBody *detached_anchor);

#endif
