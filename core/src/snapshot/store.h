/* The store holds a program's snapshots, each of which is an image of the game's heap, and the
 * requests that wait for the end of the frame. It belongs to the main thread.
 *
 * No restore touches the store. Time travel must, since a recorded run may itself take and restore
 * snapshots. So the handles lie in an *outer heap*, of which a keyframe takes an image too. */
#ifndef AMC_SNAPSHOT_STORE_H
#define AMC_SNAPSHOT_STORE_H

#include "base/heap_image.h"
#include "input/devices.h"

#include <amc/internal/pool.h>

typedef struct amc_stored_snapshot {
    uint64_t id;
    /* Snapshots count from 1 in the order asked for, which is how a recording names them. */
    uint64_t serial;
    /* This is null until the snapshot has been taken. Under time travel it stays null if the
     * recording never restores the snapshot. */
    amc_heap_image *image;
    /* It could not be taken. */
    bool has_failed;
    /* The program has asked for it to be freed, so its handle is stale. */
    bool is_freed;
} amc_stored_snapshot;

typedef enum amc_snapshot_operation {
    AMC_SNAPSHOT_TAKE,
    AMC_SNAPSHOT_RESTORE,
    AMC_SNAPSHOT_FREE
} amc_snapshot_operation;

typedef struct amc_snapshot_request {
    amc_snapshot_operation operation;
    amc_stored_snapshot *snapshot;
} amc_snapshot_request;

typedef struct amc_snapshot_store {
    /* These make images of the game's heap, and of the outer heap. */
    amc_imager game, outer;
    amc_heap outer_heap;
    /* The outer images hold these two. The pool's items are amc_stored_snapshot. */
    amc_pool snapshots;
    uint64_t last_serial;
    AMC_ARRAY(amc_snapshot_request) requests;
    /* The store's images list so many snapshots in all. */
    size_t listed_snapshots;
    /* This carries the devices across a restore, which overwrites the game's own copy. */
    amc_input_devices devices;
} amc_snapshot_store;

/* Returns null when out of memory. */
amc_snapshot_store *amc_snapshot_store_new(amc_heap *game_heap);

/* Frees every snapshot too. It does nothing with null. */
void amc_snapshot_store_free(amc_snapshot_store *store);

/* Returns a snapshot that has yet to be taken, or null when out of memory. */
amc_stored_snapshot *amc_snapshot_store_add(amc_snapshot_store *store);
void amc_snapshot_store_remove(amc_snapshot_store *store, amc_stored_snapshot *snapshot);

/* Returns null for an id that is stale. */
amc_stored_snapshot *amc_snapshot_store_find(const amc_snapshot_store *store, uint64_t id);

/* A keyframe holds the store as one of these: an outer image, and the snapshots' images. */
typedef struct amc_store_image {
    amc_heap_image *outer;
    AMC_ARRAY(amc_heap_image *) snapshots;
} amc_store_image;

/* No request may be waiting during these. The first returns false when out of memory, and the image
 * must then still be freed. */
bool amc_store_image_take(amc_snapshot_store *store, amc_store_image *image);
void amc_store_image_restore(amc_snapshot_store *store, const amc_store_image *image);
void amc_store_image_free(amc_snapshot_store *store, amc_store_image *image);

#endif
