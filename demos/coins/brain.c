#include "brain.h"

#include <math.h>

/* This has the shape of tanh, but needs only arithmetic, so its bits are the same everywhere. */
static double softsign(double x) {
    return x / (1 + fabs(x));
}

/* Runs one layer, and returns where the next layer's weights begin. */
static const double *run_layer(const double *weight, const double *inputs, int input_count,
                               double *outputs, int output_count) {
    for (int neuron = 0; neuron < output_count; neuron++) {
        double sum = *weight++;
        for (int i = 0; i < input_count; i++) sum += *weight++ * inputs[i];
        outputs[neuron] = softsign(sum);
    }
    return weight;
}

void brain_think(const brain *mind, const double inputs[INPUTS], double outputs[OUTPUTS]) {
    double hidden[HIDDEN];
    const double *rest = run_layer(mind->weights, inputs, INPUTS, hidden, HIDDEN);
    run_layer(rest, hidden, HIDDEN, outputs, OUTPUTS);
}
