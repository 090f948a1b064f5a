#include "contest/models.h"

#include "bots/examples.h"
#include "contest/ratings.h"
#include "count.h"

#include <math.h>

typedef struct {
    const char *name;
    int bots, loaded, unloaded; /* `loaded` counts identical code once */
    double weighted_sum, squared_weights;
    /* Totals over the model's distinct bots. `sum` adds up their ratings, `squares` their squared
     * ratings, and `noise` the variances of their ratings. */
    double sum, squares, noise;
    Count count;
} Model;

typedef struct {
    GPtrArray *models;
    GHashTable *by_key, *by_hash;
} Study;

static Study study_begin(void) {
    return (Study){.models = g_ptr_array_new_with_free_func(g_free),
                   .by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .by_hash = g_hash_table_new(g_str_hash, g_str_equal)};
}

static void study_clear(Study *study) {
    g_ptr_array_unref(study->models);
    g_hash_table_unref(study->by_key);
    g_hash_table_unref(study->by_hash);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Study, study_clear)

/* Finds or adds the model that wrote a bot. Returns NULL if the bot declares no model, or if its
 * twins declare different models. Also returns NULL for an example bot: the examples took many
 * prompts and edits, so they are not fair samples of a model's work. */
static Model *model_of(Study *study, const Identity *who, const GArray *twins) {
    g_autofree char *key = undisputed_model(who, twins);
    if (!key || !*key || example_has_identity(who))
        return NULL;
    Model *model = g_hash_table_lookup(study->by_key, key);
    if (!model) {
        g_ptr_array_add(study->models, model = g_new0(Model, 1));
        g_hash_table_insert(study->by_key, g_steal_pointer(&key), model);
        model->name = who->llm;
    }
    return model;
}

static int samples_of(const Model *model) {
    return model->loaded + model->unloaded;
}

static void add_sample(Model *model, Rating rating, int weight) {
    model->bots += weight;
    model->weighted_sum += weight * rating.rating;
    model->squared_weights += weight * weight;
    model->sum += rating.rating;
    model->squares += rating.rating * rating.rating;
    model->noise += pow(rating.error / Z_95, 2);
}

static void add_bots(Study *study, const GArray *bots, bool twins_count) {
    for (guint i = 0; i < bots->len; i++) {
        const Standing *bot = standing_at(bots, i);
        Model *model = model_of(study, &bot->who, bot->twins);
        if (!model)
            continue;
        g_hash_table_insert(study->by_hash, bot->who.source_hash, model);
        model->loaded++;
        add_sample(model, (Rating){.rating = bot->rating, .error = (bot->high - bot->low) / 2},
                   1 + (twins_count ? (int)standing_twin_count(bot) : 0));
    }
}

static void add_matches(Study *study, const Contest *contest) {
    g_autofree Model **models = g_new0(Model *, contest->entrants->len + 1);
    for (guint i = 0; i < contest->entrants->len; i++)
        models[i] =
            g_hash_table_lookup(study->by_hash, contest_entrant(contest, i)->who.source_hash);
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        Model *low = models[pairing->low], *high = models[pairing->high];
        if (!low || !high || low == high)
            continue;
        Count count = count_of(contest, pairing);
        count_add(&low->count, count);
        count_add(&high->count, count_reversed(count));
    }
}

/* A bot that did not load forfeits every match against the other models' bots, which keep their
 * full HP. */
static void add_unloaded(Study *study, const char *llm, Rating rating, const Contest *contest) {
    Model *model = model_of(study, &(Identity){.llm = (char *)llm}, NULL);
    if (!model)
        return;
    model->unloaded++;
    add_sample(model, rating, 1);
    for (guint i = 0; i < study->models->len; i++) {
        Model *other = study->models->pdata[i];
        gint64 forfeits = other == model ? 0 : (gint64)other->loaded * contest_slots(contest);
        Count won = {.wins = forfeits,
                     .margin = forfeits * llround(1000 * contest->rules.starting_hp)};
        count_add(&other->count, won);
        count_add(&model->count, count_reversed(won));
    }
}

static double squared_deviations(const Model *model) {
    return fmax(model->squares - model->sum * model->sum / samples_of(model), 0);
}

static double own_variance(const Model *model) {
    return squared_deviations(model) / MAX(samples_of(model) - 1, 1);
}

static double pooled_variance(const Study *study) {
    double deviations = 0;
    int freedom = 0;
    for (guint i = 0; i < study->models->len; i++) {
        deviations += squared_deviations(study->models->pdata[i]);
        freedom += samples_of(study->models->pdata[i]) - 1;
    }
    return deviations / MAX(freedom, 1);
}

/* Returns half the width of the model's 95% interval. A few bots can have similar ratings by luck,
 * which would make the interval too narrow. So this uses the largest of three variances: between
 * this model's bots, between bots pooled over all models, and of a single bot's rating on
 * average. */
static double error_of(const Model *model, double pooled) {
    int samples = samples_of(model);
    double variance = fmax(own_variance(model), fmax(pooled, model->noise / samples));
    return student_95(samples - 1) * sqrt(variance * model->squared_weights) / model->bots;
}

/* Returns half the width of the interval for a model with only one bot. The interval covers every
 * other model's rating, so that the model does not appear to differ from any of them. */
static double error_without_claim(const Study *study, double rating) {
    double error = Z_95 * RATING_PRIOR;
    for (guint i = 0; i < study->models->len; i++) {
        const Model *other = study->models->pdata[i];
        error = fmax(error, fabs(other->weighted_sum / other->bots - rating));
    }
    return error;
}

static GArray *conclude(const Study *study) {
    GArray *standings = standings_new();
    double pooled = pooled_variance(study);
    for (guint i = 0; i < study->models->len; i++) {
        const Model *model = study->models->pdata[i];
        char *name = (char *)model->name;
        double rating = model->weighted_sum / model->bots;
        Standing standing = {
            .who = identity_copy(&(Identity){.id = NULL, .name = name, .label = name, .llm = name}),
            .bots = model->bots,
            .record = count_record(model->count),
            .provisional = samples_of(model) < 2,
            .failed = model->unloaded,
            .deviation = tenths(sqrt(own_variance(model)))};
        standing_set_rating(&standing, rating,
                            standing.provisional ? error_without_claim(study, rating)
                                                 : error_of(model, pooled));
        g_array_append_val(standings, standing);
    }
    standings_rank(standings);
    return standings;
}

GArray *models_of_ladder(const Contest *contest, const GArray *bots) {
    g_auto(Study) study = study_begin();
    add_bots(&study, bots, false);
    add_matches(&study, contest);
    return conclude(&study);
}

GArray *models_of_event(const Contest *contest, const GArray *bots, const GPtrArray *unloaded) {
    g_auto(Study) study = study_begin();
    add_bots(&study, bots, true);
    add_matches(&study, contest);
    g_autofree double *field = g_new0(double, bots->len + 1);
    for (guint i = 0; i < bots->len; i++)
        field[i] = standing_at(bots, i)->rating;
    Rating loser = ratings_of_loser(field, bots->len, contest->seeds->len);
    for (guint i = 0; i < unloaded->len; i++)
        add_unloaded(&study, unloaded->pdata[i], loser, contest);
    return conclude(&study);
}
