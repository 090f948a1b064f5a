#include "present/study.h"

#include "support/print.h"
#include "support/spreadsheet.h"
#include "support/terminal.h"
#include "support/text.h"

#include <math.h>

static json_t *rounds_json(const GPtrArray *rounds) {
    json_t *rows = json_array();
    int best = 0;
    for (guint i = 0; i < rounds->len; i++) {
        const Round *round = rounds->pdata[i];
        json_array_append_new(rows, round_json(round));
        best = round->outcome == ROUND_BEST ? round->number : best;
    }
    return json_pack("{so so?}", "rounds", rows, "best", best ? json_integer(best) : NULL);
}

json_t *forge_json(const ForgeReport *report) {
    return rounds_json(report->rounds);
}

static json_t *figure_json(bool is_known, double figure) {
    return is_known && isfinite(figure) ? number_json(figure) : json_null();
}

static json_t *summary_json(const Summary *summary) {
    const Sample *first = summary->first;
    bool rated = sample_is_rated(first);
    return json_pack(
        "{so so si si si so so so so so so ss? sI sI so}", "name", text_json(first->model), "scale",
        text_json(first->scale.name), "samples", summary->samples, "failed", summary->failed,
        "cut_off", summary->cut_off, "rating", figure_json(rated, summary->estimate.rating), "low",
        figure_json(rated, summary->estimate.low), "high",
        figure_json(rated, summary->estimate.high), "rating_without_cut_off",
        figure_json(rated, summary->rating_without_cut_off), "points",
        figure_json(rated, summary->points), "score", figure_json(rated, summary->score), "beyond",
        rated ? scale_beyond(&first->scale, summary->estimate.rating) : NULL, "input_tokens",
        (json_int_t)summary->tokens.input, "output_tokens", (json_int_t)summary->tokens.output,
        "cost", figure_json(true, summary->cost));
}

static double rating_of(const Sample *sample) {
    return sample_is_rated(sample) && sample->has_bot
               ? scale_rating_of(&sample->scale, sample->points)
               : NAN;
}

json_t *samples_json(const StudyPlan *plan, const GPtrArray *samples) {
    json_t *rows = json_array();
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = samples->pdata[i];
        json_t *row =
            json_pack("{so sb sb ss so}", "folder", text_json(sample->folder), "kept", sample->kept,
                      "has_bot", sample->has_bot, "status", SAMPLE_STATUS_NAMES[sample->status],
                      "rating", figure_json(true, rating_of(sample)));
        json_object_update_new(row, rounds_json(sample->rounds));
        json_array_append_new(rows, row);
    }
    Summary summary = summary_of(samples);
    return json_pack("{so so so?}", "study", study_json(plan), "samples", rows, "summary",
                     summary.samples == plan->samples ? summary_json(&summary) : NULL);
}

/* Returns the number with commas between its thousands. */
static char *with_commas(gint64 number) {
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%" G_GINT64_FORMAT, number);
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3)
        g_string_insert_c(digits, at, ',');
    return g_string_free(digits, FALSE);
}

void print_summary(const Summary *summary, const char *model) {
    bool rated = sample_is_rated(summary->first);
    g_autofree char *words =
        rated ? scale_words(&summary->first->scale, summary->estimate)
              : g_strdup("no rating, since these rules have no scale (see --scale)");
    g_autofree char *tokens = with_commas(summary->tokens.input + summary->tokens.output);
    print_safely(stdout, "%s: %s, from %d bot%s. %d failed and %d %s cut off.", model, words,
                 summary->samples, plural(summary->samples), summary->failed, summary->cut_off,
                 summary->cut_off == 1 ? "was" : "were");
    if (summary->tokens.input + summary->tokens.output > 0)
        printf(isnan(summary->cost) ? " %s tokens." : " %s tokens, which cost %.4g.", tokens,
               summary->cost);
    putchar('\n');
    if (summary->cut_off > 0 && isfinite(summary->rating_without_cut_off))
        printf("Without the bots whose answers were cut off, the model's rating is %.0f. ",
               summary->rating_without_cut_off);
    if (summary->cut_off > 0)
        puts("To let the model finish, raise its limit on tokens, in a new study.");
}

static void add_figure(Spreadsheet *sheet, bool is_known, double figure) {
    if (is_known && isfinite(figure))
        spreadsheet_add(sheet, "%.15g", figure);
    else
        spreadsheet_add_text(sheet, NULL);
}

static void add_round_row(Spreadsheet *sheet, const Sample *sample, const Round *round) {
    spreadsheet_add_text(sheet, sample->model);
    spreadsheet_add_text(sheet, sample->folder);
    spreadsheet_add_text(sheet, sample->scale.name);
    spreadsheet_add(sheet, "%s", SAMPLE_STATUS_NAMES[sample->status]);
    add_figure(sheet, true, rating_of(sample));
    add_figure(sheet, sample_is_rated(sample), sample->points);
    add_figure(sheet, sample_is_rated(sample), sample->score);
    spreadsheet_add(sheet, "%d", round->number);
    spreadsheet_add(sheet, "%s", ROUND_OUTCOME_NAMES[round->outcome]);
    add_figure(sheet, round_has_score(round), round->score);
    spreadsheet_add(sheet, "%d", round->cut_off);
    spreadsheet_add_text(sheet, round->finish_reason);
    add_figure(sheet, true, (double)round->tokens.input);
    add_figure(sheet, true, (double)round->tokens.output);
    add_figure(sheet, true, tokens_cost(round->tokens, sample->price));
}

void print_samples_csv(const GPtrArray *samples) {
    g_auto(Spreadsheet) sheet =
        spreadsheet_begin("llm,sample,scale,status,rating,points,score,round,outcome,practice_"
                          "points,cut_off,finish_reason,input_tokens,output_tokens,cost");
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = samples->pdata[i];
        for (guint j = 0; j < sample->rounds->len; j++)
            if (round_had_answer(sample->rounds->pdata[j]))
                add_round_row(&sheet, sample, sample->rounds->pdata[j]);
    }
    spreadsheet_print(&sheet);
}

/* Returns a sentence that compares each pair of models. One model is called better only if the two
 * rating intervals do not overlap. */
static GPtrArray *claims_of(const GArray *summaries) {
    GPtrArray *claims = texts_new();
    const Summary *all = (const Summary *)(void *)summaries->data, *end = all + summaries->len;
    for (const Summary *one = all; one < end; one++)
        for (const Summary *other = one + 1; other < end; other++)
            texts_add(claims,
                      one->estimate.low > other->estimate.high
                          ? "%s is better than %s."
                          : "%s and %s cannot be told apart from these samples.",
                      one->first->model, other->first->model);
    return claims;
}

json_t *summaries_json(const GArray *summaries) {
    json_t *rows = json_array();
    g_autoptr(GPtrArray) claims = claims_of(summaries);
    for (guint i = 0; i < summaries->len; i++)
        json_array_append_new(rows, summary_json(&g_array_index(summaries, Summary, i)));
    return json_pack("{so so so}", "scale",
                     text_json(g_array_index(summaries, Summary, 0).first->scale.name), "models",
                     rows, "claims", texts_json(claims));
}

void print_summaries(const GArray *summaries) {
    g_autoptr(Table) table =
        table_new("model\tscale\t>rating\t>95% interval\t>bots\t>failed\t>cut off\t>tokens\t>cost");
    for (guint i = 0; i < summaries->len; i++) {
        const Summary *summary = &g_array_index(summaries, Summary, i);
        const char *beyond = scale_beyond(&summary->first->scale, summary->estimate.rating);
        g_autofree char *tokens = with_commas(summary->tokens.input + summary->tokens.output);
        table_add(table, "%s", summary->first->model);
        table_add(table, "%s%s%s", beyond ? beyond : "", beyond ? " " : "",
                  summary->first->scale.name);
        table_add(table, "%.0f", summary->estimate.rating);
        table_add(table, "%.0f to %.0f", summary->estimate.low, summary->estimate.high);
        table_add(table, "%d", summary->samples);
        table_add(table, "%d", summary->failed);
        table_add(table, "%d", summary->cut_off);
        table_add(table, "%s", tokens);
        table_add(table, isnan(summary->cost) ? "%.0s" : "%s%.4g", "", summary->cost);
    }
    table_print(table);
    g_autoptr(GPtrArray) claims = claims_of(summaries);
    for (guint i = 0; i < claims->len; i++)
        print_safely(stdout, "%s%s\n", i == 0 ? "\n" : "", (char *)claims->pdata[i]);
}

void print_sample_ended(const Sample *sample, int finished, int count) {
    g_autofree char *rating =
        isnan(rating_of(sample)) ? NULL : g_strdup_printf("rated %.0f", rating_of(sample));
    print_safely(stderr, "%d of %d done. %s: %s\n", finished, count, sample->folder,
                 rating                             ? rating
                 : sample->has_bot                  ? "a bot"
                 : sample->status == SAMPLE_CUT_OFF ? "cut off"
                                                    : "no round gave a bot that plays");
}

void print_round(int sample, const Round *round) {
    if (round->assumptions)
        warn_of_each(round->assumptions);
    g_autofree char *owner = sample ? g_strdup_printf("sample %d, ", sample) : NULL;
    g_autofree char *score = round_has_score(round)
                                 ? g_strdup_printf(" (%.0f%% of the points, HP margin %+.1f)",
                                                   100 * round->score, round->record.hp_margin)
                                 : NULL;
    print_safely(stderr, "%sattempt %d%s: %s%s\n", owner ? owner : "", round->number,
                 round->existing ? " (the bot that was already in the folder)" : "", round->detail,
                 score ? score : "");
}
