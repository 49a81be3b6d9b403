/* A lineage is the whole state of an evolution, and what a checkpoint holds. Every random number
 * comes from the seed and a generation's number, so no stream has a state to keep. */
#ifndef COINS_LINEAGE_H
#define COINS_LINEAGE_H

#include "brain.h"

#include <amc/random.h>

#include <stdatomic.h>

enum { MIN_POPULATION = 2, MAX_POPULATION = 10000, MAX_GENERATIONS = 10000 };

/* All creatures of a generation play the same TRAINING_MAPS maps, which no other generation does.
 * A creature's fitness is its mean number of coins on those. */
enum { TRAINING_MAPS = 3 };

/* This is what is kept of a finished generation. */
typedef struct generation {
    brain best;
    int best_coins[TRAINING_MAPS];
    /* These are means over every creature and map. */
    double mean_coins, mean_seconds;
} generation;

typedef struct lineage {
    uint64_t seed;
    int population;
    /* The evolution ends when so many generations have finished. */
    int generations;
    /* These are the creatures of the first generation that has not finished. */
    brain *brains;
    /* The history has room for MAX_GENERATIONS, and only grows. An entry is written before
     * `finished` counts it and never again, so the window's thread reads it without a lock. */
    generation *history;
    atomic_int finished;
} lineage;

/* Gives a zeroed lineage room for its population. The brains are left zeroed. */
bool lineage_allocate(lineage *self, int population);
void lineage_free(lineage *self);

/* Returns the stream that makes a generation's creatures. Generations count from zero. */
amc_rng lineage_breeding_stream(const lineage *self, int index);

/* These return the seeds of maps. No training map is ever one of the unseen maps. */
uint64_t lineage_training_map(const lineage *self, int index, int map);
uint64_t lineage_unseen_map(const lineage *self, int map);

double generation_best_fitness(const generation *self);

/* Reads a seed from decimal digits, and returns false for any other text. */
bool seed_parse(const char *text, uint64_t *seed);

#endif
