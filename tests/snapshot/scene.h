/* A small game whose state is all inside snapshots. Boxes come, fall asleep and go, and the arrow
 * keys push a ball among them. Its hooks fold all that they see into a digest. */
#ifndef AMC_TESTS_SNAPSHOT_SCENE_H
#define AMC_TESTS_SNAPSHOT_SCENE_H

#include "support/fixture.h"

#include <amc/physics.h>

/* This can be an Application's `initialize`. */
void scene_add(void *unused);

void scene_open(amc_settings settings);

/* Returns the digest, with the state hash and the counts folded in. */
uint64_t scene_digest(void);

/* Runs so many frames, and returns the digest. */
uint64_t scene_run(int frames);

amc_manager scene_manager(void);

#endif
