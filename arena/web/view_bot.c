#include "web/views.h"

#include "ladder/season.h"
#include "ladder/standings.h"
#include "ledger/bots.h"
#include "replay/tally.h"
#include "web/lists.h"

enum { LATEST_MATCHES = 10, MOST_FAULTS = 10 };

static json_t *rivals_of(Ledger *ledger, gint64 source) {
    g_autoptr(Contest) ladder = season_load(ledger, source, NULL);
    int entrant = ladder ? contest_find_entrant(ladder, source) : -1;
    g_autoptr(GArray) rivals = entrant < 0 ? NULL : standings_rivals(ladder, (guint)entrant);
    json_t *rows = json_array();
    for (guint i = 0; rivals && i < rivals->len; i++) {
        const Rival *rival = &g_array_index(rivals, Rival, i);
        json_array_append_new(rows,
                              standing_json(&(Standing){*rival->who, .record = rival->record}));
    }
    return rows;
}

/* From the latest match in which this version faulted; null if its replay is damaged. */
static json_t *faults_of(Ledger *ledger, gint64 source) {
    g_autoptr(json_t) row = ledger_newest_faulty_match(ledger, source);
    g_autoptr(Replay) replay = row ? public_replay(ledger, row, NULL) : NULL;
    if (row && !replay)
        return json_null();
    g_autoptr(GArray) groups = replay ? notes_group(replay->notes) : NULL;
    json_t *faults = json_array();
    for (guint i = 0; groups && i < groups->len && json_array_size(faults) < MOST_FAULTS; i++) {
        const NoteGroup *group = &g_array_index(groups, NoteGroup, i);
        const Note *note = group->first;
        if (cause_kind(note->cause) == NOTE_FAULT &&
            json_integer_value(row_side(row, note->side, "source")) == source)
            json_array_append_new(faults, json_pack("{ss ss si si}", "where", note->where,
                                                    "message", note->text, "count", group->count,
                                                    "tick", MAX(note->tick, 0)));
    }
    return faults;
}

static json_t *latest_matches(const Visit *visit, const json_t *bot) {
    json_t *hash = json_object_get(bot, "source_hash");
    g_autoptr(json_t) hashes = json_pack("[O]", hash);
    g_autoptr(json_t) rows =
        visit->included ? json_array()
                        : ledger_list_matches(visit->ledger, hashes, G_MAXINT64, LATEST_MATCHES);
    for (size_t i = 0;
         i < json_array_size(visit->included) && json_array_size(rows) < LATEST_MATCHES; i++) {
        json_t *row = json_array_get(visit->included, i);
        if (json_equal(row_side(row, 0, "hash"), hash) ||
            json_equal(row_side(row, 1, "hash"), hash))
            json_array_append(rows, row);
    }
    return list_matches(public_matches(visit->ledger, rows));
}

json_t *view_bot(const Visit *visit, const char *id, int page) {
    g_autoptr(json_t) row = ledger_find_bot(visit->ledger, id);
    g_autoptr(json_t) bot = public_bot(row, visit->board);
    if (!bot)
        return NULL;
    g_autoptr(json_t) all_rivals = rivals_of(visit->ledger, row_integer(row, "source"));
    g_autofree char *path = g_strconcat("bots/", id, NULL);
    json_t *standing = json_object_get(bot, "standing"), *rivals = list_page(all_rivals, page),
           *faults = faults_of(visit->ledger, row_integer(row, "source"));
    g_autoptr(json_t) alone = json_is_object(standing) ? json_pack("[O]", standing) : json_array();
    g_autoptr(json_t) versions = ledger_list_versions(visit->ledger, id);
    for (size_t i = 0; i < json_array_size(rivals); i++)
        json_object_set_new(json_array_get(rivals, i), "hp_margin",
                            signed_json(row_number(json_array_get(rivals, i), "hp_margin")));
    return json_pack(
        "{ss sb sO so so so so so so}", "title", row_text(bot, "label"), "damaged",
        json_is_null(faults), "bot", bot, "standings", list_standings(alone, 1), "rivals", rivals,
        "faults", faults, "versions", list_page(versions, page), "matches",
        latest_matches(visit, bot), "pager",
        list_pager(path, page,
                   (gint64)MAX(json_array_size(all_rivals), json_array_size(versions))));
}
