#include "ledger/upkeep.h"

#include "ledger/archive.h"
#include "ledger/query.h"
#include "support/staging.h"
#include "support/text.h"

#include <sys/stat.h>

enum { MOST_NAMED = 10 };

typedef struct {
    Ledger *ledger, *copy;
    Ledger *earlier; /* the backup that is being replaced, or NULL */
    Packed *packed;
} Backup;

static GBytes *earlier_copy(Ledger *earlier, const char *path) {
    g_autoptr(Query) query = earlier ? query_start(earlier, "packed_replay", "s", path) : NULL;
    if (!query || !query_next(earlier, query))
        return NULL;
    const void *bytes = sqlite3_column_blob(query, 0);
    return g_bytes_new(bytes, (gsize)sqlite3_column_bytes(query, 0));
}

/* The backup that is being replaced may hold the last good copy. Failing that, what is left of the
 * file is better than nothing. */
static void pack_damaged(Backup *backup, const json_t *row, GBytes *content, const GError *damage) {
    g_autoptr(GBytes) earlier = earlier_copy(backup->earlier, row_text(row, "replay"));
    if (earlier || content)
        query_run(backup->copy, "pack_replay", "sb", row_text(row, "replay"),
                  earlier ? earlier : content);
    backup->packed->missing += !content;
    backup->packed->damaged += content != NULL;
    if (backup->packed->problems->len < MOST_NAMED)
        g_ptr_array_add(
            backup->packed->problems,
            g_strconcat(damage->message, earlier ? ". The last backup's copy is kept" : "", NULL));
}

static void pack_one(Backup *backup, const json_t *row) {
    g_autoptr(GError) damage = NULL;
    g_autoptr(GBytes) content = NULL;
    if (archive_check(backup->ledger, row, &content, &damage)) {
        query_run(backup->copy, "pack_replay", "sb", row_text(row, "replay"), content);
        backup->packed->replays++;
    } else if (query_run(backup->ledger, "has_replay", "s", row_text(row, "id"))) {
        pack_damaged(backup, row, content, damage);
    } else { /* it was pruned since the copy was taken */
        query_run(backup->copy, "mark_pruned", "I", row_integer(row, "number"));
    }
}

static bool pack(Backup *backup, const char *path, GError **error) {
    g_autoptr(Ledger) copy = backup->copy = ledger_connect(backup->ledger->home, path, path);
    query_run(copy, "skip_journal", "");
    query_run(copy, "begin", "");
    for (gint64 last = 0, before = -1; last != before;) {
        g_autoptr(json_t) rows = query_rows(copy, "replays_to_pack", "I", last);
        before = last;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            last = row_integer(json_array_get(rows, i), "number");
            pack_one(backup, json_array_get(rows, i));
        }
    }
    query_run(copy, "commit", "");
    query_run(copy, "use_wal", "");
    const Packed *packed = backup->packed;
    if (packed->missing > 0 && packed->replays + packed->damaged == 0)
        return fail(error, FAILURE_HOST,
                    "every replay is missing from %s/replays: is its disk mounted?",
                    backup->ledger->home);
    return ledger_ok(backup->ledger, error) && ledger_ok(copy, error);
}

static gint64 count_lacking(const Backup *backup, const char *list, const char *has) {
    g_autoptr(Query) ids = query_start(backup->earlier, list, "");
    gint64 count = 0;
    while (query_next(backup->earlier, ids))
        count += !query_run(backup->ledger, has, "s", query_text(ids, 0));
    return count;
}

/* Matches and bots are never deleted, so a later backup of the same arena has them all. */
static bool check_replaceable(const Backup *backup, const char *path, GError **error) {
    gint64 matches = count_lacking(backup, "match_ids", "has_match");
    gint64 bots = count_lacking(backup, "bot_ids", "has_bot");
    if (!ledger_ok(backup->ledger, error))
        return false;
    if (backup->earlier->failure)
        return fail(error, FAILURE_USAGE,
                    "%s is not a backup that can be read, and was left as it is: name another "
                    "file, or give --force to replace it",
                    path);
    return matches + bots == 0 ||
           fail(error, FAILURE_USAGE,
                "%s holds %" G_GINT64_FORMAT " match%s and %" G_GINT64_FORMAT
                " bot%s that the ledger in %s lacks, and was left as it is: check --home, name "
                "another file, or give --force to replace it",
                path, matches, matches == 1 ? "" : "es", bots, plural(bots), backup->ledger->home);
}

static bool is_same_file(const struct stat *file, const char *path) {
    struct stat other;
    return stat(path, &other) == 0 && file->st_dev == other.st_dev && file->st_ino == other.st_ino;
}

bool ledger_backup(Ledger *ledger, const char *path, bool forced, Packed *packed, GError **error) {
    struct stat old = {0};
    if (stat(path, &old) == 0 && (is_same_file(&old, ledger->path) || !S_ISREG(old.st_mode)))
        return fail(error, FAILURE_USAGE,
                    "%s is the ledger itself, or is not a plain file: name another", path);
    g_autoptr(Ledger) earlier = old.st_size > 0 ? ledger_connect_read_only(path) : NULL;
    Backup backup = {.ledger = ledger, .earlier = earlier, .packed = packed};
    g_auto(Staging) staging = {0};
    if ((earlier && !forced && !check_replaceable(&backup, path, error)) ||
        !staging_begin(&staging, path, error))
        return false;
    query_run(ledger, "copy_into", "s", staging.path);
    return (ledger_ok(ledger, error) && pack(&backup, staging.path, error) &&
            staging_finish(&staging, path, error)) ||
           fail_within(error, "no backup was written to %s: ", path);
}

static bool unpack_one(const Ledger *ledger, Query *row, GError **error) {
    const char *relative = query_text(row, 0);
    if (!g_regex_match_simple("^replays/[0-9a-f]{2}/[0-9a-f]+\\.json\\.gz$", relative, 0, 0))
        return fail(error, FAILURE_INPUT, "the backup holds a file that is no replay: %s",
                    relative);
    /* The backup's copy may be a damaged one. */
    g_autofree char *path = g_build_filename(ledger->home, relative, NULL);
    g_autoptr(GBytes) present = file_read(path, REPLAY_MOST_BYTES, NULL);
    if (present && replay_checksum_holds(present))
        return true;
    const void *bytes = sqlite3_column_blob(row, 1);
    g_autoptr(GBytes) content = g_bytes_new_static(bytes, (gsize)sqlite3_column_bytes(row, 1));
    return archive_write(ledger->home, relative, content, false, error);
}

bool ledger_unpack(Ledger *ledger, GError **error) {
    if (!query_run(ledger, "has_packed_replays", ""))
        return ledger_ok(ledger, error);
    if (ledger->is_copy)
        return fail(error, FAILURE_HOST,
                    "%s is a backup, whose replays cannot be unpacked where it is: copy it to "
                    "ledger.db in a folder that you can write to",
                    ledger->path);
    ledger_begin(ledger);
    Query *rows = query_start(ledger, "packed_replays", "");
    while (query_next(ledger, rows))
        unpack_one(ledger, rows, &ledger->failure);
    sqlite3_reset(rows);
    if (!ledger->failure)
        archive_sync(ledger->home, &ledger->failure);
    query_run(ledger, "drop_packed_replays", "");
    query_run(ledger, "commit", "");
    query_run(ledger, "shrink", ""); /* outside a transaction, but under the writer's lock */
    query_run(ledger, "begin", "");
    return ledger_commit(ledger, error);
}
