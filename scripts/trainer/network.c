#include "network.h"

#include "engine/start.h"

#include <math.h>
#include <string.h>

enum { WEIGHTS = sizeof(Network) / sizeof(float), BYTES_A_LINE = 48 };

typedef struct {
    const float *weights;
    int inputs, outputs;
} Layer;

#define LAYER(rows, input_count, output_count)                                                     \
    (Layer) {                                                                                      \
        .weights = (const float *)(rows), .inputs = (input_count), .outputs = (output_count)       \
    }

static void randomise(float *weights, int count, double most, uint64_t *random) {
    for (int i = 0; i < count; i++)
        weights[i] = (float)((2 * splitmix64_unit(random) - 1) * most);
}

void network_randomise(Network *network, uint64_t *random) {
    randomise((float *)network->first, INPUTS * WIDTH, sqrt(6.0 / INPUTS), random);
    randomise((float *)network->second, WIDTH * WIDTH, sqrt(6.0 / WIDTH), random);
    randomise((float *)network->last, WIDTH * OUTPUTS, 0.01, random);
}

/* Computes one layer, and stores its outputs without applying ReLU. If `rectify` is set, ReLU is
 * applied to the layer's inputs instead. */
static inline void run_layer(Layer layer, const float *restrict in, float *restrict out,
                             bool rectify) {
    float sums[WIDTH];
    memcpy(sums, layer.weights + layer.inputs * layer.outputs, layer.outputs * sizeof *sums);
    for (int i = 0; i < layer.inputs; i++) {
        float input = rectify ? fmaxf(in[i], 0) : in[i];
        for (int j = 0; j < layer.outputs; j++)
            sums[j] += input * layer.weights[i * layer.outputs + j];
    }
    memcpy(out, sums, layer.outputs * sizeof *sums);
}

void network_run(const Network *network, const float *inputs, Activity *activity) {
    run_layer(LAYER(network->first, INPUTS, WIDTH), inputs, activity->first, false);
    run_layer(LAYER(network->second, WIDTH, WIDTH), activity->first, activity->second, true);
    run_layer(LAYER(network->last, WIDTH, OUTPUTS), activity->second, activity->outputs, true);
}

/* Backpropagates through one layer. `earlier` receives the loss's derivative for each of the
 * layer's inputs, and is NULL for the first layer. */
static inline void blame_layer(Layer layer, const float *restrict in, const float *restrict errors,
                               float *restrict gradient, float *restrict earlier) {
    for (int i = 0; i < layer.inputs; i++) {
        if (earlier ? in[i] <= 0 : in[i] == 0)
            continue;
        float sum = 0;
        for (int j = 0; j < layer.outputs; j++) {
            gradient[i * layer.outputs + j] += in[i] * errors[j];
            sum += layer.weights[i * layer.outputs + j] * errors[j];
        }
        if (earlier)
            earlier[i] = sum;
    }
    for (int j = 0; j < layer.outputs; j++)
        gradient[layer.inputs * layer.outputs + j] += errors[j];
}

void network_blame(const Network *network, const float *inputs, const Activity *activity,
                   const float *errors, Network *gradient) {
    float second[WIDTH] = {0}, first[WIDTH] = {0};
    blame_layer(LAYER(network->last, WIDTH, OUTPUTS), activity->second, errors,
                (float *)gradient->last, second);
    blame_layer(LAYER(network->second, WIDTH, WIDTH), activity->first, second,
                (float *)gradient->second, first);
    blame_layer(LAYER(network->first, INPUTS, WIDTH), inputs, first, (float *)gradient->first,
                NULL);
}

void network_improve(Network *network, Adam *adam, float rate) {
    float *weights = (float *)network, *gradient = (float *)&adam->gradient;
    float *mean = (float *)&adam->mean, *variance = (float *)&adam->variance;
    float steps = (float)++adam->steps;
    rate *= sqrtf(1 - powf(0.999F, steps)) / (1 - powf(0.9F, steps));
    for (int i = 0; i < WEIGHTS; i++) {
        mean[i] = 0.9F * mean[i] + 0.1F * gradient[i];
        variance[i] = 0.999F * variance[i] + 0.001F * gradient[i] * gradient[i];
        weights[i] -= rate * mean[i] / (sqrtf(variance[i]) + 1e-5F);
        gradient[i] = 0;
    }
}

/* Each weight becomes one byte: 128 plus the weight times the layer's `unit`. */
static void write_layer(Layer layer, FILE *out) {
    int count = (layer.inputs + 1) * layer.outputs;
    float largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmaxf(largest, fabsf(layer.weights[i]));
    int unit = (int)(127 / largest);
    fprintf(out, "    layer(%d, %d, \"\"\"", layer.outputs, unit);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%02lx", i % BYTES_A_LINE ? "" : "\n",
                128 + lroundf(layer.weights[i] * (float)unit));
    fputs("\"\"\"),\n", out);
}

void network_write(const Network *network, FILE *out) {
    fputs("LAYERS += [\n", out);
    write_layer(LAYER(network->first, INPUTS, WIDTH), out);
    write_layer(LAYER(network->second, WIDTH, WIDTH), out);
    write_layer(LAYER(network->last, WIDTH, OUTPUTS), out);
    fputs("]\n", out);
}
