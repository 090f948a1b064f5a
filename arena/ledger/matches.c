#include "ledger/matches.h"

#include "ledger/events.h"

#include "ledger/names.h"
#include "ledger/sources.h"
#include "sql.h"

#include <string.h>

enum { SHORTEST_PREFIX = 4 };

static const RowType MATCH = {.columns = MATCH_COLUMNS,
                              .size = sizeof(MatchRecord),
                              .free = (GDestroyNotify)match_record_free};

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
    g_autoptr(MatchRecord) record = match_record_new(match, kind);
    record->rule_set = ledger_store_rules(ledger, match->plan.rules);
    for (int side = 0; side < SIDES; side++) {
        record->sides[side].source = ledger_store_source(ledger, match->plan.bots[side]);
        ledger_time_source(ledger, record->sides[side].source, match->usage[side].own_us);
    }
    sql_store(ledger, "add_match", MATCH_COLUMNS, record);
}

bool ledger_has_match(Ledger *ledger, const MatchPlan *plan) {
    MatchSearch search = {.sources = {ledger_find_source(ledger, plan->bots[0]->source_hash),
                                      ledger_find_source(ledger, plan->bots[1]->source_hash)},
                          .rule_set = ledger_find_rules(ledger, plan->rules),
                          .revision = plan->rules->revision,
                          .least_seed = plan->seed,
                          .most_seed = plan->seed,
                          .for_ladder = plan->random_seeds.are_secret};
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
