#include "coach/try.h"

#include "coach/feedback.h"

#include <math.h>

Try *try_new(const Rules *rules, const char *text, bool verbatim) {
    Try *try = calloc(1, sizeof *try);
    try->rules = *rules;
    try->answer = verbatim ? answer_verbatim(text) : answer_read(text);
    if (try->answer.problem)
        findings_add_problem(&try->findings, try->answer.problem);
    return try;
}

void try_free(Try *try) {
    answer_clear(&try->answer);
    findings_free(try->findings);
    if (try->card)
        scorecard_free(try->card);
    scale_clear(&try->scale);
    free(try->matches);
    free(try->report);
    free(try->notice);
    free(try);
}

static bool has_scores(const Try *try) {
    return try->card && try->card->studied > 0;
}

bool try_take_check(Try *try, CheckReport *report) {
    bool loads = report->loads;
    for (int i = 0; i < arrlen(try->findings); i++)
        arrput(report->findings, try->findings[i]);
    arrfree(try->findings);
    try->findings = report->findings;
    if (!has_scores(try))
        try->slowest_seconds = (double)report->mean_call_us * try->rules.max_ticks / 1e6;
    free(report);
    return loads;
}

int try_plan(Try *try, const char *name, char **opponents, bool are_default) {
    try->card = scorecard_new(name, opponents, &try->rules,
                              are_default ? TRY_EXAMPLE_SEEDS : PRACTICE_SEEDS);
    try->card->scale = try->scale.steps ? &try->scale : NULL;
    try->matches = calloc(try->card->count, sizeof *try->matches);
    return try->card->count;
}

static int matches_per_opponent(const Try *try) {
    return try->card->seeds * SIDES;
}

/* True if the time budget allows another match to start. Each running match is assumed to take as
 * long as the slowest so far, so that a host with many lanes does not start more matches than a
 * host with one lane would. */
static bool has_time(const Try *try) {
    double seconds = try->own_seconds + try->opponents_seconds;
    for (int index = 0; index < try->card->count; index++)
        if (try->matches[index].started && !try->card->scores[index].played)
            seconds += try->slowest_seconds;
    return seconds < TRY_OWN_SECONDS;
}

/* Returns the next match against the lane's current opponent, or TRY_NONE. Keeping the opponent
 * saves starting a sandbox, which takes longer than most matches. The lane keeps it only if the
 * whole try would fit the time budget at the speed of the lane's previous match. */
static int next_with_same_opponent(const Try *try, int previous) {
    int next = previous + 1;
    if (previous == TRY_NONE || next % matches_per_opponent(try) == 0 || try->matches[next].started)
        return TRY_NONE;
    return try->matches[previous].seconds * try->card->count < TRY_OWN_SECONDS ? next : TRY_NONE;
}

/* Every opponent is played once before any is played twice, so that a slow bot meets them all. */
static int next_in_turn(const Try *try) {
    int each = matches_per_opponent(try);
    for (int round = 0; round < each; round++)
        for (int index = round; index < try->card->count; index += each)
            if (!try->matches[index].started)
                return index;
    return TRY_NONE;
}

/* Among a scale's steps that the bot has not met, chooses the nearest to its rating so far. The
 * player then soon has a close match to watch. */
static int nearest_new_step(const Try *try) {
    const Step *steps = try->scale.steps;
    OWNED Record *records = scorecard_records(try->card);
    double rating = has_scores(try) ? scale_estimate(&try->scale, records).rating
                                    : steps[arrlen(steps) / 2].rating;
    int each = matches_per_opponent(try), nearest = NO_STEP;
    for (int i = 0; i < arrlen(steps); i++)
        if (!try->matches[i * each].started &&
            (nearest == NO_STEP ||
             fabs(steps[i].rating - rating) < fabs(steps[nearest].rating - rating)))
            nearest = i;
    return nearest == NO_STEP ? TRY_NONE : nearest * each;
}

int try_next(Try *try, int previous) {
    if (!has_time(try))
        return TRY_NONE;
    int index = next_with_same_opponent(try, previous);
    if (index == TRY_NONE && try->card->scale)
        index = nearest_new_step(try);
    if (index == TRY_NONE)
        index = next_in_turn(try);
    if (index != TRY_NONE)
        try->matches[index].started = true;
    return index;
}

void try_score(Try *try, int index, Replay **replay, const int64_t own_us[SIDES]) {
    double own = (double)own_us[index % SIDES] / 1e6;
    double other = (double)own_us[1 - index % SIDES] / 1e6;
    try->matches[index] = (TryMatch){.started = true, .seconds = own + other};
    try->slowest_seconds = MAX(own + other, has_scores(try) ? try->slowest_seconds : 0);
    try->own_seconds += own;
    try->opponents_seconds += other;
    scorecard_score(try->card, index, &(*replay)->result);
    scorecard_study(try->card, index, replay);
}

static char *explain_missing_matches(const Try *try) {
    int played = try->card->studied, planned = try->card->count;
    if (played == planned)
        return NULL;
    if (try->own_seconds + try->opponents_seconds < TRY_OWN_SECONDS)
        return text_format(
            "The bot played %d of the %d matches, since a try ends after %d s of a server's "
            "time. The bot or its opponents are slow, or the machine was busy.",
            played, planned, TRY_SECONDS);
    return text_format("%s, so the bot played %d of the %d matches. It thought for %.1f s and its "
                       "opponents for %.1f s, and no match starts once those times add up to %d s.",
                       try->own_seconds > try->opponents_seconds ? "The bot is slow"
                                                                 : "Its opponents are slow",
                       played, planned, try->own_seconds, try->opponents_seconds, TRY_OWN_SECONDS);
}

void try_finish(Try *try) {
    if (try->card) {
        findings_add_matches(&try->findings, try->card);
        try->notice = explain_missing_matches(try);
    }
    try->report = feedback_for_model(try->findings, try->notice, try->card);
}

char *try_rating_json(const Try *try) {
    if (!try->card || !try->card->scale)
        return NULL;
    OWNED Record *records = scorecard_records(try->card);
    return scale_rating_json(&try->scale, records);
}
