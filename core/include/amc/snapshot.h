/* Snapshots, which put a whole running game back exactly as it was, and the memory that they hold.
 * amc/app.h gives the rules that every call follows, and docs/snapshots.md says what is inside.
 *
 * Between frames, taking, restoring and freeing act at once. From a hook they act at the end of
 * that frame, in the order asked, and an error that only shows then is logged then. Each may wait
 * for the tick that is under way. */
#ifndef AMC_SNAPSHOT_H
#define AMC_SNAPSHOT_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** This is a handle to a snapshot. A restore leaves every such handle as it is. */
typedef struct amc_snapshot {
    uint64_t id;
} amc_snapshot;

/** Copies the game into memory, where it stays until it is freed or the Application closes. Fails
 *  under the stock step, and while the space has Chipmunk objects of the program's own. */
amc_snapshot amc_snapshot_take(void);

/** Puts the game back as it was, and calls no hook. The same input then gives the same run. Handles
 *  that were made since are stale. A snapshot can be restored any number of times, in any order
 *  with others. It fails as amc_snapshot_take does. */
bool amc_snapshot_restore(amc_snapshot snapshot);

/** Frees a snapshot, whose handle is stale from then on. */
bool amc_snapshot_free(amc_snapshot snapshot);

/** Has every snapshot hold a variable of the program's, which must last until amc_close. Fails once
 *  a frame has begun or a snapshot has been taken. */
bool amc_snapshot_include(void *variable, size_t size);

/** Does the same for a variable that a restore must leave alone, such as the list of snapshots that
 *  a rewind button keeps. Only time travel in a replay puts it back. */
bool amc_time_travel_include(void *variable, size_t size);

/* The calls below work in any hook, on either thread. amc_close frees what is left. */

/** Returns a zeroed block that snapshots hold, or null when out of memory. It is aligned for any
 *  type. A restore frees the blocks that were made since, and brings back those that were freed, at
 *  the same addresses. */
void *amc_memory_allocate(size_t size);

/** Resizes such a block, which may move, or allocates one if `block` is null. The added bytes are
 *  not zeroed. When out of memory it returns null, and leaves the block as it was. */
void *amc_memory_reallocate(void *block, size_t size);

/** Returns a zeroed block that snapshots keep alive but do not copy, or null when out of memory. It
 *  is for large data that never changes, or for what stands for something outside amc, such as an
 *  open file. It cannot be resized. Once neither the game nor any snapshot has it, amc gives it to
 *  `release`, if that is not null, and frees it. `release` must call no amc function. */
void *amc_memory_allocate_resource(size_t size, void (*release)(void *block));

/** Frees a block of either kind. It does nothing with null. */
void amc_memory_free(void *block);

AMC_END_DECLS

#endif
