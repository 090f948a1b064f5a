#include "replay/verify.h"

#include "engine/start.h"

#include <math.h>
#include <stdarg.h>

/* How far a replay's stored sines and cosines may differ from those computed here. This is far more
 * than two maths libraries differ by, and far less than TOLERANCE. */
#define SINE_TOLERANCE 1e-14

static const Finding SOUND = {.kind = FINDING_SOUND, .tick = -1, .text = ""};

Finding finding_of(FindingKind kind, int tick, const char *format, ...) {
    Finding finding = {.kind = kind, .tick = tick, .text = ""};
    int length = tick < 0 ? 0 : snprintf(finding.text, sizeof finding.text, "tick %d: ", tick);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.text + length, sizeof finding.text - (size_t)length, format, arguments);
    va_end(arguments);
    return finding;
}

static Finding compare_worlds(const Rules *rules, const World *recorded, const World *simulated,
                              int tick) {
    Difference found = world_compare(recorded, simulated, rules->revision);
    static const char *const whose[] = {"", " for A", " for B"};
    return !found.key ? SOUND
                      : finding_of(FINDING_DIFFERS, tick,
                                   "%sthe replay has %s %.17g%s, and the rules give %.17g",
                                   tick < 0 ? "at the start, " : "", found.key, found.first,
                                   whose[found.side + 1], found.second);
}

static Finding check_setting(const Replay *replay) {
    Rules fresh = replay->rules;
    rules_set(&fresh, rule_find("cone_degrees"), fresh.cone_degrees);
    const Angles *stored = &replay->rules.angles;
    if (fabs(stored->cone_cos - fresh.angles.cone_cos) +
            fabs(stored->turn_cos - fresh.angles.turn_cos) +
            fabs(stored->turn_sin - fresh.angles.turn_sin) >
        SINE_TOLERANCE)
        return finding_of(FINDING_DIFFERS, -1, "its angles are not those of its rules");
    World start = start_from_seed(&replay->rules, replay->seed);
    return compare_worlds(&replay->rules, &replay->start, &start, -1);
}

static Finding check_tick(Match *match, const Tick *recorded, int index) {
    if (match->over)
        return finding_of(FINDING_DIFFERS, index, "the match was already over");
    Tick tick = match_step(match, recorded->decisions);
    Finding finding = compare_worlds(match->rules, &recorded->after, &tick.after, index);
    for (int side = 0; side < SIDES && finding.kind == FINDING_SOUND; side++) {
        if (!action_equal(&tick.decisions[side].action, &recorded->decisions[side].action))
            return finding_of(FINDING_DIFFERS, index, "%c faulted, and so must idle", 'A' + side);
        if (!events_equal(&tick.events, &recorded->events))
            return finding_of(FINDING_DIFFERS, index,
                              "its events are not those that the actions give");
    }
    return finding;
}

static Finding check_result(const Match *match, const Result *recorded) {
    const Result *result = &match->result;
    if (!match->over)
        return finding_of(FINDING_DIFFERS, result->ticks,
                          "the replay stops, but the match was not over");
    if (result_equal(result, recorded))
        return SOUND;
    return finding_of(FINDING_DIFFERS, -1,
                      "its result differs: the ticks give winner %s by %s after %d ticks, with HP "
                      "%g:%g and faults %d:%d",
                      WINNER_NAMES[result->winner], REASON_NAMES[result->reason], result->ticks,
                      result->hp[0], result->hp[1], result->faults[0], result->faults[1]);
}

static bool has_events(const Replay *replay) {
    for (int i = 0; i < replay_length(replay); i++)
        if (replay_tick(replay, i)->events.count > 0)
            return true;
    return false;
}

void replay_restore_events(Replay *replay) {
    if (!rules_are_playable(&replay->rules) || has_events(replay))
        return;
    Match match = match_begin(&replay->rules, &replay->start);
    for (int i = 0; i < replay_length(replay) && !match.over; i++) {
        Tick *recorded = &replay->ticks[i];
        recorded->events = match_step(&match, recorded->decisions).events;
    }
}

Finding replay_verify(const Replay *replay) {
    if (!rules_are_playable(&replay->rules))
        return finding_of(FINDING_OTHER_REVISION, -1,
                          "it is from engine revision %d, and this is revision %d: check it with "
                          "the release that played it",
                          replay->rules.revision, ENGINE_REVISION);
    bool unloaded[SIDES] = {0};
    for (int i = 0; i < arrlen(replay->notes) && replay->notes[i].tick == TICK_LOAD; i++)
        unloaded[replay->notes[i].side] |= replay->notes[i].cause == CAUSE_LOAD;
    Match match = match_begin(&replay->rules, &replay->start);
    match_forfeit_unloaded(&match, unloaded);
    Finding finding = check_setting(replay);

    for (int tick = 0; tick < replay_length(replay) && finding.kind == FINDING_SOUND; tick++)
        finding = check_tick(&match, replay_tick(replay, tick), tick);
    return finding.kind == FINDING_SOUND ? check_result(&match, &replay->result) : finding;
}

static Finding explain_rerun(const Replay *replay, const Replay *rerun, int tick,
                             const char *what) {
    if (replay->python && rerun->python && strcmp(replay->python, rerun->python) != 0)
        return finding_of(FINDING_DIFFERS, tick,
                          "run again, %s. It was played under Python %s, and this is %s: versions "
                          "can compute differently, as in sum() of floats from 3.12 on",
                          what, replay->python, rerun->python);
    return finding_of(
        FINDING_DIFFERS, tick,
        "run again, %s: either the replay was not made by this bot, or the bot depends on the "
        "clock, entropy%s or the addresses of objects, or was near its deadline",
        what, replay->python ? "" : ", Python's version");
}

Finding replay_compare_actions(const Replay *replay, const Replay *rerun) {
    for (int tick = 0; tick < MIN(replay_length(replay), replay_length(rerun)); tick++)
        for (int side = 0; side < SIDES; side++) {
            const Decision *then = &replay_tick(replay, tick)->decisions[side],
                           *now = &replay_tick(rerun, tick)->decisions[side];
            if (!action_equal(&then->action, &now->action) || then->conduct != now->conduct)
                return explain_rerun(replay, rerun, tick,
                                     side == 0 ? "A acts differently" : "B acts differently");
        }
    return result_equal(&replay->result, &rerun->result)
               ? SOUND
               : explain_rerun(replay, rerun, -1, "a bot loads differently");
}
