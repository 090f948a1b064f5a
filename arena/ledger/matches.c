#include "ledger/matches.h"

#include "ledger/events.h"

#include "ledger/names.h"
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
    COLUMN_AS(MatchRecord, sides[side].who.label, prefix "label")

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
    COLUMN(MatchRecord, seasons),
    {0},
};
static const RowType MATCH = {COLUMNS, sizeof(MatchRecord), (GDestroyNotify)match_record_free};

static GPtrArray *read_matches(Ledger *ledger, Statement statement) {
    GPtrArray *records = sql_list(ledger, &MATCH, statement);
    for (guint i = 0; i < records->len; i++) {
        MatchRecord *record = records->pdata[i];
        record->events = ledger_events_of_match(ledger, record->number);
        ledger_show_match(ledger, record);
    }
    return records;
}

static MatchRecord *read_match(Ledger *ledger, Statement statement) {
    g_autoptr(GPtrArray) records = read_matches(ledger, statement);
    return records->len > 0 ? g_ptr_array_steal_index(records, 0) : NULL;
}

MatchRecord *ledger_match_numbered(Ledger *ledger, gint64 number) {
    return read_match(ledger, SQL("match_numbered", BIND(number, number)));
}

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

MatchRecord *ledger_find_match(Ledger *ledger, const char *slug, GError **error) {
    const char *ending = strchr(slug, '-');
    g_autofree char *id = g_strndup(slug, strcspn(slug, "-"));
    g_autoptr(GPtrArray) found = strlen(id) < SHORTEST_PREFIX
                                     ? g_ptr_array_new()
                                     : read_matches(ledger, SQL("find_match", BIND(id, id)));
    if (found->len == 1 && ending && !ledger_name_by_slug(ledger, found->pdata[0], ending + 1))
        g_ptr_array_set_size(found, 0);
    if (!ledger_ok(ledger, error))
        return NULL;
    if (found->len == 1)
        return g_ptr_array_steal_index(found, 0);
    if (found->len == 0)
        failure_set(error, FAILURE_INPUT,
                    "there is no match or replay file '%s'. `botarena matches` lists the ids",
                    slug);
    else
        failure_set(error, FAILURE_INPUT,
                    "more than one match's id starts with '%s': give more of it", id);
    return NULL;
}

GPtrArray *ledger_best_matches(Ledger *ledger, gint64 source, const char *bot, gint64 rule_set,
                               int limit) {
    GPtrArray *records = read_matches(ledger, SQL("best_matches", BIND(source, source),
                                                  BIND(rule_set, rule_set), BIND(limit, limit)));
    Venue venue = venue_of_bot(bot);
    for (guint i = 0; bot && i < records->len; i++)
        ledger_name_match(ledger, records->pdata[i], &venue);
    return records;
}

MatchRecord *ledger_newest_faulty_match(Ledger *ledger, gint64 source) {
    return read_match(ledger, SQL("newest_faulty_match", BIND(source, source)));
}

GPtrArray *ledger_sources_named(Ledger *ledger, const char *name) {
    return sql_texts(ledger, SQL("sources_named", BIND(name, name)));
}
