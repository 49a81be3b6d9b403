/* A replay's keyframes are the frames that time travel can go back to. They are evenly spaced, and
 * when they outgrow their budget, every other one is dropped. */
#ifndef AMC_SNAPSHOT_KEYFRAMES_H
#define AMC_SNAPSHOT_KEYFRAMES_H

#include "replay/player.h"
#include "snapshot/store.h"

/* Keyframes start so many frames apart, and may take so many bytes. */
enum { AMC_KEYFRAME_SPACING = 60, AMC_KEYFRAME_BUDGET = 512 << 20 };

typedef struct amc_replay_keyframe {
    amc_player_position position;
    /* This stands for the Controlees' transforms, which a recording does not hold. */
    uint64_t digest;
    amc_heap_image *game;
    amc_store_image store;
} amc_replay_keyframe;

typedef struct amc_keyframes {
    amc_snapshot_store *store;
    /* These are in the order of their frames. */
    AMC_ARRAY(amc_replay_keyframe) all;
    uint64_t spacing;
    /* The program's own snapshots count against this, since keyframes keep some of them alive. */
    size_t budget;
} amc_keyframes;

bool amc_keyframes_are_due(const amc_keyframes *keyframes, uint64_t frame);

/* Takes over a keyframe whose `store` is still to be taken. Returns false when out of memory. */
bool amc_keyframes_add(amc_keyframes *keyframes, amc_replay_keyframe keyframe);

/* Returns the last keyframe that is not after a frame, or else the first. There must be one. */
const amc_replay_keyframe *amc_keyframes_find(const amc_keyframes *keyframes, uint64_t frame);

void amc_keyframes_free(amc_keyframes *keyframes);

#endif
