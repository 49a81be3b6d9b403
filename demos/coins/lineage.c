#include "lineage.h"

#include "refuse.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef enum purpose { BREEDING, TRAINING, UNSEEN } purpose;

bool lineage_allocate(lineage *self, int population) {
    self->population = population;
    self->brains = calloc((size_t)population, sizeof *self->brains);
    self->history = calloc(MAX_GENERATIONS, sizeof *self->history);
    return (self->brains && self->history) || REFUSE("out of memory");
}

void lineage_free(lineage *self) {
    free(self->brains);
    free(self->history);
}

/* A stream's first draw differs for every state, so no two of a lineage's seeds are equal. */
static uint64_t derive_seed(const lineage *self, purpose use, int number) {
    amc_rng root = {self->seed};
    amc_rng branch = {amc_rng_bits(&root) + ((uint64_t)use << 32) + (uint64_t)number};
    return amc_rng_bits(&branch);
}

amc_rng lineage_breeding_stream(const lineage *self, int index) {
    return (amc_rng){derive_seed(self, BREEDING, index)};
}

uint64_t lineage_training_map(const lineage *self, int index, int map) {
    return derive_seed(self, TRAINING, index * TRAINING_MAPS + map);
}

uint64_t lineage_unseen_map(const lineage *self, int map) {
    return derive_seed(self, UNSEEN, map);
}

double generation_best_fitness(const generation *self) {
    double coins = 0;
    for (int map = 0; map < TRAINING_MAPS; map++) coins += self->best_coins[map];
    return coins / TRAINING_MAPS;
}

bool seed_parse(const char *text, uint64_t *seed) {
    if (!*text || text[strspn(text, "0123456789")]) return false;
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return errno == 0;
}
