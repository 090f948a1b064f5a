/* Judges one try: its answer, the bouts of its check, and its games. */
#include "fight.h"

#include "coach/feedback.h"
#include "coach/include.h"
#include "coach/try.h"

typedef struct {
    Answer answer;
    SourceText *files;
    Bouts bouts;
    CheckFinding *findings;
    char **opponents;
    Scorecard *card;
    double own_seconds, opponents_seconds;
    double *seconds_against; /* each opponent: of both sides together */
} Judge;

EXPORT Judge *core_judge(const Rules *rules, const char *text, bool verbatim) {
    Judge *judge = calloc(1, sizeof *judge);
    judge->answer = verbatim ? answer_verbatim(text) : answer_read(text);
    judge->bouts = bouts_begin(rules, false);
    if (judge->answer.problem)
        findings_add_problem(&judge->findings, judge->answer.problem);
    return judge;
}

EXPORT void core_free_judge(Judge *judge) {
    answer_clear(&judge->answer);
    source_texts_free(judge->files);
    bouts_clear(&judge->bouts);
    findings_free(judge->findings);
    text_list_free(judge->opponents);
    if (judge->card)
        scorecard_free(judge->card);
    arrfree(judge->seconds_against);
    free(judge);
}

/* NULL if the answer has none, which is a finding. */
EXPORT char *core_code(const Judge *judge) {
    return judge->answer.code ? strdup(judge->answer.code) : NULL;
}

/* True if a pattern of `include:` names this file. */
EXPORT bool core_includes(const char *typed, const char *path) {
    const char *trouble;
    OWNED char *pattern = include_clean(typed, &trouble);
    return pattern && include_names(pattern, path, false);
}

/* Each of the bot's Python files, for findings that no run can place. */
EXPORT void core_add_source(Judge *judge, const char *name, const char *text) {
    arrput(judge->files, ((SourceText){strdup(name), strdup(text)}));
}

/* The call that gives NULL judges the check. */
EXPORT Fight *core_next_bout(Judge *judge) {
    if (bouts_next(&judge->bouts))
        return fight_of_bout(&judge->bouts);
    CheckReport *report = check_judge(&judge->bouts, judge->files, judge->answer.assumptions);
    judge->findings = report->findings;
    free(report);
    return NULL;
}

EXPORT void core_end_bout(Fight *bout) {
    bouts_end(bout->bouts, bout->seats[0].own_us, bout->seats[0].slowest_us);
    core_free_fight(bout);
}

EXPORT bool core_loads(const Judge *judge) {
    return !judge->bouts.unloaded;
}

EXPORT void core_add_opponent(Judge *judge, const char *name) {
    arrput(judge->opponents, strdup(name));
    arrput(judge->seconds_against, 0);
}

/* Gives how many games there are against each opponent. */
EXPORT int core_begin_practice(Judge *judge, const char *name, bool against_examples) {
    judge->card = scorecard_new(name, judge->opponents, &judge->bouts.rules,
                                against_examples ? TRY_EXAMPLE_SEEDS : PRACTICE_SEEDS);
    judge->opponents = NULL;
    return judge->card->seeds * SIDES;
}

/* The games are numbered as a scorecard has them. */
EXPORT Fight *core_game(const Judge *judge, int index, const char *python) {
    int seed = index / SIDES % judge->card->seeds;
    return core_fight(&judge->card->rules, seed, python);
}

/* The card may take its replay, so the fight can then only be freed. */
EXPORT void core_score(Judge *judge, int index, Fight *fight) {
    double own = (double)fight->seats[index % SIDES].own_us / 1e6,
           other = (double)fight->seats[1 - index % SIDES].own_us / 1e6;
    judge->own_seconds += own;
    judge->opponents_seconds += other;
    judge->seconds_against[index / SIDES / judge->card->seeds] += own + other;
    scorecard_score(judge->card, index, &fight->replay->result);
    scorecard_study(judge->card, index, &fight->replay);
}

/* Of the time for thinking: against one opponent, or for -1 against all. */
EXPORT double core_share_spent(const Judge *judge, int opponent) {
    return (opponent < 0 ? judge->own_seconds + judge->opponents_seconds
                         : judge->seconds_against[opponent]) /
           TRY_OWN_SECONDS;
}

/* As the API gives them. */
EXPORT char *core_findings(const Judge *judge) {
    Collector json;
    put(collector_open(&json), "[");
    for (int i = 0; i < arrlen(judge->findings); i++) {
        const CheckFinding *finding = &judge->findings[i];
        put_text(json.out,
                 i ? ",{\"level\":" : "{\"level\":", finding->is_error ? "error" : "warning");
        put_text(json.out, ",\"where\":", finding->where);
        put_text(json.out, ",\"message\":", finding->message);
        fprintf(json.out, ",\"line\":%d,\"count\":%d}", finding_line(finding), finding->count);
    }
    put(json.out, "]");
    return collector_close(&json);
}

/* Why it got fewer games than were planned, or NULL. */
EXPORT char *core_notice(const Judge *judge) {
    return judge->card
               ? try_explain_fewer(judge->card, judge->own_seconds, judge->opponents_seconds)
               : NULL;
}

/* It adds the findings of the games. */
EXPORT char *core_report(Judge *judge) {
    OWNED char *notice = core_notice(judge);
    if (judge->card)
        findings_add_games(&judge->findings, judge->card);
    return feedback_for_model(judge->findings, notice, judge->card);
}
