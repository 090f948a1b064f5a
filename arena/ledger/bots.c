#include "ledger/bots.h"

#include "ledger/matches.h"
#include "ledger/query.h"

enum { ID_DIGITS = 8 };

json_t *ledger_find_bot(Ledger *ledger, const char *id) {
    return rows_first(query_rows(ledger, "find_bot", "s", id));
}

json_t *ledger_find_bot_at(Ledger *ledger, const char *repository, const char *branch) {
    return rows_first(query_rows(ledger, "find_bot_at", "ss", repository, branch));
}

json_t *ledger_bots_named(Ledger *ledger, const char *name) {
    return query_rows(ledger, "bots_named", "s", name);
}

json_t *ledger_bots_of_repository(Ledger *ledger, const char *repository) {
    return query_rows(ledger, "bots_of_repository", "s", repository);
}

json_t *ledger_list_bots(Ledger *ledger) {
    return query_rows(ledger, "list_bots", "");
}

#define IDENTITY_COLUMNS(Type)                                                                     \
    COLUMN_AS(Type, who.id, "id"), COLUMN_AS(Type, who.name, "name"),                              \
        COLUMN_AS(Type, who.label, "label"), COLUMN_AS(Type, who.llm, "llm"),                      \
        COLUMN_AS(Type, who.source_hash, "source_hash")

GArray *ledger_list_entrants(Ledger *ledger) {
    static const Column columns[] = {
        IDENTITY_COLUMNS(Entrant), COLUMN(Entrant, source), COLUMN(Entrant, cost_us), {0}};
    g_auto(Rows) rows = rows_begin(ledger, columns, SQL("list_entrants"));
    GArray *entrants = entrants_new();
    for (Entrant entrant = {0}; rows_next(&rows, &entrant);)
        g_array_append_val(entrants, entrant);
    return entrants;
}

json_t *ledger_list_versions(Ledger *ledger, const char *id) {
    return query_rows(ledger, "list_versions", "s", id);
}

json_t *ledger_version_hashes(Ledger *ledger, const char *id) {
    json_t *hashes = json_array();
    g_autoptr(Query) query = query_start(ledger, "list_versions", "s", id);
    while (query_next(ledger, query))
        json_array_append_new(hashes, json_string(query_text(query, 0)));
    return hashes;
}

GHashTable *ledger_retired_keys(Ledger *ledger) {
    g_autoptr(GPtrArray) list = sql_texts(ledger, SQL("retired_keys"));
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_add(keys, g_steal_pointer(&list->pdata[i]));
    return keys;
}

bool ledger_is_barred(Ledger *ledger, const Address *address) {
    return query_run(ledger, "is_barred", "ss", address->owner, address->repository);
}

int ledger_count_web_bots(Ledger *ledger, const char *owner) {
    return (int)query_run(ledger, "count_web_bots", "s", owner);
}

static char *unused_id(Ledger *ledger) {
    for (;;) {
        g_autofree char *id = ledger_new_id(ID_DIGITS);
        g_autoptr(json_t) taken = ledger_find_bot(ledger, id);
        if (!taken)
            return g_steal_pointer(&id);
    }
}

json_t *ledger_put_bot(Ledger *ledger, const FetchRequest *request, const Fetched *fetched,
                       bool from_web) {
    const Address *address = request->address;
    g_autofree char *ca_file =
        request->access.ca_file ? g_canonicalize_filename(request->access.ca_file, NULL) : NULL;
    const Bot *bot = fetched->bot;
    g_autoptr(json_t) known = ledger_find_bot_at(ledger, address->repository, fetched->branch);
    g_autofree char *id = known ? g_strdup(row_text(known, "id")) : unused_id(ledger);
    gint64 source = ledger_store_source(ledger, bot);
    query_run(ledger, "put_bot", "ssssssssIssi", id, address->repository, fetched->branch,
              address->url, address->owner, bot->name, bot->llm, bot->prompt, source,
              fetched->commit, ca_file, from_web);
    query_run(ledger, "add_version", "sIs", id, source, fetched->commit);
    return ledger_find_bot(ledger, id);
}

void ledger_retire_bot(Ledger *ledger, const char *id, bool retired) {
    query_run(ledger, "retire_bot", "si", id, retired);
}

void ledger_adopt_bot(Ledger *ledger, const char *id) {
    query_run(ledger, "adopt_bot", "s", id);
}

json_t *ledger_retire_owner(Ledger *ledger, const char *owner, bool retired) {
    query_run(ledger, retired ? "bar_owner" : "admit_owner", "s", owner);
    return query_rows(ledger, "retire_bots_of_owner", "si", owner, retired);
}

json_t *bot_row_json(const json_t *row) {
    json_t *bot = row_pick(row, "id name label llm prompt url branch owner source_hash versions");
    const char *competitor = row_text(row, "competitor");
    json_object_set(bot, "commit", json_object_get(row, "commit_id"));
    json_object_set_new(bot, "submitted_at", time_json(row_integer(row, "submitted_at")));
    json_object_set_new(bot, "retired", json_boolean(row_integer(row, "retired")));
    json_object_set_new(
        bot, "same_code_as",
        text_json(g_strcmp0(competitor, row_text(row, "id")) == 0 ? NULL : competitor));
    return bot;
}
