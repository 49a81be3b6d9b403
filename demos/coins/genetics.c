#include "genetics.h"

#include <math.h>

/* Each parent is the fittest of so many creatures, which are drawn at random. */
enum { TOURNAMENT = 5 };
/* The first weights are at most this large. */
#define FIRST_WEIGHT 1.0
/* This share of a child's weights mutates, each by at most MUTATION_SIZE. */
#define MUTATION_RATE 0.15
#define MUTATION_SIZE 1.0

void genetics_begin(brain *brains, int count, amc_rng *rng) {
    for (int i = 0; i < count; i++) {
        for (int w = 0; w < WEIGHTS; w++)
            brains[i].weights[w] = amc_rng_range(rng, -FIRST_WEIGHT, FIRST_WEIGHT);
    }
}

int genetics_best(const double *fitness, int count) {
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (fitness[i] > fitness[best]) best = i;
    }
    return best;
}

static int select_parent(const double *fitness, int count, amc_rng *rng) {
    int winner = amc_rng_int(rng, 0, count - 1);
    for (int round = 1; round < TOURNAMENT; round++) {
        int rival = amc_rng_int(rng, 0, count - 1);
        if (fitness[rival] > fitness[winner]) winner = rival;
    }
    return winner;
}

static void cross(const brain *mother, const brain *father, brain *child, amc_rng *rng) {
    for (int w = 0; w < WEIGHTS; w++)
        child->weights[w] = (amc_rng_int(rng, 0, 1) ? mother : father)->weights[w];
}

static void mutate(brain *child, amc_rng *rng) {
    for (int w = 0; w < WEIGHTS; w++) {
        if (amc_rng_range(rng, 0, 1) >= MUTATION_RATE) continue;
        double weight = child->weights[w] + amc_rng_range(rng, -MUTATION_SIZE, MUTATION_SIZE);
        child->weights[w] = fmax(-MAX_WEIGHT, fmin(weight, MAX_WEIGHT));
    }
}

void genetics_breed(const brain *parents, const double *fitness, int count, brain *children,
                    amc_rng *rng) {
    children[0] = parents[genetics_best(fitness, count)];
    for (int i = 1; i < count; i++) {
        const brain *mother = &parents[select_parent(fitness, count, rng)];
        const brain *father = &parents[select_parent(fitness, count, rng)];
        cross(mother, father, &children[i], rng);
        mutate(&children[i], rng);
    }
}
