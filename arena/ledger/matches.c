#include "ledger/matches.h"

#include "ledger/query.h"
#include "ledger/seasons.h"
#include "support/text.h"

#include <string.h>

enum { SHORTEST_PREFIX = 4 };

bool ledger_has_match(Ledger *ledger, const MatchPlan *plan) {
    MatchSearch search = {{ledger_find_source(ledger, plan->bots[0]->source_hash),
                           ledger_find_source(ledger, plan->bots[1]->source_hash)},
                          ledger_find_rules(ledger, plan->rules),
                          plan->rules->revision,
                          plan->seed,
                          plan->seed};
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(KnownMatch));
    ledger_known_matches(ledger, &search, known);
    return known->len > 0;
}

json_t *ledger_best_matches(Ledger *ledger, gint64 source, gint64 rule_set, int limit) {
    return query_rows(ledger, "best_matches", "IIi", source, rule_set, limit);
}

void ledger_record_match(Ledger *ledger, const PlayedMatch *match, const char *kind) {
    enum { FIRST_SIDE_PARAMETER = 13, SIDE_PARAMETERS = 9 };
    const MatchPlan *plan = &match->plan;
    const Result *result = &match->result;
    g_autoptr(Query) query =
        query_start(ledger, "add_match", "ssiIIsssisIs", match->id, kind, plan->rules->revision,
                    ledger_store_rules(ledger, plan->rules), plan->seed, match->sandbox,
                    WINNER_NAMES[result->winner], REASON_NAMES[result->reason], result->ticks,
                    match->replay_path, match->replay_bytes, match->python);
    for (int side = 0; side < SIDES; side++) {
        const Bot *bot = plan->bots[side];
        const Usage *usage = &match->usage[side];
        gint64 source = ledger_store_source(ledger, bot);
        ledger_time_source(ledger, source, usage->own_us);
        query_bind(ledger, query, FIRST_SIDE_PARAMETER + side * SIDE_PARAMETERS, "IsssdiIII",
                   source, bot->id, bot->name, bot->llm, result->hp[side], result->faults[side],
                   usage->cpu_us, usage->slowest_call_us, usage->peak_memory_kib);
    }
    query_next(ledger, query);
}

json_t *ledger_find_match(Ledger *ledger, const char *id, GError **error) {
    g_autoptr(json_t) rows =
        strlen(id) < SHORTEST_PREFIX ? json_array() : query_rows(ledger, "find_match", "s", id);
    if (!ledger_ok(ledger, error))
        return NULL;
    if (json_array_size(rows) == 1)
        return rows_first(g_steal_pointer(&rows));
    if (json_array_size(rows) == 0)
        failure_set(error, FAILURE_INPUT,
                    "there is no match or replay file '%s'. `botarena matches` lists the ids", id);
    else
        failure_set(error, FAILURE_INPUT,
                    "more than one match's id starts with '%s': give more of it", id);
    return NULL;
}

json_t *ledger_list_matches(Ledger *ledger, const json_t *hashes, gint64 before, gint64 limit) {
    if (!hashes)
        return query_rows(ledger, "newest_matches", "II", before, limit);
    g_autofree char *list = json_dumps(hashes, 0);
    return query_rows(ledger, "newest_matches_of_sources", "sII", list, before, limit);
}

gint64 ledger_count_matches(Ledger *ledger, const json_t *hashes) {
    if (!hashes)
        return query_run(ledger, "count_matches", "");
    g_autofree char *list = json_dumps(hashes, 0);
    return query_run(ledger, "count_matches_of_sources", "s", list);
}

json_t *ledger_newest_faulty_match(Ledger *ledger, gint64 source) {
    return rows_first(query_rows(ledger, "newest_faulty_match", "I", source));
}

json_t *ledger_sources_named(Ledger *ledger, const char *name) {
    json_t *hashes = json_array();
    g_autoptr(Query) query = query_start(ledger, "sources_named", "s", name);
    while (query_next(ledger, query))
        json_array_append_new(hashes, json_string(query_text(query, 0)));
    return hashes;
}

Result match_row_result(const json_t *row) {
    Result result = {
        .winner = MAX(text_index(row_text(row, "winner"), WINNER_NAMES, WINNER_COUNT), 0),
        .reason = MAX(text_index(row_text(row, "reason"), REASON_NAMES, REASON_COUNT), 0),
        .ticks = (int)row_integer(row, "ticks")};
    for (int side = 0; side < SIDES; side++) {
        result.hp[side] = json_number_value(row_side(row, side, "hp"));
        result.faults[side] = (int)json_integer_value(row_side(row, side, "faults"));
    }
    return result;
}

static json_t *side_json(const json_t *row, int side) {
    return json_pack("{sO sO so sO sO sO sO sO sO sO}", "name", row_side(row, side, "name"),
                     "label", row_side(row, side, "label"), "hp",
                     number_json(json_number_value(row_side(row, side, "hp"))), "faults",
                     row_side(row, side, "faults"), "llm", row_side(row, side, "llm"), "id",
                     row_side(row, side, "bot"), "source_hash", row_side(row, side, "hash"),
                     "cpu_us", row_side(row, side, "cpu_us"), "slowest_call_us",
                     row_side(row, side, "slowest_call_us"), "peak_memory_kib",
                     row_side(row, side, "peak_memory_kib"));
}

json_t *match_row_json(const Ledger *ledger, const json_t *row) {
    json_t *match = row_pick(row, "id seed winner reason ticks sandbox python kind");
    g_autofree char *path = row_text(row, "replay")
                                ? g_build_filename(ledger->home, row_text(row, "replay"), NULL)
                                : NULL;
    json_object_set_new(match, "played_at", time_json(row_integer(row, "played_at")));
    json_object_set_new(match, "replay", text_json(path));
    json_object_set_new(match, "pruned", json_boolean(!path));
    json_object_set_new(match, "bots", json_pack("[oo]", side_json(row, 0), side_json(row, 1)));
    return match;
}
