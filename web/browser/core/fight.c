/* Steps a match one tick at a time, and exports its state, outcome and replay. */
#include "fight.h"

#include "engine/start.h"
#include "replay/verify.h"
#include "replay/viewer_data.h"

#include <math.h>

static void take_note(void *context, const Note *note) {
    Fight *fight = context;
    Decision *decision = &fight->seats[note->side].decision;
    decision->conduct = MAX(decision->conduct, cause_conduct(note->cause));
    if (fight->checker)
        checker_take_note(fight->checker, note);
    else
        replay_add_note(fight->replay, note);
}

static void take_mark(void *context, const Mark *mark) {
    const Fight *fight = context;
    if (fight->replay)
        replay_add_mark(fight->replay, mark);
}

static Fight *fight_new(Fight parts) {
    Fight *fight = memcpy(malloc(sizeof parts), &parts, sizeof parts);
    for (int side = 0; side < SIDES; side++)
        fight->seats[side].notes = (NoteTaker){.take_note = take_note,
                                               .take_mark = take_mark,
                                               .context = fight,
                                               .side = side,
                                               .tick = TICK_LOAD};
    return fight;
}

Fight *fight_of_check_match(Checker *checker) {
    return fight_new((Fight){.checker = checker, .rules = &checker->rules});
}

/* Returns NULL if the seed is out of range. */
Fight *core_fight(const Rules *rules, double seed, const char *python) {
    if (!(seed >= 0 && seed <= (double)SEED_MAX))
        return NULL;
    Replay *replay = replay_begin(rules, (int64_t)seed);
    replay_set_python(replay, python);
    return fight_new((Fight){.replay = replay,
                             .match = match_begin(&replay->rules, &replay->start),
                             .rules = &replay->rules});
}

void core_free_fight(Fight *fight) {
    if (fight->replay)
        replay_free(fight->replay);
    free(fight);
}

EXPORT void core_set_bot(Fight *fight, int side, const char *name, const char *llm,
                         const char *source_hash) {
    replay_set_bot(fight->replay, side,
                   (Contestant){.name = name, .llm = llm, .source_hash = source_hash});
}

static void begin_tick(Fight *fight) {
    for (Seat *seat = fight->seats; seat < fight->seats + SIDES; seat++) {
        seat->was_accepted = seat->decision.conduct == CONDUCT_GOOD;
        seat->decision = (Decision){0};
        seat->notes.tick++;
    }
    if (fight->replay)
        fight->replay->result = fight->match.result;
}

/* Call this after passing in both bots' notes from loading. */
EXPORT void core_loaded(Fight *fight) {
    bool unloaded[SIDES] = {fight->seats[0].decision.conduct != CONDUCT_GOOD,
                            fight->seats[1].decision.conduct != CONDUCT_GOOD};
    if (fight->checker)
        checker_loaded(fight->checker, unloaded, fight->seats[0].own_us);
    else
        match_forfeit_unloaded(&fight->match, unloaded);
    begin_tick(fight);
}

/* Returns false if the match was already over. */
EXPORT bool core_step(Fight *fight) {
    Decision decisions[SIDES] = {fight->seats[0].decision, fight->seats[1].decision};
    if (fight->checker)
        checker_step(fight->checker, decisions);
    else if (fight->match.over)
        return false;
    else
        arrput(fight->replay->ticks, match_step(&fight->match, decisions));
    begin_tick(fight);
    return true;
}

/* Writes a record as JSON, with its class name under the empty key. A whole number in a real field
 * gets the suffix "e0", so that Python reads it as a float. */
// NOLINTNEXTLINE(misc-no-recursion): a record holds only numbers
static void put_record(FILE *out, const Layout *layout, const void *record, int revision) {
    put_text(out, "{\"\":", layout->name);
    for (const Field *field = layout->fields; field_is_in(field, revision); field++) {
        put_text(out, ",", field->key);
        put(out, ":");
        if (field->layout) {
            put_record(out, field->layout, field_place(field, record), revision);
            continue;
        }
        double number = field_get(field, record);
        if (field->type == FIELD_ACTION)
            put_text(out, "", ACTION_TABLE[(int)number].name);
        else
            put_number(out, "", number);
        if (field->type == FIELD_REAL && number == floor(number))
            put(out, "e0");
    }
    put(out, "}");
}

/* Returns the JSON argument of botarena_browser.play: whether the side's last answer was accepted,
 * and the side's next state. Returns NULL once the match is over. */
EXPORT char *core_state(const Fight *fight, int side) {
    State state = fight->checker ? (State){0} : match_state(&fight->match, side);
    if (fight->checker ? !checker_next_state(fight->checker, fight->seats[0].own_us, &state)
                       : fight->match.over)
        return NULL;
    Collector json;
    put(collector_open(&json), fight->seats[side].was_accepted ? "[true," : "[false,");
    put_record(json.out, &STATE_LAYOUT, &state, fight->rules->revision);
    put(json.out, "]");
    return collector_close(&json);
}

/* Returns the outcome as JSON, in the form of a row of the API's `matches`. */
EXPORT char *core_outcome(const Fight *fight) {
    const Replay *replay = fight->replay;
    Collector json;
    put_number(collector_open(&json), "{\"seed\":", (double)replay->seed);
    put_text(json.out, ",\"winner\":", WINNER_NAMES[replay->result.winner]);
    put_text(json.out, ",\"reason\":", REASON_NAMES[replay->result.reason]);
    for (int side = 0; side < SIDES; side++) {
        put_text(json.out,
                 side ? "},{\"label\":" : ",\"bots\":[{\"label\":", replay->bots[side].name);
        put_text(json.out, ",\"source_hash\":", replay->bots[side].source_hash);
        put_number(json.out, ",\"hp\":", replay->result.hp[side]);
    }
    put(json.out, "}]}");
    return collector_close(&json);
}

/* Tracebacks quote the bot's code, so they are removed from a replay that may be shared. */
EXPORT void core_drop_tracebacks(Fight *fight) {
    for (int side = 0; side < SIDES; side++)
        replay_drop_tracebacks(fight->replay, side);
}

EXPORT char *core_replay(const Fight *fight) {
    Collector json;
    replay_write(collector_open(&json), fight->replay);
    return collector_close(&json);
}

EXPORT char *core_viewer_data(const Fight *fight) {
    return viewer_data(fight->replay);
}

EXPORT char *core_viewer_names(const Fight *fight) {
    return viewer_names(fight->replay);
}

/* Returns the problem that verification found in the replay, or an empty string. */
EXPORT char *core_verify(const Fight *fight) {
    return strdup(replay_verify(fight->replay).text);
}
