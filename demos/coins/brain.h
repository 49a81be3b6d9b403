/* A creature's brain: a neural network with one hidden layer, whose weights are its genes. */
#ifndef COINS_BRAIN_H
#define COINS_BRAIN_H

enum {
    RAYS = 9,
    /* The inputs are how near a wall is along each ray, then how near a coin is, then hunger. */
    INPUTS = 2 * RAYS + 1,
    HIDDEN = 6,
    /* The outputs are the speed and the rate of turn. */
    OUTPUTS = 2,
    /* The hidden neurons come first. Each neuron has a bias, and then a weight for each input. */
    WEIGHTS = HIDDEN * (1 + INPUTS) + OUTPUTS * (1 + HIDDEN),
    /* No weight is larger in magnitude, so no sum can overflow. */
    MAX_WEIGHT = 100
};

typedef struct brain {
    double weights[WEIGHTS];
} brain;

/* Each output is between -1 and 1. */
void brain_think(const brain *mind, const double inputs[INPUTS], double outputs[OUTPUTS]);

#endif
