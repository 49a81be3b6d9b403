/* Arbiters as the contact hooks need them, beyond what Chipmunk's functions offer. */
#ifndef AMC_STEPPER_CHIPMUNK_ARBITER_COPY_H
#define AMC_STEPPER_CHIPMUNK_ARBITER_COPY_H

#include <chipmunk/chipmunk.h>

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>

/* Changes which of its shapes an arbiter gives first. */
void amc_arbiter_flip(cpArbiter *arbiter);
bool amc_arbiter_is_ignored(const cpArbiter *arbiter);

/* This is a copy of an arbiter whose shapes have separated, for use after Chipmunk has recycled the
 * arbiter itself. */
typedef struct amc_arbiter_copy {
    alignas(max_align_t) unsigned char bytes[192];
    /* This is the one of its shapes that the user made and may free meanwhile, or null. The other
     * fields say what is known of that shape. */
    cpShape *user_shape;
    cpHashValue hashid;
    cpDataPointer user_data;
    bool is_removed;
} amc_arbiter_copy;

void amc_arbiter_copy_make(amc_arbiter_copy *copy, const cpArbiter *arbiter, cpShape *user_shape);

/* If the user's shape has left the space, puts `placeholder_shape` in its place, with its user
 * data. */
void amc_arbiter_copy_refresh(amc_arbiter_copy *copy, const cpSpace *space,
                              cpShape *placeholder_shape);

#endif
