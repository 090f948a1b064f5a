/* Fits ratings by Newton's method on the log posterior. H is the negated Hessian of the log
 * posterior. It is sparse, with off-diagonal entries only for players who have met. Each Newton
 * step and each variance is therefore found by conjugate gradients, whose cost grows with the
 * number of pairs. */
#include "contest/ratings.h"

#include "engine/start.h"

#include <math.h>

#define ELO_PER_UNIT (400 / G_LN10)
#define PRIOR_PRECISION (ELO_PER_UNIT * ELO_PER_UNIT / RATING_PRIOR / RATING_PRIOR)

enum { MOST_STEPS = 200, MOST_ITERATIONS = 2000, EXACT_PLAYERS = 200, SAMPLE_BUDGET = 1500000 };

typedef struct {
    guint players, count;
    const HeadToHead *pairs;
    double *weights;  /* each pair's part of H */
    double *diagonal; /* the diagonal of H */
} Model;

static double dot(const double *a, const double *b, guint size) {
    double sum = 0;
    for (guint i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void multiply(const Model *model, const double *vector, double *product) {
    for (guint i = 0; i < model->players; i++)
        product[i] = PRIOR_PRECISION * vector[i];
    for (guint i = 0; i < model->count; i++) {
        const HeadToHead *pair = &model->pairs[i];
        double pull = model->weights[i] * (vector[pair->a] - vector[pair->b]);
        product[pair->a] += pull;
        product[pair->b] -= pull;
    }
}

/* Returns x such that H x = target, to a relative residual of `tolerance`. */
static double *solve(const Model *model, const double *target, double tolerance) {
    guint size = model->players;
    double *x = g_new0(double, size);
    g_autofree double *residual = g_memdup2(target, size * sizeof *target);
    g_autofree double *direction = g_new0(double, size);
    g_autofree double *product = g_new0(double, size);
    double first = 0, previous = 1;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        double left = 0;
        for (guint i = 0; i < size; i++)
            left += residual[i] * residual[i] / model->diagonal[i];
        first = iteration == 0 ? left : first;
        if (left <= first * tolerance * tolerance)
            break;
        for (guint i = 0; i < size; i++)
            direction[i] = residual[i] / model->diagonal[i] + left / previous * direction[i];
        multiply(model, direction, product);
        double stride = left / dot(direction, product, size);
        for (guint i = 0; i < size; i++) {
            x[i] += stride * direction[i];
            residual[i] -= stride * product[i];
        }
        previous = left;
    }
    return x;
}

/* Computes H at these strengths (ratings in log-odds units), and returns the gradient of the log
 * posterior. */
static double *linearise(Model *model, const double *strengths) {
    double *gradient = g_new0(double, model->players);
    g_autofree double *odds = g_new0(double, model->players);
    for (guint i = 0; i < model->players; i++) {
        odds[i] = exp(strengths[i]);
        gradient[i] = -PRIOR_PRECISION * strengths[i];
        model->diagonal[i] = PRIOR_PRECISION;
    }
    for (guint i = 0; i < model->count; i++) {
        const HeadToHead *pair = &model->pairs[i];
        double chance = odds[pair->a] / (odds[pair->a] + odds[pair->b]);
        double surprise = pair->score - pair->observations * chance;
        model->weights[i] = pair->observations * chance * (1 - chance);
        gradient[pair->a] += surprise;
        gradient[pair->b] -= surprise;
        model->diagonal[pair->a] += model->weights[i];
        model->diagonal[pair->b] += model->weights[i];
    }
    return gradient;
}

static double mean(const double *values, guint size) {
    double sum = 0;
    for (guint i = 0; i < size; i++)
        sum += values[i];
    return sum / size;
}

static double *fit_strengths(Model *model) {
    double *strengths = g_new0(double, model->players), longest = 1;
    for (int step = 0; step < MOST_STEPS && longest > 1e-6; step++) {
        g_autofree double *gradient = linearise(model, strengths);
        g_autofree double *move = solve(model, gradient, 1e-3);
        /* Results determine only differences in strength, so the step's mean is subtracted. This
         * keeps the mean strength at 0, the prior's mean. */
        double drift = mean(move, model->players);
        longest = 0;
        for (guint i = 0; i < model->players; i++)
            longest = fmax(longest, fabs(move[i] - drift));
        for (guint i = 0; i < model->players; i++) /* long steps are cut, to avoid overshoot */
            strengths[i] += (move[i] - drift) / fmax(1, longest / 2);
    }
    return strengths;
}

static void exact_variances(const Model *model, double *variances) {
    g_autofree double *contrast = g_new0(double, model->players);
    for (guint player = 0; player < model->players; player++) {
        for (guint i = 0; i < model->players; i++)
            contrast[i] = (i == player) - 1.0 / model->players;
        g_autofree double *x = solve(model, contrast, 1e-6);
        variances[player] = dot(contrast, x, model->players);
    }
}

static double random_sign(uint64_t *random) {
    return 1 - 2 * (double)(splitmix64(random) >> 63);
}

/* Returns noise whose covariance is H, so that solving H x = noise yields a draw from the
 * posterior. */
static double *draw_noise(const Model *model, uint64_t *random) {
    double *noise = g_new0(double, model->players);
    for (guint i = 0; i < model->players; i++)
        noise[i] = sqrt(PRIOR_PRECISION) * random_sign(random);
    for (guint i = 0; i < model->count; i++) {
        double part = sqrt(model->weights[i]) * random_sign(random);
        noise[model->pairs[i].a] += part;
        noise[model->pairs[i].b] -= part;
    }
    return noise;
}

/* Estimates each player's variance as the sum of two parts. The first is the variance if all other
 * players' strengths were known, and is computed exactly. The second comes from the uncertainty in
 * those strengths, and is estimated by sampling. With more pairs the second part is smaller, so
 * fewer samples are taken. */
static void sampled_variances(const Model *model, double *variances) {
    guint samples = CLAMP(SAMPLE_BUDGET / (model->count + 1), 3, 64);
    uint64_t random = 1;
    for (guint sample = 0; sample < samples; sample++) {
        g_autofree double *noise = draw_noise(model, &random);
        g_autofree double *draw = solve(model, noise, 1e-3);
        double centre = mean(draw, model->players);
        for (guint i = 0; i < model->players; i++) {
            double placed = draw[i] - noise[i] / model->diagonal[i] - centre;
            variances[i] += (1 / model->diagonal[i] + placed * placed) / samples;
        }
    }
}

Rating *ratings_fit(guint players, const GArray *pairs) {
    Rating *ratings = g_new0(Rating, players + 1);
    ratings[0] = (Rating){.rating = RATING_CENTRE, .error = Z_95 * RATING_PRIOR};
    if (players < 2)
        return ratings;
    g_autofree double *weights = g_new0(double, pairs->len + 1);
    g_autofree double *diagonal = g_new0(double, players);
    g_autofree double *variances = g_new0(double, players);
    Model model = {.players = players,
                   .count = pairs->len,
                   .pairs = (const HeadToHead *)(void *)pairs->data,
                   .weights = weights,
                   .diagonal = diagonal};
    g_autofree double *strengths = fit_strengths(&model);
    (players <= EXACT_PLAYERS ? exact_variances : sampled_variances)(&model, variances);
    for (guint i = 0; i < players; i++)
        ratings[i] = (Rating){.rating = RATING_CENTRE + ELO_PER_UNIT * strengths[i],
                              .error = Z_95 * ELO_PER_UNIT * sqrt(variances[i])};
    return ratings;
}

/* Bisects for the rating at which the downward pull of the losses equals the upward pull of the
 * prior. */
Rating ratings_of_loser(const double *field, guint players, double observations) {
    double least = RATING_CENTRE - 100 * RATING_PRIOR, most = RATING_CENTRE;
    while (most - least > 0.01) {
        double rating = (least + most) / 2;
        double pull = PRIOR_PRECISION * (RATING_CENTRE - rating) / ELO_PER_UNIT;
        for (guint i = 0; i < players; i++)
            pull -= observations / (1 + exp((field[i] - rating) / ELO_PER_UNIT));
        *(pull > 0 ? &least : &most) = rating;
    }
    double precision = PRIOR_PRECISION;
    for (guint i = 0; i < players; i++) {
        double chance = 1 / (1 + exp((field[i] - least) / ELO_PER_UNIT));
        precision += observations * chance * (1 - chance);
    }
    return (Rating){.rating = least, .error = Z_95 * ELO_PER_UNIT / sqrt(precision)};
}

/* For more degrees of freedom than the table has, this uses a series that is accurate to 0.2%. */
double student_95(int freedom) {
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447};
    return freedom <= (int)G_N_ELEMENTS(table) ? table[freedom - 1]
                                               : Z_95 + 2.372 / freedom + 3.2 / freedom / freedom;
}
