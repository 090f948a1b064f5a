#include "ledger/bots.h"

#include "ledger/sources.h"
#include "sql.h"

enum { ID_DIGITS = 8 };

#define IDENTITY_COLUMNS(Type)                                                                     \
    COLUMN_AS(Type, who.id, "id"), COLUMN_AS(Type, who.name, "name"),                              \
        COLUMN_AS(Type, who.label, "label"), COLUMN_AS(Type, who.llm, "llm"),                      \
        COLUMN_AS(Type, who.source_hash, "source_hash")

static const Column COLUMNS[] = {
    IDENTITY_COLUMNS(SubmittedBot),
    COLUMN(SubmittedBot, repository),
    COLUMN(SubmittedBot, branch),
    COLUMN(SubmittedBot, url),
    COLUMN(SubmittedBot, owner),
    COLUMN(SubmittedBot, prompt),
    COLUMN(SubmittedBot, source),
    COLUMN_AS(SubmittedBot, commit, "commit_id"),
    COLUMN(SubmittedBot, ca_file),
    COLUMN(SubmittedBot, submitted_at),
    COLUMN(SubmittedBot, retired),
    COLUMN(SubmittedBot, from_web),
    COLUMN(SubmittedBot, cost_us),
    COLUMN(SubmittedBot, competitor),
    COLUMN(SubmittedBot, versions),
    COLUMN(SubmittedBot, version),
    COLUMN(SubmittedBot, withdrawn),
    COLUMN(SubmittedBot, dropped),
    COLUMN(SubmittedBot, erased),
    COLUMN(SubmittedBot, to_erase),
    COLUMN(SubmittedBot, on_default_branch),
    COLUMN(SubmittedBot, refresh_problem),
    COLUMN(SubmittedBot, refresh_failing_since),
    COLUMN(SubmittedBot, broken_commit),
    COLUMN(SubmittedBot, broken_at),
    {0},
};
static const RowType BOT = {
    .columns = COLUMNS, .size = sizeof(SubmittedBot), .free = (GDestroyNotify)submitted_bot_free};

SubmittedBot *ledger_find_bot(Ledger *ledger, const char *id) {
    return sql_first(ledger, &BOT, SQL("find_bot", BIND(id, id)));
}

SubmittedBot *ledger_find_bot_at(Ledger *ledger, const char *repository, const char *branch) {
    return sql_first(ledger, &BOT,
                     SQL("find_bot_at", BIND(repository, repository), BIND(branch, branch)));
}

GPtrArray *ledger_bots_named(Ledger *ledger, const char *name) {
    return sql_list(ledger, &BOT, SQL("bots_named", BIND(name, name)));
}

GPtrArray *ledger_bots_of_repository(Ledger *ledger, const char *repository) {
    return sql_list(ledger, &BOT, SQL("bots_of_repository", BIND(repository, repository)));
}

GPtrArray *ledger_list_bots(Ledger *ledger) {
    return sql_list(ledger, &BOT, SQL("list_bots"));
}

static GArray *read_entrants(Ledger *ledger, Statement statement) {
    static const Column columns[] = {
        IDENTITY_COLUMNS(Entrant), COLUMN(Entrant, source), COLUMN(Entrant, cost_us), {0}};
    g_auto(Rows) rows = rows_begin(ledger, columns, statement);
    GArray *entrants = entrants_new();
    for (Entrant entrant = {0}; rows_next(&rows, &entrant);) {
        Entrant *last = entrants->len ? &g_array_index(entrants, Entrant, entrants->len - 1) : NULL;
        bool is_twin = last && last->source == entrant.source;
        entrant.who.kin = KIN_EQUAL;
        if (is_twin)
            entrant.who.kin = sql_run(ledger, SQL("came_before_code", BIND(id, entrant.who.id),
                                                  BIND(source, entrant.source)))
                                  ? KIN_ELDER
                                  : KIN_LATER;
        if (is_twin)
            identities_add(&last->twins, entrant.who);
        else
            g_array_append_val(entrants, entrant);
    }
    return entrants;
}

GArray *ledger_list_entrants(Ledger *ledger) {
    return read_entrants(ledger, SQL("list_entrants"));
}

GArray *ledger_past_entrants(Ledger *ledger, gint64 season) {
    return read_entrants(ledger, SQL("season_players", BIND(season, season)));
}

GPtrArray *ledger_list_versions(Ledger *ledger, const char *id) {
    static const Column columns[] = {COLUMN(Version, source_hash),
                                     COLUMN_AS(Version, commit, "commit_id"),
                                     COLUMN(Version, added_at),
                                     COLUMN_AS(Version, number, "ordinal"),
                                     {0}};
    return sql_list(ledger,
                    &(RowType){.columns = columns,
                               .size = sizeof(Version),
                               .free = (GDestroyNotify)version_free},
                    SQL("list_versions", BIND(bot, id)));
}

GPtrArray *ledger_version_hashes(Ledger *ledger, const char *id) {
    return sql_texts(ledger, SQL("list_versions", BIND(bot, id)));
}

GHashTable *ledger_retired_ids(Ledger *ledger) {
    g_autoptr(GPtrArray) list = sql_texts(ledger, SQL("retired_ids"));
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_add(keys, g_steal_pointer(&list->pdata[i]));
    return keys;
}

bool ledger_is_barred(Ledger *ledger, const char *owner, const char *repository,
                      const char *branch) {
    return sql_run(ledger, SQL("is_barred", BIND(owner, owner), BIND(repository, repository),
                               BIND(branch, branch)));
}

int ledger_count_web_bots(Ledger *ledger, const char *owner, bool only_default_branches) {
    return (int)sql_run(ledger, SQL("count_web_bots", BIND(owner, owner),
                                    BIND(only_default, only_default_branches)));
}

SubmittedBot *ledger_retired_holder(Ledger *ledger, const char *hash, const char *entering) {
    return sql_first(ledger, &BOT,
                     SQL("retired_holder", BIND(hash, hash), BIND(entering, entering)));
}

/* The id starts with a letter, since a spreadsheet would read an id like 12e45678 as a number. */
static char *unused_id(Ledger *ledger) {
    for (;;) {
        g_autofree char *id = ledger_new_id(ID_DIGITS);
        if (g_ascii_isalpha(*id) && !sql_run(ledger, SQL("has_bot", BIND(id, id))))
            return g_steal_pointer(&id);
    }
}

SubmittedBot *ledger_put_bot(Ledger *ledger, const BotOrigin *origin, const Bot *bot) {
    g_autofree char *ca_file =
        origin->ca_file ? g_canonicalize_filename(origin->ca_file, NULL) : NULL;
    g_autoptr(SubmittedBot) known = ledger_find_bot_at(ledger, origin->repository, origin->branch);
    g_autofree char *id = known ? g_strdup(known->who.id) : unused_id(ledger);
    gint64 source = ledger_store_source(ledger, bot);
    sql_run(ledger, SQL("forget_erased_branch", BIND(repository, origin->repository),
                        BIND(branch, origin->branch)));
    sql_run(ledger,
            SQL("put_bot", BIND(id, id), BIND(repository, origin->repository),
                BIND(branch, origin->branch), BIND(url, origin->url), BIND(owner, origin->owner),
                BIND(name, bot->name), BIND(llm, bot->llm), BIND(prompt, bot->prompt),
                BIND(source, source), BIND(commit, origin->commit), BIND(ca_file, ca_file),
                BIND(from_web, origin->from_web), BIND(sender, origin->sender)));
    sql_run(ledger,
            SQL("add_version", BIND(bot, id), BIND(source, source), BIND(commit, origin->commit)));
    return ledger_find_bot(ledger, id);
}

void ledger_set_branch(Ledger *ledger, const char *id, const char *branch, bool is_default) {
    sql_run(ledger,
            SQL("set_branch", BIND(id, id), BIND(branch, branch), BIND(is_default, is_default)));
    if (is_default)
        sql_run(ledger, SQL("demote_other_branches", BIND(id, id)));
}

void ledger_withdraw_bot(Ledger *ledger, const char *id, const char *commit) {
    sql_run(ledger, SQL("withdraw_bot", BIND(id, id), BIND(commit, commit)));
}

void ledger_mark_listed(Ledger *ledger, const char *id) {
    sql_run(ledger, SQL("mark_listed", BIND(id, id)));
}

GPtrArray *ledger_listed_bots(Ledger *ledger) {
    return sql_list(ledger, &BOT, SQL("listed_bots"));
}

void ledger_drop_bot(Ledger *ledger, const char *id) {
    sql_run(ledger, SQL("drop_bot", BIND(id, id)));
}

void ledger_retire_bot(Ledger *ledger, const char *id, bool retired) {
    sql_run(ledger, SQL("retire_bot", BIND(id, id), BIND(retired, retired)));
}

void ledger_note_refresh(Ledger *ledger, const char *id, const char *problem,
                         const char *broken_commit) {
    sql_run(ledger, SQL("note_refresh", BIND(id, id), BIND(problem, problem),
                        BIND(broken_commit, broken_commit)));
}

void ledger_adopt_bot(Ledger *ledger, const char *id) {
    sql_run(ledger, SQL("adopt_bot", BIND(id, id)));
}

GPtrArray *ledger_retire_owner(Ledger *ledger, const char *owner, bool retired) {
    sql_run(ledger, SQL(retired ? "bar_owner" : "admit_owner", BIND(owner, owner)));
    return sql_texts(ledger,
                     SQL("retire_bots_of_owner", BIND(owner, owner), BIND(retired, retired)));
}
