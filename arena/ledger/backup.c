#include "ledger/upkeep.h"

#include "ledger/archive.h"
#include "ledger/query.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool pack_one(Ledger *ledger, Ledger *copy, const json_t *row, Packed *packed,
                     GError **error) {
    g_autofree char *path = g_build_filename(copy->home, row_text(row, "replay"), NULL);
    g_autoptr(GError) unread = NULL;
    g_autoptr(GBytes) content = file_read(path, REPLAY_MOST_BYTES, &unread);
    if (content) {
        query_run(copy, "pack_replay", "sb", row_text(row, "replay"), content);
        packed->replays++;
    } else if (!query_run(ledger, "has_replay", "s", row_text(row, "id"))) {
        query_run(copy, "mark_pruned", "I",
                  row_integer(row, "number")); /* since the copy was taken */
    } else if (access(path, F_OK) != 0 && errno == ENOENT) {
        packed->missing++;
    } else {
        return fail(error, FAILURE_HOST, "%s", unread->message);
    }
    return true;
}

static bool pack(Ledger *ledger, const char *path, Packed *packed, GError **error) {
    g_autoptr(Ledger) copy = ledger_connect(ledger->home, path, path);
    query_run(copy, "skip_journal", "");
    query_run(copy, "begin", "");
    for (gint64 last = 0, before = -1; last != before;) {
        g_autoptr(json_t) rows = query_rows(copy, "replays_to_pack", "I", last);
        before = last;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            last = row_integer(json_array_get(rows, i), "number");
            if (!pack_one(ledger, copy, json_array_get(rows, i), packed, error))
                return false;
        }
    }
    query_run(copy, "commit", "");
    query_run(copy, "use_wal", "");
    if (packed->missing > 0 && packed->replays == 0)
        return fail(error, FAILURE_HOST,
                    "every replay is missing from %s/replays: is its disk mounted?", ledger->home);
    return ledger_ok(ledger, error) && ledger_ok(copy, error);
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool ledger_backup(Ledger *ledger, const char *path, Packed *packed, GError **error) {
    if (is_same_file(path, ledger->path) ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return fail(error, FAILURE_USAGE,
                    "%s is the ledger itself, or is not a plain file: name another", path);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *partial = g_strconcat(absolute, ".XXXXXX", NULL);
    g_auto(Descriptor) file = g_mkstemp_full(partial, O_RDWR | O_CLOEXEC, 0666);
    if (file < 0)
        return fail_errno(error, FAILURE_HOST, "cannot write %s", path);
    query_run(ledger, "copy_into", "s", partial);
    if (ledger_ok(ledger, error) && pack(ledger, partial, packed, error) &&
        ((fsync(file) == 0 && rename(partial, path) == 0) ||
         fail_errno(error, FAILURE_HOST, "cannot finish")))
        return true;
    unlink(partial);
    return fail_within(error, "no backup was written to %s: ", path);
}

static bool unpack_one(const Ledger *ledger, Query *row, GError **error) {
    const char *relative = query_text(row, 0);
    if (!g_regex_match_simple("^replays/[0-9a-f]{2}/[0-9a-f]+\\.json\\.gz$", relative, 0, 0))
        return fail(error, FAILURE_INPUT, "the backup holds a file that is no replay: %s",
                    relative);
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
