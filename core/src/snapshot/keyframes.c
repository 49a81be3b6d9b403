#include "snapshot/keyframes.h"

static uint64_t frame_at(const amc_keyframes *keyframes, size_t index) {
    return keyframes->all.items[index].position.frames_begun;
}

bool amc_keyframes_are_due(const amc_keyframes *keyframes, uint64_t frame) {
    size_t count = keyframes->all.count;
    return !count || frame >= frame_at(keyframes, count - 1) + keyframes->spacing;
}

static void free_keyframe(amc_snapshot_store *store, amc_replay_keyframe *keyframe) {
    amc_heap_image_free(&store->game, keyframe->game);
    amc_store_image_free(store, &keyframe->store);
}

static bool are_over_budget(const amc_keyframes *keyframes) {
    const amc_snapshot_store *store = keyframes->store;
    size_t list_bytes = store->listed_snapshots * sizeof(amc_heap_image *);
    return store->game.bytes + store->outer.bytes + list_bytes > keyframes->budget;
}

/* The first keyframe always stays, so that every frame can be reached. */
static void drop_every_other(amc_keyframes *keyframes) {
    amc_replay_keyframe *all = keyframes->all.items;
    for (size_t i = 0; i < keyframes->all.count; i++) {
        if (i % 2) {
            free_keyframe(keyframes->store, &all[i]);
        } else {
            all[i / 2] = all[i];
        }
    }
    keyframes->all.count = (keyframes->all.count + 1) / 2;
    keyframes->spacing *= 2;
}

bool amc_keyframes_add(amc_keyframes *keyframes, amc_replay_keyframe keyframe) {
    if (!amc_store_image_take(keyframes->store, &keyframe.store) ||
        !amc_array_push(AMC_SCRATCH, &keyframes->all, keyframe)) {
        free_keyframe(keyframes->store, &keyframe);
        return false;
    }
    while (keyframes->all.count > 1 && are_over_budget(keyframes)) drop_every_other(keyframes);
    return true;
}

const amc_replay_keyframe *amc_keyframes_find(const amc_keyframes *keyframes, uint64_t frame) {
    size_t low = 0, high = keyframes->all.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(frame_at(keyframes, middle) <= frame ? &low : &high) = middle;
    }
    return &keyframes->all.items[low];
}

void amc_keyframes_free(amc_keyframes *keyframes) {
    for (size_t i = 0; i < keyframes->all.count; i++)
        free_keyframe(keyframes->store, &keyframes->all.items[i]);
    amc_array_free(&keyframes->all);
}
