#include "ledger/tries.h"

#include "ledger/archive.h"
#include "ledger/open.h"
#include "ledger/shown.h"
#include "ledger/sources.h"
#include "migrate_tries.h"
#include "scrub.h"
#include "sql.h"

#include <unistd.h>

static const RowType MATCH = {.columns = MATCH_COLUMNS,
                              .size = sizeof(MatchRecord),
                              .free = (GDestroyNotify)match_record_free};

bool is_try_id(const char *text) {
    return strspn(text, "0123456789abcdef") == TRY_ID_DIGITS && !text[TRY_ID_DIGITS];
}

bool ledger_has_tries(const Ledger *ledger) {
    g_autofree char *folder = g_build_filename(ledger->home, "tries", NULL);
    return ledger->tries || g_file_test(folder, G_FILE_TEST_IS_DIR);
}

Ledger *ledger_tries(Ledger *ledger) {
    if (ledger->tries || ledger->failure)
        return ledger->tries ? ledger->tries : ledger;
    g_autofree char *folder = g_build_filename(ledger->home, "tries", NULL);
    if (!(ledger->tries = ledger_open(folder, HOME_ADD, &ledger->failure)))
        return ledger;
    ledger_set_patience(ledger->tries, ledger->patience_ms);
    /* The tries' ledger syncs to disk rarely, so that its syncs do not delay the arena's own
     * commits. */
    sql_run(ledger->tries, SQL("sync_rarely"));
    return ledger->tries;
}

/* The replay is written inside the transaction, so that an erasure sees both the file and the row,
 * or neither. The bots' code is not stored. */
bool ledger_record_try_match(Ledger *ledger, const char *job_id, PlayedMatch *match, int tried_side,
                             GError **error) {
    Ledger *tries = ledger_tries(ledger);
    g_autoptr(GBytes) content = replay_to_gzip(match->replay);
    match->id = ledger_new_id(TRY_ID_DIGITS);
    match->replay_path = g_strdup_printf("tries/%s.json.gz", match->id);
    match->replay_bytes = (gint64)g_bytes_get_size(content);
    g_autoptr(MatchRecord) record = match_record_new(match, KIND_TRY);
    ledger_begin(tries);
    record->rule_set = ledger_store_rules(tries, match->plan.rules);
    for (MatchSide *side = record->sides; side < record->sides + SIDES; side++)
        side->source = sql_run(tries, SQL("add_source", BIND(hash, side->who.source_hash)));
    sql_store(tries, "add_match", MATCH_COLUMNS, record);
    sql_run(tries, SQL("add_try_match", BIND(match, match->id), BIND(job, job_id),
                       BIND(side, tried_side)));
    if (!tries->failure)
        archive_write(ledger->home, match->replay_path, content, false, &tries->failure);
    return ledger_commit(tries, error);
}

/* Reads matches from the tries' ledger. The opponent's current public name comes from the arena's
 * ledger. */
static GPtrArray *read_matches(Ledger *ledger, Statement statement) {
    Ledger *tries = ledger_tries(ledger);
    GPtrArray *records = sql_list(tries, &MATCH, statement);
    for (guint i = 0; i < records->len; i++) {
        MatchRecord *record = records->pdata[i];
        int side = record->tried_side =
            sql_run(tries, SQL("tried_side", BIND(id, record->id))) != 0;
        record->sides[side].shown = identity_copy(&record->sides[side].who);
        ledger_show_side(ledger, &record->sides[1 - side]);
    }
    return records;
}

GPtrArray *ledger_try_matches(Ledger *ledger, const char *job_id) {
    return read_matches(ledger, SQL("try_matches", BIND(job, job_id)));
}

MatchRecord *ledger_find_try_match(Ledger *ledger, const char *id) {
    g_autoptr(GPtrArray) found =
        ledger_has_tries(ledger) ? read_matches(ledger, SQL("find_match", BIND(id, id))) : NULL;
    return found && found->len > 0 ? g_ptr_array_steal_index(found, 0) : NULL;
}

/* Runs `statement`, which must delete matches and return the paths of their replays. Then removes
 * those replay files. */
static void remove_matches(Ledger *ledger, Statement statement) {
    g_autoptr(GPtrArray) replays = sql_texts(ledger_tries(ledger), statement);
    for (guint i = 0; i < replays->len; i++) {
        g_autofree char *path = g_build_filename(ledger->home, replays->pdata[i], NULL);
        unlink(path);
    }
}

bool ledger_remove_try_match(Ledger *ledger, const char *id, GError **error) {
    ledger_begin(ledger_tries(ledger));
    remove_matches(ledger, SQL("remove_try_match", BIND(id, id)));
    return ledger_commit(ledger_tries(ledger), error);
}

/* Removes the tries whose ids `statement` returns, and returns their number. Call this inside a
 * transaction. */
static guint remove_tries(Ledger *ledger, Statement statement) {
    Ledger *tries = ledger_tries(ledger);
    g_autoptr(GPtrArray) ids = sql_texts(tries, statement);
    for (guint i = 0; i < ids->len; i++) {
        remove_matches(ledger, SQL("remove_try_matches", BIND(job, (char *)ids->pdata[i])));
        sql_run(tries, SQL("remove_job", BIND(id, (char *)ids->pdata[i])));
    }
    if (ids->len > 0)
        sql_run(tries, SQL("remove_unplayed_sources"));
    return ids->len;
}

bool ledger_forget_answers(Ledger *ledger, GError **error) {
    return scrub_wal(ledger_tries(ledger), error);
}

bool ledger_expire_tries(Ledger *ledger, TryLimits limits, GError **error) {
    Ledger *tries = ledger_tries(ledger);
    ledger_begin(tries);
    remove_tries(ledger, SQL("old_tries", BIND(seconds, limits.seconds)));
    while ((double)sql_run(tries, SQL("bytes_of_tries")) > limits.bytes &&
           remove_tries(ledger, SQL("oldest_try_of_largest_sender")) > 0)
        continue;
    return ledger_commit(tries, error);
}

static void remove_if_stray(Ledger *tries, const char *name) {
    g_autofree char *id = g_strndup(name, strcspn(name, "."));
    g_autofree char *path = g_build_filename(tries->home, name, NULL);
    if (is_try_id(id) && !sql_run(tries, SQL("has_replay", BIND(id, id))) && !tries->failure)
        unlink(path);
}

bool ledger_tidy_tries(Ledger *ledger, GError **error) {
    if (!ledger_has_tries(ledger))
        return true;
    Ledger *tries = ledger_tries(ledger);
    if (!ledger_ok(ledger, error) || !migrate_tries(tries, error))
        return false;
    ledger_begin(tries);
    g_autoptr(GPtrArray) names = folder_list(tries->home, NULL);
    for (guint i = 0; names && i < names->len; i++)
        remove_if_stray(tries, names->pdata[i]);
    return ledger_commit(tries, error);
}

bool ledger_erase_tries(Ledger *ledger, const GPtrArray *words, int *count, GError **error) {
    if (!ledger_has_tries(ledger))
        return true;
    if (!ledger_tidy_tries(ledger, error))
        return false;
    ledger_begin(ledger->tries);
    for (guint i = 0; i < words->len; i++)
        *count +=
            (int)remove_tries(ledger, SQL("tries_involving", BIND(word, (char *)words->pdata[i])));
    return ledger_commit(ledger->tries, error) && scrub_pages(ledger->tries, error);
}
