#include "ledger/matches.h"

#include "ledger/seasons.h"
#include "ledger/sources.h"
#include "sql.h"
#include "support/text.h"

#include <string.h>

enum { SHORTEST_PREFIX = 4 };

// clang-format off
#define SIDE_COLUMNS(side, prefix) \
    COLUMN_AS(MatchRecord, sides[side].source, prefix "source"), \
    COLUMN_AS(MatchRecord, sides[side].who.id, prefix "bot"), \
    COLUMN_AS(MatchRecord, sides[side].who.name, prefix "name"), \
    COLUMN_AS(MatchRecord, sides[side].who.llm, prefix "llm"), \
    COLUMN_AS(MatchRecord, result.hp[side], prefix "hp"), \
    COLUMN_AS(MatchRecord, result.faults[side], prefix "faults"), \
    COLUMN_AS(MatchRecord, sides[side].usage.cpu_us, prefix "cpu_us"), \
    COLUMN_AS(MatchRecord, sides[side].usage.slowest_call_us, prefix "slowest_call_us"), \
    COLUMN_AS(MatchRecord, sides[side].usage.peak_memory_kib, prefix "peak_memory_kib"), \
    COLUMN_AS(MatchRecord, sides[side].who.source_hash, prefix "hash"), \
    COLUMN_AS(MatchRecord, sides[side].who.label, prefix "label"), \
    COLUMN_AS(MatchRecord, sides[side].hidden, prefix "hidden")

#define BIND_SIDE(prefix, match, side, number) \
    BIND(prefix##_source, number), \
    BIND(prefix##_bot, (match)->plan.bots[side]->id), \
    BIND(prefix##_name, (match)->plan.bots[side]->name), \
    BIND(prefix##_llm, (match)->plan.bots[side]->llm), \
    BIND(prefix##_hp, (match)->result.hp[side]), \
    BIND(prefix##_faults, (match)->result.faults[side]), \
    BIND(prefix##_cpu_us, (match)->usage[side].cpu_us), \
    BIND(prefix##_slowest_call_us, (match)->usage[side].slowest_call_us), \
    BIND(prefix##_peak_memory_kib, (match)->usage[side].peak_memory_kib)
// clang-format on

static const Column COLUMNS[] = {
    COLUMN(MatchRecord, number),
    COLUMN(MatchRecord, id),
    COLUMN(MatchRecord, played_at),
    WORD_COLUMN(MatchRecord, kind, "kind", KIND_NAMES),
    COLUMN(MatchRecord, engine_revision),
    COLUMN(MatchRecord, rule_set),
    COLUMN(MatchRecord, seed),
    COLUMN(MatchRecord, sandbox),
    WORD_COLUMN(MatchRecord, result.winner, "winner", WINNER_NAMES),
    WORD_COLUMN(MatchRecord, result.reason, "reason", REASON_NAMES),
    COLUMN_AS(MatchRecord, result.ticks, "ticks"),
    COLUMN(MatchRecord, replay),
    COLUMN(MatchRecord, replay_bytes),
    SIDE_COLUMNS(0, "a_"),
    SIDE_COLUMNS(1, "b_"),
    COLUMN(MatchRecord, python),
    {0},
};
static const RowType MATCH = {COLUMNS, sizeof(MatchRecord), (GDestroyNotify)match_record_free};

void ledger_record_match(Ledger *ledger, const PlayedMatch *match, MatchKind kind) {
    const MatchPlan *plan = &match->plan;
    const Result *result = &match->result;
    gint64 rule_set = ledger_store_rules(ledger, plan->rules), sources[SIDES];
    for (int side = 0; side < SIDES; side++) {
        sources[side] = ledger_store_source(ledger, plan->bots[side]);
        ledger_time_source(ledger, sources[side], match->usage[side].own_us);
    }
    sql_run(ledger, SQL("add_match", BIND(id, match->id), BIND(kind, KIND_NAMES[kind]),
                        BIND(revision, plan->rules->revision), BIND(rule_set, rule_set),
                        BIND(seed, plan->seed), BIND(sandbox, match->sandbox),
                        BIND(python, match->python), BIND(winner, WINNER_NAMES[result->winner]),
                        BIND(reason, REASON_NAMES[result->reason]), BIND(ticks, result->ticks),
                        BIND(replay, match->replay_path), BIND(replay_bytes, match->replay_bytes),
                        BIND_SIDE(a, match, 0, sources[0]), BIND_SIDE(b, match, 1, sources[1])));
}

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

MatchRecord *ledger_find_match(Ledger *ledger, const char *id, GError **error) {
    g_autoptr(GPtrArray) found = strlen(id) < SHORTEST_PREFIX
                                     ? g_ptr_array_new()
                                     : sql_list(ledger, &MATCH, SQL("find_match", BIND(id, id)));
    if (!ledger_ok(ledger, error))
        return NULL;
    if (found->len == 1)
        return g_ptr_array_steal_index(found, 0);
    if (found->len == 0)
        failure_set(error, FAILURE_INPUT,
                    "there is no match or replay file '%s'. `botarena matches` lists the ids", id);
    else
        failure_set(error, FAILURE_INPUT,
                    "more than one match's id starts with '%s': give more of it", id);
    return NULL;
}

/* SQLite takes a list as the text of an array. */
static char *as_list(const GPtrArray *hashes) {
    GString *list = g_string_new("[");
    for (guint i = 0; i < hashes->len; i++) {
        g_autofree char *quoted = text_quoted(hashes->pdata[i]);
        g_string_append_printf(list, "%s%s", i ? "," : "", quoted);
    }
    return g_string_free(g_string_append_c(list, ']'), FALSE);
}

GPtrArray *ledger_list_matches(Ledger *ledger, const GPtrArray *hashes, gint64 before,
                               gint64 limit) {
    if (!hashes)
        return sql_list(ledger, &MATCH,
                        SQL("newest_matches", BIND(before, before), BIND(limit, limit)));
    g_autofree char *list = as_list(hashes);
    return sql_list(ledger, &MATCH,
                    SQL("newest_matches_of_sources", BIND(hashes, list), BIND(before, before),
                        BIND(limit, limit)));
}

gint64 ledger_count_matches(Ledger *ledger, const GPtrArray *hashes) {
    if (!hashes)
        return sql_run(ledger, SQL("count_matches"));
    g_autofree char *list = as_list(hashes);
    return sql_run(ledger, SQL("count_matches_of_sources", BIND(hashes, list)));
}

GPtrArray *ledger_best_matches(Ledger *ledger, gint64 source, gint64 rule_set, int limit) {
    return sql_list(
        ledger, &MATCH,
        SQL("best_matches", BIND(source, source), BIND(rule_set, rule_set), BIND(limit, limit)));
}

MatchRecord *ledger_newest_faulty_match(Ledger *ledger, gint64 source) {
    return sql_first(ledger, &MATCH, SQL("newest_faulty_match", BIND(source, source)));
}

GPtrArray *ledger_sources_named(Ledger *ledger, const char *name) {
    return sql_texts(ledger, SQL("sources_named", BIND(name, name)));
}
