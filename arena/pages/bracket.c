#include "bracket.h"

#include "ledger/events.h"
#include "ledger/sources.h"
#include "pages/lists.h"
#include "present/events.h"

static gint64 source_of(const Visit *visit, const Event *event, int entry) {
    return ledger_find_source(visit->ledger, entry_at(event->entries, entry)->who.source_hash);
}

static json_t *matches_of(const Visit *visit, const Event *event, const Tie *tie) {
    json_t *rows = json_array();
    if (record_matches(&tie->record) == 0)
        return rows;
    gint64 first = source_of(visit, event, tie->sides[0]),
           second = source_of(visit, event, tie->sides[1]);
    g_autoptr(GPtrArray) matches = ledger_event_matches(visit->ledger, event->id, first);
    for (guint i = 0; i < matches->len; i++) {
        const EventMatch *match = matches->pdata[i];
        Winner winner = match->result.winner;
        Venue venue = venue_of_event(event, tie->sides[0], tie->sides[1]);
        g_autoptr(MatchRecord) record = match->sources[0] == second || match->sources[1] == second
                                            ? visit_match_at(visit, match->id, &venue)
                                            : NULL;
        if (record)
            items_add(rows, "{sb ss sb ss}", "pruned", !record->replay, "slug",
                      visit_link(visit, record), "swapped", match->sources[0] != first, "won_by",
                      winner == WINNER_DRAW             ? ""
                      : match->sources[winner] == first ? "0"
                                                        : "1");
    }
    return rows;
}

/* Returns the values for one side of a Tie (a knockout pairing). `came_from` holds, for each entry,
 * the number of the last pairing that the entry won, or 0 if it has won none. A bye is not a
 * win. */
static json_t *slot_of(const Event *event, const Tie *tie, int side, const int *came_from) {
    int entry = tie->sides[side];
    if (entry == NOBODY)
        return json_pack("{sb}", "empty", true);
    return json_pack(
        "{so so si si sb so}", "label", text_json(entry_at(event->entries, entry)->who.label),
        "link", entry_link(event, entry), "seed", entry + 1, "came_from", came_from[entry], "won",
        tie->winner == side, "score",
        record_matches(&tie->record) ? json_integer(side ? tie->record.losses : tie->record.wins)
                                     : json_null());
}

static json_t *tie_values(const Event *event, guint index, const int *came_from) {
    const Tie *tie = event_tie(event, index);
    g_autofree char *verdict = tie_verdict(tie);
    bool fought = record_matches(&tie->record) > 0;
    return json_pack("{si sb ss s[oo] so si}", "number", (int)index + 1, "bye",
                     tie->decided_by == BY_BYE, "verdict", verdict, "slots",
                     slot_of(event, tie, 0, came_from), slot_of(event, tie, 1, came_from), "fights",
                     fought ? entry_link(event, tie->sides[0]) : json_null(), "rival",
                     fought ? entry_at(event->entries, tie->sides[1])->standing + 1 : 0);
}

json_t *bracket_rounds(const Visit *visit, const Event *event, bool played_through) {
    g_autofree int *came_from = g_new0(int, event->entrants + 1);
    json_t *rounds = json_array(), *ties = NULL;
    for (guint i = 0; i < event->ties->len; i++) {
        const Tie *tie = event_tie(event, i);
        if (i == 0 || tie->round != tie[-1].round) {
            g_autofree char *name = event_round_name(event, tie->round);
            items_add(rounds, "{ss so}", "round_name", name, "ties", ties = json_array());
        }
        json_t *values = tie_values(event, i, came_from);
        if (played_through)
            json_object_set_new(values, "tie_matches", matches_of(visit, event, tie));
        if (played_through && tie->decided_by != BY_BYE)
            came_from[tie->sides[tie->winner]] = (int)i + 1;
        json_object_set_new(values, "decided",
                            json_boolean(!played_through || tie->decided_by == BY_BYE));
        json_array_append_new(ties, values);
    }
    return rounds;
}
