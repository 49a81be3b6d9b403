#include "snapshot/store.h"

amc_snapshot_store *amc_snapshot_store_new(amc_heap *game_heap) {
    amc_snapshot_store *store = calloc(1, sizeof *store);
    if (!store) return NULL;
    amc_heap_init(&store->outer_heap, game_heap->keeps_blocks_apart);
    store->game.heap = game_heap;
    store->outer.heap = &store->outer_heap;
    amc_pool_init(&store->snapshots, &store->outer_heap, sizeof(amc_stored_snapshot));
    if (amc_imager_include(&store->outer, &store->snapshots, sizeof store->snapshots) &&
        amc_imager_include(&store->outer, &store->last_serial, sizeof store->last_serial))
        return store;
    amc_snapshot_store_free(store);
    return NULL;
}

/* Returns the image of the pool's item at an index, or null if that is free or has none. */
static amc_heap_image *image_at(const amc_snapshot_store *store, uint32_t index) {
    const amc_stored_snapshot *snapshot = amc_pool_at(&store->snapshots, index);
    return snapshot->id ? snapshot->image : NULL;
}

static void free_images(amc_snapshot_store *store) {
    for (uint32_t i = 0; i < store->snapshots.extent; i++)
        amc_heap_image_free(&store->game, image_at(store, i));
}

void amc_snapshot_store_free(amc_snapshot_store *store) {
    if (!store) return;
    free_images(store);
    amc_imager_free(&store->game);
    amc_imager_free(&store->outer);
    amc_heap_destroy(&store->outer_heap);
    amc_array_free(&store->requests);
    amc_array_free(&store->devices.waiting);
    free(store);
}

amc_stored_snapshot *amc_snapshot_store_add(amc_snapshot_store *store) {
    amc_stored_snapshot *snapshot = amc_pool_take(&store->snapshots);
    if (snapshot) snapshot->serial = ++store->last_serial;
    return snapshot;
}

void amc_snapshot_store_remove(amc_snapshot_store *store, amc_stored_snapshot *snapshot) {
    amc_heap_image_free(&store->game, snapshot->image);
    amc_pool_release(&store->snapshots, snapshot);
}

amc_stored_snapshot *amc_snapshot_store_find(const amc_snapshot_store *store, uint64_t id) {
    amc_stored_snapshot *snapshot = amc_pool_find(&store->snapshots, id);
    return snapshot && !snapshot->is_freed ? snapshot : NULL;
}

bool amc_store_image_take(amc_snapshot_store *store, amc_store_image *image) {
    AMC_ASSERT(!store->requests.count);
    *image = (amc_store_image){amc_heap_image_take(&store->outer)};
    for (uint32_t i = 0; i < store->snapshots.extent; i++) {
        if (!image_at(store, i)) continue;
        if (!amc_array_push(AMC_SCRATCH, &image->snapshots, image_at(store, i))) return false;
        store->listed_snapshots++;
        amc_heap_image_retain(image_at(store, i));
    }
    return image->outer != NULL;
}

void amc_store_image_restore(amc_snapshot_store *store, const amc_store_image *image) {
    AMC_ASSERT(!store->requests.count);
    for (size_t i = 0; i < image->snapshots.count; i++)
        amc_heap_image_retain(image->snapshots.items[i]);
    free_images(store);
    amc_heap_image_restore(&store->outer, image->outer);
    /* A handle that the program has kept from the undone frames must not find a new snapshot. */
    amc_pool_change_stamp(&store->snapshots);
}

void amc_store_image_free(amc_snapshot_store *store, amc_store_image *image) {
    for (size_t i = 0; i < image->snapshots.count; i++)
        amc_heap_image_free(&store->game, image->snapshots.items[i]);
    store->listed_snapshots -= image->snapshots.count;
    amc_array_free(&image->snapshots);
    amc_heap_image_free(&store->outer, image->outer);
}
