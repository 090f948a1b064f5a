/* A neural network with three layers. Its outputs are a logit for each `move` and each `lead` of a
 * Choice (senses.h), and the estimated value of the position. */
#pragma once

#include "senses.h"

#include <stdint.h>
#include <stdio.h>

enum { WIDTH = 96, OUTPUTS = 32, VALUE = MOVES + LEADS };

/* A layer has a row of weights for each input, and then a row of biases. */
typedef struct {
    float first[INPUTS + 1][WIDTH], second[WIDTH + 1][WIDTH], last[WIDTH + 1][OUTPUTS];
} Network;

typedef struct {
    float first[WIDTH], second[WIDTH], outputs[OUTPUTS];
} Activity;

/* The state of the Adam optimiser. */
typedef struct {
    Network gradient, mean, variance;
    int steps;
} Adam;

void network_randomise(Network *network, uint64_t *random);
void network_run(const Network *network, const float *inputs, Activity *activity);

/* Backpropagates `errors`, the loss's derivative for each output, and adds the result to
 * `gradient`. */
void network_blame(const Network *network, const float *inputs, const Activity *activity,
                   const float *errors, Network *gradient);

/* Applies the gradient, and resets it to zero. */
void network_improve(Network *network, Adam *adam, float rate);

/* Writes the weights as the Python list LAYERS, which policy.py reads. */
void network_write(const Network *network, FILE *out);
