/* An episode is a small seeded game that uses whatever could carry over from one run to the next:
 * both random streams, the counts of time, tweens, contacts, sleep, spawns, joints, a mover, a grid
 * and queries. All that its hooks see goes into a digest. */
#ifndef AMC_TESTS_RUNTIME_EPISODE_H
#define AMC_TESTS_RUNTIME_EPISODE_H

#include <stdint.h>

/* Adds the PhysicsManager. This and the next can be an Application's `initialize`. */
void episode_add_physics(void *user);

/* Adds the PhysicsManager, and builds an episode. */
void episode_initialize(void *user);

void episode_build(void);

/* Returns the digest of the current Application's episode, with its state hash. */
uint64_t episode_digest(void);

#endif
