/* The entry points of core.wasm, which core.js wraps. There is one check, one match and one
 * scorecard at a time. Every text that is given is the caller's to free. */
#include "base/json.h"
#include "judge/feedback.h"
#include "replay/verify.h"
#include "replay/viewer_data.h"

#define EXPORT __attribute__((visibility("default")))

static Rules rules;
static Answer answer;
static Bouts bouts;
static bool checking; /* notes and decisions are the bouts', and not the match's */
static CheckFinding *findings;
static Replay *replay;
static Match match;
static Decision decisions[SIDES];
static char **opponents;
static Scorecard *card;

EXPORT bool core_name_rules(const char *name) {
    return rules_named(name, &rules);
}

EXPORT bool core_set_rule(const char *key, double value) {
    const Rule *rule = rule_find(key);
    return rule && rules_set(&rules, rule, value);
}

/* It begins a try. Gives the code, or NULL with a finding. */
EXPORT char *core_read_answer(const char *text, bool verbatim) {
    answer_clear(&answer);
    answer = verbatim ? answer_verbatim(text) : answer_read(text);
    findings_free(findings);
    findings = NULL;
    if (answer.problem)
        findings_add_problem(&findings, answer.problem);
    return answer.code ? strdup(answer.code) : NULL;
}

/* The first call begins a check, and the one that gives false judges it. */
EXPORT bool core_next_bout(void) {
    if (!checking)
        bouts = bouts_begin(&rules, false);
    if ((checking = bouts_next(&bouts)))
        return true;
    SourceText *files = NULL;
    arrput(files, ((SourceText){"bot.py", answer.code}));
    CheckReport *report = check_judge(&bouts, files, answer.assumptions);
    findings_free(findings);
    findings = report->findings;
    free(report);
    arrfree(files);
    bouts_clear(&bouts);
    return false;
}

EXPORT void core_end_bout(double own_us, double slowest_call_us) {
    bouts_end(&bouts, (int64_t)own_us, (int64_t)slowest_call_us);
}

EXPORT void core_begin_match(double seed, const char *python) {
    if (replay)
        replay_free(replay);
    replay = replay_begin(&rules, (int64_t)seed);
    replay_set_python(replay, python);
    match = match_begin(&replay->rules, &replay->start);
}

EXPORT void core_set_bot(int side, const char *name, const char *llm, const char *source_hash) {
    replay_set_bot(replay, side, (Contestant){name, llm, source_hash});
}

/* False for a cause that does not exist. */
EXPORT bool core_note(int tick, int side, const char *cause, const char *where, const char *text,
                      const char *traceback) {
    Note note = {tick, side, 0, where, text, traceback};
    while (note.cause < CAUSE_COUNT && strcmp(CAUSE_NAMES[note.cause], cause) != 0)
        note.cause++;
    if (note.cause == CAUSE_COUNT)
        return false;
    decisions[side].conduct = MAX(decisions[side].conduct, cause_conduct(note.cause));
    if (checking)
        bouts_take_note(&bouts, &note);
    else
        replay_add_note(replay, &note);
    return true;
}

EXPORT bool core_mark(int side, const char *shape, const char *colour, const char *text, double a,
                      double b, double c, double d) {
    Mark mark = {match.result.ticks, side, 0, {a, b, c, d}};
    while (mark.shape < SHAPE_COUNT && strcmp(SHAPE_NAMES[mark.shape], shape) != 0)
        mark.shape++;
    snprintf(mark.colour, sizeof mark.colour, "%s", colour);
    snprintf(mark.text, sizeof mark.text, "%s", text);
    if (mark_is_valid(&mark) && !checking)
        replay_add_mark(replay, &mark);
    return mark_is_valid(&mark);
}

/* After the notes from loading. */
EXPORT void core_loaded(double own_us) {
    bool unloaded[SIDES] = {decisions[0].conduct != CONDUCT_GOOD,
                            decisions[1].conduct != CONDUCT_GOOD};
    memset(decisions, 0, sizeof decisions);
    if (checking) {
        bouts_loaded(&bouts, unloaded, (int64_t)own_us);
        return;
    }
    match_forfeit_unloaded(&match, unloaded);
    replay->result = match.result;
}

// NOLINTNEXTLINE(misc-no-recursion): a record holds only numbers
static void put_record(FILE *out, const Layout *layout, const void *record) {
    for (const Field *field = layout->fields; field_is_in(field, rules.revision); field++) {
        put_text(out, field == layout->fields ? "{" : ",", field->key);
        put(out, ":");
        if (field->layout)
            put_record(out, field->layout, field_place(field, record));
        else if (field->type == FIELD_ACTION)
            put_text(out, "", ACTION_TABLE[(int)field_get(field, record)].name);
        else
            put_number(out, "", field_get(field, record));
    }
    put(out, "}");
}

/* That side's next state as JSON, or NULL once the match or the bout is over. */
EXPORT char *core_state(int side, double own_us) {
    State state = checking ? (State){0} : match_state(&match, side);
    if (checking ? !bouts_next_state(&bouts, (int64_t)own_us, &state) : match.over)
        return NULL;
    Collector json;
    put_record(collector_open(&json), &STATE_LAYOUT, &state);
    return collector_close(&json);
}

EXPORT bool core_act(int side, const char *type, double dx, double dy, bool has_facing,
                     double facing_dx, double facing_dy) {
    Action action = {action_find(type), has_facing, {dx, dy}, {facing_dx, facing_dy}};
    decisions[side].action = action_is_valid(&action) ? action : (Action){ACTION_IDLE};
    return action_is_valid(&action);
}

EXPORT void core_step(void) {
    if (checking) {
        bouts_step(&bouts, decisions);
    } else {
        arrput(replay->ticks, match_step(&match, decisions));
        replay->result = match.result;
    }
    memset(decisions, 0, sizeof decisions);
}

EXPORT char *core_replay(void) {
    Collector json;
    replay_write(collector_open(&json), replay);
    return collector_close(&json);
}

EXPORT char *core_viewer_data(void) {
    return viewer_data(replay);
}

/* Empty if the match is sound. */
EXPORT char *core_verify(void) {
    return strdup(replay_verify(replay).text);
}

EXPORT void core_add_opponent(const char *name) {
    arrput(opponents, strdup(name));
}

/* Against the opponents that were added since the last. */
EXPORT void core_begin_practice(const char *name, int seeds) {
    if (card)
        scorecard_free(card);
    card = scorecard_new(name, opponents, &rules, seeds);
    opponents = NULL;
}

/* The match that has ended is this game of the practice, and is no longer in hand. */
EXPORT void core_score(int index) {
    scorecard_score(card, index, &replay->result);
    scorecard_study(card, index, &replay);
}

/* It ends the try. */
EXPORT char *core_report(void) {
    if (card)
        findings_add_games(&findings, card);
    char *report = feedback_for_model(findings, NULL, card);
    if (card)
        scorecard_free(card);
    card = NULL;
    return report;
}
