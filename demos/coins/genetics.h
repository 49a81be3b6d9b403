/* The genetic algorithm: tournament selection, uniform crossover, mutation and elitism. */
#ifndef COINS_GENETICS_H
#define COINS_GENETICS_H

#include "brain.h"

#include <amc/random.h>

/* Gives each of `count` brains random weights. */
void genetics_begin(brain *brains, int count, amc_rng *rng);

/* Returns the index of the highest fitness. The first of equals wins. */
int genetics_best(const double *fitness, int count);

/* Fills `children` from as many parents. The first child is the best parent, unchanged. */
void genetics_breed(const brain *parents, const double *fitness, int count, brain *children,
                    amc_rng *rng);

#endif
