#include "coach/scale.h"

#include "core/json.h"
#include "core/list.h"
#include "core/text.h"

#include <math.h>

static const double Z_95 = 1.959964;

/* Sets how much an HP margin is worth in match_reward(). The margin is scored from 0 to 1 on a
 * logistic curve, where a lead of this share of the starting HP scores 0.73. */
static const double TELLING_MARGIN = 0.15;

void scale_add_step(Scale *scale, const char *name, const char *about, double rating) {
    arrput(scale->steps, ((Step){.name = strdup(name), .about = strdup(about), .rating = rating}));
}

void scale_clear(Scale *scale) {
    for (int i = 0; i < arrlen(scale->steps); i++) {
        free(scale->steps[i].name);
        free(scale->steps[i].about);
    }
    arrfree(scale->steps);
    free(scale->name);
    scale->name = NULL;
}

static Record total_of(const Scale *scale, const Record *records) {
    Record total = {0};
    for (int i = 0; i < arrlen(scale->steps); i++) {
        total.wins += records[i].wins;
        total.draws += records[i].draws;
        total.losses += records[i].losses;
    }
    return total;
}

static double points_of(Record record) {
    return (double)record.wins + (double)record.draws / 2;
}

/* Finds a rating by bisection. At that rating, `points` is `deviations` standard deviations above
 * the points that the Elo model expects. If `records` is NULL, one match against each step is
 * assumed. */
static double solve(const Scale *scale, const Record *records, double points, double deviations) {
    double low = scale->steps[0].rating - SCALE_OVERHANG;
    double high = arrlast(scale->steps).rating + SCALE_OVERHANG;
    while (high - low > 0.01) {
        double rating = (low + high) / 2, expected = 0, variance = 0;
        for (int i = 0; i < arrlen(scale->steps); i++) {
            double matches = records ? (double)record_matches(&records[i]) : 1;
            double chance = 1 / (1 + pow(10, (scale->steps[i].rating - rating) / 400));
            expected += matches * chance;
            variance += matches * chance * (1 - chance);
        }
        *(expected + deviations * sqrt(variance) < points ? &low : &high) = rating;
    }
    return round(low);
}

/* Each bound of the interval is widened by half a win. This is the usual continuity correction,
 * needed because points are discrete. */
Estimate scale_estimate(const Scale *scale, const Record *records) {
    double points = points_of(total_of(scale, records));
    return (Estimate){.rating = solve(scale, records, points, 0),
                      .low = solve(scale, records, points - 0.5, Z_95),
                      .high = solve(scale, records, points + 0.5, -Z_95)};
}

double scale_rating_of(const Scale *scale, double share) {
    return solve(scale, NULL, share * (double)arrlen(scale->steps), 0);
}

const char *scale_beyond(const Scale *scale, double rating) {
    return rating < scale->steps[0].rating         ? "below"
           : rating > arrlast(scale->steps).rating ? "above"
                                                   : NULL;
}

static bool beats(const Record *record) {
    return record->wins > record->losses;
}

static int count_beaten(const Scale *scale, const Record *records) {
    int beaten = 0;
    for (int i = 0; i < arrlen(scale->steps); i++)
        beaten += beats(&records[i]);
    return beaten;
}

int scale_next_step(const Scale *scale, const Record *records) {
    for (int i = 0; i < arrlen(scale->steps); i++)
        if (record_matches(&records[i]) > 0 && !beats(&records[i]))
            return i;
    return NO_STEP;
}

double match_reward(const Rules *rules, const Result *result, int side) {
    bool won = (int)result->winner == side;
    if (result->reason == REASON_FORFEIT && !won)
        return 0;
    double margin = result_margin(result, side) / (TELLING_MARGIN * rules->starting_hp);
    return ((result->winner == WINNER_DRAW ? 0.5 : won) + 1 / (1 + exp(-margin))) / 2;
}

char *scale_words(const Scale *scale, Estimate estimate) {
    const char *beyond = scale_beyond(scale, estimate.rating);
    OWNED char *remark =
        beyond ? text_format(", which is %s the scale, so the figure is rough", beyond) : NULL;
    return text_format("%.0f on %s (95%%: %.0f to %.0f)%s", estimate.rating, scale->name,
                       estimate.low, estimate.high, remark ? remark : "");
}

char *scale_verdict(const Scale *scale, const Record *records) {
    OWNED char *words = scale_words(scale, scale_estimate(scale, records));
    Collector text;
    fprintf(collector_open(&text), "%s. It beats %d of %d opponents.", words,
            count_beaten(scale, records), (int)arrlen(scale->steps));
    int next = scale_next_step(scale, records);
    if (next == NO_STEP)
        return collector_close(&text);
    fprintf(text.out, " Next: %s, which won %d", scale->steps[next].name,
            (int)records[next].losses);
    if (records[next].draws > 0)
        fprintf(text.out, " and drew %d", (int)records[next].draws);
    fprintf(text.out, " of %d.", (int)record_matches(&records[next]));
    return collector_close(&text);
}

static void put_text_or_null(FILE *out, const char *before, const char *text) {
    if (text)
        put_text(out, before, text);
    else
        fprintf(out, "%snull", before);
}

static void put_estimate(FILE *out, const Scale *scale, const Record *records) {
    Record total = total_of(scale, records);
    put_number(out, ",\"games\":", (double)record_matches(&total));
    if (record_matches(&total) == 0) {
        put(out, ",\"rating\":null,\"low\":null,\"high\":null,\"points\":0,\"beyond\":null,"
                 "\"next\":null,\"verdict\":null");
        return;
    }
    Estimate estimate = scale_estimate(scale, records);
    int next = scale_next_step(scale, records);
    OWNED char *verdict = scale_verdict(scale, records);
    put_number(out, ",\"rating\":", estimate.rating);
    put_number(out, ",\"low\":", estimate.low);
    put_number(out, ",\"high\":", estimate.high);
    put_number(out, ",\"points\":", points_of(total) / (double)record_matches(&total));
    put_text_or_null(out, ",\"beyond\":", scale_beyond(scale, estimate.rating));
    put_text_or_null(out, ",\"next\":", next == NO_STEP ? NULL : scale->steps[next].name);
    put_text(out, ",\"verdict\":", verdict);
}

char *scale_rating_json(const Scale *scale, const Record *records) {
    Collector json;
    put_text(collector_open(&json), "{\"scale\":", scale->name);
    put_estimate(json.out, scale, records);
    for (int i = 0; i < arrlen(scale->steps); i++) {
        put_text(json.out, i ? "},{\"name\":" : ",\"opponents\":[{\"name\":", scale->steps[i].name);
        put_text(json.out, ",\"about\":", scale->steps[i].about);
        put_number(json.out, ",\"rating\":", scale->steps[i].rating);
        put_number(json.out, ",\"wins\":", (double)records[i].wins);
        put_number(json.out, ",\"draws\":", (double)records[i].draws);
        put_number(json.out, ",\"losses\":", (double)records[i].losses);
    }
    put(json.out, "}]}");
    return collector_close(&json);
}
