#include "authoring/summary.h"

#include "contest/ratings.h"

#include <math.h>

/* Returns one end of the 95% interval for the mean of `points`: the lower end if `extreme` is 0,
 * and the upper end if it is 1. It adds one made-up sample that scored `extreme`, because a few
 * real samples may all agree by luck, and miss a model's rare failure or rare success. */
static double bound_towards(double extreme, const double *points, int count) {
    double weight = count + 1, sum = extreme, squares = extreme * extreme;
    for (int i = 0; i < count; i++) {
        sum += points[i];
        squares += points[i] * points[i];
    }
    double variance = fmax(squares - sum * sum / weight, 0) / (weight - 1);
    return sum / weight + (extreme > 0 ? 1 : -1) * student_95(count - 1) * sqrt(variance / weight);
}

Estimate summary_estimate(const Scale *scale, const double *points, int count) {
    double mean = 0;
    for (int i = 0; i < count; i++)
        mean += points[i] / count;
    return (Estimate){
        .rating = scale_rating_of(scale, mean),
        .low = scale_rating_of(scale, count > 1 ? bound_towards(0, points, count) : 0),
        .high = scale_rating_of(scale, count > 1 ? bound_towards(1, points, count) : 1)};
}

double tokens_cost(Tokens tokens, Price price) {
    return price.is_known
               ? ((double)tokens.input * price.input + (double)tokens.output * price.output) / 1e6
               : NAN;
}

static void add_spending(Summary *summary, const Sample *sample) {
    for (guint i = 0; i < sample->rounds->len; i++) {
        Tokens tokens = ((const Round *)sample->rounds->pdata[i])->tokens;
        summary->tokens.input += tokens.input;
        summary->tokens.output += tokens.output;
        summary->cost += tokens_cost(tokens, sample->price);
    }
}

Summary summary_of(const GPtrArray *samples) {
    Summary summary = {
        .first = samples->pdata[0], .samples = (int)samples->len, .rating_without_cut_off = NAN};
    g_autofree double *points = g_new0(double, samples->len);
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = samples->pdata[i];
        points[i] = sample->points;
        summary.points += sample->points / samples->len;
        summary.score += sample->score / samples->len;
        summary.failed += sample->status == SAMPLE_FAILED;
        summary.cut_off += sample->status == SAMPLE_CUT_OFF;
        add_spending(&summary, sample);
    }
    if (samples->len == 0 || !sample_is_rated(summary.first))
        return summary;
    const Scale *scale = &summary.first->scale;
    summary.estimate = summary_estimate(scale, points, (int)samples->len);
    if (summary.cut_off < summary.samples)
        summary.rating_without_cut_off = scale_rating_of(
            scale, summary.points * summary.samples / (summary.samples - summary.cut_off));
    return summary;
}

static bool check_alike(const Sample *first, const Sample *other, GError **error) {
    if (!sample_is_rated(other))
        return fail(error, FAILURE_USAGE,
                    "%s has no saved rating. Give the folders of samples, as in study/*/*. For an "
                    "older study, first run its `forge` command again",
                    other->folder);
    const char *difference = !g_str_equal(first->scale_hash, other->scale_hash)     ? "scales"
                             : !g_str_equal(first->prompt_hash, other->prompt_hash) ? "prompts"
                             : first->rounds_asked != other->rounds_asked ? "numbers of rounds"
                                                                          : NULL;
    return !difference ||
           fail(error, FAILURE_USAGE, "%s and %s cannot be compared, because they had different %s",
                first->folder, other->folder, difference);
}

static int compare_summaries(const void *a, const void *b) {
    const Summary *one = a, *other = b;
    return one->points != other->points ? (one->points < other->points ? 1 : -1)
                                        : strcmp(one->first->model, other->first->model);
}

GArray *summaries_by_model(const GPtrArray *samples, GError **error) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < samples->len; i++) {
        Sample *sample = samples->pdata[i];
        if (!check_alike(samples->pdata[0], sample, error))
            return NULL;
        if (!g_hash_table_contains(groups, sample->model))
            g_hash_table_insert(groups, sample->model, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, sample->model), sample);
    }
    GArray *summaries = g_array_new(FALSE, FALSE, sizeof(Summary));
    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (void *group; g_hash_table_iter_next(&each, NULL, &group);) {
        Summary summary = summary_of(group);
        g_array_append_val(summaries, summary);
    }
    g_array_sort(summaries, compare_summaries);
    return summaries;
}
