/* A cpSpace on a heap, and its part in snapshots.
 *
 * The space, its arbiters and their bins are in the heap. Chipmunk still allocates the space's
 * lists, the table of its arbiter cache, and the contact points of arbiters that sleep or have just
 * woken. Before a snapshot, amc copies those into the heap, and after a restore it copies them out.
 * The lists, the sets and the contact buffers belong to a resource, so they stay where they are for
 * as long as any snapshot has the space. They never shrink, so a copy always fits again. */
#ifndef AMC_STEPPER_CHIPMUNK_OWN_SPACE_H
#define AMC_STEPPER_CHIPMUNK_OWN_SPACE_H

#include <amc/internal/heap.h>

#include <chipmunk/chipmunk.h>

/* Does what cpSpaceNew does, but returns null when out of memory. */
cpSpace *amc_space_new(amc_heap *heap);

/* The other functions take only a space that amc_space_new made. Its stepper must be freed first.
 */
void amc_space_free(cpSpace *space);

/* Returns a zeroed block of the space's heap that is freed with the space, or null when out of
 * memory. */
void *amc_space_allocate(cpSpace *space, size_t size);

/* The rest need a space that only a stepper on the same heap has stepped. */

/* Copies Chipmunk's part of the state into the heap. Returns false when out of memory. */
bool amc_space_save(cpSpace *space);

/* Lets go of Chipmunk's part, before the heap is restored. */
void amc_space_discard(cpSpace *space);

/* Puts Chipmunk's part back as it was last saved, or else empty. A space that waited to be used
 * when a snapshot was taken needs this too, before it is. Returns false if some sleeping contact
 * has lost its points for want of memory. */
bool amc_space_load(cpSpace *space);

#endif
