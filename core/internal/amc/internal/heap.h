/* This is the Application's allocator.
 *
 * Memory is one of two kinds. *State* is whatever decides what happens next: objects, bodies,
 * contacts, and the commands and events on their way. It comes from the Application's heap, so that
 * copying that heap's regions away and back to the same addresses puts the run back where it was.
 * *Scratch* is the rest: what is rebuilt before each use, pictures, files and the profiler. It
 * comes from AMC_SCRATCH, or straight from malloc.
 *
 * That copy sets one rule: state may not point to scratch that can move or be freed while the
 * Application is open. So a scratch array's header belongs in a struct that is itself scratch.
 * State that owns such a struct, or anything else that must not be copied, makes it a *resource*:
 * a block of the heap that snapshots keep alive, but whose bytes they leave alone.
 *
 * Any thread may allocate, and any thread may free what another allocated. */
#ifndef AMC_INTERNAL_HEAP_H
#define AMC_INTERNAL_HEAP_H

#include <amc/base.h>

AMC_BEGIN_DECLS

typedef struct amc_heap amc_heap;

/* This stands in for a heap where the memory is not an Application's state. */
#define AMC_SCRATCH ((amc_heap *)NULL)

/* Returns a zeroed block that is aligned for any type, or null when out of memory. */
void *amc_allocate(amc_heap *heap, size_t size);

/* Does the same for a resource. Once it has been freed or undone by a restore, and no snapshot has
 * it, it is given to `release`, unless that is null. That may be on either thread, and in the
 * middle of a restore, so `release` may touch only the resource and scratch. */
void *amc_allocate_resource(amc_heap *heap, size_t size, void (*release)(void *block));

/* Returns whether a snapshot has this resource. Snapshots are taken, restored and freed only while
 * no cycle runs, so either thread may ask. */
bool amc_is_in_snapshot(void *block);

/* Tells the snapshot that is about to be taken that only the first `size` bytes of a block matter.
 * Restoring it may leave anything in the rest. `block` may be null. */
void amc_snapshot_only_start(void *block, size_t size);

/* Resizes a block of that heap that is no resource, or allocates one if `block` is null. The added
 * bytes are not zeroed. When out of memory it returns null, and leaves the block as it was. */
void *amc_reallocate(amc_heap *heap, void *block, size_t size);

/* Frees a block of any heap, or of AMC_SCRATCH. It does nothing with null. */
void amc_free(void *block);

AMC_END_DECLS

#endif
