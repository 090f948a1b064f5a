#include "views.h"

#include "contest/standings.h"
#include "history.h"
#include "ladder/season.h"
#include "ledger/bots.h"
#include "ledger/matches.h"
#include "pages/lists.h"
#include "replay/tally.h"
#include "support/text.h"

enum { LATEST_MATCHES = 6, LATEST_LOSSES = 3, LATEST_VERSIONS = 5, MOST_FAULTS = 10 };

static int rank_of(const Board *board, const Rival *rival) {
    const Standing *standing = board_standing(board, rival->who->source_hash);
    return standing ? standing->rank : G_MAXINT;
}

static int compare_ranks(const void *a, const void *b, void *board) {
    return (rank_of(board, a) > rank_of(board, b)) - (rank_of(board, a) < rank_of(board, b));
}

static json_t *rival_row(const Visit *visit, const SubmittedBot *bot, const Rival *rival) {
    const Identity *who = rival->who;
    json_t *row = record_values(visit, &rival->record,
                                g_strdup_printf("bot=%s&rival=%s&season=%d", bot->who.id, who->id,
                                                (int)visit->board->season));
    int rank = rank_of(visit->board, rival);
    members_add(row, "{ss so so}", "id", who->id, "label", text_json(who->label), "rank",
                rank < G_MAXINT ? json_integer(rank) : json_null());
    return row;
}

static json_t *rivals_on(const Visit *visit, const SubmittedBot *bot, int page, guint *total) {
    g_autoptr(Contest) ladder =
        bot->withdrawn ? NULL : season_load(visit->ledger, bot->source, NULL);
    int entrant = ladder ? contest_find_entrant(ladder, bot->source) : -1;
    g_autoptr(GArray) rivals = entrant < 0 ? NULL : standings_rivals(ladder, (guint)entrant);
    Span span = page_span(page, *total = rivals ? rivals->len : 0);
    json_t *rows = json_array();
    if (rivals)
        g_array_sort_with_data(rivals, compare_ranks, (void *)visit->board);
    for (guint i = span.first; rivals && i < span.end; i++)
        json_array_append_new(rows, rival_row(visit, bot, &g_array_index(rivals, Rival, i)));
    return rows;
}

static json_t *versions_on(const Visit *visit, const char *id, Span span) {
    g_autoptr(GPtrArray) versions = ledger_list_versions(visit->ledger, id);
    json_t *rows = json_array();
    for (guint i = span.first; i < MIN(span.end, versions->len); i++) {
        const Version *version = versions->pdata[i];
        items_add(rows, "{si sb ss so so ss}", "number", version->number, "current", i == 0,
                  "source_hash", version->source_hash, "short_hash",
                  json_sprintf("%.12s", version->source_hash), "short_commit",
                  json_sprintf("%.10s", version->commit), "day",
                  text_of_time(version->added_at).day);
    }
    return rows;
}

/* Returns the faults from the latest match in which this version faulted, or JSON null if that
 * match's replay is pruned or damaged. */
static json_t *faults_of(const Visit *visit, gint64 source) {
    g_autoptr(MatchRecord) record = ledger_newest_faulty_match(visit->ledger, source);
    g_autoptr(Replay) replay = record ? visit_replay(visit, record, NULL) : NULL;
    if (!replay)
        return record ? json_null() : json_array();
    NoteGroup *groups = notes_group(replay->notes);
    json_t *faults = json_array();
    for (int i = 0; i < arrlen(groups) && json_array_size(faults) < MOST_FAULTS; i++) {
        const NoteGroup *group = &groups[i];
        const Note *note = group->first;
        if (cause_kind(note->cause) == NOTE_FAULT && record->sides[note->side].source == source)
            items_add(faults, "{ss ss si si}", "where", note->where, "message", note->text, "count",
                      group->count, "tick", MAX(note->tick, 0));
    }
    arrfree(groups);
    return faults;
}

/* Returns the latest matches of all the bot's versions. The server lists only a few. A static site
 * lists up to a full page, since it includes only a small selection of the bot's matches. */
static json_t *latest_matches(const Visit *visit, const SubmittedBot *bot) {
    g_auto(MatchFilter) filter = {0};
    match_filter_set_bot(&filter, visit->ledger, bot->who.id);
    g_autoptr(GPtrArray) records =
        visit_matches(visit, &filter, visit_is_live(visit) ? LATEST_MATCHES : PAGE_ROWS);
    return list_matches(visit, records, WHOLE_LIST);
}

static json_t *latest_losses(const Visit *visit, const SubmittedBot *bot) {
    g_auto(MatchFilter) filter = {.hashes = texts_new(),
                                  .outcome = "loss",
                                  .bot = g_strdup(bot->who.id),
                                  .venue = venue_of_bot(bot->who.id)};
    texts_add(filter.hashes, "%s", bot->who.source_hash);
    g_autoptr(GPtrArray) records = visit_matches(visit, &filter, LATEST_LOSSES);
    return list_matches(visit, records, WHOLE_LIST);
}

static json_t *summary_of(const Visit *visit, const SubmittedBot *bot, const Standing *standing) {
    return standing ? json_sprintf("A bot by %s, ranked %d of %u.", bot->who.llm, standing->rank,
                                   visit->board->bots->len)
                    : json_sprintf("A bot by %s.", bot->who.llm);
}

json_t *view_bot(const Visit *visit, const Request *request) {
    g_autoptr(SubmittedBot) bot = visit_bot(visit, request->id);
    if (!bot)
        return NULL;
    const Standing *standing = visit_standing(visit, bot);
    g_autofree char *path = g_strconcat("bots/", request->id, NULL);
    guint rival_count;
    json_t *rivals = rivals_on(visit, bot, request->page, &rival_count);
    json_t *faults = faults_of(visit, bot->source);
    return json_pack(
        "{so so so ss sb so so so so sb so so sb so so ss so}", "history",
        history_values(visit, bot), "title", text_json(bot->who.label), "summary",
        summary_of(visit, bot, standing), "failing_since",
        text_of_time(bot->refresh_failing_since).minute, "damaged", json_is_null(faults), "bot",
        public_bot_json(bot, standing), "model", model_link(visit, bot->who.llm), "standings",
        list_standing(&(Listing){.visit = visit, .bot_id = bot->who.id}, standing), "rivals",
        rivals, "has_rivals", rival_count > 0, "faults", faults, "versions",
        versions_on(visit, request->id, (Span){.first = 0, .end = LATEST_VERSIONS}),
        "more_versions", bot->versions > LATEST_VERSIONS, "matches", latest_matches(visit, bot),
        "lost", section_named("matches", latest_losses(visit, bot)), "no_fights",
        visit_is_live(visit) ? "No fights yet." : "None of its fights is in this site's selection.",
        "pager", list_pager(path, request->page, rival_count));
}

json_t *view_versions(const Visit *visit, const Request *request) {
    g_autoptr(SubmittedBot) bot = visit_bot(visit, request->id);
    g_autofree char *path = g_strconcat("versions/", request->id, NULL);
    return bot ? json_pack("{so so so so}", "title", json_sprintf("Versions of %s", bot->who.label),
                           "bot", public_bot_json(bot, NULL), "versions",
                           versions_on(visit, request->id,
                                       page_span(request->page, (guint)bot->versions)),
                           "pager", list_pager(path, request->page, bot->versions))
               : NULL;
}
