#include "ledger/prune.h"

#include "ledger/archive.h"
#include "ledger/home.h"
#include "stored_replay.h"
#include "support/text.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* This much free disk space, in bytes, is always enough to mark one batch of rows as pruned. */
enum { ROOM_TO_MARK = 16 << 20 };

static bool mark_pruned(Ledger *ledger, const GPtrArray *rows, GError **error) {
    ledger_begin(ledger);
    for (guint i = 0; i < rows->len; i++)
        sql_run(ledger, SQL("mark_pruned", BIND(number, ((StoredReplay *)rows->pdata[i])->number)));
    return ledger_commit(ledger, error);
}

static bool disk_is_full(const Ledger *ledger) {
    struct statvfs disk;
    return statvfs(ledger->home, &disk) == 0 && disk.f_bavail * disk.f_frsize < ROOM_TO_MARK;
}

/* Rows are marked as pruned before their files are removed, so that a crash can leave a stray file
 * but never a row whose file is missing. On a full disk the order is reversed, since marking the
 * rows needs the space that the files take. */
static bool prune_some(Ledger *ledger, const GPtrArray *rows, Pruned *pruned, GError **error) {
    g_autoptr(GError) problem = NULL;
    bool marked = mark_pruned(ledger, rows, &problem);
    if (!marked && !disk_is_full(ledger)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    for (guint i = 0; i < rows->len; i++) {
        const StoredReplay *stored = rows->pdata[i];
        g_autofree char *path = g_build_filename(ledger->home, stored->replay, NULL);
        unlink(path);
        pruned->removed++;
        pruned->removed_bytes += stored->replay_bytes;
    }
    return marked || mark_pruned(ledger, rows, error);
}

/* The replay files that no row refers to, divided into groups. */
typedef struct {
    Ledger *ledger;
    gint64 newest_match; /* The time when the ledger's newest match was played. */
    GPtrArray *strays;   /* The paths of files that a killed process left. */
    /* The paths of complete replays of unknown matches. Each may be the only record of its
     * match. */
    GPtrArray *unknown;
    gint64 later; /* The number of replays that are newer than the ledger's newest match. */
} Sweep;

static void sort_file(Sweep *sweep, const char *relative) {
    g_autofree char *path = g_build_filename(sweep->ledger->home, relative, NULL);
    const char *name = strrchr(relative, '/') + 1;
    g_autofree char *id = g_strndup(name, strcspn(name, "."));
    bool partial = g_str_has_suffix(name, ".part");
    struct stat status;
    if (stat(path, &status) != 0 || status.st_mtime >= time(NULL) - RECORDED_WITHIN_SECONDS)
        return;
    if (partial || sql_run(sweep->ledger, SQL("has_match", BIND(id, id))))
        g_ptr_array_add(sweep->strays, g_steal_pointer(&path));
    else if (status.st_mtime > sweep->newest_match)
        sweep->later++;
    else
        g_ptr_array_add(sweep->unknown, g_steal_pointer(&path));
}

/* Removes the replay files that a killed process left unrecorded, which are normally few.
 * Unrecorded replays are kept if they are newer than the ledger's newest match, or if they
 * outnumber the ledger's matches, since they then probably belong to another ledger. */
static void remove_strays(Ledger *ledger, Pruned *pruned) {
    g_autoptr(GPtrArray) strays = texts_new();
    g_autoptr(GPtrArray) unknown = texts_new();
    Sweep sweep = {.ledger = ledger,
                   .newest_match = sql_run(ledger, SQL("newest_match_time")),
                   .strays = strays,
                   .unknown = unknown};
    g_autoptr(GPtrArray) files = archive_list_strays(ledger);
    for (guint i = 0; i < files->len; i++)
        sort_file(&sweep, files->pdata[i]);
    pruned->unknown = sweep.later;
    if (unknown->len > sql_run(ledger, SQL("count_matches")))
        pruned->unknown += unknown->len;
    else
        g_ptr_array_extend_and_steal(strays, g_steal_pointer(&unknown));
    for (guint i = 0; i < strays->len && !ledger->failure; i++)
        pruned->strays += unlink(strays->pdata[i]) == 0;
}

bool ledger_prune(Ledger *ledger, gint64 played_by, gint64 most_bytes, Pruned *pruned,
                  GError **error) {
    remove_strays(ledger, pruned);
    gint64 newest = sql_run(
        ledger, SQL("newest_to_prune", BIND(played_by, played_by), BIND(most_bytes, most_bytes)));
    for (;;) {
        g_autoptr(GPtrArray) rows =
            sql_list(ledger, &STORED_REPLAY, SQL("replays_to_prune", BIND(newest, newest)));
        if (rows->len == 0)
            break;
        if (!prune_some(ledger, rows, pruned, error))
            return false;
    }
    static const Column totals[] = {COLUMN(Pruned, kept), COLUMN(Pruned, kept_bytes), {0}};
    g_auto(Rows) row = rows_begin(ledger, totals, SQL("replay_totals"));
    rows_next(&row, pruned);
    return ledger_ok(ledger, error);
}
