/* A model's rating on a scale, from its samples. docs/models.md gives the method. */
#pragma once

#include "authoring/sample.h"

typedef struct {
    const Sample *first; /* the first sample, which supplies the model's name and the scale */
    int samples, failed, cut_off;
    Estimate estimate;             /* set only if the samples are rated */
    double rating_without_cut_off; /* leaves out the cut-off samples; NAN if all were cut off */
    double points, score;
    Tokens tokens;
    double cost; /* NAN if the price is unknown */
} Summary;

/* `points` holds the share of the points that each sample won. Returns the rating for the mean
 * share, with a 95% interval that reflects how much the samples vary. */
Estimate summary_estimate(const Scale *scale, const double *points, int count);

/* `samples` is an array of Sample, with at least one. The summary borrows from it. */
Summary summary_of(const GPtrArray *samples);

/* Returns an array with a Summary for each model, the best first. Fails unless all the samples were
 * rated under like conditions. */
GArray *summaries_by_model(const GPtrArray *samples, GError **error);

/* Returns NAN if the price is unknown. */
double tokens_cost(Tokens tokens, Price price);
