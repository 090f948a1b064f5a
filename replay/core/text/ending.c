/* Describes who fought in a match, and how the match ended. */
#include "replay/story.h"

#include "core/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LONGEST_QUOTE = 160, SHORT_NAME = 18 };

Amount story_amount(double number) {
    Amount amount;
    snprintf(amount.text, sizeof amount.text, "%.4f", number);
    char *end = strchr(amount.text, '\0');
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return amount;
}

const char *story_tag(const Replay *replay, int side) {
    const char *const *tags = replay->tags;
    bool alike = strcmp(replay->bots[0].name, replay->bots[1].name) == 0 &&
                 (tags[0] && tags[1] ? strcmp(tags[0], tags[1]) == 0 : tags[0] == tags[1]);
    return !alike ? replay->tags[side] : side == 0 ? "(A)" : "(B)";
}

static char *tagged_name(const Replay *replay, int side, int most) {
    OWNED char *name = text_abridged(replay->bots[side].name, most);
    OWNED char *other = text_abridged(replay->bots[1 - side].name, most);
    const char *tag = story_tag(replay, side);
    if (!tag && strcmp(name, other) == 0 && !story_tag(replay, 1 - side))
        tag = side == 0 ? "(A)" : "(B)";
    return tag ? text_format("%s %s", name, tag) : strdup(name);
}

char *story_name(const Replay *replay, int side) {
    return tagged_name(replay, side, NAME_MOST_CHARACTERS);
}

char *story_short_name(const Replay *replay, int side) {
    return tagged_name(replay, side, SHORT_NAME);
}

char **story_rules(const Rules *rules) {
    char **sentences = NULL;
    char *title = text_format("%s rules.", rules_name(rules) ? rules_name(rules) : "custom");
    title[0] += 'A' - 'a';
    arrput(sentences, title);
    if (rules->hill_radius > 0)
        arrput(
            sentences,
            text_format("While one bot is alone on the moving hill, the other loses %s HP a tick.",
                        story_amount(rules->hill_damage).text));
    if (rules->parry)
        arrput(sentences,
               strdup("A bot that defends while facing a shot parries it, and takes no damage."));
    return sentences;
}

char *story_verdict(const Replay *replay) {
    static const char *const wins[REASON_COUNT] = {"by knockout", "on HP at the tick limit",
                                                   "by forfeit"};
    static const char *const draws[REASON_COUNT] = {"a double knockout",
                                                    "equal HP at the tick limit", "both forfeit"};
    const Result *result = &replay->result;
    if (result->winner == WINNER_DRAW)
        return text_format("Draw: %s", draws[result->reason]);
    OWNED char *name = story_name(replay, (int)result->winner);
    return text_format("%s wins %s", name, wins[result->reason]);
}

char *story_detail(const Replay *replay) {
    const Result *result = &replay->result;
    return text_format("ended %s tick %d · HP %s:%s · seed %" PRId64,
                       result->ticks ? "on" : "before", MAX(result->ticks - 1, 0),
                       story_amount(result->hp[0]).text, story_amount(result->hp[1]).text,
                       replay->seed);
}

static const Note *last_fault(const Replay *replay, int side) {
    for (int i = arrlen(replay->notes); i-- > 0;)
        if (replay->notes[i].side == side && cause_kind(replay->notes[i].cause) == NOTE_FAULT)
            return &replay->notes[i];
    return NULL;
}

static void append_forfeit(FILE *out, const Replay *replay, int side, bool quotes) {
    static const char *const deeds[CAUSE_COUNT] = {[CAUSE_EXCEPTION] = "raised an exception",
                                                   [CAUSE_INVALID] = "gave an invalid action",
                                                   [CAUSE_LATE] = "was too slow",
                                                   [CAUSE_LOAD] = "did not load",
                                                   [CAUSE_CRASH] = "crashed",
                                                   [CAUSE_PROTOCOL] =
                                                       "broke its sandbox's protocol",
                                                   [CAUSE_STUCK] = "got stuck"};
    const Note *fault = last_fault(replay, side);
    OWNED char *name = story_short_name(replay, side);
    fprintf(out, "%s%s %s", ftell(out) ? " " : "", name, fault ? deeds[fault->cause] : "forfeited");
    if (fault && cause_conduct(fault->cause) == CONDUCT_FAULT && replay->rules.forfeit_faults > 1)
        fprintf(out, ", which made %d faults in a row", replay->rules.forfeit_faults);
    if (fault && quotes) {
        OWNED char *quote = text_line(
            fault->text + (text_starts(fault->text, "crashed: ") ? strlen("crashed: ") : 0),
            LONGEST_QUOTE);
        fprintf(out, " (%s%s%s)", fault->where, *fault->where ? ": " : "", quote);
    }
    fputc('.', out);
}

static char *forfeit_cause(const Replay *replay, bool quotes) {
    Collector cause;
    FILE *out = collector_open(&cause);
    for (int side = 0; side < SIDES; side++)
        if ((int)replay->result.winner != side)
            append_forfeit(out, replay, side, quotes);
    OWNED char *text = collector_close(&cause);
    return text_printable(text);
}

static char *knockout_cause(const Replay *replay) {
    Winner winner = replay->result.winner;
    if (winner == WINNER_DRAW || replay_length(replay) == 0)
        return strdup("Both fell on the same tick.");
    const Tick *last = replay_tick(replay, replay_length(replay) - 1);
    if (tick_strike(last, winner).damage <
            replay_before(replay, replay_length(replay) - 1)[1 - winner].hp - TOLERANCE &&
        story_king(last) == (int)winner)
        return text_format("The hill ended it, with %s HP to spare.",
                           story_amount(replay->result.hp[winner]).text);
    bool swung = last->decisions[winner].action.type == ACTION_ATTACK_MELEE;
    return text_format("A %s for %s ended it, with %s HP to spare.", swung ? "swing" : "shot",
                       story_amount(tick_strike(last, winner).damage).text,
                       story_amount(replay->result.hp[winner]).text);
}

char *story_cause(const Replay *replay, bool quotes) {
    const Result *result = &replay->result;
    if (result->reason == REASON_FORFEIT)
        return forfeit_cause(replay, quotes);
    if (result->reason == REASON_KNOCKOUT)
        return knockout_cause(replay);
    if (result->winner == WINNER_DRAW)
        return strdup("Time ran out with neither ahead.");
    return text_format("Time ran out with a lead of %s HP.",
                       story_amount(fabs(result->hp[0] - result->hp[1])).text);
}
