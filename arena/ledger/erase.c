#include "ledger/erase.h"

#include "connection.h"
#include "ledger/archive.h"
#include "ledger/home.h"
#include "model/bot.h"
#include "model/identity.h"
#include "scrub.h"
#include "support/stop.h"
#include "support/text.h"

#include <errno.h>
#include <unistd.h>

/* Erasing a match changes about one page, so a commit of this size keeps the WAL within a few
 * MiB. */
enum { MATCHES_A_COMMIT = 500 };

static void free_entry(void *data) {
    ChosenEntry *entry = data;
    g_free(entry->label);
    g_free(entry->event_name);
    g_free(entry);
}

void chosen_clear(Chosen *chosen) {
    g_clear_pointer(&chosen->bot_ids, g_ptr_array_unref);
    g_clear_pointer(&chosen->entries, g_ptr_array_unref);
    g_clear_pointer(&chosen->source_hashes, g_ptr_array_unref);
}

static const Column ENTRY_COLUMNS[] = {COLUMN(ChosenEntry, event),
                                       COLUMN(ChosenEntry, number),
                                       COLUMN(ChosenEntry, label),
                                       COLUMN(ChosenEntry, event_name),
                                       {0}};
static const RowType ENTRY = {
    .columns = ENTRY_COLUMNS, .size = sizeof(ChosenEntry), .free = free_entry};

static void choose_whole_event(Ledger *ledger, gint64 event) {
    g_autoptr(GPtrArray) entries =
        sql_list(ledger, &ENTRY, SQL("list_entries_of_event", BIND(event, event)));
    for (guint i = 0; i < entries->len; i++) {
        const ChosenEntry *entry = entries->pdata[i];
        sql_run(ledger,
                SQL("choose_entry", BIND(event, entry->event), BIND(number, entry->number)));
    }
}

Chosen ledger_choose(Ledger *ledger, const Choice *choice) {
    sql_run(ledger, SQL("make_chosen_bots"));
    sql_run(ledger, SQL("make_chosen_entries"));
    sql_run(ledger, SQL("make_public_code"));
    for (guint i = 0; i < choice->examples->len; i++) {
        const Bot *example = choice->examples->pdata[i];
        sql_run(ledger, SQL("add_public_code", BIND(hash, example->source_hash),
                            BIND(name, example->name)));
    }
    for (guint i = 0; i < choice->bot_ids->len; i++)
        sql_run(ledger, SQL("choose_bot", BIND(id, (char *)choice->bot_ids->pdata[i])));
    sql_run(ledger, SQL("choose_bots_of_owner", BIND(owner, choice->owner)));
    for (guint i = 0; i < choice->entries->len; i++)
        sql_run(ledger, SQL("choose_entry", BIND(event, choice->event),
                            BIND(number, g_array_index(choice->entries, int, i))));
    if (choice->erases && choice->event && choice->entries->len == 0)
        choose_whole_event(ledger, choice->event);
    if (choice->erases)
        sql_run(ledger, SQL("choose_entries_of_bots", BIND(owner, choice->owner)));
    sql_run(ledger, SQL("make_chosen_sources"));
    sql_run(ledger, SQL("make_chosen_matches"));
    return (Chosen){.bot_ids = sql_texts(ledger, SQL("list_chosen_bots")),
                    .entries = sql_list(ledger, &ENTRY, SQL("list_chosen_entries")),
                    .source_hashes = sql_texts(ledger, SQL("list_own_sources")),
                    .shared_sources = sql_run(ledger, SQL("count_shared_sources")),
                    .matches = sql_run(ledger, SQL("count_chosen_matches"))};
}

void ledger_retire_chosen_entries(Ledger *ledger, bool retired) {
    sql_run(ledger, SQL("retire_chosen_entries", BIND(retired, retired)));
}

void ledger_retire_chosen_bots(Ledger *ledger) {
    sql_run(ledger, SQL("retire_chosen_bots"));
}

typedef struct {
    gint64 number, replay_bytes;
    bool has[SIDES];
    char *replay;
} ChosenMatch;

static void free_match(void *match) {
    g_free(((ChosenMatch *)match)->replay);
    g_free(match);
}

static void erase_side(Replay *replay, int side) {
    replay_set_bot(replay, side,
                   (Contestant){.name = HIDDEN_NAME,
                                .llm = "",
                                .source_hash = replay->bots[side].source_hash});
    replay_drop_logs(replay, side);
}

static bool erase_replay(const char *home, ChosenMatch *match, GPtrArray *problems,
                         GError **error) {
    g_autofree char *path = g_build_filename(home, match->replay, NULL);
    g_autoptr(GError) damage = NULL;
    g_autoptr(Replay) replay = replay_read_file(path, &damage);
    if (!replay) {
        texts_add(problems, "a replay that cannot be read is pruned instead: %s", damage->message);
        g_clear_pointer(&match->replay, g_free);
        return unlink(path) == 0 || errno == ENOENT ||
               fail_errno(error, FAILURE_HOST, "cannot remove %s", path);
    }
    for (int side = 0; side < SIDES; side++)
        if (match->has[side])
            erase_side(replay, side);
    g_autoptr(GBytes) content = replay_to_gzip(replay);
    match->replay_bytes = (gint64)g_bytes_get_size(content);
    /* The new file is synced, since it replaces the only copy of the replay, which the opponent
     * still needs. */
    return archive_write(home, match->replay, content, true, error);
}

static bool erase_batch(Ledger *ledger, ChosenMatch *const *matches, guint count,
                        GPtrArray *problems, GError **error) {
    for (guint i = 0; i < count; i++)
        if (matches[i]->replay && !erase_replay(ledger->home, matches[i], problems, error))
            return false;
    ledger_begin(ledger);
    for (guint i = 0; i < count; i++)
        sql_run(ledger,
                SQL("erase_match", BIND(number, matches[i]->number),
                    BIND(replay, matches[i]->replay), BIND(replay_bytes, matches[i]->replay_bytes),
                    BIND(has_a, matches[i]->has[0]), BIND(has_b, matches[i]->has[1]),
                    BIND(name, HIDDEN_NAME)));
    return ledger_commit(ledger, error) && scrub_wal(ledger, error) &&
           (!stop_requested() || fail(error, FAILURE_HOST, "stopped"));
}

/* Erases the chosen bots from a replay file that has no row in the ledger, such as one that a
 * killed process left. A partly written file is removed. A complete file is rewritten instead,
 * since after a backup is restored it may be the only record of the opponent's match. */
static bool erase_stray(Ledger *ledger, const char *relative, GError **error) {
    g_autofree char *path = g_build_filename(ledger->home, relative, NULL);
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, REPLAY_MOST_BYTES, NULL) : NULL;
    g_autoptr(Replay) replay = bytes ? replay_parse(bytes, NULL) : NULL;
    bool is_chosen = !replay && bytes && g_bytes_get_size(bytes) > 0;
    for (int side = 0; replay && side < SIDES; side++)
        if (sql_run(ledger, SQL("is_chosen_side", BIND(hash, replay->bots[side].source_hash),
                                BIND(name, replay->bots[side].name)))) {
            erase_side(replay, side);
            is_chosen = true;
        }
    if (is_chosen && g_str_has_suffix(relative, ".part"))
        return unlink(path) == 0 || errno == ENOENT ||
               fail_errno(error, FAILURE_HOST, "cannot remove %s", path);
    g_autoptr(GBytes) content = is_chosen && replay ? replay_to_gzip(replay) : NULL;
    return !content || archive_write(ledger->home, relative, content, true, error);
}

static bool erase_strays(Ledger *ledger, GError **error) {
    g_autoptr(GPtrArray) strays = archive_list_strays(ledger);
    for (guint i = 0; i < strays->len; i++)
        if (!erase_stray(ledger, strays->pdata[i], error))
            return false;
    return ledger_ok(ledger, error);
}

bool ledger_erase_matches(Ledger *ledger, GPtrArray *problems, GError **error) {
    static const Column columns[] = {COLUMN(ChosenMatch, number),
                                     COLUMN_AS(ChosenMatch, has[0], "has_a"),
                                     COLUMN_AS(ChosenMatch, has[1], "has_b"),
                                     COLUMN(ChosenMatch, replay),
                                     {0}};
    if (sql_run(ledger, SQL("replay_totals")) > 0 && !home_has_replay(ledger->home, G_MAXINT64))
        return fail(error, FAILURE_HOST,
                    "every replay is missing from %s/replays: is its disk mounted?", ledger->home);
    /* Replays without a row are handled first, because they are recognised by the bots' names,
     * which the next step erases from the ledger. */
    if (!erase_strays(ledger, error))
        return false;
    g_autoptr(GPtrArray) matches = sql_list(
        ledger, &(RowType){.columns = columns, .size = sizeof(ChosenMatch), .free = free_match},
        SQL("list_chosen_matches"));
    for (guint first = 0; first < matches->len; first += MATCHES_A_COMMIT)
        if (!erase_batch(ledger, (ChosenMatch **)matches->pdata + first,
                         MIN(matches->len - first, MATCHES_A_COMMIT), problems, error))
            return false;
    return ledger_ok(ledger, error);
}

bool ledger_erase_rows(Ledger *ledger, const Chosen *chosen, const char *owner, GError **error) {
    ledger_begin(ledger);
    for (guint i = 0; i < chosen->entries->len; i++) {
        const ChosenEntry *entry = chosen->entries->pdata[i];
        sql_run(ledger, SQL("erase_reported_standing", BIND(event, entry->event),
                            BIND(label, entry->label), BIND(name, HIDDEN_NAME)));
        sql_run(ledger, SQL("erase_reported_entry", BIND(event, entry->event),
                            BIND(number, entry->number), BIND(name, HIDDEN_NAME)));
    }
    sql_run(ledger, SQL("erase_entries", BIND(name, HIDDEN_NAME)));
    sql_run(ledger, SQL("erase_jobs", BIND(owner, owner)));
    sql_run(ledger, SQL("erase_source_files"));
    sql_run(ledger, SQL("erase_versions"));
    sql_run(ledger, SQL("erase_places"));
    sql_run(ledger, SQL("erase_passes"));
    sql_run(ledger, SQL("erase_moves"));
    sql_run(ledger, SQL("erase_season_players", BIND(name, HIDDEN_NAME)));
    sql_run(ledger, SQL("erase_bots", BIND(name, HIDDEN_NAME)));
    sql_run(ledger, SQL("erase_barred_owner", BIND(owner, owner)));
    sql_run(ledger, SQL("set_holds_erased", BIND(holds, true)));
    return ledger_commit(ledger, error);
}

bool ledger_holds_erased(Ledger *ledger) {
    return sql_run(ledger, SQL("holds_erased"));
}

bool ledger_erase_unused_bytes(Ledger *ledger, GError **error) {
    if (!scrub_pages(ledger, error))
        return false;
    ledger_begin(ledger);
    sql_run(ledger, SQL("set_holds_erased", BIND(holds, false)));
    return ledger_commit(ledger, error);
}

bool ledger_has_erased(Ledger *ledger, const MatchPlan *plan) {
    for (int side = 0; side < SIDES; side++)
        if (sql_run(ledger,
                    SQL("is_erased_side", BIND(id, plan->bots[side]->id), BIND(hidden, HIDDEN_NAME),
                        BIND(hash, plan->bots[side]->source_hash))))
            return true;
    return false;
}
