#include "views.h"

#include "contest/standings.h"
#include "ladder/season.h"
#include "ledger/bots.h"
#include "ledger/matches.h"
#include "pages/lists.h"
#include "replay/tally.h"
#include "support/text.h"

enum { LATEST_MATCHES = 10, MOST_FAULTS = 10 };

static json_t *rivals_on(const Visit *visit, gint64 source, int page, guint *total) {
    g_autoptr(Contest) ladder = season_load(visit->ledger, source, NULL);
    int entrant = ladder ? contest_find_entrant(ladder, source) : -1;
    g_autoptr(GArray) rivals = entrant < 0 ? NULL : standings_rivals(ladder, (guint)entrant);
    Span span = page_span(page, *total = rivals ? rivals->len : 0);
    json_t *rows = json_array();
    for (guint i = span.first; rivals && i < span.end; i++) {
        const Rival *rival = &g_array_index(rivals, Rival, i);
        const Record *record = &rival->record;
        json_array_append_new(rows,
                              json_pack("{ss so si si si so}", "id", rival->who->id, "label",
                                        text_json(rival->who->label), "wins", (int)record->wins,
                                        "draws", (int)record->draws, "losses", (int)record->losses,
                                        "hp_margin", signed_json(record->hp_margin)));
    }
    return rows;
}

static json_t *versions_on(const Visit *visit, const char *id, int page, guint *total) {
    g_autoptr(GPtrArray) versions = ledger_list_versions(visit->ledger, id);
    Span span = page_span(page, *total = versions->len);
    json_t *rows = json_array();
    for (guint i = span.first; i < span.end; i++) {
        const Version *version = versions->pdata[i];
        json_array_append_new(rows,
                              json_pack("{ss so so ss}", "source_hash", version->source_hash,
                                        "short_hash", json_sprintf("%.12s", version->source_hash),
                                        "short_commit", json_sprintf("%.10s", version->commit),
                                        "day", text_of_time(version->added_at).day));
    }
    return rows;
}

/* From the latest match in which this version faulted; null if its replay is damaged. */
static json_t *faults_of(const Visit *visit, gint64 source) {
    g_autoptr(MatchRecord) record = ledger_newest_faulty_match(visit->ledger, source);
    g_autoptr(Replay) replay = record ? visit_replay(visit, record, NULL) : NULL;
    if (!replay)
        return record ? json_null() : json_array();
    g_autoptr(GArray) groups = notes_group(replay->notes);
    json_t *faults = json_array();
    for (guint i = 0; i < groups->len && json_array_size(faults) < MOST_FAULTS; i++) {
        const NoteGroup *group = &g_array_index(groups, NoteGroup, i);
        const Note *note = group->first;
        if (cause_kind(note->cause) == NOTE_FAULT && record->sides[note->side].source == source)
            json_array_append_new(faults, json_pack("{ss ss si si}", "where", note->where,
                                                    "message", note->text, "count", group->count,
                                                    "tick", MAX(note->tick, 0)));
    }
    return faults;
}

static json_t *latest_matches(const Visit *visit, const SubmittedBot *bot) {
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    g_ptr_array_add(hashes, bot->who.source_hash);
    g_autoptr(GPtrArray) records =
        visit->included ? g_ptr_array_new()
                        : ledger_list_matches(visit->ledger, hashes, G_MAXINT64, LATEST_MATCHES);
    for (guint i = 0; visit->included && i < visit->included->len && records->len < LATEST_MATCHES;
         i++) {
        MatchRecord *record = visit->included->pdata[i];
        if (record->sides[0].source == bot->source || record->sides[1].source == bot->source)
            g_ptr_array_add(records, record);
    }
    return list_matches(records, (Span){0, records->len});
}

json_t *view_bot(const Visit *visit, const char *id, int page) {
    g_autoptr(SubmittedBot) bot = visit_bot(visit, id);
    if (!bot)
        return NULL;
    const Standing *standing = visit_standing(visit, bot);
    g_autofree char *path = g_strconcat("bots/", id, NULL);
    guint rival_count, version_count;
    json_t *rivals = rivals_on(visit, bot->source, page, &rival_count);
    json_t *versions = versions_on(visit, id, page, &version_count);
    json_t *faults = faults_of(visit, bot->source);
    return json_pack("{so sb so so so so so so so}", "title", text_json(bot->who.label), "damaged",
                     json_is_null(faults), "bot", public_bot_json(bot, standing), "standings",
                     list_standing(standing), "rivals", rivals, "faults", faults, "versions",
                     versions, "matches", latest_matches(visit, bot), "pager",
                     list_pager(path, page, MAX(rival_count, version_count)));
}
