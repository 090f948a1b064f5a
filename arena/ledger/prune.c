#include "ledger/upkeep.h"

#include "ledger/query.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* More than marking one batch of rows can write. */
enum { ROOM_TO_MARK = 16 << 20 };

static bool mark_pruned(Ledger *ledger, const json_t *rows, GError **error) {
    ledger_begin(ledger);
    for (size_t i = 0; i < json_array_size(rows); i++)
        query_run(ledger, "mark_pruned", "I", row_integer(json_array_get(rows, i), "number"));
    return ledger_commit(ledger, error);
}

static bool disk_is_full(const Ledger *ledger) {
    struct statvfs disk;
    return statvfs(ledger->home, &disk) == 0 && disk.f_bavail * disk.f_frsize < ROOM_TO_MARK;
}

/* Rows are marked before their files go, so that a crash leaves a stray and never a missing file.
 * Only a full disk reverses that, since marking then needs the room that the files take. */
static bool prune_some(Ledger *ledger, const json_t *rows, Pruned *pruned, GError **error) {
    g_autoptr(GError) problem = NULL;
    bool marked = mark_pruned(ledger, rows, &problem);
    if (!marked && !disk_is_full(ledger)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        g_autofree char *path =
            g_build_filename(ledger->home, row_text(json_array_get(rows, i), "replay"), NULL);
        unlink(path);
        pruned->removed++;
        pruned->removed_bytes += row_integer(json_array_get(rows, i), "replay_bytes");
    }
    return marked || mark_pruned(ledger, rows, error);
}

static bool is_stray(Ledger *ledger, const char *path, const char *name) {
    g_autofree char *id = g_strndup(name, strcspn(name, "."));
    struct stat status;
    bool unrecorded =
        g_str_has_suffix(name, ".json.gz.part") ||
        (g_str_has_suffix(name, ".json.gz") && !query_run(ledger, "has_replay", "s", id));
    return unrecorded && !ledger->failure && stat(path, &status) == 0 &&
           status.st_mtime < time(NULL) - RECORDED_WITHIN_SECONDS;
}

static void remove_strays(Ledger *ledger, Pruned *pruned) {
    for (int prefix = 0; prefix <= 0xff; prefix++) {
        g_autofree char *folder = g_strdup_printf("%s/replays/%02x", ledger->home, prefix);
        g_autoptr(GPtrArray) names = folder_list(folder, NULL);
        for (guint i = 0; names && i < names->len; i++) {
            g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
            pruned->strays += is_stray(ledger, path, names->pdata[i]) && unlink(path) == 0;
        }
    }
}

bool ledger_prune(Ledger *ledger, gint64 played_by, gint64 most_bytes, Pruned *pruned,
                  GError **error) {
    remove_strays(ledger, pruned);
    gint64 newest = query_run(ledger, "newest_to_prune", "II", played_by, most_bytes);
    for (;;) {
        g_autoptr(json_t) rows = query_rows(ledger, "replays_to_prune", "I", newest);
        if (json_array_size(rows) == 0)
            break;
        if (!prune_some(ledger, rows, pruned, error))
            return false;
    }
    g_autoptr(json_t) totals = rows_first(query_rows(ledger, "replay_totals", ""));
    pruned->kept = row_integer(totals, "count");
    pruned->kept_bytes = row_integer(totals, "bytes");
    return ledger_ok(ledger, error);
}
