/* Who fought, and how it ended. */
#include "replay/story.h"

#include "support/text.h"

#include <string.h>

enum { LONGEST_QUOTE = 160, SHORT_NAME = 18 };

Amount story_amount(double number) {
    Amount amount;
    char *end = strchr(g_ascii_formatd(amount.text, sizeof amount.text, "%.4f", number), '\0');
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return amount;
}

const char *story_tag(const Replay *replay, int side) {
    bool alike = g_str_equal(replay->bots[0].name, replay->bots[1].name) &&
                 g_strcmp0(replay->tags[0], replay->tags[1]) == 0;
    return !alike ? replay->tags[side] : side == 0 ? "(A)" : "(B)";
}

static char *tagged_name(const Replay *replay, int side, int most) {
    g_autofree char *name = text_abridged(replay->bots[side].name, most);
    g_autofree char *other = text_abridged(replay->bots[1 - side].name, most);
    const char *tag = story_tag(replay, side);
    if (!tag && g_str_equal(name, other) && !story_tag(replay, 1 - side))
        tag = side == 0 ? "(A)" : "(B)";
    return tag ? g_strdup_printf("%s %s", name, tag) : g_steal_pointer(&name);
}

char *story_name(const Replay *replay, int side) {
    return tagged_name(replay, side, NAME_MOST_CHARACTERS);
}

char *story_short_name(const Replay *replay, int side) {
    return tagged_name(replay, side, SHORT_NAME);
}

char *story_verdict(const Replay *replay) {
    static const char *const wins[REASON_COUNT] = {"by knockout", "on HP at the tick limit",
                                                   "by forfeit"};
    static const char *const draws[REASON_COUNT] = {"a double knockout",
                                                    "equal HP at the tick limit", "both forfeit"};
    const Result *result = &replay->result;
    if (result->winner == WINNER_DRAW)
        return g_strdup_printf("Draw: %s", draws[result->reason]);
    g_autofree char *name = story_name(replay, (int)result->winner);
    return g_strdup_printf("%s wins %s", name, wins[result->reason]);
}

char *story_detail(const Replay *replay) {
    const Result *result = &replay->result;
    return g_strdup_printf("ended %s tick %d · HP %s:%s · seed %" G_GINT64_FORMAT,
                           result->ticks ? "on" : "before", MAX(result->ticks - 1, 0),
                           story_amount(result->hp[0]).text, story_amount(result->hp[1]).text,
                           replay->seed);
}

static const Note *last_fault(const Replay *replay, int side) {
    for (guint i = replay->notes->len; i-- > 0;)
        if (replay_note(replay, i)->side == side &&
            cause_kind(replay_note(replay, i)->cause) == NOTE_FAULT)
            return replay_note(replay, i);
    return NULL;
}

static void append_forfeit(GString *out, const Replay *replay, int side, bool quotes) {
    static const char *const deeds[CAUSE_COUNT] = {[CAUSE_EXCEPTION] = "raised an exception",
                                                   [CAUSE_INVALID] = "gave an invalid action",
                                                   [CAUSE_LATE] = "was too slow",
                                                   [CAUSE_LOAD] = "did not load",
                                                   [CAUSE_CRASH] = "crashed",
                                                   [CAUSE_PROTOCOL] =
                                                       "broke its sandbox's protocol",
                                                   [CAUSE_STUCK] = "got stuck"};
    const Note *fault = last_fault(replay, side);
    g_autofree char *name = story_short_name(replay, side);
    g_string_append_printf(out, "%s%s %s", out->len ? " " : "", name,
                           fault ? deeds[fault->cause] : "forfeited");
    if (fault && cause_conduct(fault->cause) == CONDUCT_FAULT && replay->rules.forfeit_faults > 1)
        g_string_append_printf(out, ", which made %d faults in a row",
                               replay->rules.forfeit_faults);
    if (fault && quotes) {
        g_autofree char *quote = text_line(fault->text, LONGEST_QUOTE);
        g_string_append_printf(out, " (%s%s%s)", fault->where, *fault->where ? ": " : "", quote);
    }
    g_string_append_c(out, '.');
}

static char *forfeit_cause(const Replay *replay, bool quotes) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (int side = 0; side < SIDES; side++)
        if ((int)replay->result.winner != side)
            append_forfeit(out, replay, side, quotes);
    return text_printable(out->str);
}

static char *knockout_cause(const Replay *replay) {
    Winner winner = replay->result.winner;
    if (winner == WINNER_DRAW || replay_length(replay) == 0)
        return g_strdup("Both fell on the same tick.");
    const Tick *last = replay_tick(replay, replay_length(replay) - 1);
    bool swung = last->decisions[winner].action.type == ACTION_ATTACK_MELEE;
    return g_strdup_printf("A %s for %s ended it, with %s HP to spare.", swung ? "swing" : "shot",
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
        return g_strdup("Time ran out with neither ahead.");
    return g_strdup_printf("Time ran out with a lead of %s HP.",
                           story_amount(ABS(result->hp[0] - result->hp[1])).text);
}
